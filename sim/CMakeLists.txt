file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
add_library(ticksim_sim STATIC)
add_library(ticksim::sim ALIAS ticksim_sim)
set_target_properties(ticksim_sim PROPERTIES EXPORT_NAME sim)

# Compiles those of `sources` that match the pattern with these options, and takes them off the list.
# In a unity build they are one unit.
function(ticksim_sim_part target pattern)
  set(part ${sources})
  list(FILTER part INCLUDE REGEX "${pattern}")
  list(FILTER sources EXCLUDE REGEX "${pattern}")
  set(sources ${sources} PARENT_SCOPE)
  target_sources(${target} PRIVATE ${part})
  ticksim_compile_strictly(${target})
  target_compile_options(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}")
  target_link_libraries(${target} PUBLIC $<BUILD_INTERFACE:libs::fmt>)
  foreach(library yaml utf8proc utfcpp json)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:libs::${library}>)
  endforeach()
endfunction()

if(optimises_by_part)
  add_library(ticksim_sim_input OBJECT)
  add_library(ticksim_sim_wording OBJECT)
  # What puts a result into words or pictures, once.
  ticksim_sim_part(ticksim_sim_wording "^explain/|^load/schema|^trace/summary_table" -O0)
  # What reads a scenario or a C++ class, once.
  ticksim_sim_part(ticksim_sim_input "^load/|^game/(cpp/(class|engine_api|expr|function|scan)|packages/|settings)" -O1
                   $<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions-called-once>)
  # The rest runs for each tick, each line of a log or each token.
  ticksim_sim_part(ticksim_sim "." -O2)
  target_sources(ticksim_sim PRIVATE $<TARGET_OBJECTS:ticksim_sim_input> $<TARGET_OBJECTS:ticksim_sim_wording>)
else()
  ticksim_sim_part(ticksim_sim ".")
  ticksim_unite(ticksim_sim)
endif()
ticksim_embed_text_files(ticksim_sim)

target_sources(ticksim_sim PRIVATE ${bundled_objects})
foreach(library IN LISTS installed_libraries)
  target_link_libraries(ticksim_sim INTERFACE $<INSTALL_INTERFACE:${library}>)
endforeach()
