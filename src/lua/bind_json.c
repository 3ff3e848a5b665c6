/// Converts between Lua values and JSON.
#include "lua/engine.h"

#include "base/memory.h"
#include "base/sort.h"
#include "lua/io.h"
#include "tecs/data.h"

#include <stdio.h>
#include <string.h>

/// Every function here has these upvalues.
#define JSON_NULL_VALUE lua_upvalueindex(1)
/// A weak set. A metatable would keep an array out of snapshots and messages.
#define MARKED_ARRAYS lua_upvalueindex(2)

enum {
    SLOTS_PER_LEVEL = 4,
    MAX_INDENT = 8,
    PLACE_CAPACITY = 200,
};

static void free_json(void *value)
{
    tecs_json_free(value);
}

/// Holds a value while Lua may raise.
static const tecs_lua_class json_class = {"JSON value", free_json};

static void push_value(lua_State *L, const tecs_json *value);

static void push_array(lua_State *L, const tecs_json *array)
{
    int count = (int)tecs_json_length(array);
    lua_createtable(L, count, 0);
    for (int index = 0; index < count; index++) {
        push_value(L, tecs_json_at(array, (size_t)index));
        lua_rawseti(L, -2, index + 1);
    }
    if (count == 0) {
        lua_pushvalue(L, -1);
        lua_pushboolean(L, true);
        lua_rawset(L, MARKED_ARRAYS);
    }
}

static void push_object(lua_State *L, const tecs_json *object)
{
    lua_createtable(L, 0, (int)tecs_json_length(object));
    const char *key = NULL;
    for (const tecs_json *member; (member = tecs_json_next(object, &key)) != NULL;) {
        push_value(L, member);
        lua_setfield(L, -2, key);
    }
}

static void push_value(lua_State *L, const tecs_json *value)
{
    switch (tecs_json_kind_of(value)) {
    case TECS_JSON_BOOLEAN:
        lua_pushboolean(L, tecs_json_boolean(value, false));
        break;
    case TECS_JSON_NUMBER:
        lua_pushnumber(L, tecs_json_number(value, 0));
        break;
    case TECS_JSON_STRING:
        lua_pushlstring(L, tecs_json_string(value, ""), tecs_json_length(value));
        break;
    case TECS_JSON_ARRAY:
        push_array(L, value);
        break;
    case TECS_JSON_OBJECT:
        push_object(L, value);
        break;
    default:
        lua_pushvalue(L, JSON_NULL_VALUE);
    }
}

static void make_room(lua_State *L)
{
    luaL_checkstack(L, (TECS_MAX_JSON_DEPTH + 2) * SLOTS_PER_LEVEL, "for JSON");
}

static int decode(lua_State *L)
{
    size_t size = 0;
    const char *text = tecs_lua_check_bytes(L, 1, "decode: the text", &size);
    const char *name = tecs_lua_optional_string(L, 2, "decode: name");
    make_room(L);
    tecs_lua_handle *holder = tecs_lua_new_object(L, &json_class, 0);
    holder->native = tecs_json_parse(text, size, name);
    if (holder->native == NULL) {
        return tecs_lua_return_failure(L, tecs_last_result());
    }
    push_value(L, holder->native);
    tecs_lua_close_object(holder);
    return 1;
}

// From here to `encode`, nothing allocates in Lua, so nothing raises.

typedef struct conversion {
    lua_State *L;
    const void *open_tables[TECS_MAX_JSON_DEPTH];
    int depth;
    /// Tables that are shared many times over could otherwise fill the memory.
    size_t smallest_size;
    char place[PLACE_CAPACITY]; ///< Of a failure, built from the inside out.
} conversion;

static tecs_json *refuse(const char *what)
{
    tecs_fail(TECS_ERR_ARGUMENT, "%s", what);
    return NULL;
}

/// The key is null for an item of an array.
static tecs_result note_place(conversion *from, const char *key, size_t index)
{
    char place[PLACE_CAPACITY];
    int length = key != NULL ? snprintf(place, sizeof place, ".%s%s", key, from->place)
                             : snprintf(place, sizeof place, "[%zu]%s", index, from->place);
    if (length >= PLACE_CAPACITY) {
        memcpy(place + PLACE_CAPACITY - sizeof "...", "...", sizeof "...");
    }
    memcpy(from->place, place, sizeof place);
    return tecs_last_result();
}

static tecs_json *take_value(conversion *from);

static tecs_result fill_array(conversion *from, tecs_json *array, size_t count)
{
    for (size_t index = 1; index <= count; index++) {
        lua_rawgeti(from->L, -1, (int)index);
        if (tecs_json_append(array, take_value(from)) != TECS_OK) {
            return note_place(from, NULL, index);
        }
    }
    return TECS_OK;
}

static bool key_precedes(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second) < 0;
}

static tecs_result list_keys(lua_State *L, const char **keys)
{
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
        *keys = lua_tostring(L, -2);
        if (strlen(*keys++) != lua_objlen(L, -2)) {
            lua_pop(L, 2);
            return tecs_fail(TECS_ERR_ARGUMENT, "a key has a zero byte");
        }
    }
    return TECS_OK;
}

