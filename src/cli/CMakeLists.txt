add_executable(tecs main.c project.c run.c)
tecs_configure_target(tecs)
target_link_libraries(tecs PRIVATE tecs_lua_engine)
