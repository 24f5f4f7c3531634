# add_program(NAME ...) is add_executable, and on Windows adds the icon, the version and the manifest.
function(add_program name)
  add_executable(${name} ${ARGN})
  if(WIN32)
    target_link_libraries(${name} PRIVATE resources)
  endif()
endfunction()

if(NOT WIN32)
  return()
endif()

set(ICON ${PROJECT_BINARY_DIR}/orbfill.ico)
set(drawing ${PROJECT_SOURCE_DIR}/assets/orbfill.svg)
foreach(size 16 24 32 48 64 256)
  list(APPEND draw COMMAND rsvg-convert --width ${size} --output icon-${size}.png ${drawing})
  list(APPEND icons icon-${size}.png)
endforeach()
add_custom_command(OUTPUT ${ICON} ${draw} COMMAND icotool --create --output ${ICON} ${icons} DEPENDS ${drawing})

set(MANIFEST ${CMAKE_CURRENT_LIST_DIR}/orbfill.manifest)
configure_file(${CMAKE_CURRENT_LIST_DIR}/orbfill.rc.in orbfill.rc @ONLY)
add_library(resources OBJECT ${PROJECT_BINARY_DIR}/orbfill.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/orbfill.rc PROPERTIES OBJECT_DEPENDS "${ICON};${MANIFEST}")
