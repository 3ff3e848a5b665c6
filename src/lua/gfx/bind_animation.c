/// Converts Lua arguments for animation.
#include "lua/gfx/sheets.h"

#include "tecs/ecs/entity.h"
#include "tecs/gfx/animation.h"

static int install(lua_State *L)
{
    tecs_lua_check(L, tecs_animation_install(tecs_lua_check_world(L, 1)));
    return 0;
}

/// Takes a sheet, a tag by name or id, and options, from `index`.
static tecs_animation check_animation(lua_State *L, int index)
{
    tecs_sheet sheet = tecs_lua_check_sheet(L, index, "animation: the sheet");
    const char *tag = NULL;
    if (lua_type(L, index + 1) == LUA_TNUMBER) {
        int64_t id = tecs_lua_check_integer(L, index + 1, "animation: the tag", 0, UINT32_MAX);
        tag = tecs_tag_names.name_of((uint32_t)id);
        if (tag == NULL && id != 0) {
            tecs_lua_refuse(L, index + 1, "animation: the tag", "a tag's name or id");
        }
    } else if (!lua_isnoneornil(L, index + 1)) {
        tag = tecs_lua_check_string(L, index + 1, "animation: the tag");
    }
    tecs_animation_options options;
    tecs_lua_check_struct(L, index + 2, &tecs_animation_options_layout, &options, NULL);
    tecs_animation animation;
    tecs_lua_check(L, tecs_animation_of(sheet, tag, &options, &animation));
    return animation;
}

/// Gives the fields of an `Animation`, in order.
static int of(lua_State *L)
{
    tecs_animation animation = check_animation(L, 1);
    lua_settop(L, 0);
    (void)tecs_lua_return_pair(L, animation.sheet.id, animation.tag);
    lua_pushnumber(L, animation.speed);
    lua_pushboolean(L, animation.loop);
    lua_pushboolean(L, animation.playing);
    lua_pushboolean(L, animation.base_loop);
    (void)tecs_lua_return_pair(L, animation.base_speed, animation.base_step);
    lua_pushnumber(L, animation.base_time);
    return lua_gettop(L);
}

static int play(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "play: the entity");
    tecs_animation animation = check_animation(L, 3);
    tecs_lua_check(L, tecs_set(world, entity, TECS_ID(tecs_animation), &animation));
    return 0;
}

static int restart(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    lua_pushboolean(
        L, tecs_animation_restart(world, tecs_lua_check_entity(L, 2, "restart: the entity")));
    return 1;
}

static int frame_of(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "frameOf: the entity");
    lua_pushnumber(L, tecs_animation_frame_of(world, entity));
    return 1;
}

static int time_of(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "timeOf: the entity");
    lua_pushnumber(L, tecs_animation_time_of(world, entity));
    return 1;
}

static void push_event(lua_State *L, const void *payload)
{
    const tecs_animation_event *event = payload;
    lua_createtable(L, 0, 3);
    tecs_lua_push_entity(L, event->entity);
    lua_setfield(L, -2, "entity");
    (void)tecs_lua_return_sheet(L, event->sheet);
    lua_setfield(L, -2, "sheet");
    lua_pushstring(L, tecs_tag_names.name_of(event->tag));
    lua_setfield(L, -2, "tag");
}

int tecs_lua_open_animation(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"of", of},
        {"play", play},
        {"restart", restart},
        {"frameOf", frame_of},
        {"timeOf", time_of},
        {NULL, NULL},
    };
    tecs_lua_add_sheet_names(L);
    int results = tecs_lua_return_module(L, functions);
    tecs_lua_push_component(L, TECS_ID(tecs_animation));
    lua_setfield(L, -2, "Animation");
    tecs_lua_push_component(L, TECS_ID(tecs_animation_events));
    lua_setfield(L, -2, "AnimationEvents");
    tecs_lua_push_event(L, tecs_animation_looped(), push_event);
    lua_setfield(L, -2, "Looped");
    tecs_lua_push_event(L, tecs_animation_completed(), push_event);
    lua_setfield(L, -2, "Completed");
    return results;
}
