/// Converts between Lua values and plain data.
#include "base/sort.h"
#include "lua/sequence/bindings.h"

#include <math.h>
#include <string.h>

enum {
    /// How many nils a list may have, so that one huge index cannot take all memory.
    MOST_GAPS = 1024,
    STACK_PER_LEVEL = 4,
};

typedef struct conversion {
    const char *what;
    int anchors;
    int anchor_count;
    size_t size;
} conversion;

typedef struct table_shape {
    uint32_t length;
    uint32_t numbered;
    uint32_t named;
} table_shape;

static tecs_datum convert(lua_State *L, conversion *self, uint32_t depth);

/// Of the table on top of the stack.
static table_shape shape_of(lua_State *L, const conversion *self)
{
    table_shape shape = {0};
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
        double index = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
        if (lua_type(L, -2) == LUA_TSTRING) {
            shape.named++;
        } else if (index >= 1 && index <= INT32_MAX && index == floor(index)) {
            shape.numbered++;
            shape.length = TECS_MAX(shape.length, (uint32_t)index);
        } else {
            tecs_lua_error(L, "%s: a table's keys must be strings or list positions", self->what);
        }
    }
    if (shape.length - shape.numbered > MOST_GAPS) {
        tecs_lua_error(L, "%s: a list may have at most %d gaps", self->what, MOST_GAPS);
    }
    return shape;
}

static bool key_precedes(const void *first, const void *second)
{
    return strcmp(((const tecs_datum *)first)->key, ((const tecs_datum *)second)->key) < 0;
}

static tecs_datum *new_items(lua_State *L, conversion *self, uint32_t count, uint32_t depth)
{
    self->size += (count + (size_t)1) * sizeof(tecs_datum);
    if (depth >= TECS_MAX_DATUM_DEPTH || self->size > TECS_MAX_DATUM_SIZE) {
        tecs_lua_error(L, "%s: data may nest %d deep and take %zu MiB; does a table hold itself?",
            self->what, TECS_MAX_DATUM_DEPTH, TECS_MAX_DATUM_SIZE >> 20);
    }
    tecs_datum *items = lua_newuserdata(L, count * sizeof *items);
    lua_rawseti(L, self->anchors, ++self->anchor_count);
    return items;
}

static tecs_datum convert_table(lua_State *L, conversion *self, uint32_t depth)
{
    luaL_checkstack(L, STACK_PER_LEVEL, self->what);
    table_shape shape = shape_of(L, self);
    tecs_datum *items = new_items(L, self, shape.length + shape.named, depth);
    uint32_t count = 0;
    for (; count < shape.length; lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (int)count + 1);
        items[count++] = convert(L, self, depth + 1);
    }
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING && count < shape.length + shape.named) {
            items[count] = convert(L, self, depth + 1);
            items[count++].key = tecs_lua_check_string(L, -2, self->what);
        }
    }
    tecs_sort(items + shape.length, count - shape.length, sizeof *items, key_precedes);
    if (count == 1 && shape.named == 1 && items->kind == TECS_DATUM_STRING &&
        strcmp(items->key, "bind") == 0) {
        return (tecs_datum){.kind = TECS_DATUM_BINDING, .text = items->text};
    }
    return (tecs_datum){.kind = TECS_DATUM_TABLE, .count = count, .items = items};
}

/// Of the value on top of the stack.
static tecs_datum convert(lua_State *L, conversion *self, uint32_t depth)
{
    switch (lua_type(L, -1)) {
    case LUA_TNIL:
        return (tecs_datum){0};
    case LUA_TBOOLEAN:
        return (tecs_datum){.kind = TECS_DATUM_BOOLEAN, .number = lua_toboolean(L, -1)};
    case LUA_TNUMBER:
        return (tecs_datum){
            .kind = TECS_DATUM_NUMBER, .number = tecs_lua_check_number(L, -1, self->what)};
    case LUA_TSTRING:
        return (tecs_datum){
            .kind = TECS_DATUM_STRING, .text = tecs_lua_check_string(L, -1, self->what)};
    case LUA_TTABLE:
        return convert_table(L, self, depth);
    default:
        tecs_lua_refuse(L, -1, self->what, "plain data, which a snapshot can hold");
    }
}

tecs_datum tecs_lua_check_datum(lua_State *L, int index, const char *what)
{
    index = tecs_lua_absolute(L, index);
    lua_newtable(L);
    conversion self = {.what = what, .anchors = lua_gettop(L)};
    lua_pushvalue(L, index);
    tecs_datum datum = convert(L, &self, 0);
    lua_pop(L, 1);
    return datum;
}

static void push_table(lua_State *L, const tecs_datum *table)
{
    luaL_checkstack(L, STACK_PER_LEVEL, "data");
    lua_newtable(L);
    int position = 0;
    for (uint32_t index = 0; index < table->count; index++) {
        const tecs_datum *item = &table->items[index];
        tecs_lua_push_datum(L, item);
        if (item->key != NULL) {
            lua_setfield(L, -2, item->key);
        } else {
            lua_rawseti(L, -2, ++position);
        }
    }
}

void tecs_lua_push_datum(lua_State *L, const tecs_datum *datum)
{
    switch (datum->kind) {
    case TECS_DATUM_NIL:
        lua_pushnil(L);
        break;
    case TECS_DATUM_BOOLEAN:
        lua_pushboolean(L, datum->number != 0);
        break;
    case TECS_DATUM_NUMBER:
        lua_pushnumber(L, datum->number);
        break;
    case TECS_DATUM_STRING:
        lua_pushstring(L, datum->text);
        break;
    case TECS_DATUM_BINDING:
        lua_newtable(L);
        tecs_lua_set_string(L, "bind", datum->text);
        break;
    case TECS_DATUM_TABLE:
        push_table(L, datum);
        break;
    }
}
