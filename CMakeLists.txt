cmake_minimum_required(VERSION 3.25)
project(tecs VERSION 0.1.0 LANGUAGES C)

option(TECS_BUILD_ENGINE "Build the engine and the tecs command, not only the ECS"
    ${PROJECT_IS_TOP_LEVEL})
option(TECS_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(TECS_BUILD_BENCHMARKS "Build the benchmarks, which need their peers" OFF)
option(TECS_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(TECS_SANITIZERS "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(TecsTargets)

add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL)
    include(TecsInstall)
endif()

if(TECS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
if(TECS_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
