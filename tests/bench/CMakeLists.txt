find_package(benchmark QUIET)
find_package(TBB QUIET)
find_package(Boost QUIET)
if(NOT benchmark_FOUND OR NOT TBB_FOUND OR NOT Boost_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ticksim_bench EXCLUDE_FROM_ALL ${sources} ../support/sandbox.cpp ../support/synthetic_log.cpp
               ../support/synthetic_package.cpp)
ticksim_compile_strictly(ticksim_bench)
ticksim_unite(ticksim_bench)
target_compile_definitions(ticksim_bench PRIVATE ${sandbox_definitions})
target_link_libraries(ticksim_bench PRIVATE ticksim::sim benchmark::benchmark_main TBB::tbb Boost::headers
                      libs::json libs::yaml)
add_dependencies(ticksim_bench ticksim)
