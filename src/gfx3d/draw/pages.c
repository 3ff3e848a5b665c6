/// Hands out pages of slots to archetypes, and lists them for the GPU.
#include "base/compiler.h"
#include "base/sort.h"
#include "gfx3d/draw/instances.h"
#include "gpu/device.h"

enum {
    /// As many as the widest stream holds, which leaves room for pages that are not full.
    MOST_PAGES = TECS_GPU_MAX_STORAGE_SIZE / sizeof(tecs_transform3d) / TECS_PAGE_SLOTS,
};

_Static_assert(TECS_PAGE_SLOTS == TECS_CHANGE_BLOCK_ROWS, "a page is a block of rows");
_Static_assert(sizeof(tecs_transform3d) + sizeof(tecs_look) == 64, "an instance is 64 bytes");

tecs_result tecs_mesh_instances_init(tecs_mesh_instances *instances, tecs_world *world)
{
    instances->world = world;
    instances->page_table.item_size = sizeof(uint32_t);
    instances->blended.item_size = sizeof(uint32_t);
    tecs_query_desc drawable = {
        .name = "tecs.Meshes",
        .read = {TECS_ID(tecs_transform3d), TECS_ID(tecs_mesh), TECS_ID(tecs_bounds3d),
            TECS_ID(tecs_mesh_material), TECS_ID(tecs_tint)},
        .include = {TECS_ID(tecs_renderable3d)},
    };
    instances->query = tecs_query_create(world, &drawable);
    return instances->query != NULL ? TECS_OK : tecs_last_result();
}

static void free_run(tecs_mesh_run *run)
{
    tecs_array_free(&run->pages);
    tecs_free(run);
}

void tecs_mesh_instances_free(tecs_mesh_instances *instances)
{
    tecs_query_destroy(instances->query);
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        free_run(instances->runs.items[index]);
    }
    tecs_array_free(&instances->runs);
    tecs_map_free(&instances->runs_by_archetype);
    tecs_array_free(&instances->free_pages);
    tecs_store_free(&instances->page_table);
    tecs_array_free(&instances->marks.blocks);
    tecs_store_free(&instances->blended);
    tecs_array_free(&instances->sorting);
}

static tecs_mesh_run *run_of(tecs_mesh_instances *instances, const tecs_archetype *archetype)
{
    uint32_t id = tecs_archetype_id(archetype);
    tecs_mesh_run *run = tecs_map_get(&instances->runs_by_archetype, id);
    if (run != NULL) {
        return run;
    }
    run = TECS_NEW(tecs_mesh_run);
    if (run == NULL || !tecs_array_make_room(&instances->runs) ||
        !tecs_map_set(&instances->runs_by_archetype, id, run)) {
        tecs_free(run);
        return NULL;
    }
    run->archetype_id = id;
    tecs_array_append(&instances->runs, run);
    return run;
}

static tecs_result count_rows(tecs_mesh_instances *instances, uint32_t most, uint32_t *dropped)
{
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        instances->runs.items[index]->archetype = NULL;
        instances->runs.items[index]->count = 0;
    }
    instances->count = 0;
    uint32_t pages_left = MOST_PAGES;
    tecs_rows rows = tecs_query_rows(instances->query);
    while (tecs_rows_next(&rows)) {
        tecs_mesh_run *run = run_of(instances, rows.archetype);
        if (run == NULL) {
            return TECS_ERR_MEMORY;
        }
        uint32_t room = TECS_MIN(most - instances->count, pages_left * TECS_PAGE_SLOTS);
        run->count = TECS_MIN(rows.count, room);
        run->archetype = run->count > 0 ? rows.archetype : NULL;
        pages_left -= tecs_blocks_for(run->count);
        instances->count += run->count;
        *dropped += rows.count - run->count;
    }
    return TECS_OK;
}

static bool has_blended(const tecs_page *page)
{
    uint32_t any = 0;
    for (size_t word = 0; word < TECS_COUNT_OF(page->blended); word++) {
        any |= page->blended[word];
    }
    return any != 0;
}

/// The last goes first, so that a run which takes them back gets them in order.
static void release_pages(tecs_mesh_instances *instances, tecs_mesh_run *run)
{
    while (run->pages.count > tecs_blocks_for(run->count)) {
        const tecs_page *page = &run->pages.items[--run->pages.count];
        tecs_array_append(&instances->free_pages, page->index);
        instances->draws -= page->draws;
        instances->is_blended_stale |= has_blended(page);
        instances->is_table_stale = true;
    }
    run->sent_count = TECS_MIN(run->sent_count, run->pages.count * TECS_PAGE_SLOTS);
}

