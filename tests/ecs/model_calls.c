/// The random calls that stage work.
///
/// While a callback runs, the world may have yet to hear of a despawn that the model knows. So
/// callbacks leave despawning entities alone; all other calls do not.
#include "ecs/model_run.h"

#include <stdlib.h>

enum {
    MOST_VALUES = 4,
    VALUE_RANGE = 1000,
};

typedef struct spawn_list {
    uint32_t count;
    model_item items[MOST_VALUES];
    real_value rooms[MOST_VALUES];
    tecs_value values[MOST_VALUES];
} spawn_list;

/// The spawn that has yet to reach the model, since its id is not known.
static const spawn_list *unrecorded;

model_kind random_kind(void)
{
    model_kind kind = random_below(KIND_COUNT);
    while ((run.kinds >> kind & 1U) == 0) {
        kind = random_below(KIND_COUNT);
    }
    return kind;
}

static bool is_off_limits(const model_entity *entity)
{
    return (run.depth > 0 && entity->despawning) || !model_has_room(entity);
}

/// Mostly an issued id, sometimes a stale one, and 0 if neither turned up.
static tecs_entity random_entity(void)
{
    enum {
        ATTEMPTS = 8
    };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const model_entity *entity = &model.slots[1 + random_below(model.slot_limit)];
        if (one_in(32) && entity->id >> TECS_SLOT_BITS > 0) {
            return entity->id - (1U << TECS_SLOT_BITS);
        }
        if (entity->status != STATUS_FREE && !is_off_limits(entity)) {
            return entity->id;
        }
    }
    return 0;
}

/// Often the entity of the previous call, since calls on one entity are what interact.
static tecs_entity random_subject(void)
{
    const model_entity *recent = model_find(run.recent);
    if (recent == NULL || is_off_limits(recent) || one_in(2)) {
        run.recent = random_entity();
    }
    return run.recent;
}

static model_item default_item(model_kind kind)
{
    return (model_item){kind, model_kinds[kind].payload != PAYLOAD_NONE ? MODEL_DEFAULT : 0, 0};
}

static model_item random_item(void)
{
    model_item item = default_item(random_kind());
    if (item.kind == KIND_KEY) {
        item.value = random_below(MODEL_KEYS);
    } else if (item.value != 0 && !one_in(4)) {
        item.value = random_below(VALUE_RANGE);
    }
    if (model_kinds[item.kind].edge) {
        item.target = one_in(4) ? random_subject() : random_entity();
    }
    // Until the barrier judges it, the world lets an entity that is doomed keep its key.
    bool unsure = item.kind == KIND_KEY && run.depth > 0 && model_key_holder(item.value) == 0 &&
        tecs_by_key(world, real_key(item.value)) != 0;
    bool lacks_target = model_kinds[item.kind].edge && item.target == 0;
    return unsure || lacks_target ? default_item(KIND_NUMBER) : item;
}

/// Mostly something that the entity has or will have.
static model_item random_item_of(const model_entity *entity)
{
    const model_row *row = entity == NULL ? NULL : one_in(2) ? &entity->base : &entity->next;
    model_item item = row != NULL && row->count > 0 && !one_in(4)
        ? row->items[random_below(row->count)]
        : random_item();
    item.target = one_in(3) ? 0 : item.target;
    return item;
}

static bool is_taken_key(model_item item, tecs_entity claimant)
{
    uint64_t holder = item.kind == KIND_KEY ? model_key_holder(item.value) : 0;
    return holder != 0 && holder != claimant;
}

/// Returns whether the list claims a key that is taken.
static bool random_spawn_list(spawn_list *list, bool may_have_key)
{
    bool taken = false;
    list->count = random_below(MOST_VALUES + 1);
    for (uint32_t index = 0; index < list->count; index++) {
        model_item item = random_item();
        item = item.kind == KIND_KEY && !may_have_key ? default_item(KIND_NUMBER) : item;
        may_have_key = may_have_key && item.kind != KIND_KEY;
        taken |= is_taken_key(item, 0);
        list->items[index] = item;
        list->values[index] = real_value_of(item, &list->rooms[index]);
    }
    return taken;
}

