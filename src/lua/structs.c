/// Converts between Lua tables and described structs.
#include "base/reflect.h"
#include "lua/state.h"

#include <math.h>
#include <string.h>

enum {
    LABEL_CAPACITY = 160,
    STACK_PER_LEVEL = 8,
};

void tecs_lua_add_names(lua_State *L, const tecs_name_table *names, lua_CFunction resolve)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_NAMES);
    lua_pushlightuserdata(L, (void *)names);
    lua_setfield(L, -2, names->kind);
    if (resolve != NULL) {
        lua_pushlightuserdata(L, (void *)names);
        lua_pushcfunction(L, resolve);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
}

static uint32_t check_named(lua_State *L, int index, const char *what, const tecs_name_table *names)
{
    if (lua_type(L, index) == LUA_TNUMBER) {
        return tecs_lua_check_uint32(L, index, what);
    }
    uint32_t id = 0;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_NAMES);
    lua_pushlightuserdata(L, (void *)names);
    lua_rawget(L, -2);
    if (lua_isfunction(L, -1)) {
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
        id = tecs_lua_check_uint32(L, -1, what);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        tecs_lua_check(L, names->id_of(tecs_lua_check_string(L, index, what), &id));
    } else {
        tecs_lua_refuse(L, index, what, "a name or an id");
    }
    lua_pop(L, 2);
    return id;
}

static double check_whole(lua_State *L, int index, const char *what, const tecs_field *field)
{
    bool is_signed = (field->type - TECS_TYPE_INT8) % 2 == 0;
    uint32_t bits = 8 * tecs_field_element_size(field) - is_signed;
    int64_t highest = bits >= 63 ? INT64_MAX : (INT64_C(1) << bits) - 1;
    int64_t lowest = is_signed ? -highest - 1 : 0;
    if (tecs_field_is_bounded(field)) {
        lowest = field->minimum > (double)lowest ? (int64_t)ceil(field->minimum) : lowest;
        highest = field->maximum < (double)highest ? (int64_t)floor(field->maximum) : highest;
    }
    return (double)tecs_lua_check_integer(L, index, what, lowest, highest);
}

static double check_as_number(lua_State *L, int index, const char *what, const tecs_field *field)
{
    switch (field->type) {
    case TECS_TYPE_FLOAT:
    case TECS_TYPE_DOUBLE:
        if (lua_type(L, index) != LUA_TNUMBER || isnan(lua_tonumber(L, index))) {
            tecs_lua_refuse(L, index, what, "a number");
        }
        return lua_tonumber(L, index);
    case TECS_TYPE_BOOL:
        return tecs_lua_check_boolean(L, index, what);
    case TECS_TYPE_ENTITY:
        return (double)tecs_lua_check_entity(L, index, what);
    case TECS_TYPE_NAMED:
        return check_named(L, index, what, field->names);
    case TECS_TYPE_ENUM:
        return tecs_lua_check_choice(L, index, what, field->choices);
    default:
        return check_whole(L, index, what, field);
    }
}

static void check_bounds(lua_State *L, const char *owner, tecs_field field, const void *element)
{
    field.offset = 0;
    field.count = 0;
    tecs_struct alone = {.name = owner, .fields = &field, .field_count = 1};
    tecs_lua_check(L, tecs_struct_check(&alone, element));
}

static bool is_listed(const char *const *names, const char *name)
{
    for (; names != NULL && *names != NULL; names++) {
        if (strcmp(*names, name) == 0) {
            return true;
        }
    }
    return false;
}

static void append_name(lua_State *L, const char *name)
{
    lua_pushstring(L, lua_objlen(L, -1) > 0 ? ", " : "");
    lua_pushstring(L, name);
    lua_concat(L, 3);
}

_Noreturn static void refuse_key(lua_State *L, const char *owner, const char *key,
    const tecs_struct *layout, const char *const *others)
{
    lua_pushliteral(L, "");
    for (uint32_t index = 0; index < layout->field_count; index++) {
        append_name(L, layout->fields[index].name);
    }
    for (; others != NULL && *others != NULL; others++) {
        append_name(L, *others);
    }
    tecs_lua_error(
        L, "%s: unknown option '%s'; the options are %s", owner, key, lua_tostring(L, -1));
}

/// The field that the key at -2 names, or null for one of `others`.
static const tecs_field *check_key(lua_State *L, const char *owner, const tecs_struct *layout,
    const char *const *others, bool by_position)
{
    if (by_position && lua_type(L, -2) == LUA_TNUMBER) {
        char what[LABEL_CAPACITY];
        (void)snprintf(what, sizeof what, "%s: each position", owner);
        return &layout->fields[tecs_lua_check_integer(L, -2, what, 1, layout->field_count) - 1];
    }
    if (lua_type(L, -2) != LUA_TSTRING) {
        tecs_lua_error(
            L, "%s: options go by name, but one has a %s for its key", owner, luaL_typename(L, -2));
    }
    const char *key = lua_tostring(L, -2);
    const tecs_field *field = tecs_struct_field(layout, key);
    if (field == NULL && !is_listed(others, key)) {
        refuse_key(L, owner, key, layout, others);
    }
    return field;
}

