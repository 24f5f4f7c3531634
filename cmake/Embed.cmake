# embed_files(TARGET FUNCTION ROOT FILE...) compiles the files into TARGET. `orbfill::FUNCTION()` lists them, each named
# by its path below ROOT, or by its file name if it lies elsewhere. The same file, run as a script, writes the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target function root)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -Doutput=${output} -Dfunction=${function} -Droot=${root} "-Dfiles=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}" VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

file(WRITE ${output} "#include \"packing/base/embedded.hpp\"\nnamespace orbfill {\n"
                     "EmbeddedFiles ${function}() {\nstatic constexpr EmbeddedFile files[] = {\n")
foreach(file IN LISTS files)
  file(RELATIVE_PATH name ${root} ${file})
  if(name MATCHES "^\\.\\./")
    get_filename_component(name ${file} NAME)
  endif()
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(APPEND ${output} "{\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(APPEND ${output} "};\nreturn files;\n}\n}\n")
