# The .deb and the .tar.gz.
set(DATA_FOLDER share/orbfill)
set(MANUAL_FOLDER share/doc/orbfill)

# Only the archive has libraries in this folder. Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
set_target_properties(orbfill PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/orbfill")
target_link_options(orbfill PRIVATE LINKER:--disable-new-dtags)

install(TARGETS orbfill DESTINATION bin)
install(FILES cmake/orbfill.desktop DESTINATION share/applications)
install(FILES assets/orbfill.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES LICENSE DESTINATION ${MANUAL_FOLDER} RENAME copyright)
install(CODE "set(program \"$<TARGET_FILE:orbfill>\")" CODE "set(manual ${MANUAL_FOLDER})"
        SCRIPT cmake/Bundle.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_GENERATOR DEB TGZ)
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
