# Run as a script: writes OUTPUT, a C file that holds the file FONT as the built-in font.
file(READ "${FONT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include \"gfx2d/text/builtin_font.h\"\n\n"
    "const unsigned char tecs_builtin_font[] = {${bytes}};\n"
    "const size_t tecs_builtin_font_size = sizeof tecs_builtin_font;\n")
