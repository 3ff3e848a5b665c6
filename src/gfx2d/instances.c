/// Extraction: finds the blocks of rows that changed and stages them.
#include "gfx2d/instances.h"

#include "base/compiler.h"
#include "gfx2d/extensions.h"
#include "gfx2d/layout.h"
#include "tecs/ecs.h"

#include <string.h>

enum {
    /// A mark beside the streams' own: the block's rows may belong to other entities now.
    MEMBERS = 1 << TECS_STREAM_COUNT,
    ALL_STREAMS = MEMBERS - 1,
};

static const tecs_component any_row = {0};

typedef struct extraction {
    tecs_instances *instances;
    tecs_staging *staging;
    tecs_domain_stats *stats;
} extraction;

static uint8_t mark_of(tecs_stream stream)
{
    return (uint8_t)(1U << stream);
}

static bool has_stale_playbacks(const tecs_instances *instances, const tecs_run *run)
{
    return instances->are_playbacks_stale && (run->content & TECS_FEATURE_FRAMES);
}

static bool has_changed(const tecs_instances *instances, const tecs_run *run)
{
    uint64_t since = instances->since;
    if (run->has_moved || run->count != run->keys.count || has_stale_playbacks(instances, run)) {
        return true;
    }
    for (uint32_t index = 0; run->count > 0 && index < run->source_count; index++) {
        if (tecs_archetype_last_write(run->archetype, run->sources[index].component) > since) {
            return true;
        }
    }
    return false;
}

static void mark_writes(
    tecs_instances *instances, const tecs_run *run, tecs_component component, uint8_t mark)
{
    tecs_row_range range = {0};
    while (tecs_archetype_next_change(run->archetype, component, instances->since, &range)) {
        tecs_marks_add(&instances->marks, mark, range.first, range.count);
    }
}

static void mark_changes(tecs_instances *instances, const tecs_run *run)
{
    uint8_t everything = MEMBERS;
    for (uint32_t index = 0; index < run->source_count; index++) {
        const tecs_source *source = &run->sources[index];
        everything |= mark_of(source->stream);
        mark_writes(instances, run, source->component, mark_of(source->stream));
    }
    mark_writes(instances, run, any_row, MEMBERS);
    if (has_stale_playbacks(instances, run)) {
        tecs_marks_add(&instances->marks, mark_of(TECS_STREAM_PLAYBACK), 0, run->count);
    }
    // Rows that were dropped for lack of capacity can get slots without being written.
    uint32_t known = run->has_moved ? 0 : TECS_MIN(run->keys.count, run->count);
    tecs_marks_add(&instances->marks, everything, known, run->count - known);
}

static void leave_from(tecs_order *order, tecs_run *run, uint32_t first_row)
{
    for (uint32_t row = first_row; row < run->keys.count; row++) {
        tecs_order_leave(order, run->keys.items[row]);
    }
    run->keys.count = TECS_MIN(run->keys.count, first_row);
}

/// Tells the draw order about each marked row that has a new entity or a new slot.
static tecs_result update_members(tecs_instances *instances, tecs_run *run)
{
    if (!tecs_array_reserve(&run->keys, run->count)) {
        return TECS_ERR_MEMORY;
    }
    const tecs_entity *entities = tecs_archetype_entities(run->archetype);
    for (tecs_row_range range = {0}; tecs_marks_next(&instances->marks, MEMBERS, &range);) {
        for (uint32_t row = range.first; row < range.first + range.count; row++) {
            uint32_t key = tecs_spawn_order(instances->world, entities[row]);
            if (row < run->keys.count) {
                if (key == run->keys.items[row]) {
                    continue;
                }
                tecs_order_leave(&instances->order, run->keys.items[row]);
            }
            run->keys.items[row] = key;
            if (!tecs_order_arrive(&instances->order, key, run->first_slot + row)) {
                return TECS_ERR_MEMORY;
            }
        }
    }
    run->keys.count = run->count;
    return TECS_OK;
}

static void *stage(const extraction *job, const tecs_gpu_buffer *buffer, size_t offset, size_t size)
{
    job->stats->uploads++;
    job->stats->uploaded_bytes += size;
    return tecs_staging_for_buffer(job->staging, buffer, offset, size);
}

static tecs_result send_stream(
    const extraction *job, tecs_run *run, const tecs_columns *columns, tecs_stream stream)
{
    tecs_instances *instances = job->instances;
    tecs_gpu_buffer *buffer = &instances->streams[stream];
    size_t stride = tecs_stream_stride(stream);
    tecs_marks_bridge(&instances->marks, mark_of(stream));
    for (tecs_row_range rows = {0}; tecs_marks_next(&instances->marks, mark_of(stream), &rows);) {
        // The capacity only grows when every run has moved, so no row is lost with an old buffer.
        TECS_TRY(tecs_gpu_buffer_reserve(job->staging->device, buffer,
            SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ, instances->runs.slot_capacity * stride));
        void *out =
            stage(job, buffer, (run->first_slot + rows.first) * stride, rows.count * stride);
        if (out == NULL) {
            return tecs_last_result();
        }
        if (stream == TECS_STREAM_PLAYBACK) {
            tecs_sprite_frame_picker->pack(instances->world, run->archetype, rows, out);
        } else {
            tecs_stream_pack(stream, columns, rows, out, run->block_content.items);
        }
    }
    return TECS_OK;
}

