file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.cpp)
add_library(app STATIC ${sources})
target_link_libraries(app
  PUBLIC renderer imgui_backends
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::stb)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/presets/*)
embed_files(app assetFiles ${PROJECT_SOURCE_DIR}/assets ${presets})

foreach(font Inter-Regular.otf Inter-SemiBold.otf fontawesome-webfont.ttf)
  find_file(FONT_${font} ${font} PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/font-awesome REQUIRED)
  list(APPEND fonts ${FONT_${font}})
endforeach()
embed_files(app fontFiles ${PROJECT_SOURCE_DIR}/assets ${fonts})

add_executable(orbfill main.cpp)
target_link_libraries(orbfill PRIVATE app)
