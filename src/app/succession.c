/// Hands the window, the world and the debugger from one application to the next.
#include "app/succession.h"

#include "app/app.h"
#include "audio/audio.h"
#include "ecs/snapshot/resume.h"
#include "platform/input.h"
#include "render/renderer.h"

#include <string.h>

static void move_window(tecs_window *to, tecs_window *from)
{
    to->sdl = from->sdl;
    to->open = true;
    to->options.width = from->options.width;
    to->options.height = from->options.height;
    memcpy((void *)to->cursors, (void *)from->cursors, sizeof to->cursors);
    from->sdl = NULL;
    from->open = false;
    memset((void *)from->cursors, 0, sizeof from->cursors);
    if (to->sdl != NULL) {
        (void)SDL_SetWindowTitle(to->sdl, to->title);
    }
}

static void put_in_charge(tecs_app *app, tecs_app *other)
{
    move_window(&app->window, &other->window);
    tecs_assets_set_current(&app->assets);
    tecs_app_set_running(app);
}

/// What the process has only one of stays open.
static void retire(tecs_app *app)
{
    tecs_app_close_rewind(app);
    tecs_audio_close(app->audio);
    tecs_assets_close(&app->assets);
    tecs_renderer_destroy(app->renderer);
    app->renderer = NULL;
    app->status.state = TECS_APP_STOPPED;
}

/// These were acted on when the run began, and stay as they were.
static void keep_mode(tecs_app *next, const tecs_app *running)
{
    next->desc.headless = running->desc.headless;
    next->desc.offscreen = running->desc.offscreen;
    next->desc.watch = true;
    next->desc.record = NULL;
    next->desc.replay = NULL;
}

static tecs_result set_up(tecs_app *next, const tecs_app *running)
{
    TECS_TRY(next->desc.headless ? TECS_OK : tecs_app_open_renderer(next));
    TECS_TRY(tecs_app_open_server(next));
    TECS_TRY(tecs_app_open_rewind(next));
    TECS_TRY(tecs_app_begin_setup(next, &running->setup));
    tecs_app_set_up(next);
    TECS_TRY(tecs_failure_raise(&next->crash));
    return next->setup.is_complete ? TECS_OK
                                   : tecs_fail(TECS_ERR_CANCELLED, "the start was interrupted");
}

static tecs_result copy_world(tecs_app *next, tecs_app *running)
{
    if (!running->setup.is_complete) {
        return tecs_fail(TECS_ERR_STATE, "the game had not started");
    }
    // The new code holds the ids that its own set-up was given. In the old world they would be
    // other entities, or none.
    if (next->setup.roster != running->setup.roster) {
        return tecs_fail(
            TECS_ERR_STATE, "the plugin and the startup systems now spawn other entities");
    }
    tecs_buffer snapshot = {0};
    tecs_result result = tecs_snapshot_save(running->world, NULL, &snapshot);
    if (result == TECS_OK) {
        result = tecs_snapshot_resume(next->world, snapshot.bytes, snapshot.size);
    }
    tecs_buffer_free(&snapshot);
    return result;
}

static tecs_result carry_world_over(tecs_app *next, tecs_app *running)
{
    tecs_logger *logger = tecs_logger_get("tecs.reload");
    next->busy = running->busy = true;
    tecs_result result = copy_world(next, running);
    next->busy = running->busy = false;
    // Game code that fails in a load is an error to mend, and may have left half a world.
    if (result == TECS_ERR_CALLBACK || result == TECS_ERR_MEMORY) {
        return result;
    }
    if (result != TECS_OK) {
        tecs_log(logger, TECS_LOG_WARN, "reloaded the code, and started the world afresh: %s",
            tecs_last_error());
        return TECS_OK;
    }
    next->status.elapsed = running->status.elapsed;
    tecs_log(logger, TECS_LOG_INFO, "reloaded the code, and kept the world");
    return TECS_OK;
}

static void inherit(tecs_app *next, tecs_app *running)
{
    tecs_app_end_recording(running, "the code was reloaded");
    tecs_input_inherit(next->input, running->input);
    next->status.frame = running->status.frame;
    next->status.suspended = running->status.suspended;
    next->clock = running->clock;
    next->failure = running->failure;
    next->owns_log_file = running->owns_log_file;
    next->ending = next->ending || running->ending ||
        (next->desc.max_frames != 0 && next->status.frame >= next->desc.max_frames);
    if (!next->checkpoint.pending && next->desc.checkpoint != NULL) {
        tecs_buffer unused = next->checkpoint.bytes;
        next->checkpoint = running->checkpoint;
        running->checkpoint.bytes = unused;
    }
    next->busy = true;
    tecs_app_keep_frame(next, next->status.frame);
    next->busy = false;
}

static void go_back(tecs_app *next, tecs_app *running)
{
    retire(next);
    put_in_charge(running, next);
    if (running->renderer != NULL) {
        tecs_app_guard(running, tecs_app_claim_window(running));
    }
}

tecs_result tecs_app_succeed(tecs_app *next, tecs_app *running)
{
    if (running->renderer != NULL) {
        tecs_renderer_release_window(running->renderer);
    }
    keep_mode(next, running);
    next->status.state = TECS_APP_RUNNING;
    put_in_charge(next, running);
    tecs_result result = set_up(next, running);
    if (result == TECS_OK) {
        result = carry_world_over(next, running);
    }
    if (result != TECS_OK) {
        // A crash has been logged and is kept already.
        if (next->crash.result == TECS_OK) {
            tecs_failure_record(&next->crash, result);
        }
        go_back(next, running);
        return tecs_failure_raise(&next->crash);
    }
    inherit(next, running);
    retire(running);
    return TECS_OK;
}
