# Chipmunk ships no pkg-config file.
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk_private.h REQUIRED)
target_include_directories(tecs_engine SYSTEM PRIVATE "${CHIPMUNK_INCLUDE_DIR}")
target_link_libraries(tecs_engine PRIVATE "${CHIPMUNK_LIBRARY}")

tecs_add_sources(tecs_engine)
