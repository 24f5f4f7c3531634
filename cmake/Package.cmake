# `cmake --install`, and the packages that `./dev package` makes of it.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
include(cmake/${CMAKE_SYSTEM_NAME}Package.cmake)

install(DIRECTORY assets/presets DESTINATION ${DATA_FOLDER} FILES_MATCHING PATTERN *.json)
install(FILES README.md CHANGELOG.md DESTINATION ${MANUAL_FOLDER} OPTIONAL)
install(DIRECTORY docs DESTINATION ${MANUAL_FOLDER})

# What is compiled into the program.
list(APPEND BUILT_IN_PACKAGES libimgui-dev libglm-dev libstb-dev nlohmann-json3-dev libcli11-dev libfmt-dev python3-glad
                              fonts-inter fonts-font-awesome)
install(CODE "set(manual ${MANUAL_FOLDER})" SCRIPT cmake/Licences.cmake
        CODE "install_licences(${BUILT_IN_PACKAGES})\n${SOURCE_LICENCES}")

string(TOLOWER orbfill-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_NAME orbfill)
set(CPACK_PACKAGE_CONTACT "The Orbfill project")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
