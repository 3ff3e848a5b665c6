/// Converts Lua arguments for base64 and UTF-8.
#include "lua/engine.h"

#include "lua/io.h"
#include "tecs/data.h"

static int encode_base64(lua_State *L)
{
    static const char *const alphabets[] = {"standard", "url", NULL};
    size_t size = 0;
    const char *bytes = tecs_lua_check_bytes(L, 1, "encode: the bytes", &size);
    tecs_base64_alphabet alphabet = lua_isnoneornil(L, 2)
        ? TECS_BASE64_STANDARD
        : tecs_lua_check_choice(L, 2, "encode: the alphabet", alphabets);
    tecs_buffer *text = tecs_lua_new_buffer(L);
    tecs_lua_check(L, tecs_base64_encode(bytes, size, alphabet, text));
    return tecs_lua_return_bytes(L, TECS_OK, text);
}

static int decode_base64(lua_State *L)
{
    size_t size = 0;
    const char *text = tecs_lua_check_bytes(L, 1, "decode: the text", &size);
    tecs_buffer *bytes = tecs_lua_new_buffer(L);
    return tecs_lua_return_bytes(L, tecs_base64_decode(text, size, bytes), bytes);
}

static int is_valid_utf8(lua_State *L)
{
    size_t size = 0;
    const char *text = tecs_lua_check_bytes(L, 1, "isValid: the text", &size);
    size_t valid = tecs_utf8_valid_length(text, size);
    lua_pushboolean(L, valid == size);
    if (valid == size) {
        return 1;
    }
    lua_pushnumber(L, (double)valid + 1);
    return 2;
}

int tecs_lua_open_text(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"encodeBase64", encode_base64},
        {"decodeBase64", decode_base64},
        {"isValidUtf8", is_valid_utf8},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
