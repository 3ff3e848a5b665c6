/// Stores Lua tables in columns.
///
/// A row holds the index of a reference. Hooks may run no Lua, so a row that is owed a default or a
/// shallow copy gets a reference with no value yet, and Lua builds the table when it first reads
/// it. Such a reference keeps the table to copy, if any, in `next`.
#include "lua/ecs/bindings.h"

static tecs_result owe_value(tecs_lua *host, tecs_lua_ref *pattern, uint32_t *index)
{
    tecs_lua_ref *ref = tecs_lua_take_ref(host, NULL);
    if (ref == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (pattern != NULL) {
        ref->next = pattern;
        pattern->holders++;
    }
    *index = ref->index;
    return TECS_OK;
}

static tecs_lua *host_of(const tecs_lua_type *type)
{
    return type->host;
}

static tecs_result init_table(void *value, void *type)
{
    return owe_value(host_of(type), NULL, value);
}

static tecs_result copy_table(void *to, const void *from, void *type)
{
    tecs_lua *host = host_of(type);
    tecs_lua_ref *source = tecs_lua_find_ref(host, *(const uint32_t *)from);
    if (source == NULL) {
        return owe_value(host, NULL, to);
    }
    if (source->pattern) {
        return owe_value(host, source, to);
    }
    if (source->keeper == NULL) {
        return owe_value(host, source->next, to);
    }
    source->holders++;
    *(uint32_t *)to = source->index;
    return TECS_OK;
}

static void drop_pattern(tecs_lua_ref *ref)
{
    tecs_lua_release(ref->next);
    ref->next = NULL;
}

void tecs_lua_release_table(tecs_lua *host, uint32_t index)
{
    tecs_lua_ref *ref = tecs_lua_find_ref(host, index);
    if (ref != NULL && ref->holders == 1) {
        drop_pattern(ref);
    }
    tecs_lua_release(ref);
}

static void destroy_table(void *value, void *type)
{
    tecs_lua_release_table(host_of(type), *(const uint32_t *)value);
}

static tecs_result init_edge(void *value, void *type)
{
    return init_table(&((tecs_lua_table_edge *)value)->index, type);
}

static tecs_result copy_edge(void *to, const void *from, void *type)
{
    const tecs_lua_table_edge *source = from;
    tecs_lua_table_edge *copy = to;
    copy->target = source->target;
    return copy_table(&copy->index, &source->index, type);
}

static void destroy_edge(void *value, void *type)
{
    destroy_table(&((tecs_lua_table_edge *)value)->index, type);
}

void tecs_lua_describe_table(tecs_component_desc *desc)
{
    if (desc->relationship) {
        desc->layout.size = sizeof(tecs_lua_table_edge);
        desc->layout.alignment = _Alignof(tecs_lua_table_edge);
        desc->hooks =
            (tecs_component_hooks){.init = init_edge, .copy = copy_edge, .destroy = destroy_edge};
    } else {
        desc->layout.size = sizeof(uint32_t);
        desc->layout.alignment = _Alignof(uint32_t);
        desc->hooks = (tecs_component_hooks){
            .init = init_table, .copy = copy_table, .destroy = destroy_table};
    }
}

/// buildTable(world, index, build, ...) returns the value of a reference that the world's own table
/// lacks. If there is none yet, it is what `build(pattern, ...)` returns.
static int build_table(lua_State *L)
{
    tecs_lua_check_world(L, 1);
    tecs_lua *host = tecs_lua_host(L);
    tecs_lua_ref *ref = tecs_lua_find_ref(host, (uint32_t)lua_tonumber(L, 2));
    if (ref == NULL) {
        tecs_lua_error(L, "this column expired at a barrier; get it again");
    }
    if (ref->keeper != NULL) {
        tecs_lua_push_ref(L, ref);
        return 1;
    }
    if (ref->next != NULL) {
        tecs_lua_push_ref(L, ref->next);
    } else {
        lua_pushnil(L);
    }
    lua_insert(L, 4);

    // A constructor is game code, which may read this same row, remove it, or fail.
    ref->holders++;
    int status = lua_pcall(L, lua_gettop(L) - 3, 1, 0);
    tecs_lua_keeper *keeper = tecs_lua_to_handle(L, 1, NULL)->keeper;
    if (status == 0 && ref->keeper != NULL) {
        tecs_lua_push_ref(L, ref);
    } else if (status == 0 && keeper != NULL) {
        drop_pattern(ref);
        tecs_lua_fill_ref(L, ref, keeper, -1);
    }
    tecs_lua_release_table(host, ref->index);
    return status == 0 ? 1 : lua_error(L);
}

/// shareTable(value) keeps a table for the life of the state, and returns its index.
static int share_table(lua_State *L)
{
    lua_pushnumber(L, tecs_lua_keep(L, 0, 1)->index);
    return 1;
}

/// releaseTable(index)
static int release_table(lua_State *L)
{
    tecs_lua_release_table(tecs_lua_host(L), (uint32_t)lua_tonumber(L, 1));
    return 0;
}

const luaL_Reg tecs_lua_table_functions[] = {
    {"buildTable", build_table},
    {"shareTable", share_table},
    {"releaseTable", release_table},
    {NULL, NULL},
};
