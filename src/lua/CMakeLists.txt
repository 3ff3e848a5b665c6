find_package(PkgConfig REQUIRED)
pkg_check_modules(LUAJIT REQUIRED IMPORTED_TARGET GLOBAL luajit)

# `tecs check` and `tecs explore` read Lua with luacheck's parser.
find_path(TECS_LUACHECK_ROOT luacheck/parser.lua REQUIRED
    PATHS /usr/share/lua /usr/local/share/lua PATH_SUFFIXES 5.1 5.2 5.3 5.4
    DOC "The folder of Lua modules that holds luacheck")
set(parser decoder lexer parser unicode unicode_printability_boundaries utils)
list(TRANSFORM parser REPLACE ".+" "luacheck/\\0.lua")

file(GLOB_RECURSE lua_sources CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/lua/*.lua" "${PROJECT_SOURCE_DIR}/templates/*")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_lua.c")
add_custom_command(
    OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${embedded}"
        "-DPARSER_ROOT=${TECS_LUACHECK_ROOT}" "-DPARSER=${parser}"
        -P "${PROJECT_SOURCE_DIR}/cmake/EmbedLua.cmake"
    DEPENDS ${lua_sources} "${PROJECT_SOURCE_DIR}/cmake/EmbedLua.cmake"
    COMMENT "Embedding lua/"
    VERBATIM
)

# The host and the ECS binding, which need nothing else of the engine.
file(GLOB host_sources CONFIGURE_DEPENDS
    arguments.c host.c objects.c protect.c refs.c structs.c ecs/*.c snapshot/*.c)
add_library(tecs_lua STATIC "${embedded}" ${host_sources})
tecs_configure_target(tecs_lua)
target_link_libraries(tecs_lua PUBLIC tecs::ecs PkgConfig::LUAJIT)

# The bindings of the engine.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM engine_sources ${host_sources})
set(modules "${CMAKE_CURRENT_BINARY_DIR}/engine_modules.c")
add_custom_command(
    OUTPUT "${modules}"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${engine_sources}" "-DOUTPUT=${modules}"
        -P "${PROJECT_SOURCE_DIR}/cmake/ListLuaModules.cmake"
    DEPENDS ${engine_sources} "${PROJECT_SOURCE_DIR}/cmake/ListLuaModules.cmake"
    COMMENT "Listing the bindings"
    VERBATIM
)
add_library(tecs_lua_engine STATIC "${modules}" ${engine_sources})
tecs_configure_target(tecs_lua_engine)
target_link_libraries(tecs_lua_engine PUBLIC tecs_lua tecs::engine SDL3::SDL3)
