/// Comparing the world with the model.
#include "ecs/model_run.h"

/// An entity at the previous barrier.
typedef struct sighting {
    tecs_entity id;
    uint32_t archetype_id;
    uint32_t row;
    model_row values;
} sighting;

static sighting sightings[MODEL_SLOTS + 1];
static uint64_t sighted_at;

static void print_row(const char *side, const model_row *row)
{
    print_error("%s:", side);
    for (uint32_t index = 0; index < row->count; index++) {
        model_item item = row->items[index];
        print_error(" %s(%llu)=%u", model_kinds[item.kind].name, (unsigned long long)item.target,
            item.value);
    }
    print_error("\n");
}

static bool same_rows(const model_row *first, const model_row *second)
{
    return first->count == second->count &&
        memcmp(first->items, second->items, first->count * sizeof *first->items) == 0;
}

static void compare_row(tecs_entity id)
{
    const model_entity *entity = model_find(id);
    expect(tecs_is_alive(world, id) == (entity != NULL && entity->status == STATUS_PUBLISHED));
    expect(tecs_is_despawning(world, id) == (entity != NULL && entity->despawning));
    model_row real = real_row(id);
    if (!same_rows(&real, model_visible_row(id))) {
        print_row("world", &real);
        print_row("model", model_visible_row(id));
        run_fail("the rows are equal", __FILE__, __LINE__);
    }
}

void compare_reads(tecs_entity id)
{
    compare_row(id);
    const model_entity *entity = model_find(id);
    const model_item *key = entity != NULL ? model_row_find(&entity->next, KIND_KEY, 0) : NULL;
    expect(key == NULL || entity->despawning || tecs_by_key(world, real_key(key->value)) == id);
}

static bool shows_edge(tecs_entity source, model_kind kind, tecs_entity target)
{
    return model_row_find(model_visible_row(source), kind, target) != NULL;
}

/// Returns how many sources the world lists, all of which the model has.
static uint32_t count_true_sources(model_kind kind, tecs_entity target)
{
    tecs_entity_list sources = {0};
    expect(tecs_sources(world, real_kinds[kind], target, &sources) == TECS_OK);
    for (uint32_t index = 0; index < sources.count; index++) {
        expect(index == 0 || sources.items[index - 1] < sources.items[index]);
        expect(shows_edge(sources.items[index], kind, target));
    }
    uint32_t count = sources.count;
    tecs_entity_list_free(&sources);
    return count;
}

void compare_sources(model_kind kind, tecs_entity target)
{
    if (!model_kinds[kind].indexed || target == 0) {
        return;
    }
    uint32_t count = 0;
    EACH_SLOT(source)
    {
        count += shows_edge(source->id, kind, target);
    }
    expect(count_true_sources(kind, target) == count);
}

/// Compares each target's sources once.
static void compare_reverse_index(model_kind kind)
{
    tecs_entity compared[MODEL_SLOTS + 1];
    memset(compared, 0, (model.slot_limit + 1) * sizeof *compared);
    EACH_SLOT(source)
    {
        for (uint32_t index = 0; index < source->base.count; index++) {
            model_item item = source->base.items[index];
            if (item.kind == kind && compared[tecs_entity_slot(item.target)] != item.target) {
                compared[tecs_entity_slot(item.target)] = item.target;
                compare_sources(kind, item.target);
            }
        }
    }
}

static bool matches(const run_query *query, const model_entity *entity)
{
    uint32_t kinds = 0;
    for (uint32_t index = 0; index < entity->base.count; index++) {
        kinds |= 1U << entity->base.items[index].kind;
    }
    uint32_t hidden = query->unfiltered ? 0 : 1U << KIND_DISABLED & ~query->all;
    return entity->status == STATUS_PUBLISHED && (kinds & query->all) == query->all &&
        (query->any == 0 || (kinds & query->any) != 0) && (kinds & (query->none | hidden)) == 0;
}

static void compare_query(const run_query *query)
{
    uint32_t count = 0;
    EACH_SLOT(entity)
    {
        bool member = matches(query, entity);
        count += member;
        expect(
            !query->listens || query->members[entity - model.slots] == (member ? entity->id : 0));
    }
    expect(tecs_query_count(query->real) == count);
    tecs_rows rows = tecs_query_rows(query->real);
    while (tecs_rows_next(&rows)) {
        for (uint32_t index = 0; index < rows.count; index++) {
            uint32_t row = 0;
            expect(
                tecs_locate(world, rows.entities[index], &row) == rows.archetype && row == index);
            expect(matches(query, model_slot_of(rows.entities[index])));
        }
        count -= rows.count;
    }
    expect(count == 0);
}

static bool is_reported(const tecs_archetype *archetype, tecs_component component, uint32_t row)
{
    tecs_row_range range = {0};
    while (tecs_archetype_next_change(archetype, component, sighted_at, &range)) {
        if (row >= range.first && row < range.first + range.count) {
            return true;
        }
    }
    return false;
}

static void check_reported_items(
    const tecs_archetype *archetype, uint32_t row, const model_row *items, const model_row *other)
{
    for (uint32_t index = 0; index < items->count; index++) {
        model_item item = items->items[index];
        const model_item *twin = model_row_find(other, item.kind, item.target);
        if (twin == NULL || twin->value != item.value) {
            item.target = model_kinds[item.kind].sparse ? 0 : item.target;
            expect(is_reported(archetype, real_component(item), row));
        }
    }
}

static void check_changes_are_reported(const model_entity *entity)
{
    sighting *before = &sightings[entity - model.slots];
    uint32_t row = 0;
    const tecs_archetype *archetype = tecs_locate(world, entity->id, &row);
    if (archetype == NULL) {
        before->id = 0;
        return;
    }
    if (before->id != entity->id || before->archetype_id != tecs_archetype_id(archetype) ||
        before->row != row) {
        expect(is_reported(archetype, tecs_component_from_id(0), row));
    } else if (same_rows(&before->values, &entity->base)) {
        return;
    } else {
        check_reported_items(archetype, row, &entity->base, &before->values);
        check_reported_items(archetype, row, &before->values, &entity->base);
    }
    *before = (sighting){entity->id, tecs_archetype_id(archetype), row, entity->base};
}

void forget_rows(void)
{
    memset(sightings, 0, (model.slot_limit + 1) * sizeof *sightings);
    sighted_at = 0;
}

void compare_everything(void)
{
    int64_t boxes = 0;
    EACH_SLOT(entity)
    {
        compare_row(entity->id);
        check_changes_are_reported(entity);
        for (uint32_t index = 0; index < entity->base.count; index++) {
            boxes += model_kinds[entity->base.items[index].kind].payload == PAYLOAD_BOX;
        }
    }
    sighted_at = tecs_world_write_counter(world);
    expect(live_boxes == boxes);
    for (uint32_t index = 0; index < RUN_QUERIES; index++) {
        compare_query(&run.queries[index]);
    }
    for (model_kind kind = KIND_DENSE_MANY; kind < KIND_COUNT; kind++) {
        compare_reverse_index(kind);
    }
    for (uint32_t key = 0; key < MODEL_KEYS; key++) {
        expect(tecs_by_key(world, real_key(key)) == model_key_holder(key));
    }
}
