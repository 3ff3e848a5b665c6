/// Binds saving, loading and hashing.
#include "base/file.h"
#include "ecs/world.h"
#include "lua/snapshot/snapshots.h"

#include <inttypes.h>

tecs_snapshot_data tecs_lua_read_data(lua_State *L)
{
    tecs_snapshot_data data = {.lua_value = tecs_lua_has_field(L, -1, "isLuaValue")};
    lua_getfield(L, -1, "key");
    data.key = lua_tostring(L, -1);
    lua_getfield(L, -2, "bytes");
    data.bytes = lua_tolstring(L, -1, &data.size);
    lua_pop(L, 2);
    return data;
}

tecs_save_desc tecs_lua_read_save_options(lua_State *L, int index)
{
    lua_getfield(L, index, "layers");
    tecs_save_desc desc = {
        .filter_layers = !lua_isnil(L, -1), .layers = (uint32_t)lua_tonumber(L, -1)};

    lua_getfield(L, index, "filter");
    if (!lua_isnil(L, -1)) {
        tecs_query_desc *filter = lua_newuserdata(L, sizeof *filter);
        *filter = (tecs_query_desc){0};
        tecs_lua_read_query_terms(L, lua_gettop(L) - 1, filter);
        desc.filter = filter;
    }

    lua_getfield(L, index, "data");
    desc.data_count = (uint32_t)lua_objlen(L, -1);
    tecs_snapshot_data *data = lua_newuserdata(L, desc.data_count * sizeof *data);
    for (uint32_t position = 0; position < desc.data_count; position++) {
        lua_rawgeti(L, -2, (int)position + 1);
        data[position] = tecs_lua_read_data(L);
        lua_pop(L, 1);
    }
    desc.data = data;
    return desc;
}

void tecs_lua_push_prelude(lua_State *L, const tecs_snapshot_prelude *prelude)
{
    lua_newtable(L);
    tecs_lua_set_number(L, "version", prelude->version);
    tecs_lua_set_number(L, "nextEntityId", prelude->next_entity_id);
    tecs_lua_set_number(L, "entityCount", prelude->entity_count);
    tecs_lua_set_number(L, "archetypeCount", prelude->archetype_count);
    lua_createtable(L, (int)prelude->component_count, 0);
    for (uint32_t index = 0; index < prelude->component_count; index++) {
        lua_newtable(L);
        tecs_lua_set_string(L, "name", prelude->components[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
    lua_setfield(L, -2, "componentTable");
}

static int hand_over(lua_State *L)
{
    const tecs_buffer *snapshot = lua_touserdata(L, 1);
    lua_pushnumber(L, (double)(intptr_t)snapshot->bytes);
    lua_pushnumber(L, (double)snapshot->size);
    lua_call(L, 2, 0);
    return 0;
}

/// saveBinary(world, options, take, path) calls `take(address, size)`.
static int save_binary(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *path = lua_tostring(L, 4);
    tecs_save_desc desc = tecs_lua_read_save_options(L, 2);
    tecs_buffer snapshot = {0};
    tecs_result result = tecs_snapshot_save(world, &desc, &snapshot);
    if (result == TECS_OK && path != NULL) {
        result = tecs_file_write_atomic(path, snapshot.bytes, snapshot.size);
    }
    bool raised = result == TECS_OK && !tecs_lua_try(L, hand_over, &snapshot, 3);
    tecs_buffer_free(&snapshot);
    tecs_lua_check(L, result);
    return raised ? lua_error(L) : 0;
}

/// loadBinary(world, bytes) and loadBinary(world, path, true) return the prelude.
static int load_binary(lua_State *L)
{
    size_t size = 0;
    const char *bytes = lua_tolstring(L, 2, &size);
    tecs_world *world = tecs_lua_check_world(L, 1);
    // Names mean what they do to the caller, even in a world that C made with another registry.
    tecs_registry *own_registry = world->options.registry;
    world->options.registry = tecs_lua_registry(tecs_lua_host(L));
    tecs_snapshot_prelude prelude;
    bool is_path = lua_toboolean(L, 3);
    tecs_result result = is_path ? tecs_snapshot_load_file(world, bytes, &prelude)
                                 : tecs_snapshot_load(world, bytes, size, &prelude);
    world->options.registry = own_registry;
    tecs_lua_check(L, result);
    tecs_lua_push_prelude(L, &prelude);
    return 1;
}

static int hash_world(lua_State *L)
{
    uint64_t hash = 0;
    tecs_lua_check(L, tecs_world_hash(tecs_lua_check_world(L, 1), &hash));
    char digits[2 * sizeof hash + 1];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    lua_pushstring(L, digits);
    return 1;
}

static const tecs_component_desc *to_description(lua_State *L)
{
    return tecs_component_describe(tecs_component_from_id((uint32_t)lua_tointeger(L, 1)));
}

/// hasSaveHooks(componentId)
static int has_save_hooks(lua_State *L)
{
    lua_pushboolean(L, to_description(L)->hooks.serialize != NULL);
    return 1;
}

/// savedFields(componentId, address)
static int saved_fields(lua_State *L)
{
    const void *value = (const void *)(intptr_t)lua_tonumber(L, 2); // NOLINT(*-no-int-to-ptr)
    tecs_lua_push_saved_fields(L, &to_description(L)->layout, value);
    return 1;
}

static int snapshot_version(lua_State *L)
{
    lua_pushnumber(L, TECS_SNAPSHOT_VERSION);
    return 1;
}

const luaL_Reg tecs_lua_snapshot_functions[] = {
    {"saveBinary", save_binary},
    {"loadBinary", load_binary},
    {"saveTable", tecs_lua_save_table},
    {"loadTable", tecs_lua_load_table},
    {"hash", hash_world},
    {"hasSaveHooks", has_save_hooks},
    {"savedFields", saved_fields},
    {"snapshotVersion", snapshot_version},
    {NULL, NULL},
};
