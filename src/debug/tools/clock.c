/// Tools that pause and step the game.
#include "debug/tools/builtin.h"

#include "tecs/ecs/phase.h"

static tecs_result need_clock(const tecs_mcp_call *call, tecs_debug_clock **clock)
{
    *clock = tecs_mcp_game_of(call)->clock;
    return *clock != NULL ? TECS_OK
                          : tecs_fail(TECS_ERR_STATE,
                                "this game has a loop of its own, which only "
                                "the game can pause");
}

static tecs_result describe_clock(tecs_mcp_call *call)
{
    const tecs_debug_game *game = tecs_mcp_game_of(call);
    tecs_fixed_timing fixed = tecs_world_fixed_timing(call->world);
    tecs_mcp_put_boolean(call, call->result, "paused", game->clock != NULL && game->clock->paused);
    tecs_mcp_put_number(call, call->result, "frame", (double)game->frame);
    tecs_mcp_put_number(call, call->result, "elapsed", game->elapsed);
    tecs_mcp_put_number(call, call->result, "dt", tecs_world_unscaled_dt(call->world));
    tecs_mcp_put_number(call, call->result, "timeScale", tecs_world_time_scale(call->world));
    tecs_mcp_put_number(call, call->result, "timestep", fixed.timestep);
    tecs_mcp_put_number(call, call->result, "fixedSteps", (double)fixed.steps);
    return TECS_OK;
}

static tecs_result set_paused(tecs_mcp_call *call, bool paused)
{
    tecs_debug_clock *clock = NULL;
    TECS_TRY(need_clock(call, &clock));
    clock->paused = paused;
    clock->steps_left = 0;
    return describe_clock(call);
}

static tecs_result pause_clock(tecs_mcp_call *call)
{
    return set_paused(call, true);
}

static tecs_result resume_clock(tecs_mcp_call *call)
{
    return set_paused(call, false);
}

/// The steps are whole turns of the loop, so the reply waits for them.
static tecs_result step_clock(tecs_mcp_call *call)
{
    tecs_debug_clock *clock = NULL;
    TECS_TRY(need_clock(call, &clock));
    if (call->turn == 0 && clock->steps_left > 0) {
        return tecs_fail(TECS_ERR_STATE, "%u earlier steps have yet to run; clock_pause drops them",
            clock->steps_left);
    }
    if (call->turn == 0) {
        *clock = (tecs_debug_clock){.paused = true,
            .steps_left = (uint32_t)tecs_number_argument(call, "frames"),
            .step_dt = tecs_number_argument(call, "dt")};
    }
    if (call->turn > 0 && clock->steps_left > 0 && tecs_mcp_game_of(call)->suspended) {
        clock->steps_left = 0;
        return tecs_fail(TECS_ERR_STATE, "the game is in the background, where it does not update");
    }
    call->again = clock->steps_left > 0;
    tecs_mcp_put_number(call, call->result, "stepped", clock->steps_taken);
    return describe_clock(call);
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"clock_info", "Whether the game is paused, its frame and its times.",
        TECS_NO_ARGUMENTS, describe_clock, .read_only = true},
    {"clock_pause", "Stops updates. The game is still drawn, and input waits for the next update.",
        TECS_NO_ARGUMENTS, .run = pause_clock},
    {"clock_resume", "Lets a paused game run.", TECS_NO_ARGUMENTS, .run = resume_clock},
    {"clock_step", "Pauses, runs this many updates of dt seconds, and replies once they are done.",
        TECS_SCHEMA("properties": {
            "frames": {"type": "integer", "minimum": 1, "maximum": 100000, "default": 1},
            "dt": {"type": "number", "minimum": 0, "maximum": 10, "default": 0.016666666666666666}}),
        .run = step_clock},
};
// clang-format on

const tecs_tool_set tecs_clock_tools = {tools, TECS_COUNT_OF(tools)};
