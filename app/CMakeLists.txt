file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.cpp)
add_library(app STATIC ${sources} ${PROJECT_SOURCE_DIR}/packing/base/error.hpp)
set_target_properties(app PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(app PUBLIC renderer imgui_backends PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(orbfill main.cpp)
target_link_libraries(orbfill PRIVATE app)
