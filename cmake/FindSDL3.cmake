# Finds SDL 3.2 or later as SDL3::SDL3: an installed one, else the copy that ./dev keeps in .deps.

find_package(SDL3 3.2 CONFIG QUIET)
if(SDL3_FOUND)
    return()
endif()

set(local_sdl "${PROJECT_SOURCE_DIR}/.deps/sdl3")
find_path(SDL3_INCLUDE_DIR SDL3/SDL.h HINTS "${local_sdl}/include")
find_library(SDL3_LIBRARY SDL3 HINTS "${local_sdl}/lib")

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(SDL3
    REQUIRED_VARS SDL3_LIBRARY SDL3_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "Install SDL 3.2 or later, or run ./dev build, which does."
)

if(SDL3_FOUND AND NOT TARGET SDL3::SDL3)
    add_library(SDL3::SDL3 SHARED IMPORTED GLOBAL)
    set_target_properties(SDL3::SDL3 PROPERTIES
        IMPORTED_LOCATION "${SDL3_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${SDL3_INCLUDE_DIR}"
    )
endif()
