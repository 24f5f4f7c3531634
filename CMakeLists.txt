cmake_minimum_required(VERSION 3.22)
project(Orbfill VERSION 0.3.0 DESCRIPTION "Fills any shape with non-overlapping spheres" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Folders.cmake)
include(cmake/Programs.cmake)
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)

# CI turns this on. A newer compiler's new warning should not stop a user's build.
option(ORBFILL_WERROR "Treat warnings as errors" "$ENV{ORBFILL_WERROR}")

# What all of Orbfill's own code is compiled with.
add_library(orbfill_options INTERFACE)
target_include_directories(orbfill_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(orbfill_options INTERFACE
  -Wall -Wextra -Wshadow $<$<BOOL:${ORBFILL_WERROR}>:-Werror> -Wno-missing-field-initializers)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC otherwise spends a tenth of its time collecting garbage, from 128 MB on. This is in kB.
  target_compile_options(orbfill_options INTERFACE --param=ggc-min-heapsize=700000)
endif()
target_link_libraries(orbfill_options INTERFACE glm::glm fmt::fmt Threads::Threads)
target_compile_definitions(orbfill_options INTERFACE ORBFILL_VERSION="${PROJECT_VERSION}")

if(WIN32)
  target_compile_definitions(orbfill_options INTERFACE _FILE_OFFSET_BITS=64 NOMINMAX)
endif()

add_subdirectory(packing)
add_subdirectory(renderer)
add_subdirectory(app)
foreach(target scene editor cli) # large, and never where the time goes
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
include(cmake/Package.cmake)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
