/// Writing the parts of a snapshot that hold entities: slots, the component table and the groups.
#ifndef TECS_ECS_SNAPSHOT_WRITE_ENTITIES_H
#define TECS_ECS_SNAPSHOT_WRITE_ENTITIES_H

#include "ecs/snapshot/saving.h"
#include "ecs/snapshot/sink.h"

tecs_result tecs_write_slots(tecs_sink *sink, const tecs_saving *saving);
tecs_result tecs_write_groups(tecs_sink *sink, const tecs_saving *saving);

#endif
