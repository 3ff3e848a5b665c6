add_executable(tecs)
tecs_add_sources(tecs)
tecs_configure_target(tecs)
target_link_libraries(tecs PRIVATE tecs_lua_engine)
