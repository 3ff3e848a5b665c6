/// Converts between structs and the plain tables that stand for them in a table snapshot.
#include "base/reflect.h"
#include "ecs/snapshot/format.h"
#include "lua/snapshot/snapshots.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGITS_CAPACITY = 24,
    LABEL_CAPACITY = 256,
    STACK_PER_LEVEL = 8,
    DECIMAL = 10,
};

static void push_digits(lua_State *L, tecs_type type, const char *element)
{
    char digits[DIGITS_CAPACITY];
    uint64_t bits = 0;
    memcpy(&bits, element, sizeof bits);
    if (type == TECS_TYPE_INT64) {
        (void)snprintf(digits, sizeof digits, "%" PRId64, (int64_t)bits);
    } else {
        (void)snprintf(digits, sizeof digits, "%" PRIu64, bits);
    }
    lua_pushstring(L, digits);
}

static void push_element(lua_State *L, const tecs_field *field, const char *element)
{
    if (field->type == TECS_TYPE_STRUCT) {
        tecs_lua_push_saved_fields(L, field->nested, element);
    } else if (field->type == TECS_TYPE_INT64 || field->type == TECS_TYPE_UINT64) {
        push_digits(L, field->type, element);
    } else if (field->type == TECS_TYPE_NAMED) {
        lua_pushstring(L, field->names->name_of((uint32_t)tecs_number_load(field->type, element)));
    } else {
        tecs_lua_push_element(L, field, element);
    }
    if (tecs_type_is_text(field->type) && lua_type(L, -1) != LUA_TSTRING) {
        lua_pop(L, 1);
        lua_pushboolean(L, false);
    }
}

static void push_field(lua_State *L, const tecs_field *field, const char *elements)
{
    if (field->count == 0) {
        push_element(L, field, elements);
        return;
    }
    lua_createtable(L, (int)field->count, 0);
    for (uint32_t index = 0; index < field->count; index++) {
        push_element(L, field, elements + (size_t)index * tecs_field_element_size(field));
        lua_rawseti(L, -2, (int)index + 1);
    }
}

void tecs_lua_push_saved_fields(lua_State *L, const tecs_struct *layout, const void *value)
{
    luaL_checkstack(L, STACK_PER_LEVEL, "saving a struct");
    lua_createtable(L, 0, (int)layout->field_count);
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        if (tecs_leaf_is_saved(field)) {
            push_field(L, field, (const char *)value + field->offset);
            lua_setfield(L, -2, field->name);
        }
    }
}

/// The 64 bits go as they are where they fit, since a double cannot carry them all.
static bool read_digits(lua_State *L, tecs_type type, char *element)
{
    size_t length = 0;
    const char *text = lua_tolstring(L, -1, &length);
    size_t sign = text[0] == '-';
    if (length == sign || strspn(text + sign, "0123456789") != length - sign) {
        return false;
    }
    errno = 0;
    uint64_t bits = sign ? (uint64_t)strtoll(text, NULL, DECIMAL) : strtoull(text, NULL, DECIMAL);
    if (errno != 0) {
        return false;
    }
    if (type == TECS_TYPE_INT64 ? sign || bits <= INT64_MAX : type == TECS_TYPE_UINT64 && !sign) {
        memcpy(element, &bits, sizeof bits);
    } else {
        tecs_number_store(type, element, sign ? (double)(int64_t)bits : (double)bits);
    }
    return true;
}

static void read_number(lua_State *L, const char *what, tecs_type type, char *element)
{
    if (lua_type(L, -1) == LUA_TNUMBER) {
        tecs_number_store(type, element, lua_tonumber(L, -1));
    } else if (lua_isboolean(L, -1)) {
        tecs_number_store(type, element, lua_toboolean(L, -1));
    } else if (lua_type(L, -1) != LUA_TSTRING || !read_digits(L, type, element)) {
        tecs_lua_refuse(L, -1, what, "a number, or a 64-bit integer in decimal");
    }
}

static void read_text(lua_State *L, const char *what, const tecs_field *field, char *element)
{
    if (!lua_toboolean(L, -1)) {
        memset(element, 0, tecs_field_element_size(field));
        return;
    }
    const char *text = tecs_lua_check_string(L, -1, what);
    if (field->type == TECS_TYPE_STRING) {
        memcpy(element, (const void *)&text, sizeof text);
        return;
    }
    uint32_t id = 0;
    if (field->type == TECS_TYPE_ENUM) {
        id = tecs_lua_check_choice(L, -1, what, field->choices);
    } else if (field->names->id_of(text, &id) != TECS_OK) {
        tecs_lua_error(L, "%s: %s", what, tecs_last_error());
    }
    memcpy(element, &id, sizeof id);
}

static void read_element(lua_State *L, const char *what, const tecs_field *field, char *element)
{
    if (field->type == TECS_TYPE_STRUCT) {
        if (!lua_istable(L, -1)) {
            tecs_lua_refuse(L, -1, what, "a table");
        }
        tecs_lua_read_saved_fields(L, what, field->nested, element);
    } else if (tecs_type_is_text(field->type)) {
        read_text(L, what, field, element);
    } else {
        read_number(L, what, field->type, element);
    }
}

static void read_field(lua_State *L, const char *what, const tecs_field *field, char *elements)
{
    size_t count = lua_istable(L, -1) ? lua_objlen(L, -1) : 0;
    if (count != field->count) {
        tecs_lua_error(L, "%s: the array shape changed from %zu to %u elements", what,
            TECS_MAX(count, 1), tecs_field_length(field));
    }
    if (count == 0) {
        read_element(L, what, field, elements);
    }
    for (size_t index = 0; index < count; index++) {
        lua_rawgeti(L, -1, (int)index + 1);
        read_element(L, what, field, elements + index * tecs_field_element_size(field));
        lua_pop(L, 1);
    }
}

void tecs_lua_read_saved_fields(
    lua_State *L, const char *what, const tecs_struct *layout, void *value)
{
    luaL_checkstack(L, STACK_PER_LEVEL, "loading a struct");
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        lua_pushstring(L, field->name);
        lua_rawget(L, -2);
        if (tecs_leaf_is_saved(field) && !lua_isnil(L, -1)) {
            char label[LABEL_CAPACITY];
            (void)snprintf(label, sizeof label, "%s.%s", what, field->name);
            read_field(L, label, field, (char *)value + field->offset);
        }
        lua_pop(L, 1);
    }
}
