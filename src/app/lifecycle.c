/// Starts and stops an application's services in order.
#include "app/app.h"

#include "audio/audio.h"
#include "gfx2d/sprites.h"
#include "gfx3d/attach.h"
#include "io/files.h"
#include "io/wait.h"
#include "platform/platform.h"
#include "render/renderer.h"
#include "tecs/ecs/phase.h"

#include <SDL3/SDL_log.h>

static const SDL_GPUPresentMode present_modes[] = {
    [TECS_PRESENT_VSYNC] = SDL_GPU_PRESENTMODE_VSYNC,
    [TECS_PRESENT_IMMEDIATE] = SDL_GPU_PRESENTMODE_IMMEDIATE,
    [TECS_PRESENT_MAILBOX] = SDL_GPU_PRESENTMODE_MAILBOX,
};

static tecs_app *running;

static tecs_result open_log_file(tecs_app *app, const char *path)
{
    TECS_TRY(tecs_log_open_file(path));
    app->owns_log_file = true;
    return TECS_OK;
}

/// Nobody asked for this file by name, so the game runs without it if it must.
static void open_default_log_file(tecs_app *app)
{
    tecs_logger *logger = tecs_logger_get("tecs.app");
    tecs_path path;
    if (tecs_files_writable_path("log.jsonl", &path) == TECS_OK &&
        open_log_file(app, path.text) == TECS_OK) {
        tecs_log(logger, TECS_LOG_INFO, "logging to %s", path.text);
    } else {
        tecs_log(logger, TECS_LOG_WARN, "running without a log file: %s", tecs_last_error());
    }
}

static tecs_result open_log(tecs_app *app)
{
    if (app->desc.log_level != TECS_LOG_DEFAULT) {
        TECS_TRY(tecs_log_set_level(app->desc.log_level));
    }
    if (app->desc.log_file != NULL) {
        return open_log_file(app, app->desc.log_file);
    }
    if (app->desc.debug || app->desc.mcp_port != 0) {
        open_default_log_file(app);
    }
    return TECS_OK;
}

tecs_result tecs_app_open_renderer(tecs_app *app)
{
    app->offscreen_size = tecs_window_get_pixel_size(&app->window);
    // SDL's offscreen driver remarks on a Vulkan extension that only a window would need.
    SDL_LogPriority priority = SDL_GetLogPriority(SDL_LOG_CATEGORY_APPLICATION);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, TECS_MAX(priority, SDL_LOG_PRIORITY_WARN));
    app->renderer = tecs_renderer_create(&(tecs_renderer_desc){
        .world = app->world,
        .window = app->window.sdl,
        .size = {(uint32_t)app->offscreen_size.width, (uint32_t)app->offscreen_size.height},
        .present_mode = present_modes[app->desc.present_mode],
        .frames_in_flight = app->desc.frames_in_flight,
        .debug = app->desc.debug,
        .options = app->desc.renderer,
    });
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, priority);
    if (app->renderer == NULL) {
        return tecs_last_result();
    }
    tecs_app_map_pointer(app);
    if (app->desc.meshes != NULL) {
        TECS_TRY(tecs_meshes_attach(app->renderer));
    }
    return app->desc.no_sprites ? TECS_OK : tecs_sprites_attach(app->renderer);
}

tecs_result tecs_app_claim_window(tecs_app *app)
{
    SDL_GPUPresentMode mode = present_modes[app->desc.present_mode];
    return app->window.sdl != NULL
        ? tecs_renderer_claim_window(app->renderer, app->window.sdl, mode)
        : TECS_OK;
}

static tecs_platform_mode mode_of(const tecs_app_desc *desc)
{
    if (desc->headless) {
        return TECS_PLATFORM_HEADLESS;
    }
    return desc->offscreen ? TECS_PLATFORM_OFFSCREEN : TECS_PLATFORM_WINDOWED;
}

static tecs_result open_services(tecs_app *app)
{
    tecs_files_set_default_identity(app->desc.identifier, app->desc.name);
    tecs_files_use_stand_in(app->desc.replay != NULL);
    TECS_TRY(open_log(app));
    TECS_TRY(tecs_app_open_assets(app));
    TECS_TRY(tecs_app_open_replay(app));
    TECS_TRY(tecs_platform_open(mode_of(&app->desc), app->desc.name, app->desc.identifier));
    TECS_TRY(tecs_window_open(&app->window));
    if (!app->desc.headless) {
        TECS_TRY(tecs_app_open_renderer(app));
    }
    TECS_TRY(tecs_app_open_server(app));
    TECS_TRY(tecs_app_open_rewind(app));
    TECS_TRY(tecs_app_open_recording(app));
    TECS_TRY(tecs_app_begin_setup(app, NULL));
    return app->window.options.hidden ? TECS_OK : tecs_window_show(&app->window);
}

