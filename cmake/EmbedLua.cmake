# Run as a script: writes OUTPUT, a C file that holds the Lua modules. They are the files under
# SOURCE/lua, the files PARSER under PARSER_ROOT, and one that has the templates and the licence.
set(arrays "")
set(entries "")
set(index 0)

macro(add_module path hex)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(REGEX REPLACE "(/init)?\\.lua$" "" module "${path}")
    string(REPLACE "/" "." module "${module}")
    string(REGEX REPLACE "^tecs/" "" chunk "${path}")
    string(APPEND arrays "static const unsigned char text${index}[] = {${bytes}0};\n")
    string(APPEND entries
        "    {\"${module}\", TECS_LUA_OWN_CHUNK \"${chunk}\", text${index}, sizeof text${index} - 1},\n")
    math(EXPR index "${index} + 1")
endmacro()

file(GLOB_RECURSE paths RELATIVE "${SOURCE}/lua" "${SOURCE}/lua/*.lua")
foreach(path IN LISTS paths)
    file(READ "${SOURCE}/lua/${path}" hex HEX)
    add_module("${path}" "${hex}")
endforeach()
foreach(path IN LISTS PARSER)
    file(READ "${PARSER_ROOT}/${path}" hex HEX)
    add_module("${path}" "${hex}")
endforeach()

file(GLOB_RECURSE paths RELATIVE "${SOURCE}" "${SOURCE}/templates/*")
set(texts "")
foreach(path IN LISTS paths ITEMS LICENSE)
    file(READ "${SOURCE}/${path}" text)
    string(APPEND texts "[\"${path}\"] = [====[\n${text}]====],\n")
endforeach()
string(HEX "return {${texts}}" hex)
add_module(tecs/internal/shipping/texts.lua "${hex}")

file(WRITE "${OUTPUT}" "#include \"lua/state.h\"\n\n${arrays}\n"
    "const tecs_lua_source tecs_lua_sources[] = {\n${entries}    {NULL, NULL, NULL, 0},\n};\n")
