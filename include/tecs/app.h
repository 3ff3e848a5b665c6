/// The application: a world, a window, input and a renderer, joined by the frame loop.
///
///     int main(int argc, char **argv)
///     {
///         return tecs_app_main(argc, argv, &(tecs_app_desc){.plugin = install_game});
///     }
///
/// One application runs at a time, on the main thread.
#ifndef TECS_APP_H
#define TECS_APP_H

#include "tecs/assets.h"
#include "tecs/audio.h"
#include "tecs/debug/mcp.h"
#include "tecs/ecs/world.h"
#include "tecs/gfx/renderer.h"
#include "tecs/gfx3d/meshes.h"
#include "tecs/log.h"
#include "tecs/platform/input.h"
#include "tecs/platform/window.h"

TECS_BEGIN_DECLARATIONS

/// Longer frames are simulated as this many seconds.
#define TECS_MAX_FRAME_TIME 0.25

typedef struct tecs_app tecs_app;

/// A mode that the display lacks falls back to vsync.
typedef enum tecs_present_mode {
    TECS_PRESENT_VSYNC,
    TECS_PRESENT_IMMEDIATE,
    TECS_PRESENT_MAILBOX,
} tecs_present_mode;

/// Zero means the default.
typedef struct tecs_app_desc {
    /// Sets the game up, once the window and the renderer exist and before the startup phases.
    tecs_result (*plugin)(tecs_world *world, tecs_app *app, void *user);
    void *user;
    tecs_release_fn release; ///< Runs last, once the world and all that it owns have gone.

    const char *name;       ///< For the desktop and the writable folder; the program's name.
    const char *identifier; ///< Such as "org.example.game". It names that folder if given.
    tecs_window_options window;
    tecs_world_desc world;
    tecs_renderer_options renderer;
    tecs_audio_options audio;
    /// Turns 3D on; see `tecs_meshes_of`. Copied.
    const tecs_meshes_options *meshes;
    bool no_sprites; ///< Leaves 2D out of the renderer.

    /// Checks the world and the GPU, writes a log file and keeps running after a crash.
    bool debug;
    /// No window and no GPU. Each update is one `world.timestep`, and `max_frames` defaults to 1.
    bool headless;
    bool offscreen;         ///< The same, but each frame is rendered. It wins over `headless`.
    const char *screenshot; ///< Where to write the last frame, as a PNG.
    uint32_t max_frames;

    /// Reloads assets when their files change, and keeps running after a crash.
    bool watch;
    const tecs_watch_options *watch_options; ///< Copied. Null for the defaults.
    /// Where `tecs_app_stage_checkpoint` is saved: a name in the writable folder, or a full path.
    const char *checkpoint;

    /// The debug server's port, or `TECS_MCP_ANY_PORT`; 0 for no server. With one, the game keeps
    /// running after a crash, and `max_frames` has no default.
    int32_t mcp_port;

    /// Where to write each update's dt, input and world hash.
    const char *record;
    /// Such a file, to run in place of the clock and the devices. The run ends with it, and fails
    /// at the first frame whose hash differs.
    const char *replay;
    /// With `debug`, the most that snapshots of recent frames may take; 256 MiB.
    uint64_t rewind_bytes;

    const char *log_file; ///< With `debug` or `mcp_port`, "log.jsonl" in the writable folder.
    tecs_log_level log_level;
    tecs_present_mode present_mode;
    uint32_t frames_in_flight; ///< 1 to 3; 2.

    /// The game's own arguments, ending with null. Borrowed. See `tecs_app_main`.
    char *const *arguments;
} tecs_app_desc;

/// Runs a game with the flags of `tecs run` laid over `desc`; what follows `--` becomes its
/// `arguments`. Prints any error, and returns the exit code: 0, 1 for a failure or 2 for misuse.
/// In a project, which is a folder with a tecs.lua, assets are loaded from its folder "assets".
TECS_API int tecs_app_main(int argc, char **argv, const tecs_app_desc *desc);

/// Copies `desc`, which may be null, and makes the world. It opens nothing. Null on failure.
TECS_API tecs_app *tecs_app_create(const tecs_app_desc *desc);

/// Stops the application and frees it with its world. Fails in one of its own callbacks.
TECS_API tecs_result tecs_app_destroy(tecs_app *app);

/// Starts if need be, steps until the loop ends, and stops.
TECS_API tecs_result tecs_app_run(tecs_app *app);

/// Opens the log and the devices, then runs the plugin and the startup phases. If a device is
/// missing it fails and stops. An error in game code is a crash, which this does not report.
TECS_API tecs_result tecs_app_start(tecs_app *app);

/// One turn of the loop: events, an update and a frame. False once the loop has ended.
/// If the update parks, the last frame is shown again and the next turn resumes it.
TECS_API bool tecs_app_step(tecs_app *app);

/// Writes the screenshot, runs the shutdown phases and closes everything, once. The world stays.
/// Returns the first failure of the run, a standing crash included; each was logged.
TECS_API tecs_result tecs_app_stop(tecs_app *app);

/// Ends the loop after the current turn.
TECS_API void tecs_app_request_quit(tecs_app *app);

/// The message and traceback of the first error in game code, or null. After a crash no system or
/// observer runs, and without `debug`, `watch` or `mcp_port` the loop ends.
TECS_API const char *tecs_app_crashed(const tecs_app *app);

/// Resumes after a crash. Fails without one of those three, or if the GPU has not recovered.
TECS_API tecs_result tecs_app_clear_crash(tecs_app *app);

/// Copies the bytes, in place of any that are pending. They are written once, atomically, when the
/// application goes to the background or stops. It needs the `checkpoint` option.
TECS_API tecs_result tecs_app_stage_checkpoint(tecs_app *app, const void *bytes, size_t size);

/// Waits for what was last written. Fails with `TECS_ERR_NOT_FOUND` if nothing ever was.
TECS_API tecs_result tecs_app_read_checkpoint(const tecs_app *app, tecs_buffer *bytes);

typedef enum tecs_app_state {
    TECS_APP_CREATED,
    TECS_APP_RUNNING,
    TECS_APP_STOPPED,
} tecs_app_state;

typedef struct tecs_app_status {
    tecs_app_state state;
    uint64_t frame; ///< Completed turns, other than those that the debug server paused.
    double elapsed; ///< Simulated seconds.
    bool suspended; ///< In the background, where nothing is updated or rendered.
} tecs_app_status;

TECS_API tecs_app_status tecs_app_get_status(const tecs_app *app);

/// The options in force.
TECS_API const tecs_app_desc *tecs_app_options(const tecs_app *app);

/// Null unless the world is an application's.
TECS_API tecs_app *tecs_app_of(const tecs_world *world);

/// These five last as long as the application.
TECS_API tecs_world *tecs_app_world(const tecs_app *app);
TECS_API tecs_window *tecs_app_window(const tecs_app *app);
TECS_API tecs_input *tecs_app_input(const tecs_app *app);
TECS_API tecs_audio *tecs_app_audio(const tecs_app *app);
TECS_API tecs_assets *tecs_app_assets(const tecs_app *app);

/// Null when headless or not running.
TECS_API tecs_renderer *tecs_app_renderer(const tecs_app *app);

/// The size of the render target in pixels, or when headless the size that it would have.
TECS_API tecs_extent tecs_app_target_size(const tecs_app *app);

/// The world point under the mouse pointer, through the view that is there or the active camera.
TECS_API tecs_point tecs_app_pointer_world(const tecs_app *app);

TECS_END_DECLARATIONS

#endif
