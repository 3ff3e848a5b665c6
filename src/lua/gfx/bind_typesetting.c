/// Converts Lua arguments for fonts and `Text`. Lua knows a font by its id.
#include "lua/gfx/bindings.h"

#include "lua/io.h"
#include "tecs/gfx/text.h"

int tecs_lua_open_typesetting(lua_State *L);

static int return_font(lua_State *L, tecs_font font)
{
    lua_pushnumber(L, font.id);
    return 1;
}

/// Takes a font, or a name. One that no font has is taken as a path, and loaded.
static int resolve_font(lua_State *L)
{
    if (lua_istable(L, 1)) {
        lua_getfield(L, 1, "id");
        if (lua_type(L, -1) == LUA_TNUMBER) {
            return 1;
        }
    }
    if (lua_type(L, 1) != LUA_TSTRING) {
        tecs_lua_refuse(L, 1, "a font", "a font, its name, its id or a path");
    }
    const char *name = tecs_lua_check_string(L, 1, "a font's name");
    tecs_font font;
    if (tecs_font_find(name, &font) != TECS_OK) {
        tecs_lua_check(L, tecs_font_create(&(tecs_font_desc){.source = name}, &font));
    }
    return return_font(L, font);
}

static int create_font(lua_State *L)
{
    static const char *const none[] = {NULL};
    static const char *const others[] = {"bytes", NULL};
    tecs_lua_check_required(L, 1, "newTTF", none);
    tecs_font_desc desc;
    tecs_lua_check_struct(L, 1, &tecs_font_desc_layout, &desc, others);
    lua_getfield(L, 1, "bytes");
    if (!lua_isnil(L, -1) && lua_type(L, -1) != LUA_TSTRING) {
        tecs_lua_refuse(L, -1, "newTTF: bytes", "a string");
    }
    desc.bytes = lua_tolstring(L, -1, &desc.byte_count);
    tecs_font font;
    tecs_result result = tecs_font_create(&desc, &font);
    return result == TECS_OK ? return_font(L, font) : tecs_lua_return_failure(L, result);
}

static int find_font(lua_State *L)
{
    tecs_font font;
    const char *name = tecs_lua_check_string(L, 1, "a font's name");
    return tecs_font_find(name, &font) == TECS_OK ? return_font(L, font) : 0;
}

static int describe_font(lua_State *L)
{
    tecs_font font = {tecs_lua_check_uint32(L, 1, "a font's id")};
    tecs_font_info info;
    tecs_lua_check(L, tecs_font_describe(font, &info));
    tecs_font_desc desc = {.name = info.name, .size = info.size, .raster = info.raster};
    tecs_lua_push_struct(L, &tecs_font_desc_layout, &desc);
    lua_pushnumber(L, info.line_height);
    lua_setfield(L, -2, "lineHeight");
    lua_pushnumber(L, info.ascent);
    lua_setfield(L, -2, "ascent");
    lua_pushnumber(L, info.descent);
    lua_setfield(L, -2, "descent");
    lua_pushnumber(L, info.atlas.id);
    lua_setfield(L, -2, "atlas");
    return 1;
}

/// From a table of its fields.
static tecs_text check_text(lua_State *L)
{
    tecs_text text;
    tecs_lua_check_struct(L, 1, &tecs_component_describe(TECS_ID(tecs_text))->layout, &text, NULL);
    return text;
}

static int measure(lua_State *L)
{
    tecs_text text = check_text(L);
    float wrap_width = lua_isnoneornil(L, 2)
        ? text.wrap_width
        : tecs_lua_check_float(L, 2, "measureText", "wrapWidth");
    tecs_text_metrics metrics;
    tecs_lua_check(L, tecs_text_measure(&text, wrap_width, &metrics));
    lua_pushnumber(L, metrics.width);
    return 1 + tecs_lua_return_pair(L, metrics.height, metrics.widest_word);
}

static size_t check_offset(lua_State *L)
{
    return (size_t)tecs_lua_check_integer(L, 2, "a byte offset", 0, INT32_MAX);
}

static int return_offset(lua_State *L, size_t offset)
{
    lua_pushnumber(L, (double)offset);
    return 1;
}

static int caret(lua_State *L)
{
    tecs_text text = check_text(L);
    tecs_rect place;
    tecs_lua_check(L, tecs_text_caret(&text, check_offset(L), &place));
    lua_pushnumber(L, place.x);
    return 1 + tecs_lua_return_pair(L, place.y, place.height);
}

static int offset_at(lua_State *L)
{
    tecs_text text = check_text(L);
    size_t offset;
    tecs_lua_check(L, tecs_text_offset_at(&text, tecs_lua_check_point(L, 2, "offsetAt"), &offset));
    return return_offset(L, offset);
}

static int next_offset(lua_State *L)
{
    const char *string = tecs_lua_check_string(L, 1, "nextOffset: the string");
    return return_offset(L, tecs_text_next_offset(string, check_offset(L)));
}

static int previous_offset(lua_State *L)
{
    const char *string = tecs_lua_check_string(L, 1, "previousOffset: the string");
    return return_offset(L, tecs_text_previous_offset(string, check_offset(L)));
}

static int install(lua_State *L)
{
    tecs_lua_check(L, tecs_text_install(tecs_lua_check_world(L, 1)));
    return 0;
}

static int layouts(lua_State *L)
{
    lua_pushnumber(L, (double)tecs_text_layouts(tecs_lua_check_world(L, 1)));
    return 1;
}

int tecs_lua_open_typesetting(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"createFont", create_font},
        {"findFont", find_font},
        {"describeFont", describe_font},
        {"measure", measure},
        {"caret", caret},
        {"offsetAt", offset_at},
        {"nextOffset", next_offset},
        {"previousOffset", previous_offset},
        {"install", install},
        {"layouts", layouts},
        {NULL, NULL},
    };
    tecs_lua_add_names(L, &tecs_font_names, resolve_font);
    int results = tecs_lua_return_module(L, functions);
    tecs_lua_push_component(L, TECS_ID(tecs_text));
    lua_setfield(L, -2, "Text");
    return results;
}
