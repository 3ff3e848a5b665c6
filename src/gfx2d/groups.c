/// Finds the groups that changed.
#include "gfx2d/groups.h"

#include "base/compiler.h"
#include "gfx2d/group_rows.h"
#include "tecs/ecs.h"

#include <math.h>

enum {
    CHANGED = 1,
    FEWEST_WORDS = 1 << 16,
    HIGHEST_ZOOM = 1024,
};

static tecs_group_run *run_of(
    tecs_groups *groups, const tecs_group_source *source, const tecs_archetype *archetype)
{
    uint32_t id = tecs_archetype_id(archetype);
    for (uint32_t index = 0; index < groups->runs.count; index++) {
        tecs_group_run *run = &groups->runs.items[index];
        if (run->source == source && run->archetype_id == id) {
            return run;
        }
    }
    if (!tecs_array_push(&groups->runs, (tecs_group_run){.source = source, .archetype_id = id})) {
        return NULL;
    }
    return &groups->runs.items[groups->runs.count - 1];
}

static void drop_rows(tecs_groups *groups, tecs_group_run *run, uint32_t kept)
{
    while (run->rows.count > kept) {
        const tecs_group_row *row = &run->rows.items[--run->rows.count];
        tecs_owners_give_back(&groups->owners, row->owner);
        groups->word_count -= row->word_count;
        groups->version++;
    }
}

static tecs_result add_rows(tecs_groups *groups, tecs_group_run *run, uint32_t total)
{
    if (!tecs_array_reserve(&run->rows, total) ||
        !tecs_array_reserve(&run->blocks, tecs_blocks_for(total))) {
        return TECS_ERR_MEMORY;
    }
    tecs_marks_add(&groups->marks, CHANGED, run->rows.count, total - run->rows.count);
    while (run->rows.count < total) {
        tecs_group_row row = {0};
        TECS_TRY(tecs_owners_take(&groups->owners, &row.owner));
        tecs_array_append(&run->rows, row);
    }
    run->blocks.count = tecs_blocks_for(total);
    return TECS_OK;
}

static void mark_writes(tecs_groups *groups, const tecs_group_run *run)
{
    tecs_source sources[TECS_MOST_SOURCES + 1] = {{.component = run->source->component()}};
    uint32_t count = 1 + tecs_sources_of(run->archetype, sources + 1);
    for (uint32_t index = 0; index < count; index++) {
        tecs_component component = sources[index].component;
        if (tecs_archetype_last_write(run->archetype, component) <= groups->since) {
            continue;
        }
        tecs_row_range range = {0};
        while (tecs_archetype_next_change(run->archetype, component, groups->since, &range)) {
            tecs_marks_add(&groups->marks, CHANGED, range.first, range.count);
        }
    }
}

static tecs_result update_blocks(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_run *run, tecs_row_range rows)
{
    uint32_t end = rows.first + rows.count;
    for (uint32_t first = rows.first; first < end; first += TECS_CHANGE_BLOCK_ROWS) {
        uint32_t count = TECS_MIN(end - first, TECS_CHANGE_BLOCK_ROWS);
        TECS_TRY(tecs_group_rows_update(groups, sender, run, (tecs_row_range){first, count}));
        tecs_group_block block = {run->rows.items[first].reach, true};
        for (uint32_t row = first; block.has_reach && row < first + count; row++) {
            block.has_reach = tecs_reach_join(&block.reach, &run->rows.items[row].reach);
        }
        run->blocks.items[first / TECS_CHANGE_BLOCK_ROWS] = block;
    }
    groups->version++;
    return TECS_OK;
}

static tecs_result extract_run(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_run *run, bool is_stale)
{
    uint32_t count = tecs_archetype_count(run->archetype);
    tecs_marks_clear(&groups->marks);
    if (!tecs_marks_resize(&groups->marks, count)) {
        return TECS_ERR_MEMORY;
    }
    drop_rows(groups, run, count);
    TECS_TRY(add_rows(groups, run, count));
    tecs_marks_add(&groups->marks, CHANGED, 0, is_stale ? count : 0);
    mark_writes(groups, run);
    for (tecs_row_range rows = {0}; tecs_marks_next(&groups->marks, CHANGED, &rows);) {
        TECS_TRY(update_blocks(groups, sender, run, rows));
    }
    groups->count += count;
    return TECS_OK;
}

static tecs_result extract_source(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_query *query)
{
    const tecs_group_source *source = query->source;
    uint64_t version = source->version != NULL ? source->version(groups->world) : 0;
    bool is_stale = version != query->version || (source->follows_zoom && groups->has_new_zooms);
    query->version = version;
    tecs_result result = TECS_OK;
    tecs_rows rows = tecs_query_rows(query->query);
    while (result == TECS_OK && tecs_rows_next(&rows)) {
        tecs_group_run *run = run_of(groups, source, rows.archetype);
        if (run == NULL) {
            return TECS_ERR_MEMORY;
        }
        run->archetype = rows.archetype;
        result = extract_run(groups, sender, run, is_stale);
    }
    return result;
}

