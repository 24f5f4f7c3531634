# The readers once more, under AddressSanitizer and UBSan. All else that they call comes from the ordinary libraries.
file(GLOB readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packing/scene/scene_[cjorw]*.cpp
     ${PROJECT_SOURCE_DIR}/packing/mesh_files/*.cpp)
foreach(name scene/json_text scene/key_path pins/pin_list spheres/grid spheres/ball_index io/audit io/cache_read
        io/cache_notes io/depth_vote io/png_chunks io/png_reader io/sphere_finder fields/mesh fields/mesh_file)
  list(APPEND readers ${PROJECT_SOURCE_DIR}/packing/${name}.cpp)
endforeach()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_executable(orbfill_fuzz main.cpp ${readers})
target_compile_options(orbfill_fuzz PRIVATE ${sanitizers} -O0 -g1 -D_GLIBCXX_ASSERTIONS)
target_link_options(orbfill_fuzz PRIVATE ${sanitizers})
target_link_libraries(orbfill_fuzz PRIVATE test_support PkgConfig::isal)
