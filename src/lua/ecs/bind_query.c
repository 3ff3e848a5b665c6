/// Binds the creation of queries. Loops step through leaves.c.
#include "lua/ecs/bindings.h"

static void destroy_query(void *query)
{
    tecs_query_destroy(query);
}

const tecs_lua_class tecs_lua_query_class = {"query", destroy_query};

static tecs_result on_added(tecs_rows *rows)
{
    return tecs_lua_call_with_rows(rows, "onEntitiesAdded");
}

static tecs_result on_removed(tecs_rows *rows)
{
    return tecs_lua_call_with_rows(rows, "onEntitiesRemoved");
}

typedef struct grouping {
    uint32_t archetype;
    int64_t group;
} grouping;

static void call_group_by(lua_State *L, void *data)
{
    grouping *call = data;
    lua_getfield(L, 1, "groupBy");
    lua_pushnumber(L, call->archetype);
    lua_call(L, 1, 1);
    call->group = tecs_lua_check_integer(L, -1, "the result of groupBy", INT64_MIN, INT64_MAX);
}

static tecs_result group_by(tecs_archetype *archetype, int64_t *group, void *user)
{
    grouping call = {.archetype = tecs_archetype_id(archetype)};
    TECS_TRY(tecs_lua_invoke(user, call_group_by, &call));
    *group = call.group;
    return TECS_OK;
}

/// Reads a flat list of ids and targets.
static void read_terms(lua_State *L, int options, const char *name, tecs_component *terms)
{
    lua_getfield(L, options, name);
    int count = TECS_MIN((int)lua_objlen(L, -1) / 2, TECS_QUERY_TERMS);
    for (int index = 0; index < count; index++) {
        lua_rawgeti(L, -1, 2 * index + 1);
        lua_rawgeti(L, -2, 2 * index + 2);
        terms[index] = tecs_lua_to_component(L, lua_gettop(L) - 1);
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
}

void tecs_lua_read_query_terms(lua_State *L, int index, tecs_query_desc *desc)
{
    desc->type = tecs_lua_has_field(L, index, "logic") ? TECS_QUERY_LOGIC : TECS_QUERY_RENDER;
    read_terms(L, index, "include", desc->include);
    read_terms(L, index, "includeAny", desc->include_any);
    read_terms(L, index, "exclude", desc->exclude);
}

/// newQuery(world, options), where the options hold the callbacks as well.
static int new_query(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    lua_getfield(L, 2, "name");
    tecs_query_desc desc = {
        .name = lua_tostring(L, -1),
        .temporary = tecs_lua_has_field(L, 2, "temp"),
        .group_by = tecs_lua_has_field(L, 2, "groupBy") ? group_by : NULL,
        .on_added = tecs_lua_has_field(L, 2, "onEntitiesAdded") ? on_added : NULL,
        .on_removed = tecs_lua_has_field(L, 2, "onEntitiesRemoved") ? on_removed : NULL,
        .release = tecs_lua_release,
    };
    tecs_lua_read_query_terms(L, 2, &desc);

    tecs_lua_handle *handle = tecs_lua_new_object(L, &tecs_lua_query_class, 1);
    desc.user = tecs_lua_keep(L, -1, 2);
    handle->native = tecs_query_create(world, &desc);
    tecs_lua_check_taken(L, handle->native != NULL ? TECS_OK : tecs_last_result(), desc.user);
    return 1;
}

static int check_query(lua_State *L)
{
    tecs_lua_check_object(L, 1, &tecs_lua_query_class);
    return 0;
}

const luaL_Reg tecs_lua_query_functions[] = {
    {"newQuery", new_query},
    {"checkQuery", check_query},
    {NULL, NULL},
};