static tecs_result take_pages(tecs_mesh_instances *instances, tecs_mesh_run *run)
{
    uint32_t wanted = tecs_blocks_for(run->count);
    if (run->pages.count < wanted &&
        !(tecs_array_reserve(&run->pages, wanted) &&
            tecs_array_reserve(&instances->free_pages, instances->pages_made + wanted))) {
        return TECS_ERR_MEMORY;
    }
    while (run->pages.count < wanted) {
        uint32_t index = instances->free_pages.count > 0
            ? instances->free_pages.items[--instances->free_pages.count]
            : instances->pages_made++;
        tecs_array_append(&run->pages, (tecs_page){.index = index});
    }
    return TECS_OK;
}

/// A run outlives its rows, so that an archetype which empties and fills allocates nothing.
static void drop_dead_runs(tecs_mesh_instances *instances, const tecs_world *world)
{
    for (uint32_t index = instances->runs.count; index-- > 0;) {
        tecs_mesh_run *run = instances->runs.items[index];
        if (run->count == 0 && tecs_world_find_archetype(world, run->archetype_id) == NULL) {
            (void)tecs_map_remove(&instances->runs_by_archetype, run->archetype_id);
            tecs_array_remove(&instances->runs, index);
            free_run(run);
        }
    }
}

tecs_result tecs_mesh_instances_lay_out(
    tecs_mesh_instances *instances, uint32_t most, uint32_t *dropped)
{
    TECS_TRY(count_rows(instances, most, dropped));
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        release_pages(instances, instances->runs.items[index]);
    }
    drop_dead_runs(instances, instances->world);
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        TECS_TRY(take_pages(instances, instances->runs.items[index]));
    }
    return TECS_OK;
}

static tecs_result list_pages(tecs_mesh_instances *instances)
{
    TECS_TRY(tecs_store_resize(
        &instances->page_table, instances->pages_made - instances->free_pages.count));
    uint32_t place = 0;
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        const tecs_mesh_run *run = instances->runs.items[index];
        for (uint32_t block = 0; block < run->pages.count; block++) {
            const tecs_page *page = &run->pages.items[block];
            uint32_t word = page->index << TECS_PAGE_INDEX_SHIFT | page->count;
            tecs_store_set(&instances->page_table, place++, &word);
        }
    }
    return TECS_OK;
}

static tecs_result gather_blended(tecs_mesh_instances *instances, const tecs_mesh_run *run)
{
    for (uint32_t block = 0; block < run->pages.count; block++) {
        const tecs_page *page = &run->pages.items[block];
        if (!has_blended(page)) {
            continue;
        }
        if (!tecs_array_reserve(&instances->sorting, instances->sorting.count + page->count)) {
            return TECS_ERR_MEMORY;
        }
        const tecs_entity *entities =
            tecs_archetype_entities(run->archetype) + (size_t)block * TECS_PAGE_SLOTS;
        for (uint32_t row = 0; row < page->count; row++) {
            if (page->blended[row / TECS_PAGE_WORD_BITS] >> row % TECS_PAGE_WORD_BITS & 1U) {
                tecs_array_append(&instances->sorting,
                    (tecs_blended_instance){entities[row], page->index * TECS_PAGE_SLOTS + row});
            }
        }
    }
    return TECS_OK;
}

static bool has_lower_id(const void *first, const void *second)
{
    return ((const tecs_blended_instance *)first)->entity <
        ((const tecs_blended_instance *)second)->entity;
}

/// The GPU's sort is stable, so this order settles its ties.
static tecs_result list_blended(tecs_mesh_instances *instances)
{
    instances->sorting.count = 0;
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        TECS_TRY(gather_blended(instances, instances->runs.items[index]));
    }
    tecs_blended_instance *sorted = instances->sorting.items;
    tecs_sort(sorted, instances->sorting.count, sizeof *sorted, has_lower_id);
    TECS_TRY(tecs_store_resize(&instances->blended, instances->sorting.count));
    for (uint32_t index = 0; index < instances->sorting.count; index++) {
        tecs_store_set(&instances->blended, index, &sorted[index].slot);
    }
    return TECS_OK;
}

tecs_result tecs_mesh_instances_list(tecs_mesh_instances *instances)
{
    if (instances->is_table_stale) {
        TECS_TRY(list_pages(instances));
        instances->is_table_stale = false;
    }
    if (instances->is_blended_stale) {
        TECS_TRY(list_blended(instances));
        instances->is_blended_stale = false;
    }
    return TECS_OK;
}
