file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(renderer STATIC ${sources} ${PROJECT_SOURCE_DIR}/packing/base/error.hpp)
set_target_properties(renderer PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(renderer PUBLIC packing PRIVATE PkgConfig::stb)
