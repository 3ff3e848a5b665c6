#include "ecs/model_components.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDE_LENGTH = 5,
    DECIMAL = 10
};

tecs_component real_kinds[KIND_COUNT];
int64_t live_boxes;

/// An edge's payload follows its target.
static uint32_t payload_offset(const model_rules *rules)
{
    return rules->edge ? sizeof(tecs_entity) : 0;
}

static uint32_t **box_of(const void *value, const model_rules *rules)
{
    return (uint32_t **)((const char *)value + payload_offset(rules));
}

static tecs_result build_box(void *value, uint32_t number, const model_rules *rules)
{
    *box_of(value, rules) = memcpy(malloc(sizeof number), &number, sizeof number);
    live_boxes++;
    return TECS_OK;
}

static tecs_result init_box(void *value, void *rules)
{
    return build_box(value, MODEL_DEFAULT, rules);
}

static tecs_result copy_box(void *to, const void *from, void *rules)
{
    memcpy(to, from, payload_offset(rules));
    return build_box(to, **box_of(from, rules), rules);
}

static void destroy_box(void *value, void *rules)
{
    free(*box_of(value, rules));
    live_boxes--;
}

static tecs_result save_box(
    tecs_world *owner UNUSED, const void *value, tecs_buffer *out, void *rules)
{
    return tecs_buffer_append(out, *box_of(value, rules), sizeof(uint32_t));
}

static tecs_result load_box(
    tecs_world *owner UNUSED, const void *bytes, size_t size, void *value, void *rules)
{
    uint32_t number = 0;
    memcpy(&number, bytes, size);
    return build_box(value, number, rules);
}

/// Lays the item out in `room`.
static const void *lay_out(model_item item, real_value *room)
{
    const model_rules *rules = &model_kinds[item.kind];
    *room = (real_value){.bytes = {item.target}, .number = item.value};
    void *payload = (char *)room->bytes + payload_offset(rules);
    if (rules->payload == PAYLOAD_TEXT) {
        (void)snprintf(room->text, sizeof room->text, "%u", item.value);
        *(const char **)payload = room->text;
    } else if (rules->payload == PAYLOAD_BOX) {
        *(uint32_t **)payload = &room->number;
    } else {
        real_write(item.kind, room->bytes, item.value);
    }
    return room->bytes;
}

static tecs_component register_kind(model_kind kind, tecs_registry *registry)
{
    static const tecs_field payloads[] = {
        [PAYLOAD_NUMBER] = {.name = "value", .type = TECS_TYPE_UINT32},
        [PAYLOAD_WIDE] = {.name = "value", .type = TECS_TYPE_UINT32, .count = WIDE_LENGTH},
        [PAYLOAD_TEXT] = {.name = "value", .type = TECS_TYPE_STRING},
        [PAYLOAD_BOX] = {.name = "value", .type = TECS_TYPE_POINTER},
    };
    const model_rules *rules = &model_kinds[kind];
    tecs_component_desc desc = {
        .name = rules->name,
        .relationship = rules->edge,
        .edges = {rules->exclusive, rules->sparse, rules->indexed, rules->cascades},
        .registry = registry,
    };
    tecs_field field = payloads[rules->payload];
    field.offset = payload_offset(rules);
    real_value defaults;
    if (rules->payload != PAYLOAD_NONE) {
        uint32_t size = tecs_field_element_size(&field) * (field.count > 0 ? field.count : 1);
        desc.layout = (tecs_struct){
            .size = rules->edge ? 2 * sizeof(tecs_entity) : size,
            .fields = &field,
            .field_count = 1,
            .defaults = lay_out((model_item){kind, MODEL_DEFAULT, 0}, &defaults),
        };
    }
    if (rules->payload == PAYLOAD_BOX) {
        desc.layout.defaults = NULL;
        desc.hooks = (tecs_component_hooks){
            init_box, copy_box, destroy_box, NULL, save_box, load_box, (void *)rules};
    }
    return tecs_component_register(&desc);
}

tecs_registry *register_kinds(uint32_t first)
{
    tecs_registry *registry = tecs_registry_create();
    for (uint32_t index = 0; index < KIND_COUNT; index++) {
        model_kind kind = (first + index) % KIND_COUNT;
        tecs_component builtin = tecs_component_find(NULL, model_kinds[kind].name);
        real_kinds[kind] = builtin.id != 0 ? builtin : register_kind(kind, registry);
        assert_string_equal(error_if(real_kinds[kind].id == 0), "");
    }
    for (model_kind kind = 0; kind < KIND_COUNT; kind++) {
        for (uint32_t index = 0; index < model_kinds[kind].requirement_count; index++) {
            real_value room;
            tecs_value required = real_value_of(model_kinds[kind].requirements[index], &room);
            assert_ok(tecs_component_require(real_kinds[kind], required));
        }
    }
    return registry;
}

tecs_value real_value_of(model_item item, real_value *room)
{
    if (item.value == MODEL_DEFAULT || model_kinds[item.kind].payload == PAYLOAD_NONE) {
        return tecs_value_of(real_component(item), NULL);
    }
    return tecs_value_of(real_kinds[item.kind], lay_out(item, room));
}

const char *real_key(uint32_t key)
{
    static real_value room;
    lay_out((model_item){KIND_KEY, key, 0}, &room);
    return room.text;
}

uint32_t real_read(model_kind kind, const void *value)
{
    const model_rules *rules = &model_kinds[kind];
    if (rules->payload == PAYLOAD_NONE) {
        return 0;
    }
    const void *payload = (const char *)value + payload_offset(rules);
    if (rules->payload == PAYLOAD_TEXT) {
        return (uint32_t)strtoul(*(const char *const *)payload, NULL, DECIMAL);
    }
    const uint32_t *numbers = rules->payload == PAYLOAD_BOX ? *box_of(value, rules) : payload;
    for (uint32_t index = 1; rules->payload == PAYLOAD_WIDE && index < WIDE_LENGTH; index++) {
        assert_int_equal(numbers[index], numbers[0] + index);
    }
    return numbers[0];
}

void real_write(model_kind kind, void *value, uint32_t number)
{
    const model_rules *rules = &model_kinds[kind];
    void *payload = (char *)value + payload_offset(rules);
    uint32_t *numbers = rules->payload == PAYLOAD_BOX ? *box_of(value, rules) : payload;
    for (uint32_t index = 0; index < (rules->payload == PAYLOAD_WIDE ? WIDE_LENGTH : 1); index++) {
        numbers[index] = number + index;
    }
}

model_row real_row(tecs_entity entity)
{
    model_row row;
    row.count = 0;
    for (model_kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!tecs_has(world, entity, real_kinds[kind])) {
            assert_null(tecs_get(world, entity, real_kinds[kind]));
            continue;
        }
        const void *value = tecs_get(world, entity, real_kinds[kind]);
        if (!model_kinds[kind].edge) {
            row.items[row.count++] = (model_item){kind, real_read(kind, value), 0};
            continue;
        }
        assert_non_null(value);
        for (uint32_t next = 1; value != NULL;
             value = tecs_edge(world, entity, real_kinds[kind], next++)) {
            model_item edge = {kind, real_read(kind, value), *(const tecs_entity *)value};
            assert_ptr_equal(tecs_get(world, entity, real_component(edge)), value);
            row.items[row.count++] = edge;
        }
    }
    return row;
}
