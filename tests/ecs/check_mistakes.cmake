# Checks that typed_macros.c compiles as it stands, and with none of its mistakes.

# Older C compilers only warn of a pointer to the wrong type.
set(c_command "${C_COMPILER}" -std=c17 -Werror=incompatible-pointer-types)
set(cpp_command "${CXX_COMPILER}" -std=c++17)

foreach(language c cpp)
    foreach(mistake RANGE 5)
        execute_process(
            COMMAND ${${language}_command} -fsyntax-only "-I${INCLUDE}" -DMISTAKE=${mistake}
                "${CMAKE_CURRENT_LIST_DIR}/typed_macros.${language}"
            RESULT_VARIABLE status
            ERROR_VARIABLE messages)
        if(mistake EQUAL 0 AND NOT status EQUAL 0)
            message(FATAL_ERROR "typed_macros.${language} does not compile:\n${messages}")
        elseif(mistake GREATER 0 AND status EQUAL 0)
            message(FATAL_ERROR "mistake ${mistake} compiles in typed_macros.${language}")
        endif()
    endforeach()
endforeach()
