folder_target(pipeline pipeline USES rigid flow pins exports renderer)
folder_target(editor editor USES pipeline LIBRARIES glad imgui_backends nlohmann_json::nlohmann_json PkgConfig::stb)
folder_target(cli cli USES editor LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(cli/command_line.cpp PROPERTIES UNITY_GROUP parser) # or a build ends on one core

# The editor's sub-folders share most of their templates, so it compiles as two files: with ImGui, and without.
file(GLOB_RECURSE windowed editor/*.cpp)
file(GLOB windowless editor/commands/*.cpp editor/engine/*.cpp editor/model/*.cpp)
set_source_files_properties(${windowed} PROPERTIES UNITY_GROUP windowed)
set_source_files_properties(${windowless} PROPERTIES UNITY_GROUP windowless)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/presets/*)
embed_files(editor assetFiles ${PROJECT_SOURCE_DIR}/assets ${presets})

foreach(font Inter-Regular.otf Inter-SemiBold.otf fontawesome-webfont.ttf)
  find_file(FONT_${font} ${font} PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/font-awesome REQUIRED)
  list(APPEND fonts ${FONT_${font}})
endforeach()
embed_files(editor fontFiles ${PROJECT_SOURCE_DIR}/assets ${fonts})

add_program(orbfill WIN32 main.cpp)
target_link_libraries(orbfill PRIVATE cli)

# A terminal waits only for a console program, and a double click on one opens a console. So Windows has both kinds, and
# a shell that is given `orbfill` prefers the .com.
if(WIN32)
  add_program(orbfill_console main.cpp)
  target_link_libraries(orbfill_console PRIVATE cli)
  set_target_properties(orbfill_console PROPERTIES OUTPUT_NAME orbfill SUFFIX .com)
  add_dependencies(orbfill orbfill_console)
endif()
