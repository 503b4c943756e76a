file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  get_filename_component(fuzzer "${source}" NAME_WE)
  add_executable(${fuzzer} "${source}")
  ticksim_compile_strictly(${fuzzer})
  target_link_libraries(${fuzzer} PRIVATE ticksim::sim libs::json)
  if(TICKSIM_FUZZ)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    # Without libFuzzer, each replays the inputs that are kept for it.
    string(REPLACE _fuzzer "" corpus ${fuzzer})
    target_link_libraries(${fuzzer} PRIVATE fuzz_replay)
    add_test(NAME replay.${corpus} COMMAND ${fuzzer} "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus/${corpus}")
  endif()
endforeach()
if(TICKSIM_FUZZ)
  return()
endif()
add_library(fuzz_replay OBJECT fuzz/replay.cpp)
ticksim_compile_strictly(fuzz_replay)

set(sandbox_definitions
  "TICKSIM_PROGRAM=\"$<TARGET_FILE:ticksim>\"" "TICKSIM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
add_subdirectory(bench)

find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest is not installed, so the tests are not built")
  return()
endif()
include(GoogleTest)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
# Other C++ files here are programs of their own, or sample input for `ticksim scan`.
list(FILTER sources INCLUDE REGEX "_test\\.cpp$|^(support|properties)/")
add_executable(ticksim_tests ${sources})
ticksim_compile_strictly(ticksim_tests)
ticksim_unite(ticksim_tests)
target_link_libraries(ticksim_tests PRIVATE ticksim::sim libs::json libs::yaml GTest::gmock_main)
target_precompile_headers(ticksim_tests PRIVATE <gmock/gmock.h> <filesystem> <fmt/core.h> <nlohmann/json.hpp>)
if(NOT MSVC)
  # Optimising the tests' own code would take longer than running it does.
  target_compile_options(ticksim_tests PRIVATE -O0)
endif()
set_source_files_properties(support/sandbox.cpp PROPERTIES COMPILE_DEFINITIONS "${sandbox_definitions}")
add_dependencies(ticksim_tests ticksim)
gtest_discover_tests(ticksim_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES SKIP_REGULAR_EXPRESSION "needs a POSIX shell")
if(WIN32)
  return()
endif()

# Tests that need other programs. Debian's Python comes first, since it sees Debian's modules.
# A script that lacks a program fails.
find_program(TICKSIM_PYTHON python3 HINTS /usr/bin)
file(GLOB scripts CONFIGURE_DEPENDS scripts/*_test.py limits/*_test.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME script.${name} COMMAND "${TICKSIM_PYTHON}" -B "${script}" "$<TARGET_FILE:ticksim>")
endforeach()
# A program that links the installed library is built without the sanitizers' runtime, and the
# limits are stated for an optimised build's time and memory.
set_tests_properties(script.install_test script.limits_test PROPERTIES LABELS unsanitized)
