# The libraries of LinuxLibraries.cmake, under the same names, built from the Debian sources that `./dev` unpacks.
#
# Each is static and holds only what Orbfill calls. Their own build files would take several times as long.
set(sources ${PROJECT_BINARY_DIR}/sources)
set(headers ${PROJECT_BINARY_DIR}/include)

# The development packages' headers serve both systems, but /usr/include as a whole would bring in glibc's.
file(MAKE_DIRECTORY ${headers})
foreach(name assimp catch2 CLI fmt freetype2 GLFW glm harfbuzz Imath imgui isa-l libexif libpng meshoptimizer.h
             nlohmann OpenEXR polyclipping stb utf8cpp)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name glm::glm nlohmann_json::nlohmann_json CLI11::CLI11 Catch2::Catch2)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE ${headers})
endforeach()

# source_library(NAME FILES glob... [WITHOUT regex] [HEADERS folder...] [SEARCH folder...] [DEFINES ...] [USES ...]
#                [TOGETHER count [APART regex]])
# FILES and SEARCH are among the sources, and HEADERS among the headers. TOGETHER files compile as one, but for
# those APART, whose private names clash.
function(source_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "WITHOUT;TOGETHER;APART" "FILES;HEADERS;SEARCH;DEFINES;USES")
  list(TRANSFORM given_FILES PREPEND ${sources}/)
  list(TRANSFORM given_SEARCH PREPEND ${sources}/)
  list(TRANSFORM given_HEADERS PREPEND ${headers}/)
  file(GLOB_RECURSE files ${given_FILES})
  if(given_WITHOUT)
    list(FILTER files EXCLUDE REGEX "${given_WITHOUT}")
  endif()
  string(REGEX REPLACE ".*::" "source_" target ${name})
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
  if(NOT target STREQUAL name)
    add_library(${name} ALIAS ${target})
  endif()
  target_include_directories(${target} PRIVATE ${given_SEARCH})
  target_include_directories(${target} SYSTEM PUBLIC ${headers} ${given_HEADERS})
  target_compile_definitions(${target} PRIVATE NDEBUG ${given_DEFINES})
  target_compile_options(${target} PRIVATE -w $<IF:$<COMPILE_LANGUAGE:C>,-O2,-O1>)
  target_link_libraries(${target} PUBLIC ${given_USES})
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS ON UNITY_BUILD OFF)
  if(given_TOGETHER)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${given_TOGETHER})
  endif()
  if(given_APART)
    list(FILTER files INCLUDE REGEX "${given_APART}")
    set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# What a library's own configuring would have written.
function(settings_file name content)
  file(CONFIGURE OUTPUT ${sources}/settings/${name} CONTENT "${content}\n" @ONLY)
endfunction()

