/// The window, input and the desktop. Link `tecs::engine`.
#ifndef TECS_PLATFORM_H
#define TECS_PLATFORM_H

#include "tecs/platform/actions.h"
#include "tecs/platform/desktop.h"
#include "tecs/platform/events.h"
#include "tecs/platform/gamepad.h"
#include "tecs/platform/input.h"
#include "tecs/platform/keys.h"
#include "tecs/platform/window.h"

#endif
