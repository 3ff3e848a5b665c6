# The manual's C, built as a game would be. code_test.lua writes the sources in PAGES.
cmake_minimum_required(VERSION 3.25)
project(manual C)
find_package(tecs REQUIRED)

file(GLOB pages "${PAGES}/*.c")
add_executable(manual main.c ${pages})
set_target_properties(manual PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
target_include_directories(manual PRIVATE .)
target_link_libraries(manual PRIVATE tecs::engine)
# A fragment need not use all that it declares.
target_compile_options(manual PRIVATE -Wall -Wextra -Wpedantic -Werror
    -Wno-unused-variable -Wno-unused-but-set-variable -Wno-unused-parameter)
