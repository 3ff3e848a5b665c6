# Run as a script: writes OUTPUT, a C file that holds every Lua file under ROOT as a module, and
# also the files PARSER, which are under PARSER_ROOT.
cmake_policy(VERSION 3.25)
file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/*.lua")

set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS paths PARSER)
    set(folder "${ROOT}")
    if(path IN_LIST PARSER)
        set(folder "${PARSER_ROOT}")
    endif()
    file(READ "${folder}/${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(REGEX REPLACE "(/init)?\\.lua$" "" module "${path}")
    string(REPLACE "/" "." module "${module}")
    string(REGEX REPLACE "^tecs/" "" chunk "${path}")
    string(APPEND arrays "static const unsigned char text${index}[] = {${bytes}0};\n")
    string(APPEND entries
        "    {\"${module}\", TECS_LUA_OWN_CHUNK \"${chunk}\", text${index}, sizeof text${index} - 1},\n")
    math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${OUTPUT}" "#include \"lua/state.h\"\n\n${arrays}\n"
    "const tecs_lua_source tecs_lua_sources[] = {\n${entries}    {NULL, NULL, NULL, 0},\n};\n")
