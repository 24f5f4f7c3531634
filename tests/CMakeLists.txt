set(CMAKE_UNITY_BUILD OFF) # each file of tests names its own helpers

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
if(WIN32)
  list(FILTER support_sources EXCLUDE REGEX "_run.cpp$")
endif()
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC pipeline glad nlohmann_json::nlohmann_json PNG::PNG PkgConfig::stb
                      PkgConfig::draco meshoptimizer::meshoptimizer)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC test_support Catch2::Catch2)
target_compile_options(test_main PUBLIC -O0) # assertion macros take far longer to optimise than to run

add_program(test_echo echo/main.cpp)
add_custom_target(tests)
add_dependencies(tests test_echo)

# Only what the system or the libraries' builds can affect. wine/run adds the tests that work the program from outside.
if(WIN32)
  set(sources cache exports mesh_files outlines platform released scene ../renderer/picture_files)
  list(TRANSFORM sources REPLACE ".+" "packing/\\0_test.cpp")
  add_program(windows_tests ${sources} renderer/studio.cpp)
  target_link_libraries(windows_tests PRIVATE test_main PkgConfig::exr)
  add_dependencies(tests windows_tests orbfill)
  return()
endif()

foreach(layer packing renderer app)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE test_main)
  add_test(NAME ${layer} COMMAND ${layer}_tests)
  add_dependencies(tests ${layer}_tests)
endforeach()
add_dependencies(packing_tests test_echo)
target_link_libraries(renderer_tests PRIVATE PkgConfig::exr)
target_link_libraries(app_tests PRIVATE editor imgui_backends)
add_dependencies(app_tests orbfill)
foreach(layer packing renderer)
  add_test(NAME ${layer}_outside_files COMMAND ${layer}_tests [outside])
  set_tests_properties(${layer}_outside_files PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(orbfill_bench ${bench_sources})
target_link_libraries(orbfill_bench PRIVATE test_support editor imgui_backends)
add_dependencies(orbfill_bench orbfill)

find_library(OPENVDB_LIBRARY openvdb)
find_path(OPENVDB_HEADERS openvdb/openvdb.h)
find_path(BOOST_HEADERS boost/numeric/conversion/conversion_traits.hpp) # needed by those, but not installed with them
if(OPENVDB_LIBRARY AND OPENVDB_HEADERS AND BOOST_HEADERS)
  target_link_libraries(orbfill_bench PRIVATE ${OPENVDB_LIBRARY} tbb)
  set_source_files_properties(bench/openvdb_baseline.cpp PROPERTIES COMPILE_DEFINITIONS HAVE_OPENVDB)
endif()
add_subdirectory(fuzz)
