find_package(Threads REQUIRED)

add_library(tecs_ecs STATIC)
add_library(tecs::ecs ALIAS tecs_ecs)
tecs_configure_target(tecs_ecs)
target_include_directories(tecs_ecs PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(tecs_ecs PUBLIC Threads::Threads m)

add_subdirectory(base)
add_subdirectory(ecs)

if(NOT TECS_BUILD_ENGINE)
    return()
endif()

find_package(SDL3 REQUIRED)

add_library(tecs_engine STATIC)
add_library(tecs::engine ALIAS tecs_engine)
tecs_configure_target(tecs_engine)
target_link_libraries(tecs_engine PUBLIC tecs_ecs PRIVATE SDL3::SDL3)

add_subdirectory(io)
add_subdirectory(formats)
add_subdirectory(assets)
add_subdirectory(gpu)
add_subdirectory(scene)
add_subdirectory(render)
add_subdirectory(gfx2d)
add_subdirectory(platform)
add_subdirectory(app)
add_subdirectory(lua)
add_subdirectory(cli)