static tecs_result run_plugin(tecs_app *app)
{
    return app->desc.plugin != NULL ? app->desc.plugin(app->world, app, app->desc.user) : TECS_OK;
}

static tecs_result run_startup_phases(tecs_app *app)
{
    return tecs_world_startup(app->world);
}

/// Waits block during a start, so no turn of the loop would see a signal to quit. Returns false if
/// one cancelled them, which is no crash.
static bool run_start_step(tecs_app *app, tecs_result (*step)(tecs_app *app))
{
    tecs_waits_heed_interrupts();
    tecs_result result = step(app);
    if (tecs_waits_ignore_interrupts()) {
        app->ending = true;
        return false;
    }
    tecs_app_guard(app, result);
    return true;
}

void tecs_app_run_startup(tecs_app *app)
{
    if (app->startup_pending && tecs_app_crashed(app) == NULL) {
        app->startup_pending = false;
        if (run_start_step(app, run_startup_phases) && tecs_app_crashed(app) == NULL) {
            tecs_app_end_setup(app);
        }
    }
}

void tecs_app_set_up(tecs_app *app)
{
    app->busy = true;
    app->startup_pending = run_start_step(app, run_plugin);
    tecs_app_run_startup(app);
    app->busy = false;
}

void tecs_app_set_running(tecs_app *app)
{
    running = app;
}

tecs_app *tecs_app_running(void)
{
    return running;
}

static tecs_result check_startable(const tecs_app *app)
{
    TECS_TRY(tecs_app_check_idle(app, "start"));
    if (app->status.state != TECS_APP_CREATED) {
        return tecs_fail(TECS_ERR_STATE, "an application starts only once; make a new one");
    }
    if (running != NULL) {
        return tecs_fail(TECS_ERR_STATE, "another application is running; stop it first");
    }
    return TECS_OK;
}

tecs_result tecs_app_start(tecs_app *app)
{
    TECS_TRY(check_startable(app));
    running = app;
    app->status.state = TECS_APP_RUNNING;
    tecs_failure_record(&app->failure, open_services(app));
    if (app->failure.result != TECS_OK) {
        return tecs_app_stop(app);
    }

    tecs_app_set_up(app);
    if (app->setup.is_complete) {
        app->busy = true;
        tecs_app_note_frame(app, 0);
        app->busy = false;
    }
    return TECS_OK;
}

static tecs_result write_screenshot(const tecs_app *app)
{
    if (app->desc.screenshot == NULL || app->renderer == NULL) {
        return TECS_OK;
    }
    if (tecs_renderer_get_stats(app->renderer).frames > 0) {
        return tecs_renderer_screenshot(app->renderer, app->desc.screenshot);
    }
    if (app->failure.result != TECS_OK || tecs_app_crashed(app) != NULL) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_STATE, "cannot write '%s': the run ended before a frame was drawn",
        app->desc.screenshot);
}

/// No step depends on the one before having worked.
static void shut_down(tecs_app *app)
{
    static const tecs_phase phases[] = {
        TECS_PHASE_PRE_SHUTDOWN, TECS_PHASE_SHUTDOWN, TECS_PHASE_POST_SHUTDOWN};

    tecs_failure_record(&app->failure, tecs_world_cancel_update(app->world));
    tecs_app_end_recording(app, NULL);
    tecs_app_close_rewind(app);
    tecs_failure_record(&app->failure, write_screenshot(app));
    for (size_t i = 0; i < TECS_COUNT_OF(phases); i++) {
        tecs_failure_record(&app->crash, tecs_phase_run(app->world, phases[i], 0));
    }
    tecs_failure_record(&app->failure, tecs_app_write_checkpoint(app));
    if (app->owns_server) {
        tecs_mcp_close();
    }
    tecs_audio_close(app->audio);
    tecs_audio_forget_devices();
    tecs_app_close_assets(app);
    tecs_io_shutdown();
    if (app->owns_log_file) {
        tecs_log_close_file();
    }
    tecs_renderer_destroy(app->renderer);
    app->renderer = NULL;
    tecs_window_close(&app->window);
    tecs_platform_close();
}

tecs_result tecs_app_stop(tecs_app *app)
{
    TECS_TRY(tecs_app_check_idle(app, "stop"));
    if (app->status.state == TECS_APP_RUNNING) {
        app->busy = true;
        shut_down(app);
        app->busy = false;
        running = NULL;
    }
    // It may have loaded assets or played sounds without ever starting.
    tecs_audio_close(app->audio);
    tecs_assets_close(&app->assets);
    app->status.state = TECS_APP_STOPPED;
    return tecs_failure_raise(app->failure.result != TECS_OK ? &app->failure : &app->crash);
}

tecs_result tecs_app_run(tecs_app *app)
{
    if (tecs_app_get_status(app).state != TECS_APP_RUNNING) {
        TECS_TRY(tecs_app_start(app));
    }
    while (tecs_app_step(app)) {
    }
    return tecs_app_stop(app);
}