/// Sums up the run's content once its looks are packed, and marks the regions that they need.
static void follow_looks(tecs_marks *marks, tecs_run *run)
{
    run->content = 0;
    for (uint32_t block = 0; block < marks->blocks.count; block++) {
        uint32_t content = run->block_content.items[block];
        run->content |= content;
        if ((content & TECS_FEATURE_REGIONS) &&
            (marks->blocks.items[block] & mark_of(TECS_STREAM_LOOK))) {
            marks->blocks.items[block] |= mark_of(TECS_STREAM_REGION);
        }
    }
}

static tecs_result extract_run(const extraction *job, tecs_run *run)
{
    tecs_instances *instances = job->instances;
    tecs_marks *marks = &instances->marks;
    leave_from(&instances->order, run, run->has_moved ? 0 : run->count);
    if (run->count == 0) {
        run->content = 0;
        return TECS_OK;
    }
    tecs_marks_clear(marks);
    if (!tecs_marks_resize(marks, run->count) ||
        !tecs_array_reserve(&run->block_content, marks->blocks.count)) {
        return TECS_ERR_MEMORY;
    }
    mark_changes(instances, run);
    TECS_TRY(update_members(instances, run));

    tecs_columns columns = tecs_columns_of(run->archetype);
    for (tecs_stream stream = 0; stream < TECS_STREAM_COUNT; stream++) {
        TECS_TRY(send_stream(job, run, &columns, stream));
        if (stream == TECS_STREAM_LOOK) {
            follow_looks(marks, run);
        }
    }
    for (tecs_row_range rows = {0}; tecs_marks_next(marks, ALL_STREAMS, &rows);) {
        job->stats->rewritten += rows.count;
    }
    return TECS_OK;
}

static tecs_result send_order(const extraction *job)
{
    tecs_order *order = &job->instances->order;
    tecs_gpu_buffer *buffer = &job->instances->order_buffer;
    size_t size = order->slots.count * sizeof(uint32_t);
    if (size > buffer->size) {
        TECS_TRY(tecs_gpu_buffer_reserve(job->staging->device, buffer,
            SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ, size + size / 2));
        tecs_marks_add(&order->changed, TECS_ORDER_STREAM, 0, order->slots.count);
    }
    job->instances->order_version +=
        tecs_marks_next(&order->changed, TECS_ORDER_STREAM, &(tecs_row_range){0});
    tecs_marks_bridge(&order->changed, TECS_ORDER_STREAM);
    for (tecs_row_range rows = {0}; tecs_marks_next(&order->changed, TECS_ORDER_STREAM, &rows);) {
        void *out =
            stage(job, buffer, rows.first * sizeof(uint32_t), rows.count * sizeof(uint32_t));
        if (out == NULL) {
            return tecs_last_result();
        }
        memcpy(out, order->slots.items + rows.first, rows.count * sizeof(uint32_t));
    }
    tecs_marks_clear(&order->changed);
    return TECS_OK;
}

tecs_result tecs_instances_extract(
    tecs_instances *instances, tecs_staging *staging, tecs_domain_stats *stats)
{
    const extraction job = {instances, staging, stats};
    TECS_TRY(tecs_runs_update(&instances->runs));
    if (!tecs_order_begin(&instances->order)) {
        return TECS_ERR_MEMORY;
    }
    bool any_changed = false;
    instances->contents = (tecs_contents){0};
    for (uint32_t index = 0; index < instances->runs.list.count; index++) {
        tecs_run *run = instances->runs.list.items[index];
        if (has_changed(instances, run)) {
            TECS_TRY(extract_run(&job, run));
            run->has_moved = false;
            any_changed = true;
        }
        tecs_contents_add(&instances->contents, run->content);
    }
    if (any_changed) {
        TECS_TRY(tecs_order_settle(&instances->order));
        TECS_TRY(send_order(&job));
    }
    instances->are_playbacks_stale = false;
    instances->since = tecs_world_write_counter(instances->world);
    stats->count = instances->runs.count;
    stats->dropped = instances->runs.dropped;
    return TECS_OK;
}

tecs_result tecs_instances_init(tecs_instances *instances, tecs_world *world, uint32_t most)
{
    tecs_query_desc desc = {
        .name = "tecs.drawables",
        .read = {TECS_ID(tecs_transform2d), TECS_ID(tecs_tint)},
        .include = {TECS_ID(tecs_renderable2d)},
    };
    instances->world = world;
    instances->runs.most_instances = most > 0 ? most : TECS_MAX_ENTITIES;
    instances->runs.query = tecs_query_create(world, &desc);
    return instances->runs.query != NULL ? TECS_OK : tecs_last_result();
}

void tecs_instances_forget(tecs_instances *instances)
{
    tecs_runs_clear(&instances->runs);
    tecs_order_clear(&instances->order);
}

void tecs_instances_free(SDL_GPUDevice *device, tecs_instances *instances)
{
    if (instances->runs.query != NULL) {
        tecs_query_destroy(instances->runs.query);
    }
    tecs_runs_clear(&instances->runs);
    tecs_order_free(&instances->order);
    tecs_array_free(&instances->marks.blocks);
    tecs_gpu_buffer_free(device, &instances->order_buffer);
    for (tecs_stream stream = 0; stream < TECS_STREAM_COUNT; stream++) {
        tecs_gpu_buffer_free(device, &instances->streams[stream]);
    }
}
