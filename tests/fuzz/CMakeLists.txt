# The readers once more, under AddressSanitizer and UBSan. All else that they call comes from the ordinary libraries.
foreach(folder base spheres scene meshes cache pins)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packing/${folder}/*.cpp)
  list(APPEND readers ${sources})
endforeach()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_executable(orbfill_fuzz main.cpp ${readers})
target_compile_options(orbfill_fuzz PRIVATE ${sanitizers} -O0 -g1 -D_GLIBCXX_ASSERTIONS)
target_link_options(orbfill_fuzz PRIVATE ${sanitizers})
target_link_libraries(orbfill_fuzz PRIVATE test_support)
