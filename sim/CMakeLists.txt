file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ticksim_sim STATIC ${sources})
add_library(ticksim::sim ALIAS ticksim_sim)
set_target_properties(ticksim_sim PROPERTIES EXPORT_NAME sim)
ticksim_compile_strictly(ticksim_sim)
ticksim_unite_by_folder(ticksim_sim)
target_include_directories(ticksim_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")

target_link_libraries(ticksim_sim PRIVATE ${yaml_library} "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
