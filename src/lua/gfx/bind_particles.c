/// Converts Lua arguments for particles.
#include "lua/gfx/sheets.h"

#include "gfx2d/particles/effect.h"

#include <string.h>

static int install(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_particles_options options;
    tecs_lua_check_struct(L, 2, &tecs_particles_options_layout, &options, NULL);
    tecs_lua_check(L, tecs_particles_install(world, lua_isnoneornil(L, 2) ? NULL : &options));
    return 0;
}

static tecs_tint check_color(lua_State *L, int index)
{
    tecs_tint color = tecs_tint_from_rgba(UINT32_MAX);
    if (lua_type(L, index) == LUA_TSTRING) {
        tecs_lua_check(L, tecs_tint_parse(tecs_lua_check_string(L, index, "a colour"), &color));
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        color = tecs_tint_from_rgba(tecs_lua_check_uint32(L, index, "a colour as 0xrrggbbaa"));
    } else if (!lua_istable(L, index)) {
        tecs_lua_refuse(L, index, "a colour", "\"#rrggbb[aa]\", 0xrrggbbaa or a list");
    } else {
        const tecs_field field = {
            .name = "color", .type = TECS_TYPE_STRUCT, .nested = &tecs_color_layout};
        const tecs_struct holder = {.name = "particles", .fields = &field, .field_count = 1};
        index = tecs_lua_absolute(L, index);
        lua_createtable(L, 0, 1);
        lua_pushvalue(L, index);
        lua_setfield(L, -2, field.name);
        tecs_lua_update_struct(L, -1, &holder, &color, NULL);
        lua_pop(L, 1);
    }
    return color;
}

/// Takes any form of a colour, and gives a table of its fields.
static int color(lua_State *L)
{
    tecs_tint tint = check_color(L, 1);
    tecs_lua_push_struct(L, &tecs_color_layout, &tint);
    return 1;
}

/// Pushes the value of a key of the list at index 1, and returns its age.
static float push_key(lua_State *L, const char *function, uint32_t index)
{
    lua_settop(L, 2);
    lua_rawgeti(L, 1, (int)index + 1);
    if (!lua_istable(L, 3)) {
        tecs_lua_refuse(L, 3, "each key", "a pair of an age and a value");
    }
    lua_rawgeti(L, 3, 1);
    lua_rawgeti(L, 3, 2);
    return tecs_lua_check_float(L, 4, function, "the age of a key");
}

/// These two give the samples as a string.
static int bake_curve(lua_State *L)
{
    uint32_t count = 0;
    lua_settop(L, 1);
    tecs_curve_key *keys = tecs_lua_new_list(L, 1, "newCurve: the keys", sizeof *keys, &count);
    for (uint32_t index = 0; index < count; index++) {
        keys[index].age = push_key(L, "newCurve", index);
        keys[index].value =
            tecs_lua_check_float(L, lua_gettop(L), "newCurve", "the value of a key");
    }
    tecs_curve curve;
    tecs_lua_check(L, tecs_curve_bake(keys, count, &curve));
    lua_pushlstring(L, (const char *)&curve, sizeof curve);
    return 1;
}

static int bake_gradient(lua_State *L)
{
    uint32_t count = 0;
    lua_settop(L, 1);
    tecs_gradient_key *keys =
        tecs_lua_new_list(L, 1, "newGradient: the keys", sizeof *keys, &count);
    for (uint32_t index = 0; index < count; index++) {
        keys[index].age = push_key(L, "newGradient", index);
        keys[index].color = check_color(L, lua_gettop(L));
    }
    tecs_gradient gradient;
    tecs_lua_check(L, tecs_gradient_bake(keys, count, &gradient));
    lua_pushlstring(L, (const char *)&gradient, sizeof gradient);
    return 1;
}

/// Copies baked samples to `samples` and returns that, or null if there are none.
static const void *optional_samples(lua_State *L, int index, void *samples, size_t size)
{
    if (lua_isnoneornil(L, index)) {
        return NULL;
    }
    if (lua_type(L, index) != LUA_TSTRING || lua_objlen(L, index) != size) {
        tecs_lua_refuse(L, index, "effect: update", "given a curve and a gradient");
    }
    return memcpy(samples, lua_tostring(L, index), size);
}

