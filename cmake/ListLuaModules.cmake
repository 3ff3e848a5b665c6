# Run as a script: writes OUTPUT, a C file that lists each function tecs_lua_open_NAME in SOURCES as
# the Lua module tecs.internal.NAME.
set(declarations "")
set(entries "")
foreach(source IN LISTS SOURCES)
    file(STRINGS "${source}" names REGEX "^int tecs_lua_open_[a-z0-9_]+\\(")
    list(TRANSFORM names REPLACE "^int tecs_lua_open_([a-z0-9_]+).*" "\\1")
    foreach(name IN LISTS names)
        string(APPEND declarations "int tecs_lua_open_${name}(lua_State *L);\n")
        string(APPEND entries "    {\"tecs.internal.${name}\", tecs_lua_open_${name}},\n")
    endforeach()
endforeach()

file(WRITE "${OUTPUT}" "#include \"lua/host.h\"\n\n${declarations}\n"
    "const luaL_Reg tecs_lua_engine_modules[] = {\n${entries}    {NULL, NULL},\n};\n")
