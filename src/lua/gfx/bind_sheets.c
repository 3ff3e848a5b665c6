/// Converts Lua arguments for sprite sheets.
#include "lua/gfx/sheets.h"

#include <string.h>

uint32_t tecs_lua_id_in(lua_State *L, int index)
{
    if (!lua_istable(L, index)) {
        return 0;
    }
    index = tecs_lua_absolute(L, index);
    lua_pushliteral(L, "id");
    lua_rawget(L, index);
    double id = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return id >= 1 && id <= UINT32_MAX ? (uint32_t)id : 0;
}

void *tecs_lua_new_list(
    lua_State *L, int index, const char *what, size_t item_size, uint32_t *count)
{
    size_t members = tecs_lua_check_list(L, index, what);
    *count = (uint32_t)members;
    return memset(lua_newuserdata(L, (members + 1) * item_size), 0, (members + 1) * item_size);
}

tecs_sheet tecs_lua_check_sheet(lua_State *L, int index, const char *what)
{
    tecs_sheet sheet = {tecs_lua_id_in(L, index)};
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *name = lua_tostring(L, index);
        sheet = tecs_sheet_find(name);
        if (sheet.id == 0) {
            tecs_lua_error(L, "no sheet is named '%s'; load or make it first", name);
        }
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        sheet.id = (uint32_t)tecs_lua_check_integer(L, index, what, 1, UINT32_MAX);
    }
    if (tecs_sheet_describe(sheet).name == NULL) {
        tecs_lua_refuse(L, index, what, "a sheet or the name of one");
    }
    return sheet;
}

int tecs_lua_return_sheet(lua_State *L, tecs_sheet sheet)
{
    if (sheet.id == 0) {
        tecs_lua_raise(L);
    }
    tecs_lua_require_field(L, "tecs.gfx.sheet", "get");
    lua_pushnumber(L, sheet.id);
    lua_call(L, 1, 1);
    return 1;
}

static int resolve_sheet(lua_State *L)
{
    lua_pushnumber(L, tecs_lua_check_sheet(L, 1, "sheet").id);
    return 1;
}

void tecs_lua_add_sheet_names(lua_State *L)
{
    tecs_lua_add_names(L, &tecs_sheet_names, resolve_sheet);
    tecs_lua_add_names(L, &tecs_tag_names, NULL);
    tecs_lua_add_names(L, &tecs_slice_names, NULL);
}

static tecs_sheet check_self(lua_State *L)
{
    return tecs_lua_check_sheet(L, 1, "self");
}

static uint32_t check_frame(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? 1 : tecs_lua_check_uint32(L, index, "the frame");
}

/// Takes an id or a name.
static uint32_t check_tag(lua_State *L, tecs_sheet sheet)
{
    if (lua_type(L, 2) == LUA_TSTRING) {
        return tecs_sheet_tag_id(sheet, lua_tostring(L, 2));
    }
    return lua_isnoneornil(L, 2) ? 0 : tecs_lua_check_uint32(L, 2, "the tag");
}

static uint32_t check_slice(lua_State *L, tecs_sheet sheet)
{
    if (lua_type(L, 2) != LUA_TSTRING) {
        return tecs_lua_check_uint32(L, 2, "the slice");
    }
    uint32_t id = tecs_sheet_slice_id(sheet, lua_tostring(L, 2));
    if (id == 0) {
        tecs_lua_error(
            L, "sheet '%s' has no slice '%s'", tecs_sheet_describe(sheet).name, lua_tostring(L, 2));
    }
    return id;
}

static int return_number(lua_State *L, double number)
{
    lua_pushnumber(L, number);
    return 1;
}

/// Takes an id or a name, and gives the id and name, or nothing.
static int identify(lua_State *L)
{
    tecs_sheet sheet = lua_type(L, 1) == LUA_TSTRING
        ? tecs_sheet_find(lua_tostring(L, 1))
        : (tecs_sheet){tecs_lua_check_uint32(L, 1, "get: the id")};
    lua_pushnumber(L, sheet.id);
    lua_pushstring(L, tecs_sheet_describe(sheet).name);
    return lua_isnil(L, -1) ? 0 : 2;
}

static int from_aseprite(lua_State *L)
{
    const char *json = tecs_lua_check_string(L, 1, "fromAseprite: json");
    const char *name = lua_isnil(L, 2) ? NULL : tecs_lua_check_string(L, 2, "fromAseprite: name");
    return tecs_lua_return_sheet(L, tecs_sheet_from_aseprite(json, strlen(json), name));
}

static int load(lua_State *L)
{
    const char *path = tecs_lua_check_string(L, 1, "load: the path");
    tecs_image_options options;
    tecs_lua_check_struct(L, 2, &tecs_image_options_layout, &options, NULL);
    return tecs_lua_return_sheet(L, tecs_sheet_load(path, &options));
}

static int replace(lua_State *L)
{
    tecs_sheet sheet;
    if (tecs_sheet_replace(tecs_lua_check_sheet(L, 1, "replace: the sheet"), &sheet) == TECS_OK) {
        return tecs_lua_return_sheet(L, sheet);
    }
    lua_pushnil(L);
    lua_pushstring(L, tecs_last_error());
    return 2;
}

