# Each target is a libFuzzer program with the preset "fuzz". Otherwise it is a test of its seeds.
set(seeds "${PROJECT_BINARY_DIR}/seeds")
add_test(NAME fuzz_seeds COMMAND tecs run "${CMAKE_CURRENT_SOURCE_DIR}/seeds.lua" --
    "${PROJECT_SOURCE_DIR}" "${seeds}" $<TARGET_FILE:tecs>)
set_tests_properties(fuzz_seeds PROPERTIES FIXTURES_SETUP fuzz_seeds)

file(GLOB readers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(TRANSFORM readers REPLACE "\\.c$" "")
list(REMOVE_ITEM readers main)
foreach(reader IN LISTS readers)
    add_executable(fuzz_${reader} main.c ${reader}.c)
    tecs_configure_target(fuzz_${reader})
    target_include_directories(fuzz_${reader} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_compile_definitions(fuzz_${reader} PRIVATE TECS_SOURCE="${PROJECT_SOURCE_DIR}")
    target_link_libraries(fuzz_${reader} PRIVATE tecs::engine SDL3::SDL3)
    if(TECS_SANITIZERS MATCHES "fuzzer")
        target_compile_definitions(fuzz_${reader} PRIVATE TECS_FUZZING)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    endif()
    add_test(NAME fuzz_${reader} COMMAND fuzz_${reader} "${seeds}/${reader}")
    set_tests_properties(fuzz_${reader} PROPERTIES
        FIXTURES_REQUIRED fuzz_seeds ENVIRONMENT "XDG_DATA_HOME=${seeds}-data")
endforeach()

target_sources(fuzz_snapshot PRIVATE ../ecs/snapshot_sampler.c ../ecs/snapshot_support.c)
target_link_libraries(fuzz_snapshot PRIVATE ecs_test_support)
