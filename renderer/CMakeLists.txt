file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(renderer STATIC ${sources})
target_link_libraries(renderer PUBLIC packing PRIVATE PkgConfig::stb)
