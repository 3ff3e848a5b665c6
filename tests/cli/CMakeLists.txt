add_test(NAME cli COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh" $<TARGET_FILE:tecs>)
set_tests_properties(cli PROPERTIES TIMEOUT 120)
