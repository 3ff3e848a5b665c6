# Each suite is a folder whose CMakeLists.txt finds its peers and builds the program bench_SUITE.

set(TECS_BENCHMARK_SUITES "" CACHE STRING "The suites to build; empty for all")

add_library(bench_support STATIC support/bench.c)
tecs_configure_target(bench_support)
target_include_directories(bench_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(bench_support PUBLIC tecs::ecs)

set(suites ${TECS_BENCHMARK_SUITES})
if(NOT suites)
    file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
    list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
endif()
foreach(suite IN LISTS suites)
    add_subdirectory(${suite})
endforeach()
