add_test(NAME analysis
    COMMAND tecs run analysis_test.lua -- $<TARGET_FILE:tecs> "${PROJECT_SOURCE_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(analysis PROPERTIES TIMEOUT 300)
