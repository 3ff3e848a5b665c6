find_package(PkgConfig REQUIRED)
pkg_check_modules(LUAJIT REQUIRED IMPORTED_TARGET GLOBAL luajit)

file(GLOB_RECURSE lua_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lua/*.lua")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_lua.c")
add_custom_command(
    OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}/lua" "-DOUTPUT=${embedded}"
        -P "${PROJECT_SOURCE_DIR}/cmake/EmbedLua.cmake"
    DEPENDS ${lua_sources} "${PROJECT_SOURCE_DIR}/cmake/EmbedLua.cmake"
    COMMENT "Embedding lua/"
    VERBATIM
)

# The host and the ECS binding, which need nothing else of the engine.
add_library(tecs_lua STATIC
    "${embedded}"
    arguments.c
    host.c
    objects.c
    protect.c
    refs.c
    structs.c
    ecs/bind_archetype.c
    ecs/bind_component.c
    ecs/bind_entity.c
    ecs/bind_event.c
    ecs/bind_layout.c
    ecs/bind_profile.c
    ecs/bind_query.c
    ecs/bind_random.c
    ecs/bind_state.c
    ecs/bind_system.c
    ecs/bind_world.c
    ecs/leaves.c
    ecs/native.c
    ecs/table_values.c
    snapshot/bind_data.c
    snapshot/bind_snapshot.c
    snapshot/load_table.c
    snapshot/save_table.c
    snapshot/saved_fields.c
    snapshot/value_hooks.c
)
tecs_configure_target(tecs_lua)
target_link_libraries(tecs_lua PUBLIC tecs::ecs PkgConfig::LUAJIT)

# The bindings of the engine.
add_library(tecs_lua_engine STATIC
    bind_app.c
    bind_assets.c
    bind_buffer.c
    bind_dialogs.c
    bind_files.c
    bind_input.c
    bind_json.c
    bind_log.c
    bind_platform.c
    bind_renderer.c
    bind_stream.c
    bind_text.c
    bind_wait.c
    bind_watcher.c
    bind_window.c
    engine.c
    io.c
    gfx/arguments.c
    gfx/bind_camera.c
    gfx/bind_clips.c
    gfx/bind_gfx.c
    gfx/bind_images.c
    gfx/bind_layers.c
    gfx/bind_materials.c
    net/arguments.c
    net/bind_http.c
    net/bind_process.c
    net/bind_sockets.c
    workers/bind_workers.c
    workers/channel.c
    workers/worker.c
)
tecs_configure_target(tecs_lua_engine)
target_link_libraries(tecs_lua_engine PUBLIC tecs_lua tecs::engine SDL3::SDL3)
