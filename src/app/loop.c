/// One turn of the frame loop.
#include "app/app.h"

#include "audio/audio.h"
#include "base/clock.h"
#include "platform/input.h"
#include "platform/sdl_events.h"
#include "render/renderer.h"
#include "tecs/ecs/phase.h"
#include "tecs/io/wait.h"

#include <SDL3/SDL_timer.h>

/// With nothing to present there is no vsync to wait for, so a turn is stretched to this long.
static const double idle_turn_seconds = 1.0 / 60.0;

/// How long a turn stays with a parked update before it sees to the window.
static const double patience_seconds = 0.008;

void tecs_app_map_pointer(tecs_app *app)
{
    if (app->desc.renderer.resolution.width == 0) {
        return;
    }
    // A power of two, so that dividing by it is exact.
    const float span = 1024.0F;
    tecs_point origin = tecs_renderer_to_target(app->renderer, (tecs_point){0, 0});
    tecs_point far = tecs_renderer_to_target(app->renderer, (tecs_point){span, span});
    app->window.pointer_map = (tecs_pointer_map){
        (far.x - origin.x) / span, (far.y - origin.y) / span, origin.x, origin.y};
}

static double take_dt(tecs_app *app)
{
    double now = tecs_clock_seconds();
    double previous = app->last_update_time;
    app->last_update_time = now;
    if (app->clock.steps_left > 0) {
        app->clock.steps_left--;
        app->clock.steps_taken++;
        return app->clock.step_dt;
    }
    if (!tecs_app_has_display(app)) {
        return app->desc.world.timestep;
    }
    return TECS_MIN(previous != 0 ? now - previous : app->desc.world.timestep, TECS_MAX_FRAME_TIME);
}

void tecs_app_note_frame(tecs_app *app, uint64_t frame)
{
    tecs_app_record_hash(app, frame);
    tecs_app_keep_frame(app, frame);
}

/// Starts or resumes the update. Short waits are seen out here, so that they do not each cost a
/// frame. Returns whether it finished.
static bool simulate(tecs_app *app, double dt)
{
    bool finished = true;
    tecs_result result = tecs_world_try_update(app->world, dt, &finished);
    double deadline = finished ? 0 : tecs_clock_seconds() + patience_seconds;
    while (!finished && tecs_clock_seconds() < deadline) {
        tecs_io_poll(deadline - tecs_clock_seconds());
        result = tecs_world_try_update(app->world, dt, &finished);
    }
    if (finished && result == TECS_OK) {
        app->status.elapsed += app->simulated_dt;
        tecs_app_note_frame(app, app->status.frame + 1);
    }
    tecs_app_guard(app, result);
    return finished;
}

/// Input is sealed only here, as an update begins, so what arrives during one waits for the next.
static bool begin_update(tecs_app *app)
{
    tecs_app_watch(app);
    tecs_app_run_startup(app);
    tecs_input_begin_frame(app->input);
    if (tecs_app_crashed(app) != NULL) {
        return true;
    }
    double dt = tecs_app_record_input(app, take_dt(app));
    app->simulated_dt = dt * tecs_world_time_scale(app->world);
    return simulate(app, dt);
}

/// Returns false if the update is parked.
static bool update(tecs_app *app, bool background)
{
    bool finished = true;
    if (tecs_world_is_parked(app->world)) {
        finished = simulate(app, 0);
    } else {
        // The update that hears of going to the background still runs, so that a game can save.
        bool stays_suspended = app->status.suspended && background;
        app->status.suspended = background;
        if (stays_suspended) {
            return true;
        }
        finished = begin_update(app);
    }
    if (finished) {
        tecs_input_fold_rest(app->input);
    }
    return finished;
}

static tecs_result follow_imaginary_window(tecs_app *app)
{
    tecs_window_size size = tecs_window_get_pixel_size(&app->window);
    if (size.width == app->offscreen_size.width && size.height == app->offscreen_size.height) {
        return TECS_OK;
    }
    app->offscreen_size = size;
    return tecs_renderer_resize(
        app->renderer, (tecs_extent){(uint32_t)size.width, (uint32_t)size.height});
}

