#include "ecs/model_plain.h"

#include <stddef.h>

const model_rules model_kinds[KIND_COUNT] = {
    [KIND_NUMBER] = {.name = "Number", .payload = PAYLOAD_NUMBER},
    [KIND_WIDE] = {.name = "Wide", .payload = PAYLOAD_WIDE},
    [KIND_TAG] = {.name = "Tag"},
    [KIND_NEEDS_NUMBER] = {.name = "NeedsNumber",
        .requirement_count = 1,
        .requirements = {{KIND_NUMBER, 44, 0}}},
    [KIND_DISABLED] = {.name = "Disabled"},
    [KIND_NEEDY] = {.name = "Needy",
        .payload = PAYLOAD_NUMBER,
        .requirement_count = 3,
        .requirements = {{KIND_CHAINED, 0, 0}, {KIND_WIDE, 77, 0}, {KIND_NEEDS_NUMBER, 0, 0}}},
    [KIND_CHAINED] = {.name = "Chained",
        .requirement_count = 3,
        .requirements = {{KIND_TEXT, 88, 0}, {KIND_WIDE, 55, 0}, {KIND_NEEDY, MODEL_DEFAULT, 0}}},
    [KIND_TEXT] = {.name = "Text", .payload = PAYLOAD_TEXT},
    [KIND_BOXED] = {.name = "Boxed", .payload = PAYLOAD_BOX},
    [KIND_KEY] = {.name = "Key", .payload = PAYLOAD_TEXT},
    [KIND_DENSE_MANY] = {.name = "DenseMany",
        .payload = PAYLOAD_TEXT,
        .edge = true,
        .indexed = true},
    [KIND_DENSE_ONE] = {.name = "DenseOne",
        .payload = PAYLOAD_NUMBER,
        .edge = true,
        .exclusive = true},
    [KIND_DENSE_OWNER] = {.name = "DenseOwner",
        .payload = PAYLOAD_NUMBER,
        .edge = true,
        .exclusive = true,
        .indexed = true,
        .cascades = true},
    [KIND_SPARSE_ONE] = {.name = "SparseOne",
        .payload = PAYLOAD_BOX,
        .edge = true,
        .exclusive = true,
        .sparse = true,
        .indexed = true,
        .requirement_count = 1,
        .requirements = {{KIND_BOXED, MODEL_DEFAULT, 0}}},
    [KIND_SPARSE_MANY] = {.name = "SparseMany",
        .payload = PAYLOAD_BOX,
        .edge = true,
        .sparse = true,
        .indexed = true,
        .requirement_count = 1,
        .requirements = {{KIND_TAG, 0, 0}}},
    [KIND_SPARSE_OWNER] = {.name = "SparseOwner",
        .payload = PAYLOAD_NUMBER,
        .edge = true,
        .exclusive = true,
        .sparse = true,
        .indexed = true,
        .cascades = true},
};

model_world model;

model_item *model_row_find(const model_row *row, model_kind kind, uint64_t target)
{
    for (uint32_t index = 0; index < row->count; index++) {
        const model_item *item = &row->items[index];
        if (item->kind == kind && (target == 0 || item->target == target)) {
            return (model_item *)item;
        }
    }
    return NULL;
}

static void row_remove(model_row *row, model_kind kind, uint64_t target)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < row->count; index++) {
        model_item item = row->items[index];
        if (item.kind != kind || (target != 0 && item.target != target)) {
            row->items[kept++] = item;
        }
    }
    row->count = kept;
}

static bool precedes(model_item first, model_item second)
{
    return first.kind != second.kind ? first.kind < second.kind : first.target < second.target;
}

void model_row_put(model_row *row, model_item item)
{
    row_remove(row, item.kind, model_kinds[item.kind].exclusive ? 0 : item.target);
    uint32_t index = row->count++;
    for (; index > 0 && precedes(item, row->items[index - 1]); index--) {
        row->items[index] = row->items[index - 1];
    }
    row->items[index] = item;
}

static void enqueue(model_kind *queue, uint32_t *length, model_kind kind)
{
    for (uint32_t index = 0; index < *length; index++) {
        if (queue[index] == kind) {
            return;
        }
    }
    queue[(*length)++] = kind;
}

/// Puts the items in, and then, breadth first, what those that are new require.
static void row_add(model_row *row, const model_item *items, uint32_t count)
{
    model_kind queue[KIND_COUNT];
    uint32_t length = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (model_row_find(row, items[index].kind, 0) == NULL) {
            enqueue(queue, &length, items[index].kind);
        }
        model_row_put(row, items[index]);
    }
    for (uint32_t position = 0; position < length; position++) {
        const model_rules *rules = &model_kinds[queue[position]];
        for (uint32_t index = 0; index < rules->requirement_count; index++) {
            model_item required = rules->requirements[index];
            enqueue(queue, &length, required.kind);
            if (model_row_find(row, required.kind, 0) == NULL) {
                model_row_put(row, required);
            }
        }
    }
}

