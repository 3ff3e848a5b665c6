/// The application's state, which the files of this folder share.
#ifndef TECS_APP_APP_H
#define TECS_APP_APP_H

#include "app/recording.h"
#include "app/rewind.h"
#include "app/setup.h"
#include "assets/assets.h"
#include "base/arena.h"
#include "debug/mcp/game.h"
#include "platform/surface.h"
#include "platform/window.h"
#include "tecs/app.h"

/// As large as an error message, and fixed, so that running out of memory can be recorded.
#define TECS_FAILURE_CAPACITY 8192

typedef struct tecs_failure {
    tecs_result result; ///< `TECS_OK` while there is none.
    char message[TECS_FAILURE_CAPACITY];
} tecs_failure;

struct tecs_app {
    tecs_app_desc desc;
    tecs_arena strings; ///< What `desc` points to.
    tecs_world *world;
    tecs_input *input;
    tecs_audio *audio;
    tecs_window window;
    tecs_surface_source surface;
    tecs_renderer *renderer;
    tecs_window_size offscreen_size; ///< What a renderer without a window was last told.

    tecs_assets assets;
    tecs_watch_options watch_options; ///< What `desc` points to.
    bool handles_changes;             ///< The world has the system that does.
    struct {
        tecs_buffer bytes;
        bool pending;
        bool tried; ///< To write these bytes.
    } checkpoint;

    tecs_app_status status;
    bool busy; ///< A start, step or stop is in progress, so game code may be on the stack.
    bool ending;
    bool startup_pending;
    bool owns_log_file;
    double last_update_time; ///< 0 if the time since then should not be simulated.
    double simulated_dt;     ///< Of the latest update, which may be parked.

    tecs_debug_clock clock;
    bool owns_server; ///< So it closes the debug server as it stops.
    tecs_app_recording recording;
    tecs_app_rewind rewind;
    tecs_app_setup setup;
    uint32_t reminders_given; ///< A bit for each plugin that the game was told to install.

    tecs_failure crash;
    bool rendering_failed; ///< In the latest frame.
    tecs_failure failure;  ///< The first in starting or stopping.
};

/// The options that Lua and C spell alike, apart from the window's and the renderer's.
extern const tecs_struct tecs_app_options_layout;

/// Fills in `app->desc` from `desc`, checked and with its defaults.
tecs_result tecs_app_take_options(tecs_app *app, const tecs_app_desc *desc);

static inline bool tecs_app_has_display(const tecs_app *app)
{
    return !app->desc.headless && !app->desc.offscreen;
}

/// The one application that is running, or null.
tecs_app *tecs_app_running(void);

/// Fails, naming `action`, for a null application or inside one of its callbacks.
tecs_result tecs_app_check_idle(const tecs_app *app, const char *action);

/// Logs the thread's last error, and keeps it unless `failure` already holds one.
void tecs_failure_record(tecs_failure *failure, tecs_result result);

/// Makes `failure` the thread's last error, and returns its result.
tecs_result tecs_failure_raise(const tecs_failure *failure);

/// Takes the result of game code, and crashes the application if it is a failure.
void tecs_app_guard(tecs_app *app, tecs_result result);

// Parts of a start and a stop, for an application that takes over from another.
tecs_result tecs_app_open_renderer(tecs_app *app);
tecs_result tecs_app_claim_window(tecs_app *app);
void tecs_app_set_running(tecs_app *app);
/// Runs the plugin and the startup phases.
void tecs_app_set_up(tecs_app *app);

/// After the start, as frame 0, and after each update: lets a recording and the ring see the world.
void tecs_app_note_frame(tecs_app *app, uint64_t frame);

/// Runs the startup phases if they are still due and there is no crash.
void tecs_app_run_startup(tecs_app *app);

/// With a fixed resolution, makes the window map pointer positions as the target is now scaled.
void tecs_app_map_pointer(tecs_app *app);

/// Makes the application's assets the thread's current ones, and installs the watcher if asked.
tecs_result tecs_app_open_assets(tecs_app *app);
void tecs_app_close_assets(tecs_app *app);

/// Between updates: polls the watcher if it is time to, and sees that its changes are handled.
void tecs_app_watch(tecs_app *app);

/// Listens if the options ask for it. A server that listens already is taken over as it is.
tecs_result tecs_app_open_server(tecs_app *app);
/// Between updates, or while one is parked: gives the debug server its turn.
void tecs_app_serve(tecs_app *app);

/// From now on, warns once of each component that needs a plugin which is not installed.
tecs_result tecs_app_remind_of_plugins(tecs_app *app);

/// Does nothing unless bytes are pending.
tecs_result tecs_app_write_checkpoint(tecs_app *app);
/// The same, but it logs a failure, and does not try the same bytes again.
void tecs_app_checkpoint_in_background(tecs_app *app);

#endif