void retire(model_entity *entity)
{
    expect(entity->despawning && entity->despawn_events == run.observes);
    model_free(entity);
}

static void record_spawn(tecs_entity id, model_status status, const spawn_list *list)
{
    expect(tecs_entity_slot(id) >= 1 && tecs_entity_slot(id) <= model.slot_limit);
    model_entity *entity = model_slot_of(id);
    if (model.in_barrier && entity->status != STATUS_FREE) {
        retire(entity);
    }
    expect(entity->status == STATUS_FREE && entity->id == id);
    model_spawn(id, status, list->items, list->count);
    run.recent = id;
}

static tecs_result on_spawn(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    expect(unrecorded != NULL);
    record_spawn(((const tecs_entity_event *)payload)->entity, STATUS_STAGED, unrecorded);
    unrecorded = NULL;
    return react();
}

static tecs_result on_despawn(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    model_entity *entity = model_find(((const tecs_entity_event *)payload)->entity);
    expect(entity != NULL && entity->despawning && entity->despawn_events == 0);
    entity->despawn_events++;
    real_row(entity->id);
    return react();
}

void observe_lifecycle(void)
{
    if (run.observes) {
        OBSERVE(.event = TECS_ON_SPAWN, .run = on_spawn);
        OBSERVE(.event = TECS_ON_DESPAWN, .run = on_despawn);
    }
}

/// Up to `count` ids of free slots, some of which skip a generation.
static uint32_t choose_free_ids(tecs_entity *ids, uint32_t count)
{
    uint32_t found = 0;
    uint32_t start = random_below(model.slot_limit);
    for (uint32_t index = 0; index < model.slot_limit && found < count; index++) {
        model_entity *entity = &model.slots[1 + (start + index) % model.slot_limit];
        if (entity->status == STATUS_FREE) {
            entity->id += (tecs_entity)one_in(4) << TECS_SLOT_BITS;
            ids[found++] = entity->id;
        }
    }
    return found;
}

static void call_spawn(void)
{
    spawn_list list;
    bool taken = random_spawn_list(&list, true);
    bool full = model_free_slots() == 0;
    if (taken || full) {
        expect((full && model.in_barrier) ||
            (tecs_spawn(world, list.values, list.count) == 0 &&
                tecs_last_result() == (full ? TECS_ERR_LIMIT : TECS_ERR_EXISTS)));
        return;
    }
    tecs_entity id = 0;
    unrecorded = &list;
    if (one_in(8)) {
        choose_free_ids(&id, 1);
        expect(tecs_spawn_at(world, id, list.values, list.count) == TECS_OK);
    } else {
        id = tecs_spawn(world, list.values, list.count);
    }
    expect(run.observes == (unrecorded == NULL));
    unrecorded = NULL;
    if (!run.observes) {
        record_spawn(id, STATUS_STAGED, &list);
    }
}

static void call_set(void)
{
    tecs_entity id = random_subject();
    model_entity *entity = model_find(id);
    model_item item = random_item();
    tecs_result expected = TECS_OK;
    if (entity == NULL) {
        expected = TECS_ERR_NOT_FOUND;
    } else if (!entity->despawning && is_taken_key(item, id)) {
        expected = TECS_ERR_EXISTS;
    } else if (!entity->despawning) {
        model_set(entity, item);
    }
    real_value room;
    tecs_value value = real_value_of(item, &room);
    expect(tecs_set(world, id, value.component, value.data) == expected);
}

static void call_remove(void)
{
    tecs_entity id = random_subject();
    model_entity *entity = model_find(id);
    model_item item = random_item_of(entity);
    if (entity != NULL && !entity->despawning) {
        model_stage(entity, CALL_REMOVE, item);
    }
    expect(tecs_remove(world, id, real_component(item)) == TECS_OK);
}

