# The libraries, each as a target called libs::NAME. One that is installed is used, and any other is
# fetched at the version below, which is Debian 12's. To build from a copy that you already have,
# pass -DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER, with NAME in capitals.
#
# This also sets:
#   bundled_objects       object files of the fetched libraries, which become part of ticksim::sim
#   installed_libraries   what a program links beside the installed ticksim::sim
#   licence_files         NAME=FILE, for the packages
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Sets NAME_SOURCE_DIR. The library's own CMakeLists.txt is not run, since it would bring tests and
# install rules along, and since newer CMakes refuse the older ones.
macro(ticksim_fetch name repository tag)
  message(STATUS "${name} is not installed, so ${tag} is built from source")
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
                       SOURCE_SUBDIR not-run)
  FetchContent_MakeAvailable(${name})
  file(GLOB licence LIST_DIRECTORIES FALSE "${${name}_SOURCE_DIR}/LICENSE*")
  list(TRANSFORM licence PREPEND "${name}=")
  list(APPEND licence_files ${licence})
endmacro()

# Makes libs::NAME. DEBIAN names the package whose licence applies to an installed library.
function(ticksim_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" DEBIAN "LINK;INCLUDE;DEFINE")
  add_library(libs::${name} INTERFACE IMPORTED)
  target_link_libraries(libs::${name} INTERFACE ${arg_LINK})
  target_include_directories(libs::${name} INTERFACE ${arg_INCLUDE})
  target_compile_definitions(libs::${name} INTERFACE ${arg_DEFINE})
  if(arg_DEBIAN)
    set(licence_files ${licence_files} "${name}=/usr/share/doc/${arg_DEBIAN}/copyright" PARENT_SCOPE)
  endif()
endfunction()

# Compiles a library's sources into ticksim::sim.
macro(ticksim_bundle name)
  add_library(bundled_${name} OBJECT ${ARGN})
  target_link_libraries(bundled_${name} PRIVATE libs::${name})
  target_compile_features(bundled_${name} PRIVATE cxx_std_20)
  set_target_properties(bundled_${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  list(APPEND bundled_objects $<TARGET_OBJECTS:bundled_${name}>)
endmacro()

# 2.1 to 2.7 have been tried.
find_package(CLI11 2.1 QUIET)
if(CLI11_FOUND AND CLI11_VERSION VERSION_LESS 3)
  ticksim_library(cli11 LINK CLI11::CLI11 DEBIAN libcli11-dev)
else()
  ticksim_fetch(cli11 CLIUtils/CLI11 v2.1.2)
  ticksim_library(cli11 INCLUDE "${cli11_SOURCE_DIR}/include")
endif()

find_package(nlohmann_json 3.10 QUIET)
if(nlohmann_json_FOUND)
  ticksim_library(json LINK nlohmann_json::nlohmann_json DEBIAN nlohmann-json3-dev)
else()
  ticksim_fetch(json nlohmann/json v3.11.2)
  ticksim_library(json INCLUDE "${json_SOURCE_DIR}/include")
endif()

find_path(UTFCPP_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp)
if(UTFCPP_INCLUDE_DIR)
  ticksim_library(utfcpp INCLUDE "${UTFCPP_INCLUDE_DIR}" DEBIAN libutfcpp-dev)
else()
  ticksim_fetch(utfcpp nemtrif/utfcpp v3.2.3)
  ticksim_library(utfcpp INCLUDE "${utfcpp_SOURCE_DIR}/source")
endif()

find_package(fmt 9 QUIET)
if(fmt_FOUND)
  ticksim_library(fmt LINK fmt::fmt DEBIAN libfmt-dev)
  list(APPEND installed_libraries fmt::fmt)
else()
  ticksim_fetch(fmt fmtlib/fmt 9.1.0)
  ticksim_library(fmt INCLUDE "${fmt_SOURCE_DIR}/include")
  ticksim_bundle(fmt "${fmt_SOURCE_DIR}/src/format.cc")
endif()

# Only the program uses pugixml, so it is no part of ticksim::sim.
find_package(pugixml 1.11 QUIET)
if(pugixml_FOUND)
  ticksim_library(pugixml LINK pugixml::pugixml DEBIAN libpugixml-dev)
else()
  ticksim_fetch(pugixml zeux/pugixml v1.13)
  add_library(fetched_pugixml STATIC "${pugixml_SOURCE_DIR}/src/pugixml.cpp")
  target_compile_definitions(fetched_pugixml PUBLIC PUGIXML_NO_XPATH)
  set_target_properties(fetched_pugixml PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  ticksim_library(pugixml LINK fetched_pugixml INCLUDE "${pugixml_SOURCE_DIR}/src")
endif()

find_library(UTF8PROC_ARCHIVE libutf8proc.a)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
find_library(UTF8PROC_LIBRARY utf8proc)
if(UTF8PROC_INCLUDE_DIR AND UTF8PROC_ARCHIVE)
  ticksim_library(utf8proc LINK "${UTF8PROC_ARCHIVE}" INCLUDE "${UTF8PROC_INCLUDE_DIR}"
                  DEFINE UTF8PROC_STATIC DEBIAN libutf8proc-dev)
  install(FILES "${UTF8PROC_ARCHIVE}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/ticksim")
  list(APPEND installed_libraries "$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/ticksim/libutf8proc.a")
elseif(UTF8PROC_INCLUDE_DIR AND UTF8PROC_LIBRARY)
  ticksim_library(utf8proc LINK "${UTF8PROC_LIBRARY}" INCLUDE "${UTF8PROC_INCLUDE_DIR}")
  list(APPEND installed_libraries "${UTF8PROC_LIBRARY}")
else()
  enable_language(C)
  ticksim_fetch(utf8proc JuliaStrings/utf8proc v2.8.0)
  ticksim_library(utf8proc INCLUDE "${utf8proc_SOURCE_DIR}" DEFINE UTF8PROC_STATIC)
  ticksim_bundle(utf8proc "${utf8proc_SOURCE_DIR}/utf8proc.c")
endif()

find_package(yaml-cpp QUIET)
if(yaml-cpp_FOUND)
  # yaml-cpp 0.8 gave its target a namespace.
  set(yaml_target $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
  ticksim_library(yaml LINK ${yaml_target} DEBIAN libyaml-cpp-dev)
  list(APPEND installed_libraries ${yaml_target})
else()
  ticksim_fetch(yaml jbeder/yaml-cpp yaml-cpp-0.7.0)
  ticksim_library(yaml INCLUDE "${yaml_SOURCE_DIR}/include" DEFINE YAML_CPP_STATIC_DEFINE)
  file(GLOB yaml_sources "${yaml_SOURCE_DIR}/src/*.cpp")
  ticksim_bundle(yaml ${yaml_sources})
  # This version counts on other headers to bring <cstdint> along, which newer compilers' do not.
  target_precompile_headers(bundled_yaml PRIVATE <cstdint>)
  set_target_properties(bundled_yaml PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
