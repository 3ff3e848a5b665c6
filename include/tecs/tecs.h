/// The whole engine. Link `tecs::engine`.
#ifndef TECS_TECS_H
#define TECS_TECS_H

#include "tecs/app.h"
#include "tecs/assets.h"
#include "tecs/data.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"
#include "tecs/io.h"
#include "tecs/platform.h"
#include "tecs/sequence.h"

#endif
