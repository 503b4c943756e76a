file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ticksim_sim STATIC ${sources})
add_library(ticksim::sim ALIAS ticksim_sim)
set_target_properties(ticksim_sim PROPERTIES EXPORT_NAME sim)
ticksim_compile_strictly(ticksim_sim)
ticksim_unite(ticksim_sim)
target_include_directories(ticksim_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
ticksim_embed_text_files(ticksim_sim)

target_link_libraries(ticksim_sim PUBLIC fmt::fmt
  PRIVATE ${yaml_library} ${UTF8PROC_LIBRARY} "$<BUILD_INTERFACE:utf8cpp>" "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
