/// Lets programs call Lua. Each hook is a table of the functions in lua/tecs/sequence/hooks.lua.
#include "lua/sequence/bindings.h"
#include "sequence/datum.h"

/// One call into Lua. Each function reads the members that its hook has.
typedef struct call {
    tecs_world *world;
    const tecs_sequence_cursor *cursor;
    tecs_entity entity;
    const tecs_datum *data;
    tecs_lua_ref *state;
    tecs_buffer *out;
    double dt;
    bool flag;
} call;

enum {
    CURSOR_VALUES = 6
};

static void push_method(lua_State *L, const char *name, const call *self)
{
    lua_getfield(L, 1, name);
    tecs_lua_push_world(L, self->world);
    if (self->cursor == NULL) {
        lua_pushnumber(L, (double)self->entity);
        tecs_lua_push_datum(L, self->data);
        return;
    }
    lua_pushnumber(L, (double)self->cursor->playback.id);
    tecs_lua_push_entity(L, self->cursor->owner);
    tecs_lua_push_datum(L, self->cursor->data);
    tecs_lua_push_datum(L, self->cursor->params);
    tecs_lua_push_outcome(L, self->cursor->tween_outcome);
}

static void call_action(lua_State *L, void *data)
{
    push_method(L, "run", data);
    lua_call(L, CURSOR_VALUES, 0);
}

static tecs_result run_action(tecs_world *world, const tecs_sequence_cursor *cursor, void *user)
{
    return tecs_lua_invoke(user, call_action, &(call){.world = world, .cursor = cursor});
}

static int register_action(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "registerAction: the name");
    tecs_sequence_action action = {name, run_action, tecs_lua_keep(L, 1, 3), tecs_lua_release};
    tecs_lua_check_taken(L, tecs_sequence_register_action(world, &action), action.user);
    return 0;
}

static int register_query(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_query_desc desc = {.name = tecs_lua_check_string(L, 2, "registerQuery: the name")};
    tecs_lua_read_query_terms(L, 3, &desc);
    tecs_lua_check(L, tecs_sequence_register_query(world, desc.name, &desc));
    return 0;
}

static void call_is_pending(lua_State *L, void *data)
{
    push_method(L, "isPending", data);
    lua_call(L, 3, 1);
    ((call *)data)->flag = lua_toboolean(L, -1);
}

static tecs_result is_pending(
    tecs_world *world, tecs_entity entity, const tecs_datum *key, bool *pending, void *user)
{
    call self = {.world = world, .entity = entity, .data = key};
    TECS_TRY(tecs_lua_invoke(user, call_is_pending, &self));
    *pending = self.flag;
    return TECS_OK;
}

static void call_set_paused(lua_State *L, void *data)
{
    push_method(L, "setPaused", data);
    lua_pushboolean(L, ((const call *)data)->flag);
    lua_call(L, 4, 0);
}

static tecs_result set_paused(
    tecs_world *world, tecs_entity entity, const tecs_datum *key, bool paused, void *user)
{
    call self = {.world = world, .entity = entity, .data = key, .flag = paused};
    return tecs_lua_invoke(user, call_set_paused, &self);
}

static int register_awaitable(lua_State *L)
{
    tecs_awaitable awaitable = {
        .name = tecs_lua_check_string(L, 1, "registerAwaitable: the name"),
        .is_pending = is_pending,
        .set_paused = tecs_lua_has_field(L, 2, "setPaused") ? set_paused : NULL,
        .release = tecs_lua_release,
    };
    awaitable.user = tecs_lua_keep(L, 0, 2);
    tecs_registry *registry = tecs_lua_registry(tecs_lua_host(L));
    tecs_lua_check_taken(L, tecs_sequence_register_awaitable(registry, &awaitable), awaitable.user);
    return 0;
}