void model_row_apply(model_row *row, model_call call)
{
    model_item *held = model_row_find(row, call.item.kind, call.item.target);
    if (call.verb == CALL_REMOVE) {
        row_remove(row, call.item.kind, call.item.target);
    } else if (call.verb == CALL_STIR) {
        held->value = model_stir(held->value, call.item.value);
    } else if (call.verb == CALL_SET || held == NULL) {
        row_add(row, &call.item, 1);
    }
}

void model_reset(uint32_t slot_limit)
{
    model.slot_limit = slot_limit;
    model.in_barrier = false;
    model.promised = 0;
    EACH_SLOT(entity)
    {
        model_free(entity);
        entity->id = (uint64_t)(entity - model.slots);
    }
}

model_entity *model_slot_of(uint64_t id)
{
    return &model.slots[id % (UINT64_C(1) << MODEL_SLOT_BITS)];
}

model_entity *model_find(uint64_t id)
{
    model_entity *entity = model_slot_of(id);
    return entity->id == id && entity->status != STATUS_FREE ? entity : NULL;
}

const model_row *model_visible_row(uint64_t id)
{
    static const model_row nothing;
    const model_entity *entity = model_find(id);
    if (entity == NULL || entity->status == STATUS_RESERVED) {
        return &nothing;
    }
    return entity->status == STATUS_STAGED ? &entity->next : &entity->base;
}

uint32_t model_free_slots(void)
{
    uint32_t count = 0;
    EACH_SLOT(entity)
    {
        count += entity->status == STATUS_FREE;
    }
    return count - model.promised;
}

uint64_t model_key_holder(uint32_t key)
{
    EACH_SLOT(entity)
    {
        const model_item *held = model_row_find(&entity->next, KIND_KEY, 0);
        if (held != NULL && held->value == key && !entity->despawning) {
            return entity->id;
        }
    }
    return 0;
}

bool model_has_room(const model_entity *entity)
{
    // One call can add every kind, and a barrier can log a removal for every item.
    return entity->next.count + KIND_COUNT < MODEL_ITEMS &&
        entity->call_count + 2 + MODEL_ITEMS < MODEL_CALLS;
}

void model_spawn(uint64_t id, model_status status, const model_item *items, uint32_t count)
{
    model_entity *entity = model_slot_of(id);
    entity->id = id;
    entity->status = status;
    row_add(&entity->base, items, count);
    entity->next = entity->base;
}

void model_stage(model_entity *entity, model_verb verb, model_item item)
{
    entity->calls[entity->call_count++] = (model_call){verb, item};
    model_row_apply(&entity->next, (model_call){verb, item});
}

void model_write(model_entity *entity, model_item item)
{
    if (entity->status != STATUS_PUBLISHED) {
        model_stage(entity, CALL_SET, item);
        return;
    }
    model_row_put(&entity->base, item);
    entity->next = entity->base;
    for (uint32_t index = 0; index < entity->call_count; index++) {
        model_row_apply(&entity->next, entity->calls[index]);
    }
}

void model_set(model_entity *entity, model_item item)
{
    bool at_once = !model.in_barrier && !model_kinds[item.kind].edge &&
        model_row_find(&entity->base, item.kind, 0) != NULL;
    for (uint32_t index = 0; index < entity->call_count; index++) {
        at_once = at_once && entity->calls[index].item.kind != item.kind;
    }
    if (at_once) {
        model_write(entity, item);
    } else {
        model_stage(entity, CALL_SET, item);
    }
}

void model_despawn(model_entity *entity)
{
    if (entity->despawning) {
        return;
    }
    entity->despawning = true;
    EACH_SLOT(source)
    {
        for (uint32_t index = 0; index < source->next.count; index++) {
            model_item item = source->next.items[index];
            if (item.target == entity->id && model_kinds[item.kind].cascades) {
                model_despawn(source);
            }
        }
    }
}

static bool has_despawning_target(model_item item)
{
    const model_entity *target = model_kinds[item.kind].indexed ? model_find(item.target) : NULL;
    return target != NULL && target->despawning;
}

void model_cascade(void)
{
    EACH_SLOT(source)
    {
        for (uint32_t index = 0; index < source->next.count; index++) {
            model_item item = source->next.items[index];
            if (model_kinds[item.kind].cascades && has_despawning_target(item)) {
                model_despawn(source);
            }
        }
    }
    EACH_SLOT(source)
    {
        for (uint32_t index = source->next.count; index > 0; index--) {
            model_item item = source->next.items[index - 1];
            const model_rules *rules = &model_kinds[item.kind];
            if (!rules->sparse && !rules->cascades && has_despawning_target(item)) {
                model_stage(source, CALL_REMOVE, item);
            }
        }
    }
}

void model_publish(model_entity *entity, const model_row *row)
{
    entity->base = *row;
    entity->next = entity->base;
    entity->status = STATUS_PUBLISHED;
    entity->despawning = false;
    entity->despawn_events = 0;
    entity->call_count = 0;
}

void model_free(model_entity *entity)
{
    entity->id += entity->status != STATUS_FREE ? UINT64_C(1) << MODEL_SLOT_BITS : 0;
    model_publish(entity, &(model_row){0});
    entity->status = STATUS_FREE;
}
