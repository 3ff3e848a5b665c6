/// SDL's gamepads, which report nothing until they are opened.
#ifndef TECS_PLATFORM_GAMEPAD_DEVICES_H
#define TECS_PLATFORM_GAMEPAD_DEVICES_H

#include "platform/input.h"

/// Starts to look for devices. A game runs on without them if that fails.
void tecs_gamepad_devices_start(void);
void tecs_gamepad_devices_stop(void);

/// Opens the device `added->which`, and describes it in the event, which borrows `guid`.
void tecs_gamepad_device_open(tecs_platform_event *added, char guid[TECS_PAD_GUID_CAPACITY]);
void tecs_gamepad_device_close(uint32_t id);

tecs_power tecs_gamepad_device_power(uint32_t id);
tecs_result tecs_gamepad_device_rumble(uint32_t id, float low, float high, double seconds);

#endif
