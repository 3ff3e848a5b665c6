cmake_minimum_required(VERSION 3.25)
project(@PROGRAM@ LANGUAGES C)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(tecs REQUIRED)

add_executable(game src/main.c)
set_target_properties(game PROPERTIES OUTPUT_NAME @PROGRAM@)
target_link_libraries(game PRIVATE tecs::engine)
