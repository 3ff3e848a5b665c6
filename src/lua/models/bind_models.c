/// Converts Lua arguments for models and their instances. Both go with their world.
#include "lua/gfx3d/bindings.h"
#include "lua/models/bindings.h"

#include <string.h>

enum {
    TRANSFORM_FIELDS = sizeof(tecs_transform3d) / sizeof(float)
};

/// An instance that nothing refers to can no longer be posed, but its entities go on drawing.
static void abandon(void *instance)
{
    tecs_model_instance_abandon(instance);
}

static const tecs_lua_class model_class = {"model", NULL};
static const tecs_lua_class instance_class = {"model instance", abandon};

static tecs_model *check_model(lua_State *L, int index)
{
    return tecs_lua_check_object(L, index, &model_class);
}

static tecs_model_instance *check_instance(lua_State *L)
{
    return tecs_lua_check_object(L, 1, &instance_class);
}

static uint32_t check_index(lua_State *L, int index, const char *what)
{
    return (uint32_t)tecs_lua_check_integer(L, index, what, 1, UINT32_MAX);
}

static int return_floats(lua_State *L, const void *floats, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)floats + offset, sizeof number);
        lua_pushnumber(L, number);
    }
    return (int)(size / sizeof(float));
}

/// Returns the model, its world, its name and how many primitives it has.
static int register_model(lua_State *L)
{
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    const tecs_model_data *data = tecs_lua_check_model_data(L, 2);
    const char *name = tecs_lua_optional_string(L, 3, "registerModel: the name");
    tecs_model *model = tecs_meshes_register_model(meshes, data, name);
    if (model == NULL) {
        tecs_lua_raise(L);
    }
    tecs_lua_push_world(L, tecs_meshes_world(meshes));
    tecs_lua_new_object(L, &model_class, lua_gettop(L))->native = model;
    lua_insert(L, -2);
    lua_pushstring(L, tecs_model_describe(model).name);
    lua_pushnumber(L, tecs_model_describe(model).primitive_count);
    return 4;
}

static int box(lua_State *L)
{
    tecs_model_info info = tecs_model_describe(check_model(L, 1));
    const tecs_vector3 corners[] = {info.least, info.most};
    return return_floats(L, corners, sizeof corners);
}

/// Returns its duration and its name, or nothing past the last.
static int clip(lua_State *L)
{
    const tecs_model *model = check_model(L, 1);
    uint32_t index = check_index(L, 2, "a clip");
    lua_pushnumber(L, tecs_model_get_clip(model, index).duration);
    lua_pushstring(L, tecs_model_get_clip(model, index).name);
    return index <= tecs_model_describe(model).clip_count ? 2 : 0;
}

static int find_clip(lua_State *L)
{
    const tecs_model *model = check_model(L, 1);
    uint32_t index = tecs_model_find_clip(model, tecs_lua_check_string(L, 2, "a clip's name"));
    if (index == 0 && (tecs_last_result() != TECS_ERR_NOT_FOUND || lua_toboolean(L, 3))) {
        tecs_lua_raise(L);
    }
    if (index == 0) {
        lua_pushnil(L);
    } else {
        lua_pushnumber(L, index);
    }
    return 1;
}

/// The second argument is the model's world.
static int create(lua_State *L)
{
    tecs_model *model = check_model(L, 1);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &instance_class, 2);
    handle->native = tecs_model_instance_create(model);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int destroy(lua_State *L)
{
    tecs_model_instance *instance = check_instance(L);
    tecs_lua_to_handle(L, 1, &instance_class)->native = NULL;
    tecs_model_instance_destroy(instance);
    return 0;
}

/// Takes the fields of a `Transform3D`, or nothing.
static int place(lua_State *L)
{
    tecs_model_instance *instance = check_instance(L);
    bool is_given = lua_gettop(L) > 1;
    float numbers[TRANSFORM_FIELDS] = {0};
    for (int index = 0; is_given && index < TRANSFORM_FIELDS; index++) {
        numbers[index] =
            (float)tecs_lua_check_number(L, index + 2, "each field of an instance's transform");
    }
    tecs_transform3d transform;
    memcpy(&transform, numbers, sizeof transform);
    tecs_lua_check(L, tecs_model_instance_set_transform(instance, is_given ? &transform : NULL));
    return 0;
}

