find_package(PkgConfig REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.74)
target_link_libraries(tecs_engine PRIVATE PkgConfig::MICROHTTPD)

tecs_add_sources(tecs_engine)

file(GLOB page_parts CONFIGURE_DEPENDS inspector/*.html inspector/*.css inspector/*.js)
set(embed_page "${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake")
set(embedded_page "${CMAKE_CURRENT_BINARY_DIR}/inspector_page.c")
add_custom_command(OUTPUT "${embedded_page}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/inspector"
        "-DOUTPUT=${embedded_page}" -P "${embed_page}"
    DEPENDS ${page_parts} "${embed_page}"
    COMMENT "Embedding the inspector"
    VERBATIM)
add_library(tecs_inspector_page OBJECT "${embedded_page}")
tecs_configure_target(tecs_inspector_page)
target_sources(tecs_engine PRIVATE $<TARGET_OBJECTS:tecs_inspector_page>)
