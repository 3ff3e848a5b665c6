# A sanitized program would need its sanitizer's library, in a package too.
if(NOT TECS_SANITIZERS AND PROJECT_IS_TOP_LEVEL)
    add_test(NAME shipping
        COMMAND tecs run shipping_test.lua -- "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(shipping PROPERTIES TIMEOUT 900)
endif()
