add_test(NAME docs_code
    COMMAND tecs run code_test.lua -- "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}"
        $<TARGET_FILE:tecs> "${CMAKE_C_COMPILER}" "${TECS_SANITIZERS}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME docs_links COMMAND tecs run links_test.lua -- "${PROJECT_SOURCE_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(docs_code docs_links PROPERTIES TIMEOUT 600)

# The test builds this file itself. The target gives it the project's warnings and clang-tidy.
add_library(docs_program OBJECT EXCLUDE_FROM_ALL program/main.c)
tecs_configure_target(docs_program)
target_link_libraries(docs_program PRIVATE tecs::engine)
