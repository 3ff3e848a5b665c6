add_library(ecs_test_support STATIC support.c ../base/scratch.c)
tecs_configure_target(ecs_test_support)
target_include_directories(ecs_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(ecs_test_support PUBLIC tecs::ecs PkgConfig::CMOCKA)

tecs_add_test(ecs LIBRARIES ecs_test_support SOURCES
    archetype_test.c
    bad_argument_test.c
    batch_test.c
    builtin_test.c
    bundle_test.c
    component_test.c
    event_test.c
    hierarchy_test.c
    main.c
    mutation_test.c
    phase_test.c
    predicate_test.c
    query_test.c
    random_test.c
    relationship_test.c
    requirement_test.c
    resource_test.c
    state_test.c
    system_test.c
    world_test.c
)
# Optimising these would take far longer than running them.
target_compile_options(test_ecs PRIVATE -O0)

tecs_add_test(buffer SOURCES ../base/buffer_test.c LIBRARIES ecs_test_support)

tecs_add_test(ecs_parallel SOURCES parallel_test.c LIBRARIES ecs_test_support LABELS threads)

tecs_add_test(ecs_snapshot LIBRARIES ecs_test_support SOURCES
    snapshot_callback_test.c
    snapshot_contents_test.c
    snapshot_damage_test.c
    snapshot_exact_test.c
    snapshot_file_test.c
    snapshot_main.c
    snapshot_sampler.c
    snapshot_schema_test.c
    snapshot_support.c
)
target_compile_options(test_ecs_snapshot PRIVATE -O0)
target_compile_definitions(test_ecs_snapshot PRIVATE
    FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

tecs_add_test(ecs_model LIBRARIES ecs_test_support SOURCES
    model_calls.c
    model_cases_test.c
    model_compare.c
    model_components.c
    model_plain.c
    model_test.c
)

tecs_add_test(ecs_allocation SOURCES allocation_test.c LIBRARIES ecs_test_support)
target_compile_options(test_ecs_allocation PRIVATE -O0)

enable_language(CXX)
tecs_add_test(ecs_macros_c SOURCES typed_macros.c LIBRARIES tecs::ecs)
tecs_add_test(ecs_macros_cpp SOURCES typed_macros.cpp LIBRARIES tecs::ecs)
target_compile_features(test_ecs_macros_cpp PRIVATE cxx_std_17)
add_test(NAME ecs_wrong_types_do_not_compile
    COMMAND "${CMAKE_COMMAND}" "-DC_COMPILER=${CMAKE_C_COMPILER}"
        "-DCXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DINCLUDE=${PROJECT_SOURCE_DIR}/include"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/check_mistakes.cmake")
