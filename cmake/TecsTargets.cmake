# The settings that every target of this project shares.

function(tecs_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
        ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    )
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wshadow -Wundef -Wvla
        $<$<COMPILE_LANGUAGE:C>:-Wpedantic -Wstrict-prototypes -Wmissing-prototypes>
        # Without it, position-independent code cannot inline one public function into another.
        -fno-semantic-interposition
        $<$<BOOL:${TECS_WARNINGS_AS_ERRORS}>:-Werror>
    )
    if(TECS_SANITIZERS)
        target_compile_options(${target} PRIVATE
            -fsanitize=${TECS_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=${TECS_SANITIZERS})
    endif()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE" AND TECS_SANITIZERS MATCHES "address")
        target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/keep_libraries_loaded.c")
    endif()
    if(type STREQUAL "EXECUTABLE" AND TECS_SANITIZERS MATCHES "thread")
        target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/libuv_descriptors.c")
    endif()
endfunction()

# Gives the target every C file in and under the current folder.
function(tecs_add_sources target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.c")
    target_sources(${target} PRIVATE ${sources})
endfunction()

# Adds each folder of the current one that has a CMakeLists.txt, other than those named.
function(tecs_add_folders_except)
    file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
    list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
    list(REMOVE_ITEM folders ${ARGN})
    foreach(folder IN LISTS folders)
        add_subdirectory(${folder})
    endforeach()
endfunction()
