enable_language(CXX)
find_package(EnTT 3.13 CONFIG REQUIRED)

add_executable(bench_ecs
    arrays.c
    entities.c
    entt.cpp
    lua.c
    main.c
    memory.c
    scene.c
    systems.c
    workload.c
)
tecs_configure_target(bench_ecs)
# A short loop that happens to straddle a cache line takes nearly twice as long, on either side.
target_compile_options(bench_ecs PRIVATE
    -falign-loops=64 $<$<C_COMPILER_ID:GNU>:--param=align-threshold=65536>)
set_target_properties(bench_ecs PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
target_compile_definitions(bench_ecs PRIVATE
    BENCH_ECS_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/sides.lua")
target_link_libraries(bench_ecs PRIVATE bench_support tecs_lua EnTT::EnTT)
