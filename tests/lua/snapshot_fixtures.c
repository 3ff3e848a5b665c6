/// What C adds to a snapshot: a component with hooks, and a handler.
#include "fixtures.h"
#include "tecs/ecs.h"

#include <string.h>

typedef struct Seal {
    int32_t code;
} Seal;

static tecs_result save_seal(tecs_world *world, const void *value, tecs_buffer *out, void *user)
{
    (void)world;
    (void)user;
    return tecs_buffer_append(out, value, sizeof(Seal));
}

static tecs_result load_seal(
    tecs_world *world, const void *bytes, size_t size, void *value, void *user)
{
    (void)world;
    (void)user;
    if (size != sizeof(Seal)) {
        return tecs_fail(TECS_ERR_FORMAT, "a seal has four bytes");
    }
    memcpy(value, bytes, size);
    return TECS_OK;
}

static void configure_seal(tecs_component_desc *desc)
{
    desc->hooks = (tecs_component_hooks){.serialize = save_seal, .deserialize = load_seal};
}

TECS_COMPONENT_WITH(Seal, configure_seal, TECS_FIELD(code));

static tecs_result save_code(tecs_world *world, tecs_buffer *out, void *user)
{
    return save_seal(world, &(Seal){-256}, out, user);
}

static tecs_result load_code(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    Seal seal = {0};
    if (data->lua_value) {
        return tecs_fail(TECS_ERR_FORMAT, "the code came back as a Lua value");
    }
    TECS_TRY(load_seal(world, data->bytes, data->size, &seal, user));
    return TECS_SPAWN(world, TECS_VALUE(Seal, seal)) != 0 ? TECS_OK : tecs_last_result();
}

/// addHandler(world) saves -256 under "code", and on loading spawns a `Seal` of it.
static int add_handler(lua_State *L)
{
    tecs_snapshot_handler handler = {.name = "code", .save = save_code, .load = load_code};
    tecs_lua_check(L, tecs_snapshot_add_handler(tecs_lua_check_world(L, 1), &handler));
    return 0;
}

int snapshot_fixtures_open(lua_State *L)
{
    lua_newtable(L);
    lua_pushcfunction(L, add_handler);
    lua_setfield(L, -2, "addHandler");
    tecs_lua_push_component(L, TECS_ID(Seal));
    lua_setfield(L, -2, "Seal");
    return 1;
}
