# Run as a script: writes OUTPUT, a C file that holds FOLDER/page.html with its style sheets and
# scripts set into it.
file(READ "${FOLDER}/page.html" page)
file(GLOB parts RELATIVE "${FOLDER}" "${FOLDER}/*.css" "${FOLDER}/*.js")
foreach(part IN LISTS parts)
    file(READ "${FOLDER}/${part}" text)
    string(REPLACE "<link rel=\"stylesheet\" href=\"${part}\">" "<style>\n${text}</style>"
        page "${page}")
    string(REPLACE "<script src=\"${part}\"></script>" "<script>\n${text}</script>" page "${page}")
endforeach()
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include \"debug/inspector/page.h\"\n\n"
    "const unsigned char tecs_inspector_page[] = {${bytes}};\n"
    "const size_t tecs_inspector_page_size = sizeof tecs_inspector_page;\n")
