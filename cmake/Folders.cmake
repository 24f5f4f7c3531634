# folder_target(NAME FOLDER [USES target...] [LIBRARIES library...]) makes a static library of a folder's sources.
#
# Its files may include only those of the targets that it USES, directly or not. Those must already exist, so there can
# be no cycle. LIBRARIES are private.
#
# A sub-folder named linux or windows is built only for that system.
#
# A folder, or each of its sub-folders, is compiled as one file: most of the time goes on headers and their templates.
if(WIN32)
  set(OTHER_SYSTEM linux)
else()
  set(OTHER_SYSTEM windows)
endif()

function(folder_target name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  list(FILTER files EXCLUDE REGEX "/${OTHER_SYSTEM}/[^/]*$")
  add_library(${name} STATIC ${files})
  target_link_libraries(${name} PUBLIC orbfill_options ${given_USES} PRIVATE ${given_LIBRARIES})

  if(CMAKE_UNITY_BUILD AND name STREQUAL base)
    target_precompile_headers(base PRIVATE <algorithm> <chrono> <filesystem> <functional> <future> <map> <optional>
                              <span> <variant> <vector> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
  elseif(CMAKE_UNITY_BUILD)
    target_precompile_headers(${name} REUSE_FROM base)
  endif()

  file(REAL_PATH ${folder} whole)
  file(REAL_PATH ${PROJECT_SOURCE_DIR} root)
  file(RELATIVE_PATH reach ${root} ${whole})
  foreach(used IN LISTS given_USES)
    get_target_property(its_reach ${used} ORBFILL_REACH)
    list(APPEND reach ${its_reach})
  endforeach()
  list(REMOVE_DUPLICATES reach)
  set_target_properties(${name} PROPERTIES ORBFILL_REACH "${reach}" UNITY_BUILD_MODE GROUP)

  list(JOIN reach "|" allowed)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"(app|renderer|packing)/")
    list(FILTER includes EXCLUDE REGEX "\"(${allowed})/")
    if(includes)
      message(FATAL_ERROR "${file} reaches past what ${name} uses: ${includes}")
    endif()
    get_filename_component(group ${file} DIRECTORY)
    get_filename_component(group ${group} NAME)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
