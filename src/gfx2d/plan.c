/// Decides which groups are in view, and sends the plan when it changes.
#include "gfx2d/plan.h"

#include "base/checksum.h"
#include "base/compiler.h"
#include "gfx2d/layout.h"

#include <string.h>

static bool is_seen(const tecs_reach *reach, const tecs_quad_plan_inputs *inputs)
{
    for (uint32_t index = 0; index < inputs->sight_count; index++) {
        if (tecs_reach_is_seen(reach, &inputs->sights[index])) {
            return true;
        }
    }
    return false;
}

static tecs_result look_at_block(
    tecs_quad_plan *plan, tecs_group_run *run, uint32_t block, const tecs_quad_plan_inputs *inputs)
{
    if (run->blocks.items[block].has_reach && !is_seen(&run->blocks.items[block].reach, inputs)) {
        return TECS_OK;
    }
    uint32_t first = block * TECS_CHANGE_BLOCK_ROWS;
    uint32_t end = TECS_MIN(first + TECS_CHANGE_BLOCK_ROWS, run->rows.count);
    for (uint32_t row = first; row < end; row++) {
        const tecs_group_row *group = &run->rows.items[row];
        if (group->count > 0 && is_seen(&group->reach, inputs) &&
            !tecs_array_push(&plan->seen, (tecs_seen_group){run, row, false})) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

static tecs_result store_seen(tecs_quad_plan *plan, const tecs_sender *sender, tecs_groups *groups)
{
    groups->is_store_full = false;
    for (uint32_t index = 0; index < plan->seen.count; index++) {
        tecs_seen_group seen = plan->seen.items[index];
        if (!tecs_word_store_holds(&groups->store, seen.run->rows.items[seen.row].room)) {
            TECS_TRY(tecs_groups_store(groups, sender, seen.run, seen.row));
        }
    }
    return TECS_OK;
}

/// Of all that the plan takes from the groups in view. Where they are is not part of it.
static uint64_t digest_seen(const tecs_quad_plan *plan)
{
    uint64_t digest = plan->seen.count;
    for (uint32_t index = 0; index < plan->seen.count; index++) {
        tecs_seen_group seen = plan->seen.items[index];
        const tecs_group_row *row = &seen.run->rows.items[seen.row];
        digest = tecs_hash_mix(digest, tecs_order_entry_of(row->spawn_order, row->owner));
        digest = tecs_hash_mix(digest, tecs_order_entry_of(row->count, row->content));
        digest = tecs_hash_mix(digest, row->room.generation);
        digest = tecs_hash_mix(digest, row->family);
        digest = tecs_hash_mix(digest, row->family != 0 ? row->checksum : 0);
    }
    return digest;
}

static tecs_result look(
    tecs_quad_plan *plan, const tecs_sender *sender, const tecs_quad_plan_inputs *inputs)
{
    tecs_groups *groups = inputs->groups;
    plan->seen.count = 0;
    for (uint32_t index = 0; index < groups->runs.count; index++) {
        tecs_group_run *run = &groups->runs.items[index];
        for (uint32_t block = 0; block < run->blocks.count; block++) {
            TECS_TRY(look_at_block(plan, run, block, inputs));
        }
    }
    TECS_TRY(store_seen(plan, sender, groups));
    if (groups->is_store_full) {
        tecs_word_store_clear(&groups->store);
        TECS_TRY(store_seen(plan, sender, groups));
    }
    plan->groups_version = groups->version;
    plan->seen_digest = digest_seen(plan);
    return TECS_OK;
}

/// Returns what the shaders need for it. `index` is its place among the batches.
static uint32_t plan_batch(const tecs_fed_batch *batch, uint32_t index, tecs_planned_batch *planned)
{
    tecs_sprite sprite = {.image = batch->image, .u1 = 1.0F, .v1 = 1.0F};
    tecs_clip clip = {batch->clip};
    tecs_columns columns = {
        .tints = &batch->tint,
        .sprites = &sprite,
        .materials = &batch->material,
        .clips = batch->clip != 0 ? &clip : NULL,
        .blends = batch->is_blended ? &batch->blend : NULL,
    };
    size_t offset = index * sizeof *planned + offsetof(tecs_planned_batch, words);
    planned->owner = (tecs_owner){
        .transform = {batch->x, batch->y, batch->z, batch->layer, 0, 1.0F, 1.0F},
        .first_word = (uint32_t)(offset / sizeof(uint32_t)),
        .previous = {batch->x, batch->y, 0},
        .parallax = {batch->parallax.x, batch->parallax.y},
    };
    memcpy(planned->words, batch->words, sizeof planned->words);
    return tecs_pack_looks(&columns, (tecs_row_range){0, 1}, &planned->owner.look) |
        TECS_FEATURE_FED | TECS_FEATURE_IMAGES | TECS_FEATURE_REGIONS;
}

/// The plan says what is in view, and holds no instance, so the statistics leave it out.
static tecs_result stage(
    tecs_quad_plan *plan, tecs_staging *staging, size_t offset, const void *bytes, size_t size)
{
    return tecs_send(
        &(tecs_sender){staging, &(tecs_domain_stats){0}}, &plan->buffer, offset, bytes, size);
}

static tecs_result make_room(tecs_quad_plan *plan, SDL_GPUDevice *device, size_t size)
{
    if (size <= plan->buffer.size) {
        return TECS_OK;
    }
    if (size > TECS_GPU_MAX_STORAGE_SIZE) {
        return tecs_fail(TECS_ERR_LIMIT, "too many tiles and particle effects are in view");
    }
    return tecs_gpu_buffer_reserve(device, &plan->buffer, TECS_SPARE_INPUT_USAGE,
        TECS_MIN(2 * size, TECS_GPU_MAX_STORAGE_SIZE));
}

/// They go at `offset`, with the sweeps after them.
static tecs_result send_spans(tecs_quad_plan *plan, tecs_staging *staging, size_t offset)
{
    TECS_TRY(
        tecs_sweeps_find(plan->sweeps, plan->spans.items, plan->spans.count, plan->place_count));
    plan->first_span = (uint32_t)(offset / sizeof(tecs_span));
    uint32_t end = plan->first_span + plan->spans.count;
    for (tecs_sweeper sweeper = 0; sweeper < TECS_SWEEPER_COUNT; sweeper++) {
        plan->sweeps[sweeper].first = end;
        end += plan->sweeps[sweeper].list.count;
    }
    TECS_TRY(make_room(plan, staging->device, end * sizeof(tecs_span)));
    for (tecs_sweeper sweeper = 0; sweeper < TECS_SWEEPER_COUNT; sweeper++) {
        const tecs_sweeps *sweeps = &plan->sweeps[sweeper];
        TECS_TRY(stage(plan, staging, sweeps->first * sizeof(tecs_sweep), sweeps->list.items,
            sweeps->list.count * sizeof(tecs_sweep)));
    }
    return stage(plan, staging, offset, plan->spans.items, plan->spans.count * sizeof(tecs_span));
}

static tecs_result pack_batches(tecs_quad_plan *plan, const tecs_feed *feed, uint64_t *digest)
{
    if (!tecs_array_reserve(&plan->batches, feed->count)) {
        return TECS_ERR_MEMORY;
    }
    plan->batches.count = feed->count;
    plan->contents = (tecs_contents){0};
    for (uint32_t index = 0; index < feed->count; index++) {
        const tecs_fed_batch *batch = &feed->batches[index];
        tecs_contents_add(&plan->contents, plan_batch(batch, index, &plan->batches.items[index]));
        *digest = tecs_hash_mix(*digest, tecs_order_entry_of(batch->spawn_order, batch->count));
    }
    return TECS_OK;
}

tecs_result tecs_quad_plan_update(
    tecs_quad_plan *plan, const tecs_sender *sender, const tecs_quad_plan_inputs *inputs)
{
    uint64_t sights = tecs_checksum(inputs->sights, inputs->sight_count * sizeof(tecs_sight));
    if (!plan->is_made || plan->groups_version != inputs->groups->version ||
        plan->sights_digest != sights) {
        TECS_TRY(look(plan, sender, inputs));
        plan->sights_digest = sights;
    }
    uint64_t digest = tecs_hash_mix(plan->seen_digest, inputs->instances->order_version);
    digest = tecs_hash_mix(digest, inputs->instances->order.slots.count);
    TECS_TRY(pack_batches(plan, inputs->feed, &digest));
    size_t batches_size = plan->batches.count * sizeof(tecs_planned_batch);
    if (!plan->is_made || digest != plan->digest) {
        TECS_TRY(tecs_quad_plan_lay_out(plan, inputs));
        TECS_TRY(send_spans(plan, sender->staging, batches_size));
        plan->digest = digest;
        plan->is_made = true;
    }
    plan->contents = tecs_contents_join(plan->contents, plan->group_contents);
    return stage(plan, sender->staging, 0, plan->batches.items, batches_size);
}

void tecs_quad_plan_free(SDL_GPUDevice *device, tecs_quad_plan *plan)
{
    tecs_gpu_buffer_free(device, &plan->buffer);
    for (tecs_sweeper sweeper = 0; sweeper < TECS_SWEEPER_COUNT; sweeper++) {
        tecs_array_free(&plan->sweeps[sweeper].list);
    }
    tecs_array_free(&plan->seen);
    tecs_array_free(&plan->batches);
    tecs_array_free(&plan->spans);
    tecs_array_free(&plan->turns);
    tecs_array_free(&plan->ranked);
    tecs_array_free(&plan->spare);
    tecs_array_free(&plan->ranks);
    tecs_array_free(&plan->members);
}
