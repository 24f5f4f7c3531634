# For use at install time, with `manual` set to the manual's folder.

# Copies a Debian copyright file, and the licence texts that it refers to.
function(install_licence package copyright)
  if(NOT EXISTS ${copyright})
    message(WARNING "Found no licence for ${package}. Add it before you pass this build on.")
    return()
  endif()
  file(READ ${copyright} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" cited "${text}")
  foreach(file IN LISTS copyright cited)
    if(EXISTS ${file})
      file(REAL_PATH ${file} file)
      file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/${manual}/licences/${package} MESSAGE_NEVER)
    endif()
  endforeach()
endfunction()

# The same for installed packages.
function(install_licences)
  foreach(package IN LISTS ARGN)
    install_licence(${package} /usr/share/doc/${package}/copyright)
  endforeach()
endfunction()
