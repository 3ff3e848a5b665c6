# Data from the system that the engine carries within it.
find_file(TECS_BUILTIN_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
    DOC "The font that text has when none is given")
set(embed_font "${PROJECT_SOURCE_DIR}/cmake/EmbedFont.cmake")
set(embedded_font "${CMAKE_CURRENT_BINARY_DIR}/builtin_font.c")
add_custom_command(OUTPUT "${embedded_font}"
    COMMAND "${CMAKE_COMMAND}" "-DFONT=${TECS_BUILTIN_FONT}" "-DOUTPUT=${embedded_font}"
        -P "${embed_font}"
    DEPENDS "${TECS_BUILTIN_FONT}" "${embed_font}"
    COMMENT "Embedding the built-in font"
    VERBATIM)
# A command's output is known only in its own folder, so it needs a target here.
add_library(tecs_builtin_font OBJECT "${embedded_font}")
tecs_configure_target(tecs_builtin_font)
target_sources(tecs_engine PRIVATE $<TARGET_OBJECTS:tecs_builtin_font>)
