find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

add_custom_target(threaded_tests)

# tecs_add_test(NAME SOURCES ... LIBRARIES ... [LABELS ...]) builds and registers a cmocka program.
# The label "threads" also runs it under ThreadSanitizer. LAUNCHER is a command to run it with.
function(tecs_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS;LAUNCHER")
    add_executable(test_${name} ${test_SOURCES})
    tecs_configure_target(test_${name})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND ${test_LAUNCHER} $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" TIMEOUT 600)
    if("threads" IN_LIST test_LABELS)
        add_dependencies(threaded_tests test_${name})
    endif()
endfunction()

tecs_add_test(file SOURCES base/file_test.c base/scratch.c LIBRARIES tecs::ecs)
tecs_add_test(log SOURCES base/log_test.c base/scratch.c LIBRARIES tecs::ecs LABELS threads)
add_subdirectory(ecs)
if(TECS_BUILD_ENGINE)
    tecs_add_folders_except(ecs)
endif()
