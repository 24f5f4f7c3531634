# `cmake --install`, and the .deb and .tar.gz that `./dev package` makes of it.

# Only the archive has libraries in this folder. Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
set_target_properties(orbfill PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/orbfill")
target_link_options(orbfill PRIVATE LINKER:--disable-new-dtags)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS orbfill DESTINATION bin)
install(FILES cmake/orbfill.desktop DESTINATION share/applications)
install(FILES assets/orbfill.svg DESTINATION share/icons/hicolor/scalable/apps)
install(DIRECTORY assets/presets DESTINATION share/orbfill FILES_MATCHING PATTERN *.json)
install(FILES LICENSE DESTINATION share/doc/orbfill RENAME copyright)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/orbfill OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/orbfill)

# What is compiled into the program.
install(SCRIPT cmake/Licences.cmake)
install(CODE "install_licences(libimgui-dev libglm-dev libstb-dev nlohmann-json3-dev libcli11-dev libfmt-dev python3-glad
                               fonts-inter fonts-font-awesome)")

install(CODE "set(program \"$<TARGET_FILE:orbfill>\")" SCRIPT cmake/Bundle.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_PACKAGE_NAME orbfill)
set(CPACK_PACKAGE_CONTACT "The Orbfill project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME orbfill-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Packs up to millions of spheres on the GPU, path traces them and exports them.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri") # loaded at run time, so no scan finds them
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS zenity)

set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackPerFormat.cmake)
file(WRITE ${CPACK_PROJECT_CONFIG_FILE} "if(CPACK_GENERATOR STREQUAL TGZ)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS \"${PROJECT_BINARY_DIR};${PROJECT_NAME};libraries;/\")
endif()\n")
include(CPack)
