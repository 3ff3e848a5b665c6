/// Where each child and its parent lie, ancestors first. It is kept until rows or edges change,
/// so that composing needs no look-up by id.
#ifndef TECS_ECS_BUILTINS_HIERARCHY_PLAN_H
#define TECS_ECS_BUILTINS_HIERARCHY_PLAN_H

#include "base/array.h"
#include "base/map.h"
#include "ecs/blocks.h"
#include "tecs/ecs.h"

/// Bits kept for each block of `TECS_CHANGE_BLOCK_ROWS` rows.
enum {
    TECS_BLOCK_USED = 1,    ///< It holds a child or a parent.
    TECS_BLOCK_CHANGED = 2, ///< What depends on it must be composed in this pass.
    TECS_BLOCK_WRITTEN = 4, ///< This pass wrote to it.
};

/// An archetype that holds children, or parents, or both.
typedef struct tecs_plan_table {
    uint32_t archetype_id;
    uint32_t row_count;   ///< The rows that the plan reaches.
    uint32_t first_child; ///< How many children the tables before it hold.
    uint8_t *blocks;
    /// The rest is looked up again for each pass.
    tecs_archetype *archetype;
    void *transforms;
    const void *relatives;
} tecs_plan_table;

#define TECS_NO_TABLE UINT32_MAX

typedef struct tecs_plan_place {
    uint32_t table;
    uint32_t row;
} tecs_plan_place;

typedef struct tecs_plan_link {
    tecs_plan_place child;
    tecs_plan_place parent;
} tecs_plan_link;

/// A parent that is not itself composed. It has no table if it is not alive.
typedef struct tecs_plan_root {
    tecs_entity entity;
    tecs_plan_place place;
} tecs_plan_root;

typedef struct tecs_hierarchy_plan tecs_hierarchy_plan;

/// A transform that children can have relative to their parents.
typedef struct tecs_hierarchy_kind {
    const char *name; ///< Of the system, and in messages.
    tecs_component transform;
    tecs_component relative;
    /// Goes through the links that have changed, and flags the blocks that it writes.
    void (*compose)(const tecs_hierarchy_plan *plan);
} tecs_hierarchy_kind;

struct tecs_hierarchy_plan {
    tecs_hierarchy_kind kind;
    tecs_query *children;
    bool built;
    TECS_ARRAY(tecs_plan_table) tables; ///< Those of `children` first, in its order.
    uint32_t child_table_count;
    TECS_ARRAY(tecs_plan_link) links; ///< Only those whose parent has a transform.
    TECS_ARRAY(tecs_plan_root) roots;
    bool has_dead_root;
    TECS_ARRAY(uint8_t) blocks;

    /// These serve only while it is built.
    tecs_map table_by_id;
    TECS_ARRAY(tecs_plan_place) parents;
    TECS_ARRAY(uint8_t) progress;
    TECS_ARRAY(tecs_plan_place) path;
};

/// Rebuilds the plan if a change after the write counter `since` calls for that, and looks up its
/// columns. Fails on a cycle.
tecs_result tecs_hierarchy_plan_refresh(
    tecs_hierarchy_plan *plan, tecs_world *world, uint64_t since);

void tecs_hierarchy_plan_free(tecs_hierarchy_plan *plan);

static inline uint32_t tecs_plan_block_count(const tecs_plan_table *table)
{
    return tecs_blocks_for(table->row_count);
}

/// The flags of the child's block, or null if neither it nor the parent's has changed.
static inline uint8_t *tecs_plan_changed_block(
    const tecs_plan_table *tables, const tecs_plan_link *link)
{
    uint8_t *own = &tables[link->child.table].blocks[link->child.row / TECS_CHANGE_BLOCK_ROWS];
    uint8_t above = tables[link->parent.table].blocks[link->parent.row / TECS_CHANGE_BLOCK_ROWS];
    return (*own | above) & TECS_BLOCK_CHANGED ? own : NULL;
}

/// Adds the system that keeps a plan and composes by it.
tecs_result tecs_hierarchy_add_system(tecs_world *world, const tecs_hierarchy_kind *kind);

#endif
