/// Converts Lua arguments for maps. A map is passed as its id, and kept alive by a hold.
#include "lua/gfx/bindings.h"
#include "lua/tiled/tables.h"
#include "scene/describe.h"

static void release_map(void *native)
{
    tecs_tiled_release((tecs_tiled_map){(uint32_t)(uintptr_t)native});
}

static void forget_factories(void *native)
{
    tecs_tiled_forget_factories(native);
}

static const tecs_lua_class map_class = {"map", release_map};
static const tecs_lua_class factories_class = {"factories", forget_factories};

static tecs_tiled_map check_map(lua_State *L, int index)
{
    return (tecs_tiled_map){(uint32_t)(uintptr_t)tecs_lua_check_object(L, index, &map_class)};
}

static const tecs_tmx *check_document(lua_State *L)
{
    const tecs_tmx *tmx = tecs_tiled_describe(check_map(L, 1));
    if (tmx == NULL) {
        tecs_lua_raise(L);
    }
    return tmx;
}

/// Returns an object and the map's id.
static int load(lua_State *L)
{
    const char *path = tecs_lua_check_string(L, 1, "load: the path");
    tecs_lua_handle *handle = tecs_lua_new_object(L, &map_class, 0);
    tecs_tiled_map map = tecs_tiled_load(path);
    if (map.id == 0) {
        tecs_lua_raise(L);
    }
    handle->native = (void *)(uintptr_t)map.id;
    lua_pushnumber(L, map.id);
    return 2;
}

/// Takes an id, and returns an object, or nothing if there is no such map.
static int hold(lua_State *L)
{
    tecs_tiled_map map = {tecs_lua_check_uint32(L, 1, "a map's id")};
    tecs_lua_handle *handle = tecs_lua_new_object(L, &map_class, 0);
    bool is_held = tecs_tiled_retain(map) == TECS_OK;
    handle->native = is_held ? (void *)(uintptr_t)map.id : NULL;
    return is_held;
}

static int reload(lua_State *L)
{
    tecs_lua_check(L, tecs_tiled_reload(check_map(L, 1)));
    return 0;
}

static int revision(lua_State *L)
{
    lua_pushnumber(L, tecs_tiled_revision(check_map(L, 1)));
    return 1;
}

static int describe(lua_State *L)
{
    tecs_lua_push_tmx(L, check_document(L));
    return 1;
}

static int find_layer(lua_State *L)
{
    tecs_tiled_map map = check_map(L, 1);
    lua_pushnumber(L, tecs_tiled_find_layer(map, tecs_lua_check_string(L, 2, "a layer's name")));
    return 1;
}

static uint32_t check_layer(lua_State *L)
{
    if (lua_type(L, 2) != LUA_TSTRING) {
        return tecs_lua_check_uint32(L, 2, "the layer");
    }
    uint32_t layer = tecs_tiled_find_layer(check_map(L, 1), lua_tostring(L, 2));
    if (layer == 0) {
        tecs_lua_error(L, "'%s' has no layer '%s'", check_document(L)->path, lua_tostring(L, 2));
    }
    return layer;
}

static int get_tile(lua_State *L)
{
    tecs_tiled_map map = check_map(L, 1);
    uint32_t layer = check_layer(L);
    int32_t x = tecs_lua_check_int32(L, 3, "getTile: x");
    int32_t y = tecs_lua_check_int32(L, 4, "getTile: y");
    tecs_tile tile;
    tecs_lua_check(L, tecs_tiled_get_tile(map, layer, x, y, &tile));
    tecs_lua_push_tile(L, tile);
    return 1;
}

static tecs_tile check_tile(lua_State *L, int index)
{
    typedef struct {
        uint32_t tileset, id;
        bool flip_h, flip_v, flip_d, turn_120;
    } tecs_described;
    static const tecs_field fields[] = {TECS_RANGE_FIELD(tileset, "tileset", 1, UINT32_MAX),
        TECS_FIELD(id), TECS_FIELD_AS(flip_h, "flipH"), TECS_FIELD_AS(flip_v, "flipV"),
        TECS_FIELD_AS(flip_d, "flipD"), TECS_FIELD_AS(turn_120, "turn120")};
    static const tecs_described defaults = {.tileset = 1};
    static const tecs_struct layout = TECS_LAYOUT(tecs_described, "setTile", fields, &defaults);

    if (lua_isnoneornil(L, index)) {
        return (tecs_tile){0};
    }
    tecs_lua_check_required(L, index, "setTile", (const char *const[]){"id", NULL});
    tecs_described given;
    tecs_lua_check_struct(L, index, &layout, &given, NULL);
    return (tecs_tile){given.tileset, given.id,
        (given.flip_h ? TECS_TILE_FLIP_H : 0) | (given.flip_v ? TECS_TILE_FLIP_V : 0) |
            (given.flip_d ? TECS_TILE_FLIP_D : 0) | (given.turn_120 ? TECS_TILE_TURN_120 : 0)};
}

