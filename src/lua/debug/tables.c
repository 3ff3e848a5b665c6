/// Lets the debug tools reach table components, by way of lua/tecs/internal/mcp/tables.lua.
#include "lua/debug/bindings.h"

#include "lua/ecs/bindings.h"

typedef struct request {
    const char *function;
    tecs_component component;
    tecs_world *world;
    tecs_entity entity;
    const tecs_json *values;
    tecs_json *answer; ///< If the function returns text.
    uint32_t index;    ///< If it returns a number.
} request;

static void call_function(lua_State *L, void *data)
{
    request *asked = data;
    tecs_lua_require_field(L, "tecs.internal.mcp.tables", asked->function);
    lua_pushnumber(L, asked->component.id);
    tecs_lua_push_entity(L, asked->component.target);
    if (asked->world != NULL) {
        tecs_lua_push_world(L, asked->world);
        tecs_lua_push_entity(L, asked->entity);
    }
    if (asked->values != NULL) {
        tecs_lua_push_json_text(L, asked->values);
    }
    lua_call(L, lua_gettop(L) - 1, 1);
    if (lua_type(L, -1) == LUA_TSTRING) {
        asked->answer = tecs_lua_parse_json_text(L);
    } else {
        asked->index = (uint32_t)lua_tonumber(L, -1);
    }
}

static tecs_result ask(request *asked)
{
    const tecs_lua_type *type = tecs_component_describe(asked->component)->hooks.user;
    return tecs_lua_run(type->host, call_function, asked);
}

static bool is_table(const tecs_component_desc *desc)
{
    tecs_component_desc model = {.relationship = desc->relationship};
    tecs_lua_describe_table(&model);
    return desc->hooks.init == model.hooks.init &&
        ((const tecs_lua_type *)desc->hooks.user)->host->L != NULL;
}

static tecs_json *list_fields(tecs_component component)
{
    request asked = {.function = "fields", .component = component};
    return ask(&asked) == TECS_OK ? asked.answer : NULL;
}

static tecs_json *read_table(tecs_world *world, tecs_entity entity, tecs_component component)
{
    request asked = {"read", component, world, .entity = entity};
    return ask(&asked) == TECS_OK ? asked.answer : NULL;
}

static tecs_result build_table(
    tecs_world *world, tecs_component component, const tecs_json *values, void *value)
{
    request asked = {"build", component, world, .values = values};
    TECS_TRY(ask(&asked));
    if (component.target != 0) {
        *(tecs_lua_table_edge *)value = (tecs_lua_table_edge){component.target, asked.index};
    } else {
        *(uint32_t *)value = asked.index;
    }
    return TECS_OK;
}

static tecs_result modify_table(
    tecs_world *world, tecs_entity entity, tecs_component component, const tecs_json *values)
{
    return ask(&(request){"modify", component, world, entity, .values = values});
}

const tecs_table_access tecs_lua_table_access = {
    is_table, list_fields, read_table, build_table, modify_table};