static void call_get_mut(void)
{
    tecs_entity id = random_subject();
    model_entity *entity = model_find(id);
    model_item item = random_item_of(entity);
    model_payload payload = model_kinds[item.kind].payload;
    if (model.in_barrier || payload == PAYLOAD_NONE || payload == PAYLOAD_TEXT) {
        return;
    }
    const model_item *held = model_row_find(model_visible_row(id), item.kind, item.target);
    void *value = tecs_get_mut(world, id, real_component(item));
    expect((value != NULL) == (held != NULL));
    if (held != NULL) {
        item = (model_item){item.kind, random_below(VALUE_RANGE), held->target};
        real_write(item.kind, value, item.value);
        model_write(entity, item);
    }
}

static void despawn_in_model(const tecs_entity *ids, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        if (model_find(ids[index]) != NULL) {
            model_despawn(model_find(ids[index]));
        }
    }
    if (model.in_barrier) {
        model_cascade();
    }
}

static void call_despawn(void)
{
    tecs_entity id = random_subject();
    despawn_in_model(&id, 1);
    expect(tecs_despawn(world, id) == TECS_OK);
}

static tecs_result stir_rows(tecs_rows *rows)
{
    model_item stir = *(const model_item *)rows->user;
    for (uint32_t row = 0; row < rows->count; row++) {
        // The batch marks these rows, so no call here does.
        void *value = (void *)tecs_get(world, rows->entities[row], real_kinds[stir.kind]);
        model_item item = {stir.kind, model_stir(real_read(stir.kind, value), stir.value), 0};
        if (model_kinds[stir.kind].payload == PAYLOAD_TEXT) {
            real_value room;
            TECS_TRY(
                tecs_archetype_set(rows->archetype, rows->first + row, real_value_of(item, &room)));
        } else {
            real_write(stir.kind, value, item.value);
        }
    }
    return TECS_OK;
}

static tecs_result write_rows(tecs_rows *rows)
{
    TECS_TRY(stir_rows(rows));
    return fail_if_due();
}

static tecs_result fill_rows(tecs_rows *rows)
{
    TECS_TRY(stir_rows(rows));
    return react();
}

static bool can_stir(model_kind kind)
{
    return model_kinds[kind].payload != PAYLOAD_NONE && !model_kinds[kind].edge && kind != KIND_KEY;
}

static tecs_batch_callback stirring(tecs_rows_fn callback, model_item stir)
{
    return (tecs_batch_callback){callback, memcpy(malloc(sizeof stir), &stir, sizeof stir), free};
}

static tecs_result record_rows(tecs_rows *rows)
{
    model.promised -= rows->count;
    for (uint32_t row = 0; row < rows->count; row++) {
        record_spawn(rows->entities[row], STATUS_RESERVED, rows->user);
    }
    return react();
}

/// A plain batch whose ids nobody asks for. The model learns them from its fill.
static bool try_batch_without_ids(tecs_batch_spawn_desc desc, const spawn_list *list)
{
    for (uint32_t index = 0; index < list->count; index++) {
        if (list->items[index].kind >= KIND_NEEDY) {
            return false;
        }
    }
    desc.fill =
        (tecs_batch_callback){record_rows, memcpy(malloc(sizeof *list), list, sizeof *list), free};
    model.promised += desc.count;
    expect(tecs_batch_spawn(world, &desc, NULL) == TECS_OK);
    return true;
}

