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

tecs_add_folders_except(base ecs)
