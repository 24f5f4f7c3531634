find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/${CMAKE_SYSTEM_NAME}Libraries.cmake)

find_program(GLAD_GENERATOR glad HINTS /usr/bin REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD_GENERATOR} --quiet --reproducible --api gl:core=4.5 --extensions=GL_NVX_gpu_memory_info
          --out-path ${glad_folder} c
  COMMENT "Generating the OpenGL 4.5 loader")
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)

# Debian ships ImGui's back ends as source, among the package's examples.
find_path(IMGUI_BACKENDS imgui_impl_glfw.cpp PATHS /usr/share/doc/libimgui-dev/examples/backends REQUIRED)
add_library(imgui_backends STATIC ${IMGUI_BACKENDS}/imgui_impl_glfw.cpp ${IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
find_path(IMGUI_BACKEND_HEADERS imgui_impl_glfw.h PATHS /usr/include PATH_SUFFIXES imgui/backends REQUIRED)
target_include_directories(imgui_backends SYSTEM PUBLIC ${IMGUI_BACKEND_HEADERS})
target_compile_definitions(imgui_backends PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui PkgConfig::stb glfw ${CMAKE_DL_LIBS})
