/// Stages the pages whose rows have changed.
#include "base/compiler.h"
#include "gfx3d/draw/domain.h"

#include <string.h>

/// In the order of their buffers.
enum {
    POSES,
    LOOKS,
    LOCATORS,
    STREAM_COUNT,
    POSE_MARK = 1U << POSES,
    LOOK_MARK = 1U << LOOKS,
    LOCATOR_MARK = 1U << LOCATORS,
    EVERY_MARK = POSE_MARK | LOOK_MARK | LOCATOR_MARK,
};

typedef struct sender {
    tecs_mesh_domain *domain;
    tecs_staging *staging;
    tecs_domain_stats *stats;
    size_t strides[STREAM_COUNT]; ///< 0 for a stream that no lane needs.
    uint8_t stale;                ///< The marks that every row gets.
} sender;

static void mark_changes(tecs_mesh_instances *instances, const tecs_mesh_run *run)
{
    const struct {
        tecs_component component;
        uint8_t marks;
    } sources[] = {
        {TECS_ID(tecs_transform3d), POSE_MARK},
        {TECS_ID(tecs_mesh), LOOK_MARK | LOCATOR_MARK},
        {TECS_ID(tecs_bounds3d), LOOK_MARK},
        {TECS_ID(tecs_mesh_material), LOOK_MARK},
        {TECS_ID(tecs_tint), LOOK_MARK},
        {TECS_ID(tecs_mesh_skin), LOCATOR_MARK},
        {TECS_ID(tecs_mesh_morph), LOCATOR_MARK},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(sources); index++) {
        tecs_component component = sources[index].component;
        tecs_row_range range = {0};
        while (tecs_archetype_last_write(run->archetype, component) > instances->since &&
            tecs_archetype_next_change(run->archetype, component, instances->since, &range)) {
            tecs_marks_add(&instances->marks, sources[index].marks, range.first, range.count);
        }
    }
    if (run->count > run->sent_count) {
        tecs_marks_add(
            &instances->marks, EVERY_MARK, run->sent_count, run->count - run->sent_count);
    } else if (run->count < run->sent_count) {
        // The last page has lost rows, and packing it again counts its draws afresh.
        tecs_marks_add(&instances->marks, LOOK_MARK, run->count - 1, 1);
    }
}

/// The rows lie in pages that follow one another.
static tecs_result send_rows(
    const sender *job, const tecs_mesh_run *run, uint32_t stream, tecs_row_range rows)
{
    tecs_mesh_domain *domain = job->domain;
    size_t stride = job->strides[stream];
    size_t slot = (size_t)run->pages.items[rows.first / TECS_PAGE_SLOTS].index * TECS_PAGE_SLOTS;
    char *staged = tecs_staging_for_buffer(job->staging,
        &domain->buffers[TECS_BUFFER_POSES + stream], slot * stride, rows.count * stride);
    if (staged == NULL) {
        return tecs_last_result();
    }
    job->stats->uploads++;
    job->stats->uploaded_bytes += rows.count * stride;
    if (stream == POSES) {
        const tecs_transform3d *poses =
            tecs_archetype_read(run->archetype, TECS_ID(tecs_transform3d));
        memcpy(staged, poses + rows.first, rows.count * stride);
        return TECS_OK;
    }
    for (uint32_t done = 0; done < rows.count; done += TECS_PAGE_SLOTS) {
        void *page = staged + done * stride;
        if (stream == LOOKS) {
            tecs_mesh_pack_looks(&domain->instances, domain->meshes, run, rows.first + done, page);
        } else {
            tecs_mesh_pack_locators(
                &domain->instances, domain->meshes, run, rows.first + done, page);
        }
    }
    return TECS_OK;
}

