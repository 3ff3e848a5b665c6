/// Rigid bodies in 2D. Units are pixels (y down), radians, seconds and kilograms.
///
///     tecs_physics_install(world, NULL);
///     tecs_entity ball = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(0,
///     0))); tecs_shape shape = tecs_shape_circle(8); tecs_physics_attach(world, ball, NULL,
///     &shape);
#ifndef TECS_PHYSICS_H
#define TECS_PHYSICS_H

#include "tecs/physics/body.h"
#include "tecs/physics/character.h"
#include "tecs/physics/collider.h"
#include "tecs/physics/events.h"
#include "tecs/physics/joint.h"
#include "tecs/physics/query.h"
#include "tecs/physics/world.h"

#endif
