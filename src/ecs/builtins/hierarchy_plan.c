/// Putting a hierarchy in order, in linear time and without recursion.
#include "ecs/builtins/hierarchy_plan.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <string.h>

enum {
    UNVISITED,
    ON_PATH,
    PLACED,
};

static bool children_are_unchanged(const tecs_hierarchy_plan *plan, uint64_t since)
{
    uint32_t index = 0;
    tecs_rows rows = tecs_query_rows(plan->children);
    for (; tecs_rows_next(&rows); index++) {
        if (index == plan->child_table_count ||
            plan->tables.items[index].archetype_id != tecs_archetype_id(rows.archetype) ||
            tecs_archetype_last_write(rows.archetype, TECS_ID(tecs_child_of)) > since) {
            return false;
        }
    }
    return index == plan->child_table_count;
}

/// Other entities may come and go in a root's archetype without disturbing it.
static bool roots_are_in_place(const tecs_hierarchy_plan *plan, tecs_world *world, uint64_t since)
{
    bool may_have_moved = plan->has_dead_root;
    for (uint32_t index = plan->child_table_count; index < plan->tables.count; index++) {
        const tecs_archetype *archetype =
            tecs_world_find_archetype(world, plan->tables.items[index].archetype_id);
        if (archetype == NULL) {
            return false;
        }
        may_have_moved |= tecs_archetype_last_write(archetype, tecs_component_from_id(0)) > since;
    }
    for (uint32_t index = 0; may_have_moved && index < plan->roots.count; index++) {
        tecs_plan_place planned = plan->roots.items[index].place;
        uint32_t row = 0;
        const tecs_archetype *found = tecs_locate(world, plan->roots.items[index].entity, &row);
        if ((found == NULL) != (planned.table == TECS_NO_TABLE)) {
            return false;
        }
        if (found != NULL &&
            (row != planned.row ||
                tecs_archetype_id(found) != plan->tables.items[planned.table].archetype_id)) {
            return false;
        }
    }
    return true;
}

static void look_up_columns(
    const tecs_hierarchy_plan *plan, tecs_plan_table *table, tecs_archetype *archetype)
{
    table->archetype = archetype;
    // Composing marks only the blocks that it changes, so it asks to read.
    table->transforms = (void *)tecs_archetype_read(archetype, plan->kind.transform);
    table->relatives = tecs_archetype_read(archetype, plan->kind.relative);
}

/// `tables` has room for every archetype, so the map may point into it.
static tecs_plan_table *require_table(tecs_hierarchy_plan *plan, tecs_archetype *archetype)
{
    uint32_t id = tecs_archetype_id(archetype);
    tecs_plan_table *table = tecs_map_get(&plan->table_by_id, id);
    if (table != NULL) {
        return table;
    }
    table = &plan->tables.items[plan->tables.count++];
    *table = (tecs_plan_table){.archetype_id = id};
    look_up_columns(plan, table, archetype);
    return tecs_map_set(&plan->table_by_id, id, table) ? table : NULL;
}

static bool list_child_tables(tecs_hierarchy_plan *plan)
{
    uint32_t children = 0;
    tecs_rows rows = tecs_query_rows(plan->children);
    while (tecs_rows_next(&rows)) {
        tecs_plan_table *table = require_table(plan, rows.archetype);
        if (table == NULL) {
            return false;
        }
        table->row_count = rows.count;
        table->first_child = children;
        children += rows.count;
    }
    plan->child_table_count = plan->tables.count;
    return true;
}

/// Replaces `*place`, which comes in as that of the parent found before.
static bool find_parent(
    tecs_hierarchy_plan *plan, tecs_world *world, tecs_entity parent, tecs_plan_place *place)
{
    tecs_archetype *archetype = tecs_locate(world, parent, &place->row);
    if (archetype == NULL) {
        place->table = TECS_NO_TABLE;
        plan->has_dead_root = true;
    } else if (place->table == TECS_NO_TABLE ||
        plan->tables.items[place->table].archetype != archetype) {
        const tecs_plan_table *table = require_table(plan, archetype);
        if (table == NULL) {
            return false;
        }
        place->table = (uint32_t)(table - plan->tables.items);
    }
    if (place->table < plan->child_table_count) {
        return true;
    }
    if (archetype != NULL) {
        tecs_plan_table *table = &plan->tables.items[place->table];
        table->row_count = TECS_MAX(table->row_count, place->row + 1);
    }
    return tecs_array_push(&plan->roots, (tecs_plan_root){parent, *place});
}

static bool find_parents(tecs_hierarchy_plan *plan, tecs_world *world)
{
    tecs_entity parent = 0;
    tecs_plan_place place = {TECS_NO_TABLE, 0};
    for (uint32_t index = 0; index < plan->child_table_count; index++) {
        const tecs_plan_table *table = &plan->tables.items[index];
        const tecs_child_of *edges = tecs_archetype_read(table->archetype, TECS_ID(tecs_child_of));
        for (uint32_t row = 0; row < table->row_count; row++) {
            // Siblings tend to lie side by side.
            if (edges[row].target != parent &&
                !find_parent(plan, world, edges[row].target, &place)) {
                return false;
            }
            parent = edges[row].target;
            plan->parents.items[table->first_child + row] = place;
        }
    }
    return true;
}

