find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
add_executable(ticksim ${sources})
ticksim_compile_strictly(ticksim)
ticksim_unite(ticksim)
ticksim_embed_text_files(ticksim)
target_compile_definitions(ticksim PRIVATE "TICKSIM_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(ticksim PRIVATE ticksim::sim libs::cli11 libs::json Threads::Threads)
set_target_properties(ticksim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(MINGW)
  target_link_options(ticksim PRIVATE -static)
endif()
if(WIN32)
  # Windows gives a thread 1 or 2 MiB of stack unless asked, and Linux 8.
  target_link_options(ticksim PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()

# The installed schema is the program's own.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET ticksim POST_BUILD COMMAND ticksim schema > "${PROJECT_BINARY_DIR}/ticksim.schema.json")
endif()

# The same objects linked with no shared library, for the .tar.gz, which runs on any distribution.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  find_library(YAML_ARCHIVE libyaml-cpp.a)
  add_executable(ticksim_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:ticksim>)
  add_dependencies(ticksim_static ticksim)
  set_target_properties(ticksim_static PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS $<TARGET_FILE:ticksim>)
  target_link_options(ticksim_static PRIVATE -static -s)
  target_link_libraries(ticksim_static PRIVATE $<TARGET_FILE:ticksim_sim> Threads::Threads
    "$<$<BOOL:${YAML_ARCHIVE}>:${YAML_ARCHIVE}>" "$<$<BOOL:${UTF8PROC_ARCHIVE}>:${UTF8PROC_ARCHIVE}>")
endif()
