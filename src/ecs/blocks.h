/// The blocks of rows by which writes are tracked.
#ifndef TECS_ECS_BLOCKS_H
#define TECS_ECS_BLOCKS_H

#include "tecs/ecs/dirty.h"

static inline uint32_t tecs_blocks_for(uint32_t rows)
{
    return (rows + TECS_CHANGE_BLOCK_ROWS - 1) / TECS_CHANGE_BLOCK_ROWS;
}

#endif
