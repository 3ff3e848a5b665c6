/// Cuts a frame's places into spans, in spawn order.
#include "base/compiler.h"
#include "base/sort.h"
#include "gfx2d/layout.h"
#include "gfx2d/plan.h"
#include "tecs/ecs.h"

typedef struct planning {
    tecs_quad_plan *plan;
    const tecs_quad_plan_inputs *inputs;
    uint32_t entities_planned; ///< Places of their draw order.
    uint32_t room;             ///< The places left for parts.
} planning;

/// Extends the last span if this one carries on from it.
static tecs_result add_span(tecs_quad_plan *plan, tecs_span span, uint32_t count)
{
    span.first_place = plan->place_count;
    plan->place_count += count;
    if (plan->spans.count > 0) {
        const tecs_span *last = &plan->spans.items[plan->spans.count - 1];
        if (last->kind == span.kind && last->owner == span.owner &&
            span.first - last->first == span.first_place - last->first_place) {
            return TECS_OK;
        }
    }
    return count == 0 || tecs_array_push(&plan->spans, span) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result add_entities(planning *job, uint32_t end)
{
    uint32_t first = job->entities_planned;
    job->entities_planned = end;
    return add_span(job->plan, (tecs_span){.first = first}, end - first);
}

static bool take_room(planning *job, uint32_t count)
{
    if (count > job->room) {
        job->plan->dropped++;
        return false;
    }
    job->room -= count;
    return true;
}

static bool sort(tecs_quad_plan *plan, tecs_order_entries *entries)
{
    if (!tecs_array_reserve(&plan->spare, entries->count)) {
        return false;
    }
    tecs_sort_numbers(entries->items, plan->spare.items, entries->count);
    return true;
}

static const tecs_group_row *row_of(const tecs_seen_group *seen)
{
    return &seen->run->rows.items[seen->row];
}

static tecs_span span_of(const tecs_seen_group *seen)
{
    return (tecs_span){.kind = tecs_group_feature(seen->run->source),
        .owner = row_of(seen)->owner * TECS_OWNER_VECTORS};
}

/// False if the group cannot be drawn.
static bool admit(planning *job, tecs_seen_group *seen)
{
    const tecs_group_row *row = row_of(seen);
    seen->is_planned = true;
    bool is_stored = tecs_word_store_holds(&job->inputs->groups->store, row->room);
    if (!take_room(job, is_stored ? row->count : UINT32_MAX)) {
        return false;
    }
    tecs_contents_add(&job->plan->group_contents, row->content);
    return true;
}

static tecs_result rank_parts(planning *job, const tecs_seen_group *seen)
{
    tecs_quad_plan *plan = job->plan;
    uint32_t count = row_of(seen)->count;
    size_t total = (size_t)plan->members.count + count;
    if (!tecs_array_reserve(&plan->ranks, count) || !tecs_array_reserve(&plan->members, total) ||
        !tecs_array_reserve(&plan->ranked, total)) {
        return TECS_ERR_MEMORY;
    }
    seen->run->source->rank(job->inputs->groups->world,
        tecs_archetype_entities(seen->run->archetype)[seen->row],
        tecs_group_value(seen->run, seen->row), plan->ranks.items);
    tecs_span part = span_of(seen);
    for (; part.first < count; part.first++) {
        uint32_t rank = plan->ranks.items[part.first];
        if (rank != TECS_NO_RANK) {
            tecs_array_append(&plan->ranked, tecs_order_entry_of(rank, plan->members.count));
            tecs_array_append(&plan->members, part);
        }
    }
    return TECS_OK;
}

/// The whole family goes where the first of it in view was spawned.
static tecs_result add_family(planning *job, uint32_t first_turn, const tecs_seen_group *eldest)
{
    tecs_quad_plan *plan = job->plan;
    plan->members.count = 0;
    plan->ranked.count = 0;
    for (uint32_t turn = first_turn; turn < plan->turns.count; turn++) {
        uint32_t index = (uint32_t)plan->turns.items[turn];
        tecs_seen_group *seen = index < plan->seen.count ? &plan->seen.items[index] : NULL;
        if (seen != NULL && row_of(seen)->family == row_of(eldest)->family && admit(job, seen)) {
            TECS_TRY(rank_parts(job, seen));
        }
    }
    if (!sort(plan, &plan->ranked)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < plan->ranked.count; index++) {
        TECS_TRY(add_span(plan, plan->members.items[(uint32_t)plan->ranked.items[index]], 1));
    }
    return TECS_OK;
}

static tecs_result add_batch(planning *job, uint32_t index)
{
    uint32_t count = job->inputs->feed->batches[index].count;
    tecs_span span = {.kind = TECS_FEATURE_FED,
        .owner = index * (uint32_t)(sizeof(tecs_planned_batch) / sizeof(tecs_span))};
    return take_room(job, count) ? add_span(job->plan, span, count) : TECS_OK;
}

static tecs_result take_turn(planning *job, uint32_t turn)
{
    tecs_quad_plan *plan = job->plan;
    uint32_t spawn_order = (uint32_t)(plan->turns.items[turn] >> 32);
    uint32_t index = (uint32_t)plan->turns.items[turn];
    TECS_TRY(
        add_entities(job, tecs_order_place_after(&job->inputs->instances->order, spawn_order)));
    if (index >= plan->seen.count) {
        return add_batch(job, index - plan->seen.count);
    }
    tecs_seen_group *seen = &plan->seen.items[index];
    if (seen->is_planned) {
        return TECS_OK;
    }
    if (row_of(seen)->family != 0) {
        return add_family(job, turn, seen);
    }
    return admit(job, seen) ? add_span(plan, span_of(seen), row_of(seen)->count) : TECS_OK;
}

/// An index counts through the groups in view, and then through the batches.
static bool list_turns(tecs_quad_plan *plan, const tecs_feed *feed)
{
    tecs_order_entries *turns = &plan->turns;
    turns->count = 0;
    if (!tecs_array_reserve(turns, (size_t)plan->seen.count + feed->count)) {
        return false;
    }
    for (uint32_t index = 0; index < plan->seen.count; index++) {
        tecs_seen_group *seen = &plan->seen.items[index];
        seen->is_planned = false;
        tecs_array_append(turns, tecs_order_entry_of(row_of(seen)->spawn_order, index));
    }
    for (uint32_t index = 0; index < feed->count; index++) {
        tecs_array_append(
            turns, tecs_order_entry_of(feed->batches[index].spawn_order, plan->seen.count + index));
    }
    return sort(plan, turns);
}

tecs_result tecs_quad_plan_lay_out(tecs_quad_plan *plan, const tecs_quad_plan_inputs *inputs)
{
    uint32_t entity_places = inputs->instances->order.slots.count;
    plan->spans.count = 0;
    plan->dropped = 0;
    plan->group_contents = (tecs_contents){0};
    if (plan->seen.count == 0 && inputs->feed->count == 0) {
        plan->place_count = entity_places;
        return TECS_OK;
    }
    if (!list_turns(plan, inputs->feed)) {
        return TECS_ERR_MEMORY;
    }
    plan->place_count = 0;
    planning job = {plan, inputs, 0, TECS_MOST_PLACES - entity_places};
    for (uint32_t turn = 0; turn < plan->turns.count; turn++) {
        TECS_TRY(take_turn(&job, turn));
    }
    return add_entities(&job, entity_places);
}
