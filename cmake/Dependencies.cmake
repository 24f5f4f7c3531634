find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET GLOBAL libexif)
pkg_check_modules(exr REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
pkg_check_modules(lettering REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz polyclipping)
pkg_check_modules(rsvg REQUIRED IMPORTED_TARGET GLOBAL librsvg-2.0)
# Their -pthread would rule out the precompiled header.
set_target_properties(PkgConfig::exr PkgConfig::lettering PkgConfig::rsvg PROPERTIES INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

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
find_path(IMGUI_BACKEND_HEADERS imgui_impl_glfw.h PATH_SUFFIXES imgui/backends REQUIRED)
target_include_directories(imgui_backends SYSTEM PUBLIC ${IMGUI_BACKEND_HEADERS})
target_compile_definitions(imgui_backends PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui PkgConfig::stb glfw ${CMAKE_DL_LIBS})
