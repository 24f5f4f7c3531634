# The readers once more, under AddressSanitizer and UBSan. All else that they call comes from the ordinary libraries.
file(GLOB readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packing/scene/scene_[cfjorw]*.cpp
     ${PROJECT_SOURCE_DIR}/packing/meshes/*.cpp)
foreach(name base/key_path base/message base/words scene/json_text pins/pin_list spheres/ball_index spheres/audit
        cache/cache_read cache/cache_notes cache/depth_vote cache/png_reader cache/sphere_finder cache/sphere_list)
  list(APPEND readers ${PROJECT_SOURCE_DIR}/packing/${name}.cpp)
endforeach()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_executable(orbfill_fuzz main.cpp ${readers})
target_compile_options(orbfill_fuzz PRIVATE ${sanitizers} -O0 -g1 -D_GLIBCXX_ASSERTIONS)
target_link_options(orbfill_fuzz PRIVATE ${sanitizers})
target_link_libraries(orbfill_fuzz PRIVATE test_support)