static void call_step(lua_State *L, void *data)
{
    call *self = data;
    push_method(L, "step", self);
    tecs_lua_push_ref(L, self->state);
    lua_pushnumber(L, self->dt);
    lua_call(L, CURSOR_VALUES + 2, 1);
    self->flag = lua_toboolean(L, -1);
}

static tecs_result step(tecs_world *world, const tecs_sequence_cursor *cursor, void *state,
    double dt, bool *done, void *user)
{
    call self = {.world = world, .cursor = cursor, .state = state, .dt = dt, .flag = true};
    TECS_TRY(tecs_lua_invoke(user, call_step, &self));
    *done = self.flag;
    return TECS_OK;
}

static void call_new_state(lua_State *L, void *data)
{
    push_method(L, "newState", data);
    lua_call(L, CURSOR_VALUES, 1);
    ((call *)data)->state = tecs_lua_keep(L, 0, -1);
}

static tecs_result new_state(
    tecs_world *world, const tecs_sequence_cursor *cursor, void **state, void *user)
{
    call self = {.world = world, .cursor = cursor};
    TECS_TRY(tecs_lua_invoke(user, call_new_state, &self));
    *state = self.state;
    return TECS_OK;
}

static void call_save(lua_State *L, void *data)
{
    const call *self = data;
    lua_getfield(L, 1, "save");
    tecs_lua_push_ref(L, self->state);
    lua_call(L, 1, 1);
    tecs_codec codec = {.out = self->out};
    tecs_codec_datum(&codec, tecs_lua_check_datum(L, -1, "an evaluator's saved state"));
    tecs_lua_check(L, codec.result);
}

static tecs_result save(const void *state, tecs_buffer *out, void *user)
{
    return tecs_lua_invoke(user, call_save, &(call){.state = (tecs_lua_ref *)state, .out = out});
}

static void call_load(lua_State *L, void *data)
{
    call *self = data;
    lua_getfield(L, 1, "load");
    tecs_lua_push_datum(L, self->data);
    lua_call(L, 1, 1);
    self->state = tecs_lua_keep(L, 0, -1);
}

static tecs_result load(const void *bytes, size_t size, void **state, void *user)
{
    tecs_codec codec = {.next = bytes, .left = size};
    tecs_datum saved = tecs_codec_datum(&codec, tecs_datum_nil);
    call self = {.data = &saved};
    tecs_result result =
        codec.result == TECS_OK ? tecs_lua_invoke(user, call_load, &self) : codec.result;
    tecs_arena_free(&codec.arena);
    *state = self.state;
    return result;
}

static int register_evaluator(lua_State *L)
{
    tecs_evaluator evaluator = {
        .name = tecs_lua_check_string(L, 1, "registerEvaluator: the name"),
        .step = step,
        .new_state = new_state,
        .save = save,
        .load = load,
        .free_state = tecs_lua_release,
        .release = tecs_lua_release,
    };
    evaluator.user = tecs_lua_keep(L, 0, 2);
    tecs_registry *registry = tecs_lua_registry(tecs_lua_host(L));
    tecs_lua_check_taken(L, tecs_sequence_register_evaluator(registry, &evaluator), evaluator.user);
    return 0;
}

/// entity(world, handle, name)
static int bound_entity(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 3, "entity: the name");
    tecs_lua_push_entity(L, tecs_sequence_entity(world, tecs_lua_check_playback(L, 2), name));
    return 1;
}

/// bind(world, handle, name, entity)
static int bind_entity(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 3, "bind: the name");
    tecs_entity entity =
        lua_isnoneornil(L, 4) ? 0 : tecs_lua_check_entity(L, 4, "bind: the entity");
    tecs_lua_check(L, tecs_sequence_bind(world, tecs_lua_check_playback(L, 2), name, entity));
    return 0;
}

int tecs_lua_open_sequence_hooks(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"registerAction", register_action},
        {"registerQuery", register_query},
        {"registerAwaitable", register_awaitable},
        {"registerEvaluator", register_evaluator},
        {"entity", bound_entity},
        {"bind", bind_entity},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
