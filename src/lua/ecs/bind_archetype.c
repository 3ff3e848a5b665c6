/// Binds archetypes and their observers. Callbacks name an archetype by its id.
#include "ecs/hooks.h"
#include "lua/ecs/bindings.h"

/// A call to one function of a table of callbacks, with numbers for arguments.
typedef struct numeric_call {
    const char *name;
    double arguments[4];
} numeric_call;

static void call_with_numbers(lua_State *L, void *data)
{
    const numeric_call *call = data;
    lua_getfield(L, 1, call->name);
    for (size_t index = 0; index < TECS_COUNT_OF(call->arguments); index++) {
        lua_pushnumber(L, call->arguments[index]);
    }
    lua_call(L, TECS_COUNT_OF(call->arguments), 0);
}

tecs_result tecs_lua_call_with_rows(const tecs_rows *rows, const char *name)
{
    uint32_t other = rows->other != NULL ? tecs_archetype_id(rows->other) : 0;
    numeric_call call = {
        name, {tecs_archetype_id(rows->archetype), rows->first, rows->count, other}};
    return tecs_lua_invoke(rows->user, call_with_numbers, &call);
}

static tecs_result on_added(tecs_rows *rows)
{
    return tecs_lua_call_with_rows(rows, "onEntitiesAdded");
}

static tecs_result on_removed(tecs_rows *rows)
{
    return tecs_lua_call_with_rows(rows, "onEntitiesRemoved");
}

static tecs_result on_move(
    tecs_archetype *archetype, tecs_entity entity, uint32_t from_row, uint32_t to_row, void *user)
{
    (void)archetype;
    numeric_call call = {"onEntityMove", {(double)entity, from_row, to_row}};
    return tecs_lua_invoke(user, call_with_numbers, &call);
}

static tecs_result on_activated(tecs_archetype *archetype, void *user)
{
    (void)archetype;
    return tecs_lua_invoke(user, call_with_numbers, &(numeric_call){.name = "onActivated"});
}

static tecs_result on_deactivated(tecs_archetype *archetype, void *user)
{
    (void)archetype;
    return tecs_lua_invoke(user, call_with_numbers, &(numeric_call){.name = "onDeactivated"});
}

static tecs_result on_destroyed(tecs_archetype *archetype, void *user)
{
    (void)archetype;
    return tecs_lua_invoke(
        user, call_with_numbers, &(numeric_call){.name = "onArchetypeDestroyed"});
}

/// observeArchetype(world, view, callbacks)
static int observe_archetype(lua_State *L)
{
    tecs_lua_check_world(L, 1);
    const tecs_lua_view *view = tecs_lua_to_memory(L, 2);
    tecs_archetype_observer observer = {
        .on_added = tecs_lua_has_field(L, 3, "onEntitiesAdded") ? on_added : NULL,
        .on_removed = tecs_lua_has_field(L, 3, "onEntitiesRemoved") ? on_removed : NULL,
        .on_move = tecs_lua_has_field(L, 3, "onEntityMove") ? on_move : NULL,
        .on_activated = tecs_lua_has_field(L, 3, "onActivated") ? on_activated : NULL,
        .on_deactivated = tecs_lua_has_field(L, 3, "onDeactivated") ? on_deactivated : NULL,
        .on_destroyed = tecs_lua_has_field(L, 3, "onArchetypeDestroyed") ? on_destroyed : NULL,
        .user = tecs_lua_keep(L, 1, 3),
        .release = tecs_lua_release,
    };
    tecs_lua_check_taken(L, tecs_archetype_observe(view->archetype, &observer), observer.user);
    return 0;
}

/// `ref` keeps the view in memory for as long as the state is open.
static void empty_view(void *ref)
{
    static const uint32_t no_rows = 0;
    const tecs_lua_ref *self = ref;
    if (self->host->L != NULL) {
        *(tecs_lua_view *)self->native = (tecs_lua_view){.count = &no_rows};
    }
    tecs_lua_release(ref);
}

/// openArchetype(world, id, object, view) points the view at the archetype, which keeps `object`
/// for as long as it lasts. Returns a flat list of component ids and targets.
static int open_archetype(lua_State *L)
{
    uint32_t id = (uint32_t)lua_tonumber(L, 2);
    tecs_archetype *archetype = tecs_world_find_archetype(tecs_lua_check_world(L, 1), id);
    if (archetype == NULL) {
        tecs_lua_error(L, "archetype %u has been destroyed", id);
    }
    tecs_lua_view *view = tecs_lua_to_memory(L, 4);
    tecs_lua_ref *ref = tecs_lua_keep(L, 1, 3);
    ref->native = view;
    tecs_archetype_observer observer = {.user = ref, .release = empty_view};
    tecs_lua_check_taken(L, tecs_archetype_observe(archetype, &observer), ref);
    *view = (tecs_lua_view){archetype, tecs_archetype_entities_address(archetype),
        tecs_archetype_count_address(archetype)};

    lua_newtable(L);
    for (uint32_t index = 0; index < tecs_archetype_component_count(archetype); index++) {
        tecs_component component = tecs_archetype_component(archetype, index);
        lua_pushnumber(L, component.id);
        lua_rawseti(L, -2, 2 * (int)index + 1);
        lua_pushnumber(L, (double)component.target);
        lua_rawseti(L, -2, 2 * (int)index + 2);
    }
    return 1;
}

const luaL_Reg tecs_lua_archetype_functions[] = {
    {"observeArchetype", observe_archetype},
    {"openArchetype", open_archetype},
    {NULL, NULL},
};
