# Run at install time: copies the shared libraries that `program` needs beside it, with their licences.
#
# Left out are the OpenGL driver and what it loads too. The system's driver may need newer versions of those than ours.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so" "^lib(EGL|GL|OpenGL|X|xcb|wayland)")

include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
foreach(library IN LISTS libraries)
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/orbfill FOLLOW_SYMLINK_CHAIN)
  file(REAL_PATH ${library} file)
  get_filename_component(name ${file} NAME)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  install_licences(${package})
endforeach()
