/// Binds playing, and what a game does with a playback's handle.
#include "lua/sequence/bindings.h"
#include "sequence/rows.h"

tecs_playback tecs_lua_check_playback(lua_State *L, int index)
{
    int64_t id = tecs_lua_check_integer(L, index, "the playback's handle", 0, INT64_MAX);
    return (tecs_playback){(uint64_t)id};
}

void tecs_lua_push_outcome(lua_State *L, tecs_tween_outcome outcome)
{
    static const char *const names[] = {NULL, "completed", "canceled", "replaced", "targetLost"};
    lua_pushstring(L, names[outcome]);
}

static int return_playback(lua_State *L, tecs_playback playback)
{
    if (playback.id == 0) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, (double)playback.id);
    return 1;
}

static int install(lua_State *L)
{
    tecs_lua_check(L, tecs_sequence_install(tecs_lua_check_world(L, 1)));
    return 0;
}

static const tecs_program *check_program(lua_State *L, int index)
{
    if (lua_islightuserdata(L, index)) {
        return lua_touserdata(L, index);
    }
    const char *name = tecs_lua_check_string(L, index, "play: the program");
    const tecs_program *program = tecs_program_find(name);
    if (program == NULL) {
        tecs_lua_error(L, "play: no sequence or timeline '%s' is defined", name);
    }
    return program;
}

/// Pushes what holds the result.
static void read_bindings(lua_State *L, int index, tecs_play_desc *desc)
{
    tecs_datum table = tecs_lua_check_datum(L, index, "play: bindings");
    tecs_binding *bindings = lua_newuserdata(L, table.count * sizeof *bindings);
    for (uint32_t item = 0; item < table.count; item++) {
        const char *name = table.items[item].key;
        if (name == NULL) {
            tecs_lua_error(L, "play: bindings must map names to entities");
        }
        lua_getfield(L, index, name);
        bindings[item] = (tecs_binding){name, tecs_lua_check_entity(L, -1, "play: a binding")};
        lua_pop(L, 1);
    }
    desc->bindings = bindings;
    desc->binding_count = table.count;
}

/// play(world, program, owner, bindings, params, channel)
static int play(lua_State *L)
{
    lua_settop(L, 6);
    tecs_world *world = tecs_lua_check_world(L, 1);
    const tecs_program *program = check_program(L, 2);
    tecs_play_desc desc = {
        .owner = lua_isnil(L, 3) ? 0 : tecs_lua_check_entity(L, 3, "play: owner"),
        .params = tecs_lua_check_datum(L, 5, "play: params"),
        .channel = tecs_lua_optional_string(L, 6, "play: channel"),
    };
    read_bindings(L, 4, &desc);
    if (program->is_timeline && desc.params.kind != TECS_DATUM_NIL &&
        (tecs_row_check_keys(&desc.params, "mode count speed delay") != TECS_OK ||
            tecs_timeline_params_read(&desc.params, &desc.timeline) != TECS_OK)) {
        tecs_lua_error(L, "play: params: %s", tecs_last_error());
    }
    return return_playback(L, tecs_sequence_play(world, program, &desc));
}

/// tween(world, entity, seconds, easing, x, y, rotation, scaleX, scaleY, alpha)
static int tween(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "tween: the entity");
    tecs_tween_desc desc = {
        .seconds = tecs_lua_check_number(L, 3, "tween: seconds"),
        .easing = tecs_lua_optional_string(L, 4, "tween: the easing"),
    };
    double *values[] = {
        &desc.x, &desc.y, &desc.rotation, &desc.scale_x, &desc.scale_y, &desc.alpha};
    for (int index = 0; index < (int)TECS_COUNT_OF(values); index++) {
        if (!lua_isnoneornil(L, 5 + index)) {
            desc.properties |= 1U << index;
            *values[index] = tecs_lua_check_number(L, 5 + index, "tween: each value");
        }
    }
    return return_playback(L, tecs_tween(world, entity, &desc));
}

static int cancel(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    lua_pushboolean(L, tecs_sequence_cancel(world, tecs_lua_check_playback(L, 2)));
    return 1;
}

static int hold(lua_State *L, tecs_result (*change)(tecs_world *, tecs_playback, const char *))
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_playback playback = tecs_lua_check_playback(L, 2);
    tecs_lua_check(L, change(world, playback, tecs_lua_optional_string(L, 3, "the holder")));
    return 0;
}

static int pause_playback(lua_State *L)
{
    return hold(L, tecs_sequence_pause);
}

static int resume_playback(lua_State *L)
{
    return hold(L, tecs_sequence_resume);
}

static int status(lua_State *L)
{
    static const char *const states[] = {
        NULL, "running", "paused", "completed", "canceled", "faulted"};
    static const char *const faults[] = {NULL, "unregisteredAction", "unregisteredQuery",
        "unregisteredEvaluator", "unregisteredAwaitable", "unregisteredTween", "actionError",
        "branchFaulted", "budgetExceeded"};
    const tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_playback_status found = tecs_sequence_status(world, tecs_lua_check_playback(L, 2));
    if (found.state == TECS_PLAYBACK_UNKNOWN) {
        lua_pushnil(L);
        return 1;
    }
    lua_newtable(L);
    tecs_lua_set_string(L, "state", states[found.state]);
    tecs_lua_set_string(L, "fault", faults[found.fault]);
    tecs_lua_set_string(L, "message", found.message);
    tecs_lua_push_outcome(L, found.tween_outcome);
    lua_setfield(L, -2, "tweenOutcome");
    if (found.program != NULL) {
        tecs_lua_set_string(L, "program", found.program->name);
        tecs_lua_set_number(L, "version", found.program->version);
    }
    return 1;
}

static int send_signal(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_sequence_signal(world, tecs_lua_check_string(L, 2, "signal: the name")));
    return 0;
}

/// signalOnEvent(world, name, eventId)
static int signal_on_event(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "signalOnEvent: the name");
    tecs_event event = tecs_event_from_id((uint32_t)lua_tointeger(L, 3));
    tecs_lua_check(L, tecs_sequence_signal_on_event(world, name, event));
    return 0;
}

static int set_instruction_budget(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    int64_t budget = tecs_lua_check_integer(L, 2, "the instruction budget", 1, INT32_MAX);
    tecs_lua_check(L, tecs_sequence_set_instruction_budget(world, (uint32_t)budget));
    return 0;
}

static void push_event(lua_State *L, const void *payload)
{
    const tecs_sequence_event *event = payload;
    lua_newtable(L);
    tecs_lua_set_string(L, "name", event->name);
    tecs_lua_set_number(L, "handle", (double)event->playback.id);
    tecs_lua_push_datum(L, event->arguments);
    lua_setfield(L, -2, "args");
}

int tecs_lua_open_sequence_playback(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"play", play},
        {"tween", tween},
        {"cancel", cancel},
        {"pause", pause_playback},
        {"resume", resume_playback},
        {"status", status},
        {"signal", send_signal},
        {"signalOnEvent", signal_on_event},
        {"setInstructionBudget", set_instruction_budget},
        {NULL, NULL},
    };
    int results = tecs_lua_return_module(L, functions);
    tecs_lua_push_event(L, tecs_sequence_event_type(), push_event);
    lua_setfield(L, -2, "Event");
    tecs_lua_push_component(L, TECS_ID(tecs_tracking_target));
    lua_setfield(L, -2, "TrackingTarget");
    return results;
}
