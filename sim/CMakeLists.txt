file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ticksim_sim STATIC ${sources})
add_library(ticksim::sim ALIAS ticksim_sim)
ticksim_compile_strictly(ticksim_sim)
ticksim_unite_by_folder(ticksim_sim)
target_include_directories(ticksim_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")

# yaml-cpp 0.8 gave its target a namespace.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_library yaml-cpp::yaml-cpp)
else()
  set(yaml_library yaml-cpp)
endif()
target_link_libraries(ticksim_sim PRIVATE ${yaml_library} "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