/// The third argument is the instance's model.
static const tecs_model_primitive *check_primitive(lua_State *L)
{
    uint32_t count = tecs_model_describe(check_model(L, 3)).primitive_count;
    int64_t index = tecs_lua_check_integer(L, 2, "a primitive", 1, count);
    return &tecs_model_instance_primitives(check_instance(L))[index - 1];
}

static int primitive_parts(lua_State *L)
{
    const tecs_model_primitive *primitive = check_primitive(L);
    lua_pushnumber(L, primitive->mesh.id);
    lua_pushnumber(L, primitive->material.id);
    lua_pushnumber(L, primitive->skin.id);
    lua_pushnumber(L, primitive->morph.id);
    lua_pushstring(L, primitive->node);
    tecs_lua_push_entity(L, primitive->entity);
    return 6;
}

static int primitive_transform(lua_State *L)
{
    return return_floats(L, &check_primitive(L)->transform, sizeof(tecs_transform3d));
}

static int primitive_bounds(lua_State *L)
{
    return return_floats(L, &check_primitive(L)->bounds, sizeof(tecs_bounds3d));
}

static int node_transform(lua_State *L)
{
    tecs_transform3d transform;
    tecs_lua_check(L,
        tecs_model_instance_node_transform(
            check_instance(L), tecs_lua_check_string(L, 2, "a node's name"), &transform));
    return return_floats(L, &transform, sizeof transform);
}

static int spawn(lua_State *L)
{
    tecs_lua_check(L, tecs_model_instance_spawn(check_instance(L), tecs_lua_check_world(L, 2)));
    return 0;
}

static int bind(lua_State *L)
{
    tecs_lua_check(L,
        tecs_model_instance_bind(check_instance(L), tecs_lua_check_world(L, 2),
            check_index(L, 3, "bind: the primitive") - 1,
            tecs_lua_check_entity(L, 4, "bind: the entity")));
    return 0;
}

static int unbind(lua_State *L)
{
    tecs_lua_check(L,
        tecs_model_instance_unbind(
            check_instance(L), check_index(L, 2, "unbind: the primitive") - 1));
    return 0;
}

static int play(lua_State *L)
{
    tecs_model_play_options options;
    lua_settop(L, 3);
    tecs_lua_check_struct(L, 3, &tecs_model_play_options_layout, &options, NULL);
    tecs_lua_check(L,
        tecs_model_instance_play(check_instance(L), check_index(L, 2, "play: the clip"), &options));
    return 0;
}

static int update(lua_State *L)
{
    tecs_lua_check(L,
        tecs_model_instance_update(check_instance(L), tecs_lua_check_number(L, 2, "update: dt")));
    return 0;
}

static int sample(lua_State *L)
{
    bool loop = !lua_isnoneornil(L, 4) && tecs_lua_check_boolean(L, 4, "sample: loop");
    tecs_lua_check(L,
        tecs_model_instance_sample(check_instance(L), check_index(L, 2, "sample: the clip"),
            tecs_lua_check_number(L, 3, "sample: the time"), loop));
    return 0;
}

static int playback(lua_State *L)
{
    tecs_model_playback state = tecs_model_instance_playback(check_instance(L));
    lua_pushnumber(L, state.clip);
    lua_pushnumber(L, state.time);
    lua_pushboolean(L, state.playing);
    return state.clip != 0 ? 3 : 0;
}

static int set_paused(lua_State *L)
{
    tecs_model_instance_set_paused(check_instance(L), tecs_lua_check_boolean(L, 2, "setPaused"));
    return 0;
}

static int set_speed(lua_State *L)
{
    tecs_lua_check(L,
        tecs_model_instance_set_speed(
            check_instance(L), (float)tecs_lua_check_number(L, 2, "setSpeed: the speed")));
    return 0;
}

int tecs_lua_open_models(lua_State *L)
{
    static const luaL_Reg functions[] = {{"register", register_model}, {"box", box}, {"clip", clip},
        {"findClip", find_clip}, {"create", create}, {"destroy", destroy}, {"place", place},
        {"primitiveParts", primitive_parts}, {"primitiveTransform", primitive_transform},
        {"primitiveBounds", primitive_bounds}, {"nodeTransform", node_transform}, {"spawn", spawn},
        {"bind", bind}, {"unbind", unbind}, {"play", play}, {"update", update}, {"sample", sample},
        {"playback", playback}, {"setPaused", set_paused}, {"setSpeed", set_speed}, {NULL, NULL}};
    return tecs_lua_return_module(L, functions);
}
