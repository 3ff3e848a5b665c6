# Each suite is a folder whose CMakeLists.txt finds its peers and builds the program bench_SUITE.

set(TECS_BENCHMARK_SUITES "" CACHE STRING "The suites to build; empty for all")

set(suites ${TECS_BENCHMARK_SUITES})
if(NOT suites)
    file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
    list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
endif()
foreach(suite IN LISTS suites)
    add_subdirectory(${suite})
endforeach()