static int set_tile(lua_State *L)
{
    tecs_tiled_map map = check_map(L, 1);
    uint32_t layer = check_layer(L);
    int32_t x = tecs_lua_check_int32(L, 3, "setTile: x");
    int32_t y = tecs_lua_check_int32(L, 4, "setTile: y");
    tecs_lua_check(L, tecs_tiled_set_tile(map, layer, x, y, check_tile(L, 5)));
    return 0;
}

static int world_to_tile(lua_State *L)
{
    tecs_tiled_map map = check_map(L, 1);
    int32_t x = 0;
    int32_t y = 0;
    tecs_lua_check(
        L, tecs_tiled_world_to_tile(map, tecs_lua_check_point(L, 2, "worldToTile"), &x, &y));
    return tecs_lua_return_pair(L, x, y);
}

static int tile_to_world(lua_State *L)
{
    tecs_tiled_map map = check_map(L, 1);
    int32_t x = tecs_lua_check_int32(L, 2, "tileToWorld: x");
    int32_t y = tecs_lua_check_int32(L, 3, "tileToWorld: y");
    tecs_point point;
    tecs_lua_check(L, tecs_tiled_tile_to_world(map, x, y, &point));
    return tecs_lua_return_pair(L, point.x, point.y);
}

static int bounds(lua_State *L)
{
    tecs_bounds box;
    tecs_lua_check(L, tecs_tiled_bounds(check_map(L, 1), &box));
    return tecs_lua_return_bounds(L, box);
}

static int install(lua_State *L)
{
    tecs_lua_check(L, tecs_tiled_install(tecs_lua_check_world(L, 1)));
    return 0;
}

/// Takes the world, and the fields of a `Tilemap` and of a `Transform2D`.
static int spawn(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_tilemap tilemap;
    tecs_transform2d transform;
    tecs_lua_check_struct(
        L, 2, &tecs_component_describe(TECS_ID(tecs_tilemap))->layout, &tilemap, NULL);
    tecs_lua_check_struct(
        L, 3, &tecs_component_describe(TECS_ID(tecs_transform2d))->layout, &transform, NULL);
    tecs_entity entity = tecs_tiled_spawn(world, &tilemap, &transform);
    if (entity == 0) {
        tecs_lua_raise(L);
    }
    tecs_lua_push_entity(L, entity);
    return 1;
}

typedef struct factory_call {
    const tecs_tiled_spawning *spawning;
    tecs_entity entity;
} factory_call;

static void call_factory(lua_State *L, void *data)
{
    factory_call *call = data;
    lua_settop(L, 1);
    tecs_lua_push_world(L, call->spawning->world);
    tecs_lua_push_tmx_object(L, call->spawning->object);
    tecs_lua_push_entity(L, call->spawning->parent);
    lua_call(L, 3, 1);
    call->entity = lua_isnil(L, -1) ? 0 : tecs_lua_check_entity(L, -1, "what a factory returns");
}

static tecs_result run_factory(const tecs_tiled_spawning *spawning, tecs_entity *entity, void *user)
{
    factory_call call = {spawning, 0};
    tecs_result result = tecs_lua_invoke(user, call_factory, &call);
    *entity = call.entity;
    return result;
}

static int register_object(lua_State *L)
{
    tecs_tiled_factory factory = {
        .class_name = tecs_lua_check_string(L, 1, "registerObject: the class"),
        .registry = tecs_lua_registry(tecs_lua_host(L)),
    };
    if (!lua_isnoneornil(L, 2)) {
        tecs_lua_check_function(L, 2, "registerObject: the factory");
        factory.spawn = run_factory;
        factory.user = tecs_lua_keep(L, 0, 2);
        factory.release = tecs_lua_release;
    }
    if (tecs_tiled_register_object(&factory) != TECS_OK) {
        tecs_lua_release(factory.user);
        tecs_lua_raise(L);
    }
    return 0;
}

int tecs_lua_open_tiled(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"load", load},
        {"hold", hold},
        {"reload", reload},
        {"revision", revision},
        {"describe", describe},
        {"findLayer", find_layer},
        {"getTile", get_tile},
        {"setTile", set_tile},
        {"worldToTile", world_to_tile},
        {"tileToWorld", tile_to_world},
        {"bounds", bounds},
        {"install", install},
        {"spawn", spawn},
        {"registerObject", register_object},
        {NULL, NULL},
    };
    const tecs_component components[] = {
        TECS_ID(tecs_tilemap), TECS_ID(tecs_tile_source), TECS_ID(tecs_tiled_object)};
    int results = tecs_lua_return_module(L, functions);
    for (size_t index = 0; index < TECS_COUNT_OF(components); index++) {
        tecs_lua_push_component(L, components[index]);
        lua_setfield(L, -2, tecs_component_describe(components[index])->name);
    }
    // It is collected with the state, whose factories then go.
    tecs_lua_new_object(L, &factories_class, 0)->native = tecs_lua_registry(tecs_lua_host(L));
    lua_setfield(L, -2, "factories");
    return results;
}
