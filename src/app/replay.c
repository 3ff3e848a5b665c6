/// Feeds a recording to an application, and checks that the world turns out the same.
#include "app/app.h"

#include "base/clock.h"
#include "platform/input.h"
#include "tecs/debug/mcp.h"
#include "tecs/ecs/random.h"
#include "tecs/ecs/snapshot.h"

#include <SDL3/SDL_timer.h>
#include <inttypes.h>

static tecs_logger *logger(void)
{
    return tecs_logger_get("tecs.recording");
}

static void close_replay(tecs_app *app)
{
    // The batch's text is in the bytes.
    tecs_input_fold_rest(app->input);
    tecs_recording_close(&app->recording.reader);
    tecs_free(app->recording.replayed.bytes);
    app->recording = (tecs_app_recording){0};
}

/// With a debugger at hand the game is held for it to look at.
static void conclude(tecs_app *app)
{
    close_replay(app);
    if (tecs_mcp_port() != 0) {
        app->window.is_pinned = false;
        app->clock.paused = true;
        app->clock.steps_left = 0;
    } else {
        app->ending = true;
    }
}

static void fail(tecs_app *app, tecs_result result)
{
    tecs_failure_record(
        &app->failure, tecs_fail(result, "%s: %s", app->desc.replay, tecs_last_error()));
    conclude(app);
}

/// The real window only shows the game, so it need not obey.
static void follow_window(tecs_window *window, tecs_window_metrics recorded)
{
    tecs_window_size size = recorded.size;
    if (size.width != window->pinned.size.width || size.height != window->pinned.size.height) {
        (void)tecs_window_set_size(window, size.width, size.height);
    }
    window->pinned = recorded;
    window->is_pinned = true;
}

tecs_result tecs_app_open_replay(tecs_app *app)
{
    tecs_app_recording *recording = &app->recording;
    if (app->desc.replay == NULL) {
        return TECS_OK;
    }
    tecs_file_contents *file = &recording->replayed;
    TECS_TRY(tecs_file_read(app->desc.replay, TECS_MAX_RECORDING_SIZE, file));
    tecs_result result = tecs_recording_open(&recording->reader, file->bytes, file->size);
    if (result != TECS_OK) {
        close_replay(app);
        return tecs_fail(result, "%s: %s", app->desc.replay, tecs_last_error());
    }
    if (recording->reader.is_cut_off) {
        tecs_log(logger(), TECS_LOG_WARN, "'%s' is cut off; it has %" PRIu64 " whole frames",
            app->desc.replay, recording->reader.updates);
    }
    tecs_record start = tecs_recording_read(&recording->reader);
    follow_window(&app->window, start.window);
    // Seeding a world that uses no randomness would change its hash.
    return start.seed != tecs_world_random_seed(app->world)
        ? tecs_world_seed_random(app->world, start.seed)
        : TECS_OK;
}

void tecs_app_end_replay(tecs_app *app, const char *why)
{
    tecs_log(logger(), why != NULL ? TECS_LOG_WARN : TECS_LOG_INFO,
        "the replay stopped after %" PRIu64 " of %" PRIu64 " frames%s%s", app->recording.updates,
        app->recording.reader.updates, why != NULL ? " because " : "", why != NULL ? why : "");
    close_replay(app);
    app->window.is_pinned = false;
    if (tecs_mcp_port() == 0 && !tecs_app_has_display(app)) {
        app->ending = true;
    }
}

/// So that it plays at its own speed on a faster display.
static void keep_pace(tecs_app *app, double dt)
{
    double now = tecs_clock_seconds();
    double due = app->recording.shown_at + TECS_MIN(dt, TECS_MAX_FRAME_TIME);
    if (due > now) {
        SDL_DelayNS((Uint64)((due - now) * SDL_NS_PER_SECOND));
    }
    app->recording.shown_at = TECS_MAX(due, now);
}

double tecs_app_replay_input(tecs_app *app)
{
    tecs_record update = tecs_recording_read(&app->recording.reader);
    tecs_event_batch *batch = &app->input->batch;
    batch->events.count = 0;
    if (!tecs_array_reserve(&batch->events, update.event_count)) {
        fail(app, TECS_ERR_MEMORY);
        return 0;
    }
    for (uint32_t index = 0; index < update.event_count; index++) {
        tecs_array_append(&batch->events, update.events[index]);
    }
    // A game can read this, and turns spent in the background count.
    app->status.frame = update.frame - 1;
    app->recording.updates++;
    follow_window(&app->window, update.window);
    if (tecs_app_has_display(app)) {
        keep_pace(app, update.dt);
    }
    return update.dt;
}

uint32_t tecs_app_replay_seed(tecs_app *app, uint32_t seed)
{
    tecs_recording_reader *reader = &app->recording.reader;
    return tecs_recording_peek(reader) == TECS_RECORD_SEED ? tecs_recording_read(reader).seed
                                                           : seed;
}

static void skip_seeds(tecs_recording_reader *reader)
{
    while (tecs_recording_peek(reader) == TECS_RECORD_SEED) {
        (void)tecs_recording_read(reader);
    }
}

/// The last frame has no hash if the game crashed in it.
static tecs_result compare(tecs_app *app, uint64_t frame)
{
    tecs_recording_reader *reader = &app->recording.reader;
    uint64_t hash = 0;
    TECS_TRY(tecs_world_hash(app->world, &hash));
    skip_seeds(reader);
    tecs_record recorded = tecs_recording_read(reader);
    if (recorded.kind == TECS_RECORD_HASH && recorded.hash != hash) {
        return tecs_fail(TECS_ERR_STATE,
            "frame %" PRIu64 " differs from the recording: the world's hash is %016" PRIx64
            " and was %016" PRIx64,
            frame, hash, recorded.hash);
    }
    skip_seeds(reader);
    if (app->ending && tecs_recording_peek(reader) != TECS_RECORD_END) {
        return tecs_fail(TECS_ERR_STATE,
            "frame %" PRIu64 " differs from the recording: the game quit, and had gone on", frame);
    }
    return TECS_OK;
}

void tecs_app_replay_hash(tecs_app *app, uint64_t frame)
{
    tecs_result result = compare(app, frame);
    if (result != TECS_OK) {
        fail(app, result);
    } else if (tecs_recording_peek(&app->recording.reader) == TECS_RECORD_END) {
        tecs_log(logger(), TECS_LOG_INFO, "replayed %" PRIu64 " frames with every hash equal",
            app->recording.updates);
        conclude(app);
    }
}
