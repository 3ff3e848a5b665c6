/// Reading a snapshot's component table and groups of entities.
#ifndef TECS_ECS_SNAPSHOT_READ_GROUPS_H
#define TECS_ECS_SNAPSHOT_READ_GROUPS_H

#include "ecs/snapshot/decode.h"

tecs_result tecs_read_groups(tecs_decoder *decoder);

#endif
