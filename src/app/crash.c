/// Records errors in game code, and resumes after them.
#include "app/app.h"

#include "platform/input.h"
#include "render/renderer.h"

#include <stdio.h>

void tecs_failure_record(tecs_failure *failure, tecs_result result)
{
    if (result == TECS_OK) {
        return;
    }
    // A callback that returns a bare code leaves some older message behind.
    if (tecs_last_result() != result) {
        tecs_fail(result, "game code failed with result %d and no message; return tecs_fail(...)",
            (int)result);
    }
    tecs_log(tecs_logger_get("tecs.app"), TECS_LOG_CRITICAL, "%s", tecs_last_error());
    if (failure->result == TECS_OK) {
        failure->result = result;
        (void)snprintf(failure->message, sizeof failure->message, "%s", tecs_last_error());
    }
}

tecs_result tecs_failure_raise(const tecs_failure *failure)
{
    return failure->result != TECS_OK ? tecs_fail(failure->result, "%s", failure->message)
                                      : TECS_OK;
}

/// Whether anyone could look at a crashed game, or mend it.
static bool survives_crashes(const tecs_app *app)
{
    return app->desc.debug || app->desc.watch || app->desc.mcp_port != 0;
}

void tecs_app_guard(tecs_app *app, tecs_result result)
{
    if (result == TECS_OK) {
        return;
    }
    tecs_failure_record(&app->crash, result);
    app->clock.steps_left = 0;
    tecs_app_end_recording(app, "the game crashed");
    if (!survives_crashes(app)) {
        app->ending = true;
    } else if (app->renderer != NULL) {
        // The log has the message even if the window cannot.
        (void)tecs_renderer_show_message(app->renderer, app->crash.message);
    }
}

const char *tecs_app_crashed(const tecs_app *app)
{
    return app != NULL && app->crash.result != TECS_OK ? app->crash.message : NULL;
}

static tecs_result recover_renderer(tecs_app *app)
{
    if (app->rendering_failed) {
        return tecs_fail(TECS_ERR_DEVICE, "cannot resume: the renderer is still failing");
    }
    if (tecs_renderer_wait(app->renderer) != TECS_OK) {
        return tecs_fail(TECS_ERR_DEVICE, "cannot resume: %s", tecs_last_error());
    }
    return tecs_renderer_show_message(app->renderer, NULL);
}

tecs_result tecs_app_clear_crash(tecs_app *app)
{
    if (tecs_app_crashed(app) == NULL) {
        return tecs_fail(TECS_ERR_STATE, "the application has not crashed");
    }
    if (!survives_crashes(app)) {
        return tecs_fail(TECS_ERR_STATE,
            "cannot resume: a crash is final unless debug or watch is set, or mcpPort");
    }
    if (app->status.state != TECS_APP_RUNNING) {
        return tecs_fail(TECS_ERR_STATE, "cannot resume: the application has stopped");
    }
    if (app->renderer != NULL) {
        TECS_TRY(recover_renderer(app));
    }
    app->crash.result = TECS_OK;
    // What was pressed during the crash was not meant for the game.
    tecs_input_clear_transients(app->input);
    return TECS_OK;
}