static bool lay_out_blocks(tecs_hierarchy_plan *plan)
{
    uint32_t total = 0;
    for (uint32_t index = 0; index < plan->tables.count; index++) {
        total += tecs_plan_block_count(&plan->tables.items[index]);
    }
    if (!tecs_array_reserve(&plan->blocks, total)) {
        return false;
    }
    uint8_t *next = plan->blocks.items;
    for (uint32_t index = 0; index < plan->tables.count; index++) {
        tecs_plan_table *table = &plan->tables.items[index];
        uint32_t count = tecs_plan_block_count(table);
        table->blocks = memset(next, index < plan->child_table_count ? TECS_BLOCK_USED : 0, count);
        next += count;
    }
    for (uint32_t index = 0; index < plan->roots.count; index++) {
        tecs_plan_place root = plan->roots.items[index].place;
        if (root.table != TECS_NO_TABLE) {
            plan->tables.items[root.table].blocks[root.row / TECS_CHANGE_BLOCK_ROWS] =
                TECS_BLOCK_USED;
        }
    }
    return true;
}

static uint32_t child_number(const tecs_hierarchy_plan *plan, tecs_plan_place child)
{
    return plan->tables.items[child.table].first_child + child.row;
}

static tecs_result report_cycle(const tecs_hierarchy_plan *plan, tecs_plan_place child)
{
    tecs_entity entity =
        tecs_archetype_entities(plan->tables.items[child.table].archetype)[child.row];
    return tecs_fail(TECS_ERR_STATE,
        "%s: ChildOf has a cycle, in which entity %" PRIu64 " is its own ancestor", plan->kind.name,
        entity);
}

/// Climbs until it meets a root or a child that is placed, then places the path from the top.
static tecs_result place_with_ancestors(tecs_hierarchy_plan *plan, tecs_plan_place child)
{
    uint32_t depth = 0;
    while (child.table < plan->child_table_count) {
        uint32_t number = child_number(plan, child);
        if (plan->progress.items[number] == PLACED) {
            break;
        }
        if (plan->progress.items[number] == ON_PATH) {
            return report_cycle(plan, child);
        }
        plan->progress.items[number] = ON_PATH;
        plan->path.items[depth++] = child;
        child = plan->parents.items[number];
    }
    tecs_plan_place parent = child;
    while (depth > 0) {
        child = plan->path.items[--depth];
        plan->progress.items[child_number(plan, child)] = PLACED;
        if (parent.table != TECS_NO_TABLE && plan->tables.items[parent.table].transforms != NULL) {
            tecs_array_append(&plan->links, (tecs_plan_link){child, parent});
        }
        parent = child;
    }
    return TECS_OK;
}

static tecs_result build(tecs_hierarchy_plan *plan, tecs_world *world)
{
    plan->tables.count = 0;
    plan->child_table_count = 0;
    plan->links.count = 0;
    plan->roots.count = 0;
    plan->has_dead_root = false;
    tecs_map_clear(&plan->table_by_id);
    uint32_t children = tecs_query_count(plan->children);
    if (children == 0) {
        return TECS_OK;
    }
    if (!tecs_array_reserve(&plan->tables, tecs_world_archetype_count(world)) ||
        !tecs_array_reserve(&plan->links, children) ||
        !tecs_array_reserve(&plan->parents, children) ||
        !tecs_array_reserve(&plan->progress, children) ||
        !tecs_array_reserve(&plan->path, children) || !list_child_tables(plan) ||
        !find_parents(plan, world) || !lay_out_blocks(plan)) {
        return TECS_ERR_MEMORY;
    }
    memset(plan->progress.items, UNVISITED, children);
    for (uint32_t table = 0; table < plan->child_table_count; table++) {
        for (uint32_t row = 0; row < plan->tables.items[table].row_count; row++) {
            TECS_TRY(place_with_ancestors(plan, (tecs_plan_place){table, row}));
        }
    }
    return TECS_OK;
}

tecs_result tecs_hierarchy_plan_refresh(
    tecs_hierarchy_plan *plan, tecs_world *world, uint64_t since)
{
    if (!plan->built || !children_are_unchanged(plan, since) ||
        !roots_are_in_place(plan, world, since)) {
        tecs_result result = build(plan, world);
        plan->built = result == TECS_OK;
        return result;
    }
    for (uint32_t index = 0; index < plan->tables.count; index++) {
        tecs_plan_table *table = &plan->tables.items[index];
        look_up_columns(plan, table, tecs_world_find_archetype(world, table->archetype_id));
    }
    return TECS_OK;
}

void tecs_hierarchy_plan_free(tecs_hierarchy_plan *plan)
{
    tecs_query_destroy(plan->children);
    tecs_array_free(&plan->tables);
    tecs_array_free(&plan->links);
    tecs_array_free(&plan->roots);
    tecs_array_free(&plan->blocks);
    tecs_map_free(&plan->table_by_id);
    tecs_array_free(&plan->parents);
    tecs_array_free(&plan->progress);
    tecs_array_free(&plan->path);
}
