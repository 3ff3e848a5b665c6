find_package(Threads REQUIRED)

add_library(tecs_ecs STATIC)
add_library(tecs::ecs ALIAS tecs_ecs)
tecs_configure_target(tecs_ecs)
target_include_directories(tecs_ecs PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(tecs_ecs PUBLIC Threads::Threads m)

add_subdirectory(base)
add_subdirectory(ecs)
