/// The system that works out each child's transform from its parent's.
#include "base/compiler.h"
#include "ecs/builtins/compose.h"
#include "ecs/builtins/hierarchy_plan.h"
#include "ecs/builtins/systems.h"

#include <math.h>

typedef struct hierarchy {
    tecs_hierarchy_plan plan;
    uint64_t since; ///< The write counter after the latest pass.
} hierarchy;

/// Returns whether any block that the plan uses has changed.
static bool flag_changes(tecs_plan_table *table, tecs_component component, uint64_t since)
{
    if (tecs_archetype_last_write(table->archetype, component) <= since) {
        return false;
    }
    uint8_t seen = 0;
    tecs_row_range range = {0};
    while (tecs_archetype_next_change(table->archetype, component, since, &range) &&
        range.first < table->row_count) {
        uint32_t last_row = TECS_MIN(range.first + range.count, table->row_count) - 1;
        for (uint32_t block = range.first / TECS_CHANGE_BLOCK_ROWS;
             block <= last_row / TECS_CHANGE_BLOCK_ROWS; block++) {
            if (table->blocks[block] & TECS_BLOCK_USED) {
                table->blocks[block] |= TECS_BLOCK_CHANGED;
            }
            seen |= table->blocks[block];
        }
    }
    return seen != 0;
}

static bool flag_all_changes(tecs_hierarchy_plan *plan, uint64_t since)
{
    bool any = false;
    for (uint32_t index = 0; index < plan->tables.count; index++) {
        tecs_plan_table *table = &plan->tables.items[index];
        any |= flag_changes(table, plan->kind.transform, since);
        if (index < plan->child_table_count) {
            any |= flag_changes(table, plan->kind.relative, since);
            any |= flag_changes(table, TECS_ID(tecs_child_of), since);
        }
    }
    return any;
}

static inline bool is_same(const tecs_transform2d *first, const tecs_transform2d *second)
{
    return first->x == second->x && first->y == second->y && first->z == second->z &&
        first->layer == second->layer && first->rotation == second->rotation &&
        first->scale_x == second->scale_x && first->scale_y == second->scale_y;
}

/// Finite floats cannot overflow a sum of doubles.
static inline bool is_finite(const tecs_transform2d *pose)
{
    return isfinite(((double)pose->x + pose->y) + ((double)pose->z + pose->rotation) +
        ((double)pose->scale_x + pose->scale_y));
}

static void compose_changed_links(const tecs_hierarchy_plan *plan)
{
    const tecs_plan_table *tables = plan->tables.items;
    const tecs_plan_link *end = plan->links.items + plan->links.count;
    tecs_turn rotation = tecs_turn_by(0.0F);
    for (const tecs_plan_link *link = plan->links.items; link != end; link++) {
        uint8_t *block = tecs_plan_changed_block(tables, link);
        if (block == NULL) {
            continue;
        }
        const tecs_plan_table *own = &tables[link->child.table];
        const tecs_transform2d *parents = tables[link->parent.table].transforms;
        const tecs_relative_transform2d *relatives = own->relatives;
        tecs_transform2d *stored = (tecs_transform2d *)own->transforms + link->child.row;
        tecs_transform2d pose =
            tecs_compose(&parents[link->parent.row], &relatives[link->child.row], &rotation);
        // A transform is always finite, so a child whose result overflows stays where it was.
        if (!is_same(stored, &pose) && is_finite(&pose)) {
            *stored = pose;
            *block = TECS_BLOCK_USED | TECS_BLOCK_CHANGED | TECS_BLOCK_WRITTEN;
        }
    }
}

/// Also makes the flags ready for the next pass.
static void mark_written_blocks(const tecs_plan_table *table, tecs_component transform)
{
    for (uint32_t block = 0; block < tecs_plan_block_count(table); block++) {
        if (table->blocks[block] & TECS_BLOCK_WRITTEN) {
            uint32_t first = block * TECS_CHANGE_BLOCK_ROWS;
            tecs_archetype_mark_rows(table->archetype, transform, first,
                TECS_MIN(TECS_CHANGE_BLOCK_ROWS, table->row_count - first));
        }
        table->blocks[block] &= TECS_BLOCK_USED;
    }
}

static tecs_result run(tecs_world *world, double dt, void *user)
{
    (void)dt;
    hierarchy *system = user;
    if (tecs_world_write_counter(world) == system->since) {
        return TECS_OK;
    }
    tecs_hierarchy_plan *plan = &system->plan;
    TECS_TRY(tecs_hierarchy_plan_refresh(plan, world, system->since));
    if (flag_all_changes(plan, system->since)) {
        plan->kind.compose(plan);
        for (uint32_t index = 0; index < plan->tables.count; index++) {
            mark_written_blocks(&plan->tables.items[index], plan->kind.transform);
        }
    }
    system->since = tecs_world_write_counter(world);
    return TECS_OK;
}

static void release(void *user)
{
    hierarchy *system = user;
    tecs_hierarchy_plan_free(&system->plan);
    tecs_free(system);
}

/// Write counters outlive dirty marks, so the next pass finds late writes without being told.
/// Games may still name this system to order their own around it.
static tecs_result keep_place_in_last(tecs_world *world, double dt, void *user)
{
    (void)world, (void)dt, (void)user;
    return TECS_OK;
}

tecs_result tecs_hierarchy_add_system(tecs_world *world, const tecs_hierarchy_kind *kind)
{
    hierarchy *system = TECS_NEW(hierarchy);
    if (system == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_query_desc children = {
        .name = kind->name,
        .read = {kind->relative, TECS_ID(tecs_child_of)},
        .write = {kind->transform},
    };
    tecs_system_desc composer = {
        .name = kind->name,
        .phase = TECS_PHASE_POST_UPDATE,
        .tick = run,
        .user = system,
        .release = release,
    };
    system->plan.kind = *kind;
    system->plan.children = tecs_query_create(world, &children);
    if (system->plan.children == NULL || tecs_system_add(world, &composer) != TECS_OK) {
        release(system);
        return tecs_last_result();
    }
    return TECS_OK;
}

tecs_result tecs_hierarchy_install(tecs_world *world)
{
    tecs_hierarchy_kind kind = {"RelativeTransform2D", TECS_ID(tecs_transform2d),
        TECS_ID(tecs_relative_transform2d), compose_changed_links};
    TECS_TRY(tecs_hierarchy_add_system(world, &kind));
    tecs_system_desc sampler = {
        .name = "RelativeTransformDirtySampler",
        .phase = TECS_PHASE_LAST,
        .tick = keep_place_in_last,
    };
    return tecs_system_add(world, &sampler);
}
