find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ticksim ${sources})
ticksim_compile_strictly(ticksim)
ticksim_unite(ticksim)
ticksim_embed_text_files(ticksim)
target_compile_definitions(ticksim PRIVATE "TICKSIM_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(ticksim PRIVATE ticksim::sim CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
set_target_properties(ticksim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The installed schema is the program's own.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET ticksim POST_BUILD COMMAND ticksim schema > "${PROJECT_BINARY_DIR}/ticksim.schema.json")
endif()