static void call_batch_spawn(void)
{
    spawn_list list;
    random_spawn_list(&list, false);
    tecs_entity ids[MODEL_SLOTS];
    tecs_batch_spawn_desc desc = {.count = random_below(model.slot_limit / 2),
        .values = list.values,
        .value_count = list.count};
    if (desc.count > model_free_slots()) {
        expect(model.in_barrier || tecs_batch_spawn(world, &desc, ids) == TECS_ERR_LIMIT);
        return;
    }
    if (one_in(2) && try_batch_without_ids(desc, &list)) {
        return;
    }
    if (one_in(4)) {
        choose_free_ids(ids, desc.count);
        desc.at = ids;
    }
    model_item stir = {
        list.count > 0 ? list.items[0].kind : KIND_TAG, random_below(VALUE_RANGE), 0};
    if (can_stir(stir.kind)) {
        desc.fill = stirring(fill_rows, stir);
    }
    expect(tecs_batch_spawn(world, &desc, desc.at == NULL ? ids : NULL) == TECS_OK);
    for (uint32_t index = 0; index < desc.count; index++) {
        record_spawn(ids[index], STATUS_RESERVED, &list);
        if (desc.fill.run != NULL) {
            model_stage(model_find(ids[index]), CALL_STIR, stir);
        }
    }
}

/// The members come from the world, whose queries each barrier compares with the model.
/// Returns false if one of them has no room for another call.
static bool list_members(tecs_query *query, tecs_entity *ids, uint32_t *count)
{
    bool has_room = true;
    tecs_rows rows = tecs_query_rows(query);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            expect(model_find(rows.entities[row]) != NULL);
            has_room = has_room && model_has_room(model_find(rows.entities[row]));
            ids[(*count)++] = rows.entities[row];
        }
    }
    return has_room;
}

static void stage_for_all(const tecs_entity *ids, uint32_t count, model_verb verb, model_item item)
{
    for (uint32_t index = 0; index < count; index++) {
        model_stage(model_find(ids[index]), verb, item);
    }
}

static void call_batch(void)
{
    tecs_query *query = run.queries[random_below(RUN_QUERIES)].real;
    tecs_entity ids[MODEL_SLOTS];
    uint32_t count = 0;
    model_item item = random_item();
    if (!list_members(query, ids, &count) || (run.depth > 0 && model_kinds[item.kind].cascades)) {
        return;
    }
    real_value room;
    if (one_in(12)) {
        despawn_in_model(ids, count);
        expect(tecs_batch_despawn(world, query) == TECS_OK);
    } else if (item.kind == KIND_KEY || one_in(3)) {
        item.target = one_in(2) ? 0 : item.target;
        stage_for_all(ids, count, CALL_REMOVE, item);
        expect(tecs_batch_remove(world, query, real_component(item)) == TECS_OK);
    } else if (can_stir(item.kind) && one_in(2)) {
        stage_for_all(ids, count, CALL_ADD_IF_MISSING, default_item(item.kind));
        stage_for_all(ids, count, CALL_STIR, item);
        expect(tecs_batch_write(world, query, real_component(item), stirring(write_rows, item)) ==
            TECS_OK);
    } else {
        stage_for_all(ids, count, CALL_SET, item);
        expect(tecs_batch_set(world, query, real_value_of(item, &room)) == TECS_OK);
    }
}

static void check_reads(void)
{
    if (run.depth == 0) {
        compare_reads(random_subject());
        compare_sources(random_kind(), random_entity());
    }
}

void make_random_call(void)
{
    static void (*const calls[])(void) = {call_spawn, call_spawn, call_spawn, call_spawn, call_set,
        call_set, call_set, call_set, call_set, call_set, call_set, call_remove, call_remove,
        call_remove, call_get_mut, call_get_mut, call_despawn, call_despawn, call_batch};
    run.operations++;
    if (run.batches && one_in(32)) {
        call_batch_spawn();
    } else {
        calls[random_below(TECS_COUNT_OF(calls) - !run.batches)]();
    }
    check_reads();
}

tecs_result fail_if_due(void)
{
    bool due =
        run.depth == 0 && run.callbacks_until_failure > 0 && --run.callbacks_until_failure == 0;
    return due ? tecs_fail(TECS_ERR_CALLBACK, "this callback was told to fail") : TECS_OK;
}

tecs_result react(void)
{
    while (run.reactions > 0 && one_in(2)) {
        run.reactions--;
        run.depth++;
        make_random_call();
        run.depth--;
    }
    return fail_if_due();
}
