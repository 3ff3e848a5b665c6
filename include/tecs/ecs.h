/// The whole entity component system. Link `tecs::ecs`; it needs only libc and threads.
#ifndef TECS_ECS_H
#define TECS_ECS_H

#include "tecs/allocator.h"
#include "tecs/ecs/archetype.h"
#include "tecs/ecs/batch.h"
#include "tecs/ecs/builtins.h"
#include "tecs/ecs/bundle.h"
#include "tecs/ecs/component.h"
#include "tecs/ecs/dirty.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/event.h"
#include "tecs/ecs/phase.h"
#include "tecs/ecs/profile.h"
#include "tecs/ecs/query.h"
#include "tecs/ecs/random.h"
#include "tecs/ecs/relationship.h"
#include "tecs/ecs/resource.h"
#include "tecs/ecs/run_if.h"
#include "tecs/ecs/snapshot.h"
#include "tecs/ecs/state.h"
#include "tecs/ecs/system.h"
#include "tecs/ecs/world.h"
#include "tecs/log.h"

#endif
