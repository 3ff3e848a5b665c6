/// Opens, drives and closes SDL's gamepads.
#include "platform/gamepad_devices.h"

#include "platform/platform.h"
#include "tecs/log.h"

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <math.h>

static_assert((int)TECS_PAD_DPAD_RIGHT == (int)SDL_GAMEPAD_BUTTON_DPAD_RIGHT &&
        (int)TECS_AXIS_COUNT == (int)SDL_GAMEPAD_AXIS_COUNT &&
        (int)TECS_POWER_CHARGED == (int)SDL_POWERSTATE_CHARGED,
    "buttons, axes and power states follow SDL");

static bool started;
static struct device {
    uint32_t id; ///< 0 while the place is free.
    SDL_Gamepad *sdl;
} devices[TECS_MAX_GAMEPADS];

static struct device *find(uint32_t id)
{
    for (size_t i = 0; i < TECS_COUNT_OF(devices); i++) {
        if (devices[i].id == id) {
            return &devices[i];
        }
    }
    return NULL;
}

static SDL_Gamepad *opened(uint32_t id)
{
    const struct device *device = find(id);
    return device != NULL ? device->sdl : NULL;
}

void tecs_gamepad_devices_start(void)
{
    started = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    if (!started) {
        tecs_log(tecs_logger_get("tecs.input"), TECS_LOG_WARN, "running without gamepads: %s",
            SDL_GetError());
    }
}

void tecs_gamepad_devices_stop(void)
{
    for (size_t i = 0; i < TECS_COUNT_OF(devices); i++) {
        tecs_gamepad_device_close(devices[i].id);
    }
    if (started) {
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
        started = false;
    }
}

static void describe(SDL_Gamepad *sdl, tecs_platform_event *added)
{
    added->text = SDL_GetGamepadName(sdl);
    for (uint32_t button = 0; button < TECS_PAD_BUTTON_COUNT; button++) {
        added->data1 += SDL_GamepadHasButton(sdl, (SDL_GamepadButton)button) ? 0 : 1 << button;
    }
    for (uint32_t axis = 0; axis < TECS_AXIS_COUNT; axis++) {
        added->data2 += SDL_GamepadHasAxis(sdl, (SDL_GamepadAxis)axis) ? 0 : 1 << axis;
    }
}

void tecs_gamepad_device_open(tecs_platform_event *added, char guid[TECS_PAD_GUID_CAPACITY])
{
    if (SDL_WasInit(SDL_INIT_GAMEPAD) == 0) {
        return;
    }
    struct device *vacant = opened(added->which) == NULL ? find(0) : NULL;
    if (vacant != NULL) {
        vacant->sdl = SDL_OpenGamepad(added->which);
        vacant->id = vacant->sdl != NULL ? added->which : 0;
    }
    if (opened(added->which) != NULL) {
        describe(opened(added->which), added);
        SDL_GUIDToString(SDL_GetGamepadGUIDForID(added->which), guid, TECS_PAD_GUID_CAPACITY);
        added->guid = guid;
    }
}

void tecs_gamepad_device_close(uint32_t id)
{
    if (opened(id) != NULL) {
        SDL_CloseGamepad(opened(id));
        *find(id) = (struct device){0};
    }
}

tecs_power tecs_gamepad_device_power(uint32_t id)
{
    int percent = -1;
    SDL_PowerState state =
        opened(id) != NULL ? SDL_GetGamepadPowerInfo(opened(id), &percent) : SDL_POWERSTATE_ERROR;
    if (state <= SDL_POWERSTATE_UNKNOWN) {
        return (tecs_power){TECS_POWER_UNKNOWN, -1};
    }
    return (tecs_power){(tecs_power_state)state, percent};
}

tecs_result tecs_gamepad_device_rumble(uint32_t id, float low, float high, double seconds)
{
    if (opened(id) == NULL) {
        return tecs_fail(TECS_ERR_DEVICE, "cannot rumble: no device stands behind this gamepad");
    }
    // To SDL, no time at all means for ever.
    Uint32 milliseconds = (Uint32)ceil(seconds * SDL_MS_PER_SECOND);
    float full = milliseconds > 0 ? UINT16_MAX : 0;
    return tecs_sdl_check(
        SDL_RumbleGamepad(opened(id), (Uint16)(low * full), (Uint16)(high * full), milliseconds),
        "rumble");
}
