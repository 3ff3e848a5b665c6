/// Turns spans of places into sweeps of groups.
#include "gfx2d/sweeps.h"

#include "gfx2d/layout.h"

/// Extends the last sweep if this one carries on from it.
static bool add_sweep(tecs_sweeps *sweeps, uint32_t group, uint32_t count, bool is_marked)
{
    tecs_sweep sweep = {sweeps->group_count, group, is_marked, 0};
    sweeps->group_count += count;
    if (sweeps->list.count > 0) {
        const tecs_sweep *last = &sweeps->list.items[sweeps->list.count - 1];
        if (last->is_marked == sweep.is_marked &&
            group - last->first_group == sweep.first_dispatched - last->first_dispatched) {
            return true;
        }
    }
    return tecs_array_push(&sweeps->list, sweep);
}

/// For groups that all hold the same kinds of place.
static bool add_groups(tecs_sweeps *sweeps, uint32_t group, uint32_t count, const bool *holds)
{
    bool entities = holds[TECS_SWEEPER_ENTITIES];
    return (!entities || add_sweep(&sweeps[TECS_SWEEPER_ENTITIES], group, count, false)) &&
        (!holds[TECS_SWEEPER_PARTS] ||
            add_sweep(&sweeps[TECS_SWEEPER_PARTS], group, count, entities));
}

tecs_result tecs_sweeps_find(tecs_sweeps sweeps[TECS_SWEEPER_COUNT], const tecs_span *spans,
    uint32_t span_count, uint32_t place_count)
{
    for (tecs_sweeper sweeper = 0; sweeper < TECS_SWEEPER_COUNT; sweeper++) {
        sweeps[sweeper].list.count = 0;
        sweeps[sweeper].group_count = 0;
    }
    uint32_t span = 0; // The one in which the group starts.
    for (uint32_t group = 0; span_count > 0 && group * TECS_CULL_THREADS < place_count;) {
        uint32_t first = group * TECS_CULL_THREADS;
        while (span + 1 < span_count && spans[span + 1].first_place <= first) {
            span++;
        }
        bool holds[TECS_SWEEPER_COUNT] = {false};
        uint32_t next = span;
        for (; next < span_count && spans[next].first_place < first + TECS_CULL_THREADS; next++) {
            holds[spans[next].kind != 0 ? TECS_SWEEPER_PARTS : TECS_SWEEPER_ENTITIES] = true;
        }
        uint32_t end = next < span_count ? spans[next].first_place : place_count;
        bool is_within_one = next == span + 1 && end >= first + TECS_CULL_THREADS;
        uint32_t count = is_within_one ? (end - first) / TECS_CULL_THREADS : 1;
        if (!add_groups(sweeps, group, count, holds)) {
            return TECS_ERR_MEMORY;
        }
        group += count;
    }
    return TECS_OK;
}