/// Returns whether a frame was drawn.
static bool render(tecs_app *app)
{
    uint64_t frames_before = tecs_renderer_get_stats(app->renderer).frames;
    tecs_result result = app->desc.offscreen ? follow_imaginary_window(app) : TECS_OK;
    if (result == TECS_OK) {
        result = tecs_renderer_render(app->renderer);
    }
    app->rendering_failed = result != TECS_OK;
    if (tecs_app_crashed(app) == NULL) {
        tecs_app_guard(app, result);
    }
    if (app->rendering_failed) {
        // The message can still go over the last good frame.
        (void)tecs_renderer_present_again(app->renderer);
    }
    tecs_app_map_pointer(app);
    return tecs_renderer_get_stats(app->renderer).frames != frames_before;
}

/// Whether the debug clock keeps this turn from starting an update. Input waits meanwhile.
static bool is_held(const tecs_app *app)
{
    return app->clock.paused && app->clock.steps_left == 0 && tecs_app_crashed(app) == NULL &&
        !tecs_world_is_parked(app->world);
}

/// How long the turn should last, where no vsync sees to it.
static double turn_length(const tecs_app *app, bool drawn, bool held)
{
    if (tecs_app_has_display(app)) {
        return drawn && !held && tecs_app_crashed(app) == NULL ? 0 : idle_turn_seconds;
    }
    if (held) {
        return idle_turn_seconds;
    }
    // A game that runs until someone stops it is being watched, so it keeps to real time.
    bool is_watched = app->desc.max_frames == 0 && app->clock.steps_left == 0 &&
        !tecs_is_replaying(&app->recording);
    return is_watched ? TECS_MIN(app->desc.world.timestep, TECS_MAX_FRAME_TIME) : 0;
}

static void rest(double turn_start, double length)
{
    double left = length - (tecs_clock_seconds() - turn_start);
    if (left > 0) {
        SDL_DelayNS((Uint64)(left * SDL_NS_PER_SECOND));
    }
}

/// The rest of a turn whose update is parked. The world is half updated, so it is not drawn.
static void stand_by(tecs_app *app, tecs_event_summary events)
{
    if (app->renderer != NULL && !events.background) {
        // A device that has failed is reported by the next frame.
        (void)tecs_renderer_present_again(app->renderer);
    }
    app->last_update_time = 0;
    app->ending = app->ending || events.quit;
}

static void turn(tecs_app *app)
{
    double start = tecs_clock_seconds();
    tecs_sdl_events_pump(&app->window);
    tecs_event_summary events = tecs_event_queue_summary();
    // A replay has no turns in the background, and with no window nothing would end them.
    events.background &= tecs_app_has_display(app) || !tecs_is_replaying(&app->recording);
    tecs_io_poll(0);
    tecs_app_serve(app);
    bool held = is_held(app);
    bool finished = held || update(app, events.background);
    if (events.background) {
        tecs_app_checkpoint_in_background(app);
    }
    if (!finished) {
        stand_by(app, events);
        return;
    }

    bool crashed = tecs_app_crashed(app) != NULL;
    bool drawn = false;
    if (app->renderer != NULL && !events.background && !(crashed && app->ending)) {
        drawn = render(app);
    }
    tecs_audio_reap(app->audio);
    app->status.frame += !held;
    if (events.quit || (!held && app->status.frame == app->desc.max_frames)) {
        app->ending = true;
    }

    if (crashed || held || events.background) {
        app->last_update_time = 0;
    }
    if (!app->ending) {
        rest(start, turn_length(app, drawn, held));
    }
}

bool tecs_app_step(tecs_app *app)
{
    if (tecs_app_check_idle(app, "step") != TECS_OK || app->status.state != TECS_APP_RUNNING ||
        app->ending) {
        return false;
    }
    app->busy = true;
    turn(app);
    app->busy = false;
    return !app->ending;
}

void tecs_app_request_quit(tecs_app *app)
{
    if (app != NULL) {
        app->ending = true;
    }
}
