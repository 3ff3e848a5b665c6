/// Writes what an application is given, and what it makes of it, to a file.
#include "app/app.h"

#include "platform/input.h"
#include "tecs/ecs/random.h"
#include "tecs/ecs/snapshot.h"

#include <errno.h>
#include <inttypes.h>

static void close_file(tecs_app *app)
{
    // Everything was flushed, or a failure was reported.
    (void)fclose(app->recording.file);
    tecs_buffer_free(&app->recording.writer.bytes);
    app->recording = (tecs_app_recording){0};
    app->window.is_pinned = false;
}

/// Once the system has the bytes, they outlast a crash of the process.
static tecs_result write_through(tecs_app *app, const tecs_record *record)
{
    tecs_app_recording *recording = &app->recording;
    TECS_TRY(tecs_recording_write(&recording->writer, record));
    // A hash can wait for the next update's input, which saves a write each frame.
    if (record->kind == TECS_RECORD_HASH) {
        return TECS_OK;
    }
    tecs_buffer *bytes = &recording->writer.bytes;
    if (fwrite(bytes->bytes, 1, bytes->size, recording->file) != bytes->size ||
        fflush(recording->file) != 0) {
        return tecs_file_fail("write", app->desc.record, errno);
    }
    bytes->size = 0;
    return TECS_OK;
}

/// The game goes on, and the run fails in the end.
static void give_up(tecs_app *app, tecs_result result)
{
    tecs_failure_record(&app->failure,
        tecs_fail(result, "the recording stops after %" PRIu64 " frames: %s",
            app->recording.updates, tecs_last_error()));
    close_file(app);
}

static void store(tecs_app *app, tecs_record record)
{
    tecs_result result = write_through(app, &record);
    if (result != TECS_OK) {
        give_up(app, result);
    }
}

static tecs_window_size within_limits(tecs_window_size size)
{
    return (tecs_window_size){TECS_MIN(TECS_MAX(size.width, 1), TECS_MAX_WINDOW_SIDE),
        TECS_MIN(TECS_MAX(size.height, 1), TECS_MAX_WINDOW_SIDE)};
}

/// Until the next call the game sees this size, as it will when it is played back.
static tecs_window_metrics pin_size(tecs_window *window)
{
    window->is_pinned = false;
    window->pinned = (tecs_window_metrics){within_limits(tecs_window_get_size(window)),
        within_limits(tecs_window_get_pixel_size(window)), tecs_window_pixel_density(window),
        tecs_window_display_scale(window)};
    window->is_pinned = true;
    return window->pinned;
}

tecs_result tecs_app_open_recording(tecs_app *app)
{
    if (app->desc.record == NULL) {
        return TECS_OK;
    }
    app->recording.file = fopen(app->desc.record, "wb");
    if (app->recording.file == NULL) {
        return tecs_file_fail("record to", app->desc.record, errno);
    }
    tecs_result result = write_through(app,
        &(tecs_record){.kind = TECS_RECORD_START,
            .seed = tecs_world_random_seed(app->world),
            .window = pin_size(&app->window)});
    if (result != TECS_OK) {
        close_file(app);
    }
    return result;
}

void tecs_app_end_recording(tecs_app *app, const char *why)
{
    if (tecs_is_replaying(&app->recording)) {
        tecs_app_end_replay(app, why);
    }
    if (app->recording.file != NULL) {
        store(app, (tecs_record){.kind = TECS_RECORD_END});
    }
    if (app->recording.file != NULL) {
        tecs_log(tecs_logger_get("tecs.recording"), why != NULL ? TECS_LOG_WARN : TECS_LOG_INFO,
            "recorded %" PRIu64 " frames to '%s'%s%s", app->recording.updates, app->desc.record,
            why != NULL ? ", and stopped because " : "", why != NULL ? why : "");
        close_file(app);
    }
}

double tecs_app_record_input(tecs_app *app, double dt)
{
    if (tecs_is_replaying(&app->recording)) {
        return tecs_app_replay_input(app);
    }
    if (app->recording.file != NULL) {
        dt = TECS_MIN(dt, TECS_MAX_RECORDED_DT);
        app->recording.updates++;
        store(app,
            (tecs_record){.kind = TECS_RECORD_UPDATE,
                .frame = app->status.frame + 1,
                .dt = dt,
                .window = pin_size(&app->window),
                .events = app->input->batch.events.items,
                .event_count = app->input->batch.events.count});
    }
    return dt;
}

uint32_t tecs_app_record_seed(tecs_app *app, uint32_t seed)
{
    if (tecs_is_replaying(&app->recording)) {
        return tecs_app_replay_seed(app, seed);
    }
    if (app->recording.file != NULL) {
        store(app, (tecs_record){.kind = TECS_RECORD_SEED, .seed = seed});
    }
    return seed;
}

void tecs_app_record_hash(tecs_app *app, uint64_t frame)
{
    if (tecs_is_replaying(&app->recording)) {
        tecs_app_replay_hash(app, frame);
    }
    if (app->recording.file == NULL) {
        return;
    }
    uint64_t hash = 0;
    tecs_result result = tecs_world_hash(app->world, &hash);
    // An observer of the save may have chosen a seed, and storing that may have failed.
    if (app->recording.file != NULL && result == TECS_OK) {
        store(app, (tecs_record){.kind = TECS_RECORD_HASH, .hash = hash});
    } else if (app->recording.file != NULL) {
        give_up(app, result);
    }
}
