/// Binds component definitions.
#include "lua/ecs/bindings.h"

#include <string.h>

static void read_layout(lua_State *L, int options, tecs_component_desc *desc)
{
    if (tecs_lua_has_field(L, options, "table")) {
        tecs_lua_describe_table(desc);
        return;
    }
    lua_getfield(L, options, "layout");
    const tecs_struct *layout = lua_touserdata(L, -1);
    if (layout == NULL) {
        return;
    }
    desc->layout = *layout;
    lua_getfield(L, options, "defaults");
    const void *given = tecs_lua_to_memory(L, -1);
    void *defaults = memcpy(lua_newuserdata(L, layout->size), given, layout->size);
    tecs_lua_pin_strings(L, layout, defaults);
    desc->layout.defaults = defaults;
}

/// registerComponent(options, requirements, count) returns the id, or 0 on failure.
static int register_component(lua_State *L)
{
    lua_getfield(L, 1, "name");
    tecs_component_desc desc = {
        .name = lua_tostring(L, -1),
        .requirements = tecs_lua_to_memory(L, 2),
        .requirement_count = (uint32_t)lua_tointeger(L, 3),
        .transient = tecs_lua_has_field(L, 1, "transient"),
        .scalar = tecs_lua_has_field(L, 1, "scalar"),
        .relationship = tecs_lua_has_field(L, 1, "relationship"),
        .edges.exclusive = tecs_lua_has_field(L, 1, "exclusive"),
        .edges.sparse = tecs_lua_has_field(L, 1, "sparse"),
        .edges.reverse_index = tecs_lua_has_field(L, 1, "reverseIndex"),
        .edges.cascade_delete = tecs_lua_has_field(L, 1, "cascadeDelete"),
        .registry = tecs_lua_host(L)->registry,
    };
    read_layout(L, 1, &desc);
    tecs_lua_add_saver(L, 1, &desc);
    desc.layout.name = desc.name;
    lua_pushnumber(L, tecs_component_register(&desc).id);
    return 1;
}

/// addRequirement(id, requirement) returns whether it succeeded.
static int add_requirement(lua_State *L)
{
    tecs_component component = tecs_component_from_id((uint32_t)lua_tointeger(L, 1));
    const tecs_value *requirement = tecs_lua_to_memory(L, 2);
    lua_pushboolean(L, tecs_component_require(component, *requirement) == TECS_OK);
    return 1;
}

/// findComponent(name) returns the id, or 0.
static int find_component(lua_State *L)
{
    const char *name = tecs_lua_check_string(L, 1, "the name of a component");
    lua_pushnumber(L, tecs_component_find(tecs_lua_host(L)->registry, name).id);
    return 1;
}

/// describeComponent(id)
static int describe_component(lua_State *L)
{
    uint32_t id = (uint32_t)lua_tointeger(L, 1);
    const tecs_component_desc *desc = tecs_component_describe(tecs_component_from_id(id));
    if (desc == NULL) {
        tecs_lua_error(L, "no component has the id %u", id);
    }
    lua_newtable(L);
    tecs_lua_set_string(L, "name", desc->name);
    tecs_lua_set_boolean(L, "transient", desc->transient);
    tecs_lua_set_boolean(L, "scalar", desc->scalar);
    tecs_lua_set_boolean(L, "relationship", desc->relationship);
    tecs_lua_set_boolean(L, "exclusive", desc->edges.exclusive);
    tecs_lua_set_boolean(L, "sparse", desc->edges.sparse);
    tecs_lua_set_boolean(L, "hooked", desc->hooks.copy != NULL || desc->hooks.destroy != NULL);
    tecs_lua_set_boolean(L, "validated", desc->hooks.validate != NULL);
    tecs_lua_push_layout(L, &desc->layout);
    lua_setfield(L, -2, "layout");
    return 1;
}

void tecs_lua_push_component(lua_State *L, tecs_component component)
{
    if (component.id == 0) {
        tecs_lua_raise(L);
    }
    tecs_lua_require(L, "tecs.ecs");
    lua_pop(L, 1);
    tecs_lua_require_field(L, "tecs.ecs.components", "typeWithId");
    lua_pushnumber(L, component.id);
    lua_call(L, 1, 1);
}

tecs_component tecs_lua_check_component(lua_State *L, int index, const char *what)
{
    if (lua_isnone(L, index)) {
        tecs_lua_refuse(L, index, what, "a component type");
    }
    lua_pushvalue(L, index);
    tecs_lua_require_field(L, "tecs.ecs.kinds", "term");
    lua_insert(L, -2);
    lua_pushstring(L, what);
    lua_call(L, 2, 2);
    lua_getfield(L, -2, "id");
    lua_replace(L, -3);
    tecs_component component = tecs_lua_to_component(L, lua_gettop(L) - 1);
    lua_pop(L, 2);
    return component;
}

const luaL_Reg tecs_lua_component_functions[] = {
    {"registerComponent", register_component},
    {"addRequirement", add_requirement},
    {"findComponent", find_component},
    {"describeComponent", describe_component},
    {NULL, NULL},
};
