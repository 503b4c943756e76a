cmake_minimum_required(VERSION 3.22)
project(ticksim VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Simulates Unreal Engine's tick order and instance removal, without the engine")

option(BUILD_TESTING "Build the tests" ON)
option(TICKSIM_WERROR "Treat compiler warnings as errors" OFF)
option(TICKSIM_ONE_UNIT "In a unity build, compile each target as one unit" OFF)
option(TICKSIM_FUZZ "Build the libFuzzer targets in place of the tests" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Most of a release build's time goes into the optimiser, and most code gains nothing from it. So
# sim/CMakeLists.txt and cli/CMakeLists.txt say how far each part is optimised.
# Not for Windows: mingw's archiver and linker take minutes over an unoptimised object's sections.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT WIN32)
  set(optimises_by_part ON)
endif()

function(ticksim_compile_strictly target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj /fp:strict
      $<$<BOOL:${TICKSIM_WERROR}>:/WX>)
    return()
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  # A fused multiply-add rounds once where the rules round twice, and would move a tick.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # Designated initialisers leave the other members to their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion
    -Wshadow -Wold-style-cast -Wnon-virtual-dtor -Wimplicit-fallthrough
    -Wno-missing-field-initializers $<$<BOOL:${TICKSIM_WERROR}>:-Werror>)
  # g++ 12 reports overlaps inside std::string that cannot happen (GCC bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Under CMAKE_UNITY_BUILD each folder of the target is one unit, and with TICKSIM_ONE_UNIT the whole
# target is. Most of the time that a small file takes goes into the libraries' headers, which a unit
# reads once.
function(ticksim_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    set(unit ${target})
    if(NOT TICKSIM_ONE_UNIT AND source MATCHES "^(game/|explain/)?([a-z_]+)/")
      set(unit ${CMAKE_MATCH_2})
    endif()
    # clang's analyzer looks into included sources only if the unit's name has "UnifiedSource".
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP UnifiedSource_${unit})
  endforeach()
endfunction()

# Lets the target's sources take any text file under this folder as a string literal:
#   #include "sim/folder/file.yaml.inc"
function(ticksim_embed_text_files target)
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       *.yaml *.json *.html *.css *.js *.svg *.bash *.ps1)
  foreach(file IN LISTS files)
    file(READ ${file} text)
    if(MSVC) # It limits the length of one literal, but joins several.
      string(REPLACE "\n" "\n)embedded\" R\"embedded(" text "${text}")
    endif()
    file(CONFIGURE OUTPUT ${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY NEWLINE_STYLE LF)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
endfunction()

include(GNUInstallDirs)
include(cli/packaging/libraries.cmake)
add_subdirectory(sim)
add_subdirectory(cli)
include(cli/packaging/install.cmake)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
