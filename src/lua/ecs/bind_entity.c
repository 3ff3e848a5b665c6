/// Binds the entity operations that can reach a callback: spawns, despawns, batches and walks.
///
/// Those that take packed values return nil or false on failure, so that Lua can unpack before
/// raising.
#include "lua/ecs/bindings.h"

/// spawn(world, values, count, at)
static int spawn(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const tecs_value *values = tecs_lua_to_memory(L, 2);
    uint32_t count = (uint32_t)lua_tointeger(L, 3);
    tecs_entity entity = (tecs_entity)lua_tonumber(L, 4);
    if (lua_isnoneornil(L, 4)) {
        entity = tecs_spawn(world, values, count);
    } else if (tecs_spawn_at(world, entity, values, count) != TECS_OK) {
        entity = 0;
    }
    tecs_lua_push_entity(L, entity);
    return 1;
}

static int despawn(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_despawn(world, tecs_lua_check_entity(L, 2, "despawn: the entity")));
    return 0;
}

static int by_key(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_push_entity(L, tecs_by_key(world, tecs_lua_check_string(L, 2, "byKey: the key")));
    return 1;
}

static int require_key(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity =
        tecs_require_key(world, tecs_lua_check_string(L, 2, "requireKey: the key"));
    if (entity == 0) {
        tecs_lua_raise(L);
    }
    tecs_lua_push_entity(L, entity);
    return 1;
}

static tecs_result run_batch_callback(tecs_rows *rows)
{
    return tecs_lua_call_with_rows(rows, "run");
}

static tecs_batch_callback keep_batch_callback(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index)) {
        return (tecs_batch_callback){0};
    }
    return (tecs_batch_callback){run_batch_callback, tecs_lua_keep(L, 1, index), tecs_lua_release};
}

static bool are_consecutive(const tecs_entity *entities, uint32_t count)
{
    for (uint32_t index = 1; index < count; index++) {
        if (entities[index] != entities[0] + index) {
            return false;
        }
    }
    return count > 0;
}

/// batchSpawn(world, values, valueCount, count, fill, at) returns the first id or a list of them.
static int batch_spawn(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_batch_spawn_desc desc = {
        .values = tecs_lua_to_memory(L, 2),
        .value_count = (uint32_t)lua_tointeger(L, 3),
        .count = (uint32_t)lua_tointeger(L, 4),
        .at = tecs_lua_to_memory(L, 6),
    };
    lua_settop(L, 6);
    tecs_entity *ids = lua_newuserdata(L, desc.count * sizeof *ids);
    desc.fill = keep_batch_callback(L, 5);
    if (tecs_batch_spawn(world, &desc, ids) != TECS_OK) {
        tecs_lua_release(desc.fill.user);
        return 0;
    }
    if (are_consecutive(ids, desc.count)) {
        tecs_lua_push_entity(L, ids[0]);
    } else {
        tecs_lua_push_entities(L, ids, desc.count);
    }
    return 1;
}

static tecs_query *check_query(lua_State *L)
{
    return tecs_lua_check_object(L, 2, &tecs_lua_query_class);
}

/// batchSet(world, query, value)
static int batch_set(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const tecs_value *value = tecs_lua_to_memory(L, 3);
    lua_pushboolean(L, tecs_batch_set(world, check_query(L), *value) == TECS_OK);
    return 1;
}

/// batchWrite(world, query, id, target, writer)
static int batch_write(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_query *query = check_query(L);
    tecs_batch_callback writer = keep_batch_callback(L, 5);
    tecs_result result = tecs_batch_write(world, query, tecs_lua_to_component(L, 3), writer);
    tecs_lua_check_taken(L, result, writer.user);
    return 0;
}

/// batchRemove(world, query, id, target)
static int batch_remove(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_batch_remove(world, check_query(L), tecs_lua_to_component(L, 3)));
    return 0;
}

/// batchDespawn(world, query)
static int batch_despawn(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_batch_despawn(world, check_query(L)));
    return 0;
}

/// sources(world, entity, id)
static int list_sources(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity_list *sources = &tecs_lua_host(L)->entities;
    tecs_entity target = (tecs_entity)lua_tonumber(L, 2);
    tecs_lua_check(L, tecs_sources(world, tecs_lua_to_component(L, 3), target, sources));
    tecs_lua_push_entities(L, sources->items, sources->count);
    return 1;
}

typedef struct descent {
    tecs_entity_list *pairs;
    bool out_of_memory;
} descent;

static bool note_descendant(tecs_entity entity, uint32_t depth, void *user)
{
    descent *walk = user;
    walk->out_of_memory =
        !tecs_array_push(walk->pairs, depth) || !tecs_array_push(walk->pairs, entity);
    return !walk->out_of_memory;
}

/// descendants(world, entity, id) returns a flat list of depths and entities.
static int list_descendants(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    descent walk = {.pairs = &tecs_lua_host(L)->entities};
    walk.pairs->count = 0;
    tecs_entity root = (tecs_entity)lua_tonumber(L, 2);
    tecs_lua_check(
        L, tecs_traverse(world, root, tecs_lua_to_component(L, 3), note_descendant, &walk));
    if (walk.out_of_memory) {
        tecs_lua_raise(L);
    }
    lua_createtable(L, (int)walk.pairs->count, 0);
    for (uint32_t index = 0; index < walk.pairs->count; index++) {
        lua_pushnumber(L, (double)walk.pairs->items[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

typedef struct ascent {
    tecs_lua_ref *visitor;
    tecs_entity entity;
    uint32_t depth;
    bool go_on;
    tecs_result result;
} ascent;

static void call_visitor(lua_State *L, void *data)
{
    ascent *walk = data;
    lua_settop(L, 1);
    tecs_lua_push_entity(L, walk->entity);
    lua_pushnumber(L, walk->depth);
    lua_call(L, 2, 1);
    walk->go_on = lua_toboolean(L, -1);
}

static bool visit_ancestor(tecs_entity entity, uint32_t depth, void *user)
{
    ascent *walk = user;
    *walk = (ascent){.visitor = walk->visitor, .entity = entity, .depth = depth};
    walk->result = tecs_lua_invoke(walk->visitor, call_visitor, walk);
    return walk->go_on;
}

/// walkUp(world, entity, id, 0, maxDepth, visitor)
static int walk_up(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    ascent walk = {.visitor = tecs_lua_keep(L, 1, 6)};
    tecs_result result = tecs_walk_up(world, (tecs_entity)lua_tonumber(L, 2),
        tecs_lua_to_component(L, 3), (uint32_t)lua_tonumber(L, 5), visit_ancestor, &walk);
    tecs_lua_release(walk.visitor);
    tecs_lua_check(L, result != TECS_OK ? result : walk.result);
    return 0;
}

const luaL_Reg tecs_lua_entity_functions[] = {
    {"spawn", spawn},
    {"despawn", despawn},
    {"byKey", by_key},
    {"requireKey", require_key},
    {"batchSpawn", batch_spawn},
    {"batchSet", batch_set},
    {"batchWrite", batch_write},
    {"batchRemove", batch_remove},
    {"batchDespawn", batch_despawn},
    {"sources", list_sources},
    {"descendants", list_descendants},
    {"walkUp", walk_up},
    {NULL, NULL},
};
