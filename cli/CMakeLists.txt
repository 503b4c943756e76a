find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

# The starter scenario is a real file, so that it can be edited and run as one.
file(READ starter.yaml starter)
file(CONFIGURE OUTPUT starter.yaml.inc CONTENT "R\"yaml(@starter@)yaml\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starter.yaml)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ticksim ${sources})
ticksim_compile_strictly(ticksim)
target_include_directories(ticksim PRIVATE "${PROJECT_BINARY_DIR}")
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS "TICKSIM_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(ticksim PRIVATE ticksim::sim CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
set_target_properties(ticksim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

install(TARGETS ticksim)