/// Takes the fields of a `Sprite`.
static int bind_region(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    tecs_sprite region;
    tecs_lua_check_struct(
        L, 2, &tecs_component_describe(TECS_ID(tecs_sprite))->layout, &region, NULL);
    tecs_lua_check(L, tecs_sheet_bind(sheet, region));
    return 0;
}

static int frame_count(lua_State *L)
{
    return return_number(L, tecs_sheet_describe(check_self(L)).frame_count);
}

static tecs_frame_info check_frame_info(lua_State *L)
{
    tecs_frame_info info;
    tecs_sheet sheet = check_self(L);
    tecs_lua_check(L, tecs_sheet_get_frame(sheet, check_frame(L, 2), &info));
    return info;
}

static int return_rect(lua_State *L, tecs_rect rect)
{
    int count = tecs_lua_return_pair(L, rect.x, rect.y);
    return count + tecs_lua_return_pair(L, rect.width, rect.height);
}

static int rect(lua_State *L)
{
    return return_rect(L, check_frame_info(L).rect);
}

static int source_rect(lua_State *L)
{
    return return_rect(L, check_frame_info(L).source);
}

static int return_region(lua_State *L, tecs_sprite sprite)
{
    return tecs_lua_return_bounds(L, (tecs_bounds){sprite.u0, sprite.v0, sprite.u1, sprite.v1});
}

static int uv(lua_State *L)
{
    return return_region(L, check_frame_info(L).sprite);
}

static int sprite(lua_State *L)
{
    tecs_sprite shown = check_frame_info(L).sprite;
    lua_pushnumber(L, shown.image.id);
    return 1 + return_region(L, shown);
}

static int duration(lua_State *L)
{
    return return_number(L, check_frame_info(L).duration);
}

static int has_tag(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    lua_pushboolean(L, tecs_sheet_has_tag(sheet, tecs_lua_check_string(L, 2, "hasTag: the name")));
    return 1;
}

static int tag_id(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    return return_number(
        L, tecs_sheet_tag_id(sheet, tecs_lua_check_string(L, 2, "tagId: the name")));
}

static int tags(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    tecs_sheet_tag tag;
    lua_newtable(L);
    for (uint32_t index = 0; tecs_sheet_tag_at(sheet, index, &tag); index++) {
        lua_pushstring(L, tag.name);
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

/// For the calls that give 0 on failure.
static int return_above_zero(lua_State *L, double number)
{
    if (number == 0.0) {
        tecs_lua_raise(L);
    }
    return return_number(L, number);
}

static int cycle(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    return return_above_zero(L, tecs_sheet_cycle(sheet, check_tag(L, sheet)));
}

static int frame_at(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    double time = tecs_lua_check_number(L, 3, "frameAt: the time");
    return return_above_zero(L, tecs_sheet_frame_at(sheet, check_tag(L, sheet), time));
}

static int slice_id(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    const char *name = tecs_lua_check_string(L, 2, "sliceId: the name");
    return return_number(L, tecs_sheet_slice_id(sheet, name));
}

static int slices(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    tecs_sheet_slice slice;
    lua_newtable(L);
    for (uint32_t index = 0; tecs_sheet_slice_at(sheet, index, &slice); index++) {
        lua_createtable(L, 0, 2);
        lua_pushstring(L, slice.name);
        lua_setfield(L, -2, "name");
        lua_pushstring(L, slice.data);
        lua_setfield(L, -2, "data");
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

static int slice_key_at(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    uint32_t slice = check_slice(L, sheet);
    tecs_slice_key key;
    tecs_lua_check(L, tecs_sheet_slice_key_at(sheet, slice, check_frame(L, 3), &key));
    tecs_lua_push_slice_key(L, &key);
    return 1;
}

/// Gives the fields of a `Pivot`.
static int pivot(lua_State *L)
{
    tecs_sheet sheet = check_self(L);
    uint32_t slice = check_slice(L, sheet);
    tecs_pivot found;
    tecs_lua_check(L, tecs_sheet_pivot_of(sheet, slice, check_frame(L, 3), &found));
    (void)tecs_lua_return_pair(L, found.x, found.y);
    lua_pushnumber(L, found.slice);
    return 3;
}

int tecs_lua_open_sheets(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"grid", tecs_lua_new_grid_sheet},
        {"rects", tecs_lua_new_rects_sheet},
        {"fromAseprite", from_aseprite},
        {"load", load},
        {"replace", replace},
        {"identify", identify},
        {"bind", bind_region},
        {"frameCount", frame_count},
        {"rect", rect},
        {"sourceRect", source_rect},
        {"uv", uv},
        {"sprite", sprite},
        {"duration", duration},
        {"hasTag", has_tag},
        {"tagId", tag_id},
        {"tags", tags},
        {"cycle", cycle},
        {"frameAt", frame_at},
        {"sliceId", slice_id},
        {"slices", slices},
        {"sliceKeyAt", slice_key_at},
        {"pivot", pivot},
        {NULL, NULL},
    };
    tecs_lua_add_sheet_names(L);
    return tecs_lua_return_module(L, functions);
}