static tecs_result send_range(
    const sender *job, const tecs_mesh_run *run, uint32_t stream, tecs_row_range range)
{
    const tecs_page *pages = run->pages.items;
    uint32_t end = range.first + range.count;
    for (uint32_t first = range.first; first < end;) {
        uint32_t next = first / TECS_PAGE_SLOTS + 1;
        while (next * TECS_PAGE_SLOTS < end && pages[next].index == pages[next - 1].index + 1) {
            next++;
        }
        uint32_t count = TECS_MIN(next * TECS_PAGE_SLOTS, end) - first;
        TECS_TRY(send_rows(job, run, stream, (tecs_row_range){first, count}));
        first += count;
    }
    return TECS_OK;
}

static tecs_result send_run(const sender *job, tecs_mesh_run *run)
{
    tecs_marks *marks = &job->domain->instances.marks;
    tecs_marks_clear(marks);
    if (!tecs_marks_resize(marks, run->count)) {
        return TECS_ERR_MEMORY;
    }
    tecs_marks_add(marks, job->stale, 0, run->count);
    mark_changes(&job->domain->instances, run);
    uint8_t sent = 0;
    for (uint32_t stream = 0; stream < STREAM_COUNT && job->strides[stream] > 0; stream++) {
        uint8_t mark = (uint8_t)(1U << stream);
        sent |= mark;
        tecs_marks_bridge(marks, mark);
        for (tecs_row_range range = {0}; tecs_marks_next(marks, mark, &range);) {
            TECS_TRY(send_range(job, run, stream, range));
        }
    }
    for (tecs_row_range range = {0}; tecs_marks_next(marks, sent, &range);) {
        job->stats->rewritten += range.count;
    }
    run->sent_count = run->count;
    return TECS_OK;
}

static tecs_result find_stale_streams(sender *job)
{
    tecs_mesh_domain *domain = job->domain;
    tecs_mesh_instances *instances = &domain->instances;
    size_t slots = TECS_MAX(instances->pages_made * TECS_PAGE_SLOTS,
        TECS_MIN(domain->meshes->options.capacity, TECS_MAX_MESH_INSTANCES));
    bool sends_all = domain->must_resend;
    for (uint32_t stream = 0; stream < STREAM_COUNT && instances->count > 0; stream++) {
        TECS_TRY(tecs_mesh_reserve(
            domain, TECS_BUFFER_POSES + stream, slots * job->strides[stream], &sends_all));
    }
    job->stale = sends_all ? EVERY_MARK : 0;
    if (instances->has_unknown_names && instances->registrations != domain->meshes->registrations) {
        job->stale |= LOOK_MARK | LOCATOR_MARK;
        instances->has_unknown_names = false;
    }
    instances->registrations = domain->meshes->registrations;
    return TECS_OK;
}

tecs_result tecs_mesh_send_instances(
    tecs_mesh_domain *domain, const tecs_frame *frame, tecs_domain_stats *stats)
{
    tecs_mesh_instances *instances = &domain->instances;
    const tecs_meshes_options *options = &domain->meshes->options;
    TECS_TRY(tecs_mesh_instances_lay_out(instances, options->max_instances, &stats->dropped));
    stats->count = instances->count;
    sender job = {domain, frame->staging, stats,
        {sizeof(tecs_transform3d), sizeof(tecs_look),
            tecs_locator_words(options) * sizeof(uint32_t)},
        0};
    TECS_TRY(find_stale_streams(&job));
    uint64_t now = tecs_world_write_counter(instances->world);
    for (uint32_t index = 0; index < instances->runs.count; index++) {
        tecs_mesh_run *run = instances->runs.items[index];
        bool may_differ =
            job.stale != 0 || now != instances->since || run->count != run->sent_count;
        if (run->count > 0 && may_differ) {
            TECS_TRY(send_run(&job, run));
        }
    }
    instances->since = now;
    TECS_TRY(tecs_mesh_instances_list(instances));
    TECS_TRY(tecs_mesh_send(domain, frame, &instances->page_table, TECS_BUFFER_PAGES, 0, stats));
    return tecs_mesh_send(domain, frame, &instances->blended, TECS_BUFFER_BLENDED, 0, stats);
}
