/// Converts the properties of a style, whose lengths are numbers or strings in Lua.
#include "base/reflect.h"
#include "lua/state.h"
#include "lua/ui/bindings.h"

#include <math.h>
#include <string.h>

static const tecs_struct *style_layout(void)
{
    return &tecs_component_describe(TECS_ID(tecs_ui_style))->layout;
}

static bool is_length(const tecs_field *field)
{
    return field->type == TECS_TYPE_STRUCT && field->nested->size == sizeof(tecs_ui_length);
}

static const tecs_field *check_property(
    lua_State *L, int index, const tecs_struct *layout, const char *owner)
{
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    const tecs_field *field = tecs_struct_field(layout, name);
    if (field == NULL) {
        // This raises, with the list of properties.
        tecs_struct named = *layout;
        tecs_ui_style unused;
        named.name = owner;
        index = tecs_lua_absolute(L, index);
        lua_newtable(L);
        lua_pushvalue(L, index);
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
        tecs_lua_update_struct(L, -1, &named, &unused, NULL);
        tecs_lua_error(L, "%s has no such property", owner);
    }
    return field;
}

static tecs_ui_length check_length(lua_State *L, int index, const char *name, const tecs_field *of)
{
    tecs_ui_length length = {0};
    double value = lua_tonumber(L, index);
    if (lua_type(L, index) == LUA_TSTRING) {
        if (tecs_ui_parse_length(tecs_lua_check_string(L, index, name), &length) != TECS_OK) {
            tecs_lua_error(L, "Style: %s: %s", name, tecs_last_error());
        }
        value = length.value;
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        length.unit = TECS_UI_PIXELS;
    } else if (!lua_isnil(L, index)) {
        tecs_lua_refuse(L, index, lua_pushfstring(L, "Style: %s", name),
            "a length such as 8, \"8px\", \"50%\" or \"auto\"");
    }
    const tecs_field *bounds = &of->nested->fields[0];
    if (!(value >= bounds->minimum && value <= bounds->maximum)) {
        tecs_lua_error(L, "Style: %s is %g; use a length from %.0f to %.0f", name, value,
            bounds->minimum, bounds->maximum);
    }
    length.value = (float)value;
    return length;
}

/// One length for all four, or a table by name or in the order left, right, top, bottom.
static tecs_ui_sides check_sides(lua_State *L, int index, const tecs_field *field)
{
    const tecs_field *sides = field->nested->fields;
    if (!lua_istable(L, index)) {
        return tecs_ui_all(check_length(L, index, field->name, sides));
    }
    tecs_ui_sides value = {0};
    for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
        const tecs_field *side = lua_type(L, -2) == LUA_TNUMBER
            ? &sides[tecs_lua_check_integer(L, -2, "Style: the position of a side", 1, 4) - 1]
            : check_property(L, -2, field->nested, field->name);
        tecs_ui_length length = check_length(L, lua_gettop(L), field->name, side);
        memcpy((char *)&value + side->offset, &length, sizeof length);
    }
    return value;
}

/// Nil gives the default.
static void store(lua_State *L, int index, const tecs_field *field, tecs_ui_style *style)
{
    char *place = (char *)style + field->offset;
    char value[sizeof(tecs_ui_sides)];
    if (lua_isnil(L, index)) {
        memcpy(value, (const char *)style_layout()->defaults + field->offset,
            tecs_field_element_size(field));
    } else if (is_length(field)) {
        tecs_ui_length length = check_length(L, index, field->name, field);
        memcpy(value, &length, sizeof length);
    } else if (field->type == TECS_TYPE_STRUCT) {
        tecs_ui_sides sides = check_sides(L, index, field);
        memcpy(value, &sides, sizeof sides);
    } else {
        tecs_lua_check_element(L, index, "Style", field, value);
    }
    memcpy(place, value, tecs_field_element_size(field));
}

tecs_ui_style tecs_lua_check_ui_style(lua_State *L, int index)
{
    tecs_ui_style style = tecs_ui_style_default();
    index = tecs_lua_absolute(L, index);
    if (!lua_istable(L, index)) {
        tecs_lua_refuse(L, index, "a style", "a table");
    }
    for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
        store(L, lua_gettop(L), check_property(L, -2, style_layout(), "Style"), &style);
    }
    return style;
}

/// The first argument of the functions below is the address of a style.
static tecs_ui_style *to_style(lua_State *L)
{
    return (tecs_ui_style *)(uintptr_t)lua_tonumber(L, 1);
}

static void push_length(lua_State *L, const char *place)
{
    tecs_ui_length length;
    memcpy(&length, place, sizeof length);
    if (length.unit == TECS_UI_PIXELS) {
        lua_pushnumber(L, length.value);
    } else if (length.unit == TECS_UI_PERCENT) {
        lua_pushfstring(L, "%f%%", round(length.value * 1e4) / 1e4);
    } else {
        lua_pushstring(L, length.unit == TECS_UI_AUTO ? "auto" : NULL);
    }
}

/// get(address, name) returns sides as a new table.
static int get(lua_State *L)
{
    const tecs_field *field = check_property(L, 2, style_layout(), "Style");
    const char *place = (const char *)to_style(L) + field->offset;
    if (is_length(field)) {
        push_length(L, place);
    } else if (field->type == TECS_TYPE_STRUCT) {
        lua_newtable(L);
        for (uint32_t side = 0; side < field->nested->field_count; side++) {
            push_length(L, place + field->nested->fields[side].offset);
            lua_setfield(L, -2, field->nested->fields[side].name);
        }
    } else {
        tecs_lua_push_element(L, field, place);
    }
    return 1;
}

/// set(address, name, value)
static int set(lua_State *L)
{
    store(L, 3, check_property(L, 2, style_layout(), "Style"), to_style(L));
    return 0;
}

/// replace(address, properties)
static int replace(lua_State *L)
{
    tecs_ui_style style = tecs_lua_check_ui_style(L, 2);
    memcpy(to_style(L), &style, sizeof style);
    return 0;
}

int tecs_lua_open_styles(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"get", get}, {"set", set}, {"replace", replace}, {NULL, NULL}};
    return tecs_lua_return_module(L, functions);
}
