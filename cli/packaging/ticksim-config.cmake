# find_package(ticksim) gives the program ticksim::ticksim, ticksim_add_tests() and, where yaml-cpp's
# development files are installed too, the library ticksim::sim.
include("${CMAKE_CURRENT_LIST_DIR}/ticksim-program.cmake")

get_property(_ticksim_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if("CXX" IN_LIST _ticksim_languages)
  find_package(yaml-cpp QUIET)
  if(yaml-cpp_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/ticksim-library.cmake")
  elseif(NOT ticksim_FIND_QUIETLY)
    message(STATUS "ticksim: yaml-cpp was not found, so there is no ticksim::sim")
  endif()
endif()
unset(_ticksim_languages)

# ticksim_add_tests(DIR [GOLDEN DIR] [OPTIONS option...]) adds one CTest test for each scenario under
# DIR. The golden files are in the folder `golden` beside DIR unless GOLDEN is given.
function(ticksim_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" GOLDEN OPTIONS)
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(NOT arg_GOLDEN)
    set(arg_GOLDEN "${folder}/../golden")
  endif()
  get_filename_component(golden "${arg_GOLDEN}" ABSOLUTE)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}"
       "${folder}/*.yaml" "${folder}/*.yml" "${folder}/*.json")
  list(FILTER files EXCLUDE REGEX "(^|/)\\.|schema\\.json$")
  set(found FALSE)
  foreach(file IN LISTS files)
    file(READ "${folder}/${file}" start LIMIT 200)
    if(file MATCHES "\\.json$" AND start MATCHES "\"ticksim-trace/")
      continue()
    endif()
    set(found TRUE)
    add_test(NAME "ticksim/${file}" COMMAND ticksim::ticksim check --scenarios "${folder}"
             --golden "${golden}" ${arg_OPTIONS} "${folder}/${file}")
  endforeach()
  if(NOT found)
    message(FATAL_ERROR "ticksim_add_tests: there is no scenario under ${folder}")
  endif()
endfunction()
