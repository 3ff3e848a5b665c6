# Run as a script: writes OUTPUT, a C file that holds the text of each of FILES, under ROOT.
set(arrays "")
set(entries "")
foreach(path IN LISTS FILES)
    file(READ "${ROOT}/${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(REGEX REPLACE "^(shaders|src)/(.*)" "\\2" name "${path}")
    string(MAKE_C_IDENTIFIER "${path}" array)
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", (const char *)${array}, NULL},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"gpu/glsl_source.h\"\n\n${arrays}\n"
    "const tecs_glsl_file tecs_glsl_engine_files[] = {\n${entries}    {NULL, NULL, NULL},\n};\n")
