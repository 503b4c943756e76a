find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
add_executable(ticksim ${sources})
ticksim_compile_strictly(ticksim)
ticksim_unite(ticksim)
if(optimises_by_part)
  # The commands only read options, name files and word reports.
  target_compile_options(ticksim PRIVATE -O0)
  set_target_properties(ticksim PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
  # Of the copies of a template's function, a linker keeps the first. That must be an optimised one.
  set(optimised_first $<TARGET_OBJECTS:ticksim_sim> $<TARGET_OBJECTS:ticksim_sim_input>)
  target_link_options(ticksim PRIVATE ${optimised_first})
endif()
ticksim_embed_text_files(ticksim)
target_compile_definitions(ticksim PRIVATE "TICKSIM_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(ticksim PRIVATE ticksim::sim libs::cli11 libs::json libs::pugixml Threads::Threads)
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
  find_library(PUGIXML_ARCHIVE libpugixml.a)
  add_executable(ticksim_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:ticksim>)
  if(fmt_FOUND)
    target_sources(ticksim_static PRIVATE packaging/static_fmt.cc)
    target_compile_features(ticksim_static PRIVATE cxx_std_20)
    target_include_directories(ticksim_static PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  endif()
  add_dependencies(ticksim_static ticksim)
  set_target_properties(ticksim_static PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS $<TARGET_FILE:ticksim>
                        UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_link_options(ticksim_static PRIVATE -static -s ${optimised_first})
  target_link_libraries(ticksim_static PRIVATE $<TARGET_FILE:ticksim_sim> Threads::Threads
    $<TARGET_NAME_IF_EXISTS:fetched_pugixml>)
  foreach(archive IN ITEMS ${YAML_ARCHIVE} ${UTF8PROC_ARCHIVE} ${PUGIXML_ARCHIVE})
    target_link_libraries(ticksim_static PRIVATE "$<$<BOOL:${archive}>:${archive}>")
  endforeach()
endif()
