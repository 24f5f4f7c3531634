folder_target(renderer ${CMAKE_CURRENT_SOURCE_DIR} USES cache pieces LIBRARIES PkgConfig::stb)
