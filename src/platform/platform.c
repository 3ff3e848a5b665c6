/// Starts and stops SDL.
#include "platform/platform.h"

#include "base/interrupt.h"
#include "base/log.h"
#include "platform/event_queue.h"
#include "platform/gamepad_devices.h"
#include "platform/sdl_events.h"

#include <SDL3/SDL.h>
#include <assert.h>

static_assert((int)TECS_LOG_TRACE == (int)SDL_LOG_PRIORITY_TRACE &&
        (int)TECS_LOG_CRITICAL == (int)SDL_LOG_PRIORITY_CRITICAL,
    "levels are SDL's priorities");

enum {
    LOG_CATEGORY = SDL_LOG_CATEGORY_CUSTOM,
};

static tecs_platform_mode current_mode;

tecs_platform_mode tecs_platform_current_mode(void)
{
    return current_mode;
}

tecs_result tecs_sdl_check(bool succeeded, const char *action)
{
    if (!succeeded) {
        return tecs_fail(TECS_ERR_DEVICE, "cannot %s: %s", action, SDL_GetError());
    }
    return TECS_OK;
}

static void log_to_sdl(tecs_log_level level, const char *logger, const char *message, void *user)
{
    (void)user;
    SDL_LogMessage(LOG_CATEGORY, (SDL_LogPriority)level, "%s: %s", logger, message);
}

static SDL_InitFlags subsystems_of(tecs_platform_mode mode)
{
    return mode == TECS_PLATFORM_HEADLESS ? SDL_INIT_EVENTS : SDL_INIT_VIDEO;
}

static tecs_result fail_without_display(const char *reason)
{
    return tecs_fail(TECS_ERR_DEVICE,
        "cannot open a window: %s. Set DISPLAY or WAYLAND_DISPLAY, or run with --offscreen "
        "(add --screenshot FILE for a picture) or --headless",
        reason);
}

/// With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
static bool fell_back_to_no_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *wanted = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    bool invisible = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0 ||
        SDL_strcmp(driver, "evdev") == 0;
    return invisible && (wanted == NULL || SDL_strcasestr(wanted, driver) == NULL);
}

static tecs_result start_sdl(tecs_platform_mode mode)
{
    bool started = SDL_InitSubSystem(subsystems_of(mode));
    if (mode != TECS_PLATFORM_WINDOWED) {
        return tecs_sdl_check(started, "start SDL");
    }
    if (!started) {
        return fail_without_display(SDL_GetError());
    }
    if (fell_back_to_no_display()) {
        SDL_QuitSubSystem(subsystems_of(mode));
        return fail_without_display("no display was found");
    }
    return TECS_OK;
}

/// Unless the game uses other parts of SDL itself.
static void quit_sdl_if_unused(void)
{
    if (SDL_WasInit(0) == 0) {
        SDL_Quit();
    }
}

tecs_result tecs_platform_open(tecs_platform_mode mode, const char *name, const char *identifier)
{
    (void)SDL_SetAppMetadata(name, NULL, identifier);
    // The queue does both of these, the same way for real and for pushed events.
    (void)SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    (void)SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    if (mode == TECS_PLATFORM_OFFSCREEN) {
        (void)SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    tecs_result result = start_sdl(mode);
    if (mode == TECS_PLATFORM_OFFSCREEN) {
        (void)SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    }
    if (result != TECS_OK) {
        quit_sdl_if_unused();
        return result;
    }
    current_mode = mode;
    SDL_SetLogPriority(LOG_CATEGORY, SDL_LOG_PRIORITY_TRACE);
    tecs_log_set_console(log_to_sdl);
    tecs_interrupt_listen();
    // A run with no window must not depend on what is plugged in.
    if (mode == TECS_PLATFORM_WINDOWED) {
        tecs_gamepad_devices_start();
    }

    result = tecs_sdl_events_watch();
    if (result != TECS_OK) {
        tecs_platform_close();
    }
    return result;
}

void tecs_platform_close(void)
{
    if (current_mode != TECS_PLATFORM_CLOSED) {
        tecs_sdl_events_unwatch();
        tecs_gamepad_devices_stop();
        tecs_clipboard_forget();
        tecs_log_set_console(NULL);
        SDL_QuitSubSystem(subsystems_of(current_mode));
        quit_sdl_if_unused();
        tecs_interrupt_stop_listening();
        current_mode = TECS_PLATFORM_CLOSED;
    }
    tecs_event_queue_reset();
}
