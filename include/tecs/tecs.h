/// The whole engine. Link `tecs::engine`.
#ifndef TECS_TECS_H
#define TECS_TECS_H

#include "tecs/app.h"
#include "tecs/assets.h"
#include "tecs/audio.h"
#include "tecs/data.h"
#include "tecs/debug/physics_view.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"
#include "tecs/gfx3d.h"
#include "tecs/io.h"
#include "tecs/log.h"
#include "tecs/physics.h"
#include "tecs/platform.h"
#include "tecs/sequence.h"
#include "tecs/tiled.h"
#include "tecs/tmx.h"
#include "tecs/ui.h"

#endif