source_library(fmt::fmt FILES fmtlib/src/format.cc)
source_library(PNG::PNG FILES libpng1.6/png*.c WITHOUT "libpng1.6/.*/|pngtest" HEADERS libpng USES z)
source_library(meshoptimizer::meshoptimizer FILES meshoptimizer/src/*codec.cpp meshoptimizer/src/vertexfilter.cpp)
source_library(glfw FILES glfw3/src/*.c WITHOUT "/(cocoa|glx|linux|null|posix|wl|x11|xkb)_" DEFINES _GLFW_WIN32 UNICODE
               TOGETHER 20 APART "_context|vulkan" USES gdi32)
source_library(PkgConfig::imgui FILES imgui/imgui*.cpp WITHOUT "/(backends|examples|freetype)/|_demo" HEADERS imgui
               SEARCH imgui USES imm32)

settings_file(stb.c "#include <stb_image.h>\n#include <stb_image_write.h>\n#include <stb_truetype.h>")
source_library(PkgConfig::stb FILES settings/stb.c HEADERS stb DEFINES STB_IMAGE_IMPLEMENTATION
               STB_IMAGE_WRITE_IMPLEMENTATION STB_TRUETYPE_IMPLEMENTATION)

# Debian 12 has nanosvg only inside SDL_image.
settings_file(nanosvg.c "#include <stdio.h>\n#include <nanosvg.h>\n#include <nanosvgrast.h>")
source_library(nanosvg FILES settings/nanosvg.c DEFINES NANOSVG_IMPLEMENTATION NANOSVGRAST_IMPLEMENTATION
               NANOSVG_ALL_COLOR_KEYWORDS SDLCALL=)
target_include_directories(nanosvg SYSTEM PUBLIC ${sources}/libsdl2-image ${sources}/libsdl2-image/src)

settings_file(exif/config.h "#define GETTEXT_PACKAGE \"libexif\"")
source_library(PkgConfig::exif FILES libexif/libexif/*.c SEARCH libexif settings/exif)

source_library(PkgConfig::isal FILES libisal/crc/crc*base*.c libisal/igzip/*.c SEARCH libisal/include
               WITHOUT "/aarch64/|_(test|perf|example)|generate_|igzip_build_hash")

# Debian's headers would ask for the transcoder.
set(features MESH_COMPRESSION_SUPPORTED NORMAL_ENCODING_SUPPORTED STANDARD_EDGEBREAKER_SUPPORTED
             PREDICTIVE_EDGEBREAKER_SUPPORTED BACKWARDS_COMPATIBILITY_SUPPORTED ATTRIBUTE_INDICES_DEDUPLICATION_SUPPORTED
             ATTRIBUTE_VALUES_DEDUPLICATION_SUPPORTED)
list(JOIN features "\n#define DRACO_" features)
settings_file(draco/draco_features.h "#define DRACO_${features}")
source_library(PkgConfig::draco FILES draco/src/draco/*.cc TOGETHER 60
               WITHOUT "_test|/(animation|io|javascript|material|maya|scene|texture|tools|unity)/")
target_include_directories(source_draco SYSTEM PUBLIC ${sources}/draco/src ${sources}/settings)

set(modules tt_driver t1_driver cff_driver)
list(TRANSFORM modules REPLACE ".+" "FT_USE_MODULE(FT_Driver_ClassRec, \\0_class)")
foreach(module psaux psnames pshinter sfnt)
  list(APPEND modules "FT_USE_MODULE(FT_Module_Class, ${module}_module_class)")
endforeach()
list(JOIN modules "\n" modules)
settings_file(freetype_modules.h "${modules}")
set(parts base/ftbase base/ftbbox base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftsystem cff/cff
          gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt truetype/truetype type1/type1)
list(TRANSFORM parts REPLACE ".+" "freetype/src/\\0.c")
source_library(PkgConfig::lettering FILES ${parts} harfbuzz/src/harfbuzz.cc libpolyclipping/cpp/clipper.cpp
               HEADERS freetype2 harfbuzz polyclipping SEARCH freetype/include settings USES z
               DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>"
                       HAVE_FREETYPE HB_NO_COLOR HB_NO_DRAW HB_NO_MATH HB_NO_BUFFER_SERIALIZE)

settings_file(OpenEXRConfigInternal.h "")
source_library(PkgConfig::exr HEADERS OpenEXR Imath USES z TOGETHER 50
               FILES imath/src/Imath/*.cpp openexr/src/lib/Iex/*.cpp openexr/src/lib/IlmThread/*.cpp
                     openexr/src/lib/OpenEXR/Imf*.cpp
               SEARCH settings openexr/src/lib/Iex openexr/src/lib/IlmThread openexr/src/lib/OpenEXR
               WITHOUT "toFloat|IexMathF|ImfCRgba|ImfAces"
               APART "/(Iex|IlmThread|Imath)/|putFile|Attribute|Dwa|ImfHuf|Pxr24|StdIO|TiledRgba")

# assimp lists its importers and its steps, each unless a macro leaves it out.
set(registries ${sources}/assimp/code/Common)
file(READ ${registries}/ImporterRegistry.cpp importers)
file(READ ${registries}/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+" left_out "${importers} ${steps}")
list(FILTER left_out EXCLUDE REGEX "_FBX_|_ARMATUREPOPULATE_|_VALIDATEDS_")
settings_file(revision.h "#define GitVersion 0\n#define GitBranch \"\"\n#define VER_MAJOR 5\n#define VER_MINOR 0
#define VER_PATCH 0")
set(parts AssertHandler BaseImporter BaseProcess Base64 Compression CreateAnimMesh DefaultIOStream DefaultIOSystem
          DefaultLogger Exceptional IOSystem Importer ImporterRegistry PostStepRegistry SceneCombiner ScenePreprocessor
          SpatialSort Version material scene)
list(TRANSFORM parts REPLACE ".+" "assimp/code/Common/\\0.cpp")
source_library(PkgConfig::assimp FILES ${parts} assimp/code/Material/*.cpp assimp/code/AssetLib/FBX/*.cpp
               assimp/code/PostProcessing/Armature*.cpp assimp/code/PostProcessing/Validate*.cpp
               assimp/code/PostProcessing/ProcessHelper.cpp WITHOUT FBXExport
               SEARCH assimp/code assimp/include settings HEADERS utf8cpp TOGETHER 25 APART /FBX/|Default USES z
               DEFINES ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)

# detached_threads.cpp and utf8_paths.cpp say why these are wrapped. The second is std::codecvt<wchar_t, char>::do_in.
set(PLATFORM_LIBRARIES nanosvg opengl32 gdi32 ole32 shell32 uuid ntdll -Wl,--wrap=pthread_detach
                       -Wl,--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
