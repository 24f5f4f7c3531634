file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(packing STATIC ${sources})
target_link_libraries(packing
  PUBLIC orbfill_options glad glm::glm fmt::fmt Threads::Threads
  PRIVATE PkgConfig::egl PkgConfig::exif PkgConfig::isal nlohmann_json::nlohmann_json PkgConfig::stb
          PkgConfig::assimp PkgConfig::draco meshoptimizer::meshoptimizer)
# Only -O3 makes GCC vectorise the loops that undo a PNG's row filters.
set_source_files_properties(io/png_reader.cpp PROPERTIES COMPILE_OPTIONS -O3)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
embed_files(packing shaderFiles ${PROJECT_SOURCE_DIR}/shaders ${shaders})