/// Takes the options, and apart from them the curve, the gradient and the fields of the sprite.
static int new_effect(lua_State *L)
{
    tecs_effect_desc desc;
    tecs_curve curve;
    tecs_gradient gradient;
    tecs_lua_check_struct(L, 1, &tecs_effect_layout, &desc, NULL);
    desc.update.size = optional_samples(L, 2, &curve, sizeof curve);
    desc.update.color = optional_samples(L, 3, &gradient, sizeof gradient);
    tecs_lua_update_struct(
        L, 4, &tecs_component_describe(TECS_ID(tecs_sprite))->layout, &desc.render.sprite, NULL);
    tecs_effect effect = tecs_effect_create(&desc);
    if (effect.id == 0) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, effect.id);
    return 1;
}

static int find_effect(lua_State *L)
{
    lua_pushnumber(L, tecs_effect_find(tecs_lua_check_string(L, 1, "findEffect: the name")).id);
    return 1;
}

static tecs_effect check_effect(lua_State *L, int index)
{
    tecs_effect effect = {tecs_lua_id_in(L, index)};
    if (!lua_istable(L, index)) {
        effect.id = tecs_lua_check_named(L, index, "the effect", &tecs_effect_names, UINT32_MAX);
    }
    if (tecs_effect_describe(effect) == NULL) {
        tecs_lua_refuse(L, index, "the effect", "an effect or the name of one");
    }
    return effect;
}

static int resolve_effect(lua_State *L)
{
    lua_pushnumber(L, check_effect(L, 1).id);
    return 1;
}

static uint32_t check_count(lua_State *L, int index)
{
    return tecs_lua_check_uint32(L, index, "the count");
}

static int emit_at(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_effect effect = check_effect(L, 2);
    tecs_point at = tecs_lua_check_point(L, 3, "emitAt");
    tecs_lua_check(L, tecs_particles_emit_at(world, effect, at.x, at.y, check_count(L, 5)));
    return 0;
}

/// The module passes an emitter as its address, and then the value that keeps that alive.
static tecs_particle_emitter *emitter_of(lua_State *L)
{
    return (tecs_particle_emitter *)(uintptr_t)lua_tonumber(L, 1);
}

static int control(lua_State *L)
{
    static const char *const names[] = {"play", "pause", "stop", "clear", "restart", NULL};
    static void (*const controls[])(tecs_particle_emitter *) = {tecs_emitter_play,
        tecs_emitter_pause, tecs_emitter_stop, tecs_emitter_clear, tecs_emitter_restart};
    controls[tecs_lua_check_choice(L, 3, "the control", names)](emitter_of(L));
    return 0;
}

static int burst(lua_State *L)
{
    tecs_emitter_burst(emitter_of(L), check_count(L, 3));
    return 0;
}

static int finished(lua_State *L)
{
    lua_pushboolean(L, tecs_emitter_finished(emitter_of(L)));
    return 1;
}

static int estimated_count(lua_State *L)
{
    lua_pushnumber(L, tecs_emitter_estimated_count(emitter_of(L)));
    return 1;
}

int tecs_lua_open_particles(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"color", color},
        {"bakeCurve", bake_curve},
        {"bakeGradient", bake_gradient},
        {"newEffect", new_effect},
        {"findEffect", find_effect},
        {"emitAt", emit_at},
        {"control", control},
        {"burst", burst},
        {"finished", finished},
        {"estimatedCount", estimated_count},
        {NULL, NULL},
    };
    tecs_lua_add_sheet_names(L);
    tecs_lua_add_names(L, &tecs_effect_names, resolve_effect);
    int results = tecs_lua_return_module(L, functions);
    tecs_lua_push_component(L, TECS_ID(tecs_particle_emitter));
    lua_setfield(L, -2, "ParticleEmitter");
    return results;
}
