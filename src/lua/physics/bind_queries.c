/// Converts Lua arguments for rays, overlaps and characters.
#include "lua/physics/bindings.h"

static const char list_key[] = "tecs.physics.found";

static int free_list(lua_State *L)
{
    tecs_entity_list_free(lua_touserdata(L, 1));
    return 0;
}

/// One list for the state, so a query allocates only its result and an error leaks nothing.
static tecs_entity_list *shared_list(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, list_key);
    tecs_entity_list *list = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (list == NULL) {
        list = lua_newuserdata(L, sizeof *list);
        *list = (tecs_entity_list){0};
        lua_createtable(L, 0, 1);
        lua_pushcfunction(L, free_list);
        lua_setfield(L, -2, "__gc");
        lua_setmetatable(L, -2);
        lua_setfield(L, LUA_REGISTRYINDEX, list_key);
    }
    return list;
}

/// The filter is the last argument.
static tecs_physics_filter check_filter(lua_State *L, int index)
{
    tecs_physics_filter filter;
    lua_settop(L, index);
    tecs_lua_check_struct(L, index, &tecs_physics_filter_layout, &filter, NULL);
    return filter;
}

static int raycast(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_point from = tecs_lua_check_physics_point(L, 2, "raycast: each of x1 and y1");
    tecs_point to = tecs_lua_check_physics_point(L, 4, "raycast: each of x2 and y2");
    tecs_physics_filter filter = check_filter(L, 6);
    tecs_ray_hit hit;
    tecs_lua_check(L, tecs_physics_raycast(world, from, to, &filter, &hit));
    if (hit.entity == 0) {
        lua_pushnil(L);
    } else {
        tecs_lua_push_struct(L, &tecs_ray_hit_layout, &hit);
    }
    return 1;
}

static int overlap_point(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_point point = tecs_lua_check_physics_point(L, 2, "overlapPoint: each of x and y");
    tecs_physics_filter filter = check_filter(L, 4);
    tecs_entity_list *found = shared_list(L);
    tecs_lua_check(L, tecs_physics_overlap_point(world, point, &filter, found));
    tecs_lua_push_entities(L, found->items, found->count);
    return 1;
}

static int overlap_circle(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_point center = tecs_lua_check_physics_point(L, 2, "overlapCircle: each of x and y");
    float radius = tecs_lua_check_physics_number(L, 4, "overlapCircle: the radius");
    tecs_physics_filter filter = check_filter(L, 5);
    tecs_entity_list *found = shared_list(L);
    tecs_lua_check(L, tecs_physics_overlap_circle(world, center, radius, &filter, found));
    tecs_lua_push_entities(L, found->items, found->count);
    return 1;
}

static int overlap_box(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_point corner = tecs_lua_check_physics_point(L, 2, "overlapBox: each of x1 and y1");
    tecs_point opposite = tecs_lua_check_physics_point(L, 4, "overlapBox: each of x2 and y2");
    tecs_physics_filter filter = check_filter(L, 6);
    tecs_entity_list *found = shared_list(L);
    tecs_lua_check(L, tecs_physics_overlap_box(world, corner, opposite, &filter, found));
    tecs_lua_push_entities(L, found->items, found->count);
    return 1;
}

static int move_and_slide(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "moveAndSlide: the entity");
    tecs_point velocity = tecs_lua_check_physics_point(L, 3, "moveAndSlide: each of vx and vy");
    tecs_slide_desc desc;
    lua_settop(L, 5);
    tecs_lua_check_struct(L, 5, &tecs_slide_desc_layout, &desc, NULL);
    tecs_slide slide;
    tecs_lua_check(
        L, tecs_physics_move_and_slide(world, entity, velocity.x, velocity.y, &desc, &slide));
    tecs_lua_push_struct(L, &tecs_slide_layout, &slide);
    tecs_lua_push_entity(L, slide.floor);
    lua_setfield(L, -2, "floor");
    tecs_lua_push_entity(L, slide.wall);
    lua_setfield(L, -2, "wall");
    return 1;
}

static int info(lua_State *L)
{
    tecs_physics_info counts = tecs_physics_get_info(tecs_lua_check_world(L, 1));
    tecs_lua_push_struct(L, &tecs_physics_info_layout, &counts);
    return 1;
}

int tecs_lua_open_physics_queries(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"raycast", raycast},
        {"overlapPoint", overlap_point},
        {"overlapCircle", overlap_circle},
        {"overlapBox", overlap_box},
        {"moveAndSlide", move_and_slide},
        {"info", info},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