static void check_fields(lua_State *L, int index, const char *owner, const tecs_struct *layout,
    char *value, const char *const *others, bool by_position)
{
    if (!lua_istable(L, index)) {
        tecs_lua_refuse(L, index, owner, "a table");
    }
    luaL_checkstack(L, STACK_PER_LEVEL, owner);
    for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
        const tecs_field *field = check_key(L, owner, layout, others, by_position);
        if (field != NULL) {
            tecs_lua_check_field(L, lua_gettop(L), owner, field, value + field->offset);
        }
    }
}

void tecs_lua_check_element(
    lua_State *L, int index, const char *owner, const tecs_field *field, void *destination)
{
    char what[LABEL_CAPACITY];
    (void)snprintf(what, sizeof what, "%s: %s", owner, field->name);
    if (field->type == TECS_TYPE_STRUCT) {
        check_fields(L, index, what, field->nested, destination, NULL, true);
    } else if (field->type == TECS_TYPE_STRING) {
        const char *text = lua_isnil(L, index) ? NULL : tecs_lua_check_string(L, index, what);
        memcpy(destination, (const void *)&text, sizeof text);
    } else if (field->type == TECS_TYPE_POINTER) {
        if (!lua_islightuserdata(L, index)) {
            tecs_lua_refuse(L, index, what, "a pointer");
        }
        void *pointer = lua_touserdata(L, index);
        memcpy(destination, (const void *)&pointer, sizeof pointer);
    } else {
        tecs_number_store(field->type, destination, check_as_number(L, index, what, field));
        check_bounds(L, owner, *field, destination);
    }
}

/// An array may be given in part, from its start.
void tecs_lua_check_field(
    lua_State *L, int index, const char *owner, const tecs_field *field, void *destination)
{
    if (field->count == 0) {
        tecs_lua_check_element(L, index, owner, field, destination);
        return;
    }
    char what[LABEL_CAPACITY];
    if (!lua_istable(L, index)) {
        (void)snprintf(what, sizeof what, "%s: %s", owner, field->name);
        tecs_lua_refuse(L, index, what, "a list");
    }
    (void)snprintf(what, sizeof what, "%s: each position in %s", owner, field->name);
    for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
        size_t position = (size_t)tecs_lua_check_integer(L, -2, what, 1, field->count) - 1;
        char *element = (char *)destination + position * tecs_field_element_size(field);
        tecs_lua_check_element(L, lua_gettop(L), owner, field, element);
    }
}

void tecs_lua_update_struct(
    lua_State *L, int index, const tecs_struct *layout, void *value, const char *const *others)
{
    if (!lua_isnoneornil(L, index)) {
        const char *owner = layout->name != NULL ? layout->name : "options";
        check_fields(L, tecs_lua_absolute(L, index), owner, layout, value, others, false);
    }
}

void tecs_lua_check_struct(
    lua_State *L, int index, const tecs_struct *layout, void *value, const char *const *others)
{
    if (layout->defaults != NULL) {
        memcpy(value, layout->defaults, layout->size);
    } else {
        memset(value, 0, layout->size);
    }
    tecs_lua_update_struct(L, index, layout, value, others);
}

/// A number that is none of the choices stays a number.
static void push_choice(lua_State *L, const char *const *choices, double number)
{
    for (uint32_t choice = 0; choices[choice] != NULL; choice++) {
        if (choice == number) {
            lua_pushstring(L, choices[choice]);
            return;
        }
    }
    lua_pushnumber(L, number);
}

void tecs_lua_push_element(lua_State *L, const tecs_field *field, const void *element)
{
    void *pointer = NULL;
    switch (field->type) {
    case TECS_TYPE_STRUCT:
        tecs_lua_push_struct(L, field->nested, element);
        break;
    case TECS_TYPE_STRING:
        memcpy((void *)&pointer, element, sizeof pointer);
        lua_pushstring(L, pointer);
        break;
    case TECS_TYPE_POINTER:
        memcpy((void *)&pointer, element, sizeof pointer);
        lua_pushlightuserdata(L, pointer);
        break;
    case TECS_TYPE_BOOL:
        lua_pushboolean(L, tecs_number_load(field->type, element) != 0);
        break;
    case TECS_TYPE_ENUM:
        push_choice(L, field->choices, tecs_number_load(field->type, element));
        break;
    default:
        lua_pushnumber(L, tecs_number_load(field->type, element));
        break;
    }
}

static void push_field(lua_State *L, const tecs_field *field, const char *source)
{
    if (field->count == 0) {
        tecs_lua_push_element(L, field, source);
        return;
    }
    lua_createtable(L, (int)field->count, 0);
    for (uint32_t position = 1; position <= field->count; position++) {
        tecs_lua_push_element(L, field, source);
        lua_rawseti(L, -2, (int)position);
        source += tecs_field_element_size(field);
    }
}

void tecs_lua_push_struct(lua_State *L, const tecs_struct *layout, const void *value)
{
    luaL_checkstack(L, STACK_PER_LEVEL, "pushing a struct");
    lua_createtable(L, 0, (int)layout->field_count);
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        push_field(L, field, (const char *)value + field->offset);
        lua_setfield(L, -2, field->name);
    }
}