/// Takes back the room of groups that are gone or have moved, and sends the rest if they all fit.
static tecs_result refill_store(tecs_groups *groups, const tecs_sender *sender)
{
    uint64_t wanted = groups->word_count + groups->word_count / 4 + FEWEST_WORDS;
    TECS_TRY(tecs_word_store_reset(
        &groups->store, sender->staging->device, TECS_MIN(wanted, groups->most_words)));
    for (uint32_t index = 0; wanted <= groups->most_words && index < groups->runs.count; index++) {
        tecs_group_run *run = &groups->runs.items[index];
        TECS_TRY(update_blocks(groups, sender, run, (tecs_row_range){0, run->rows.count}));
    }
    groups->version++;
    return TECS_OK;
}

void tecs_groups_set_zooms(tecs_groups *groups, const float zooms[TECS_MAX_LAYERS])
{
    for (uint32_t layer = 0; layer < TECS_MAX_LAYERS; layer++) {
        // In half octaves, so that a camera that is zooming seldom changes it.
        float zoom = zooms[layer] > 1.0F
            ? exp2f(roundf(2.0F * log2f(TECS_MIN(zooms[layer], HIGHEST_ZOOM))) / 2.0F)
            : 1.0F;
        groups->has_new_zooms |= zoom != groups->zooms[layer];
        groups->zooms[layer] = zoom;
    }
}

tecs_result tecs_groups_extract(tecs_groups *groups, const tecs_sender *sender)
{
    groups->count = 0;
    groups->is_store_full = false;
    for (uint32_t index = 0; index < groups->runs.count; index++) {
        groups->runs.items[index].archetype = NULL;
    }
    for (uint32_t index = 0; index < groups->queries.count; index++) {
        TECS_TRY(extract_source(groups, sender, &groups->queries.items[index]));
    }
    for (uint32_t index = 0; index < groups->runs.count; index++) {
        tecs_group_run *run = &groups->runs.items[index];
        if (run->archetype == NULL) {
            drop_rows(groups, run, 0);
            run->blocks.count = 0;
        }
    }
    groups->has_new_zooms = false;
    groups->since = tecs_world_write_counter(groups->world);
    return groups->is_store_full ? refill_store(groups, sender) : TECS_OK;
}

tecs_result tecs_groups_store(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_run *run, uint32_t row)
{
    return tecs_group_rows_update(groups, sender, run, (tecs_row_range){row, 1});
}

tecs_result tecs_groups_send(tecs_groups *groups, const tecs_sender *sender)
{
    TECS_TRY(tecs_word_store_flush(&groups->store, sender));
    return tecs_owners_send(&groups->owners, sender);
}

tecs_result tecs_groups_init(tecs_groups *groups, tecs_world *world,
    const tecs_group_source *const *sources, uint32_t most_bytes)
{
    groups->world = world;
    groups->most_words =
        (most_bytes > 0 ? most_bytes : TECS_GPU_MAX_STORAGE_SIZE) / sizeof(uint32_t);
    for (; *sources != NULL; sources++) {
        if (!tecs_array_make_room(&groups->queries)) {
            return TECS_ERR_MEMORY;
        }
        tecs_query_desc desc = {.read = {TECS_ID(tecs_transform2d), (*sources)->component()}};
        tecs_query *query = tecs_query_create(world, &desc);
        if (query == NULL) {
            return tecs_last_result();
        }
        tecs_array_append(&groups->queries, (tecs_group_query){*sources, query, 0});
    }
    return TECS_OK;
}

void tecs_groups_forget(tecs_groups *groups)
{
    for (uint32_t index = 0; index < groups->runs.count; index++) {
        tecs_array_free(&groups->runs.items[index].rows);
        tecs_array_free(&groups->runs.items[index].blocks);
    }
    groups->runs.count = 0;
    groups->word_count = 0;
    groups->version++;
    tecs_owners_clear(&groups->owners);
    tecs_word_store_clear(&groups->store);
}

void tecs_groups_free(SDL_GPUDevice *device, tecs_groups *groups)
{
    tecs_groups_forget(groups);
    for (uint32_t index = 0; index < groups->queries.count; index++) {
        tecs_query_destroy(groups->queries.items[index].query);
    }
    tecs_array_free(&groups->queries);
    tecs_array_free(&groups->runs);
    tecs_array_free(&groups->marks.blocks);
    tecs_owners_free(device, &groups->owners);
    tecs_word_store_free(device, &groups->store);
}