/// In the order of their keys, so that equal tables give equal text.
static tecs_result fill_object(conversion *from, tecs_json *object, size_t count)
{
    const char **keys = tecs_allocate_zeroed(count + 1, sizeof *keys);
    tecs_result result = keys != NULL ? list_keys(from->L, keys) : TECS_ERR_MEMORY;
    if (result == TECS_OK) {
        tecs_sort((void *)keys, count, sizeof *keys, key_precedes);
    }
    for (size_t index = 0; index < count && result == TECS_OK; index++) {
        // The table holds this string already, so pushing it makes no new one.
        lua_pushstring(from->L, keys[index]);
        lua_rawget(from->L, -2);
        if (tecs_json_set(object, keys[index], take_value(from)) != TECS_OK) {
            result = note_place(from, keys[index], 0);
        }
    }
    tecs_free((const void *)keys);
    return result;
}

typedef struct census {
    size_t strings, positions, others;
    double last_position;
} census;

static census count_keys(lua_State *L)
{
    census keys = {0};
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
        double number = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
        if (lua_type(L, -2) == LUA_TSTRING) {
            keys.strings++;
        } else if (number >= 1 && number <= INT32_MAX && number == (int32_t)number) {
            keys.positions++;
            keys.last_position = number > keys.last_position ? number : keys.last_position;
        } else {
            keys.others++;
        }
    }
    return keys;
}

static bool is_marked_as_array(lua_State *L)
{
    lua_pushvalue(L, -1);
    lua_rawget(L, MARKED_ARRAYS);
    bool marked = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return marked;
}

static tecs_result enter_table(conversion *from)
{
    const void *table = lua_topointer(from->L, -1);
    for (int level = 0; level < from->depth; level++) {
        if (from->open_tables[level] == table) {
            return tecs_fail(TECS_ERR_ARGUMENT, "a table holds itself");
        }
    }
    if (from->depth == TECS_MAX_JSON_DEPTH) {
        return tecs_fail(TECS_ERR_LIMIT, "tables nest over %d deep", TECS_MAX_JSON_DEPTH);
    }
    from->open_tables[from->depth++] = table;
    return TECS_OK;
}

static tecs_json *convert_table(conversion *from)
{
    census keys = count_keys(from->L);
    bool is_array = keys.positions > 0 || (keys.strings == 0 && is_marked_as_array(from->L));
    if (keys.others > 0 || (is_array && keys.strings > 0)) {
        return refuse("a table's keys must be all strings, or 1 to n");
    }
    if (keys.last_position != (double)keys.positions) {
        return refuse("an array has a gap; fill it with json.null");
    }
    if (enter_table(from) != TECS_OK) {
        return NULL;
    }
    tecs_json *value = is_array ? tecs_json_new_array() : tecs_json_new_object();
    if (value == NULL) {
        return NULL;
    }
    tecs_result result =
        is_array ? fill_array(from, value, keys.positions) : fill_object(from, value, keys.strings);
    from->depth--;
    if (result != TECS_OK) {
        tecs_json_free(value);
        return NULL;
    }
    return value;
}

static tecs_json *convert(conversion *from)
{
    lua_State *L = from->L;
    int type = lua_type(L, -1);
    // Two bytes: a value takes at least one, and a comma or a bracket follows it.
    from->smallest_size += 2 + (type == LUA_TSTRING ? lua_objlen(L, -1) : 0);
    if (from->smallest_size > TECS_MAX_JSON_SIZE) {
        tecs_fail(TECS_ERR_LIMIT, "the text would be over %zu bytes", TECS_MAX_JSON_SIZE);
        return NULL;
    }
    if (type == LUA_TNIL || lua_rawequal(L, -1, JSON_NULL_VALUE)) {
        return tecs_json_new_null();
    }
    switch (type) {
    case LUA_TBOOLEAN:
        return tecs_json_new_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return tecs_json_new_number(lua_tonumber(L, -1));
    case LUA_TSTRING:
        return tecs_json_new_string(lua_tostring(L, -1), lua_objlen(L, -1));
    case LUA_TTABLE:
        return convert_table(from);
    default:
        tecs_fail(TECS_ERR_ARGUMENT, "JSON has no %s values", lua_typename(L, type));
        return NULL;
    }
}

/// Pops the top of the stack. Null on failure.
static tecs_json *take_value(conversion *from)
{
    tecs_json *value = convert(from);
    lua_pop(from->L, 1);
    return value;
}

static int encode(lua_State *L)
{
    lua_settop(L, 2);
    int64_t indent =
        lua_isnil(L, 2) ? 0 : tecs_lua_check_integer(L, 2, "encode: indent", 0, MAX_INDENT);
    make_room(L);
    tecs_buffer *text = tecs_lua_new_buffer(L);
    tecs_lua_handle *holder = tecs_lua_new_object(L, &json_class, 0);
    conversion from = {.L = L};
    lua_pushvalue(L, 1);
    holder->native = take_value(&from);
    if (holder->native == NULL) {
        tecs_lua_error(L, "cannot encode value%s as JSON: %s", from.place, tecs_last_error());
    }
    tecs_result result = tecs_json_write(holder->native, (uint32_t)indent, text);
    tecs_lua_close_object(holder);
    tecs_lua_check(L, result);
    return tecs_lua_return_bytes(L, TECS_OK, text);
}

int tecs_lua_open_json(lua_State *L)
{
    static const luaL_Reg functions[] = {{"decode", decode}, {"encode", encode}, {NULL, NULL}};
    lua_newtable(L);
    lua_pushlightuserdata(L, NULL);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "null");
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "markedArrays");
    luaL_setfuncs(L, functions, 2);
    return 1;
}
