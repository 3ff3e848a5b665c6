/// Keeps an application's recent frames, and winds it back to one.
#include "app/app.h"

#include "debug/tools/builtin.h"
#include "platform/input.h"

#include <stdio.h>

// clang-format off
static const char rewind_schema[] = TECS_SCHEMA("required": ["frame"], "properties": {
    "frame": {"type": "integer", "minimum": 0, "maximum": 9007199254740991}});
// clang-format on

static tecs_result describe_ring(tecs_mcp_call *call)
{
    const tecs_app *app = call->user;
    const tecs_rewind_ring *ring = &app->rewind.ring;
    tecs_mcp_put_boolean(call, call->result, "enabled", ring->capacity > 0);
    tecs_mcp_put_number(call, call->result, "frame", (double)app->status.frame);
    tecs_mcp_put_number(call, call->result, "bytes", (double)ring->used);
    tecs_mcp_put_number(call, call->result, "limit", (double)ring->capacity);
    tecs_mcp_put_number(call, call->result, "interval", ring->interval);
    if (app->rewind.problem[0] != '\0') {
        tecs_mcp_put_string(call, call->result, "problem", app->rewind.problem);
    }
    tecs_json *frames = tecs_mcp_put_array(call, call->result, "frames");
    for (uint32_t index = 0; index < ring->count; index++) {
        const tecs_kept_snapshot *kept = tecs_rewind_ring_at(ring, index);
        tecs_mcp_put_number(call, frames, NULL, (double)kept->moment.frame);
    }
    return TECS_OK;
}

static tecs_result wind_back(tecs_mcp_call *call)
{
    tecs_app *app = call->user;
    if (app->rewind.ring.capacity == 0) {
        return tecs_fail(TECS_ERR_STATE, "no frames are kept; run the game with --debug");
    }
    uint64_t frame = (uint64_t)tecs_number_argument(call, "frame");
    tecs_moment restored;
    TECS_TRY(tecs_rewind_ring_restore(&app->rewind.ring, app->world, frame, &restored));
    tecs_app_end_recording(app, "the game was rewound");
    tecs_input_clear_transients(app->input);
    app->status.frame = restored.frame;
    app->status.elapsed = restored.elapsed;
    app->clock.paused = true;
    app->clock.steps_left = 0;
    tecs_mcp_put_number(call, call->result, "frame", (double)restored.frame);
    return TECS_OK;
}

tecs_result tecs_app_open_rewind(tecs_app *app)
{
    app->rewind.ring.capacity = app->desc.debug ? (size_t)app->desc.rewind_bytes : 0;
    if (tecs_mcp_port() == 0 && !app->desc.debug) {
        return TECS_OK;
    }
    TECS_TRY(tecs_mcp_register(&(tecs_mcp_tool){.name = "rewind_info",
        .description = "Lists the frames that rewind can restore, and the memory that they take.",
        .input_schema = TECS_NO_ARGUMENTS,
        .run = describe_ring,
        .read_only = true,
        .when_crashed = true,
        .when_parked = true,
        .user = app,
        .owner = &app->rewind}));
    return tecs_mcp_register(&(tecs_mcp_tool){.name = "rewind",
        .description = "Restores the world as it was after a frame, or the nearest kept one "
                       "before it, and pauses. Later frames stay until the game runs on.",
        .input_schema = rewind_schema,
        .run = wind_back,
        .destructive = true,
        .when_crashed = true,
        .user = app,
        .owner = &app->rewind});
}

void tecs_app_close_rewind(tecs_app *app)
{
    tecs_mcp_unregister(&app->rewind, NULL);
    tecs_rewind_ring_free(&app->rewind.ring);
}

void tecs_app_keep_frame(tecs_app *app, uint64_t frame)
{
    tecs_app_rewind *rewind = &app->rewind;
    if (rewind->ring.capacity == 0) {
        return;
    }
    tecs_moment now = {frame, app->status.elapsed};
    if (tecs_rewind_ring_offer(&rewind->ring, app->world, now) != TECS_OK) {
        if (rewind->problem[0] == '\0') {
            tecs_log(tecs_logger_get("tecs.rewind"), TECS_LOG_WARN,
                "frames are not being kept for rewinding: %s", tecs_last_error());
        }
        (void)snprintf(rewind->problem, sizeof rewind->problem, "%s", tecs_last_error());
    } else if (rewind->ring.last_tried == frame) {
        rewind->problem[0] = '\0';
    }
}
