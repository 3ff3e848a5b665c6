#include "ecs/snapshot/encode.h"

#include "base/reflect.h"
#include "ecs/components/edge_set.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/reader.h"

typedef struct numbered_name {
    uint32_t number;
} numbered_name;

static bool continues(const tecs_encode_step *earlier, tecs_encode_step step)
{
    return earlier->text == NULL && step.text == NULL &&
        earlier->offset + earlier->size == step.offset;
}

static tecs_result add_step(tecs_encoding *encoding, tecs_encode_step step)
{
    uint32_t count = encoding->steps.count;
    if (count > 0 && continues(&encoding->steps.items[count - 1], step)) {
        encoding->steps.items[count - 1].size += step.size;
        return TECS_OK;
    }
    return tecs_array_push(&encoding->steps, step) ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_encoding_create(tecs_encoding *encoding, const tecs_component_type *type)
{
    *encoding = (tecs_encoding){.type = type};
    if (tecs_type_has(type, TECS_TRAIT_EDGE)) {
        TECS_TRY(add_step(encoding, (tecs_encode_step){0, sizeof(tecs_entity), NULL}));
    }
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        uint32_t size = tecs_field_element_size(leaf) * tecs_field_length(leaf);
        if (tecs_leaf_is_saved(leaf)) {
            TECS_TRY(add_step(encoding,
                (tecs_encode_step){
                    leaf->offset, size, tecs_type_is_text(leaf->type) ? leaf : NULL}));
        }
    }
    return TECS_OK;
}

static void encode_fields(tecs_sink *sink, const tecs_component_type *type)
{
    uint32_t leaf_count = (tecs_saved_form(type) & TECS_SAVED_CUSTOM) == 0 ? type->leaves.count : 0;
    uint32_t saved = 0;
    for (uint32_t index = 0; index < leaf_count; index++) {
        saved += tecs_leaf_is_saved(&type->leaves.items[index]);
    }
    tecs_sink_u32(sink, saved);
    for (uint32_t index = 0; index < leaf_count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        if (tecs_leaf_is_saved(leaf)) {
            tecs_sink_string(sink, leaf->name);
            tecs_sink_u32(sink, leaf->type);
            tecs_sink_u32(sink, leaf->count);
        }
    }
}

void tecs_encode_schema(tecs_sink *sink, const tecs_component_type *type)
{
    tecs_sink_string(sink, type->desc.name);
    tecs_sink_u32(sink, tecs_saved_form(type));
    encode_fields(sink, type);

    tecs_type_list closure = {0};
    if (tecs_type_closure(type, &closure) != TECS_OK) {
        sink->result = TECS_ERR_MEMORY;
    }
    // The closure starts with the type itself.
    tecs_sink_u32(sink, closure.count > 0 ? closure.count - 1 : 0);
    for (uint32_t index = 1; index < closure.count; index++) {
        tecs_sink_string(sink, closure.items[index]->desc.name);
    }
    tecs_array_free(&closure);
}

static const char *name_of(const tecs_field *field, uint32_t id)
{
    if (field->type == TECS_TYPE_NAMED) {
        return field->names->name_of(id);
    }
    uint32_t choice = 0;
    while (choice < id && field->choices[choice] != NULL) {
        choice++;
    }
    return field->choices[choice];
}

/// Writes the name's number, followed by the name if this is its first use. Returns the number.
static uint32_t encode_name(tecs_sink *sink, tecs_name_numbers *names, const char *name)
{
    numbered_name *known = name != NULL ? tecs_map_get_named(&names->numbers, name) : NULL;
    if (name == NULL || known != NULL) {
        uint32_t number = known != NULL ? known->number : TECS_SNAPSHOT_NONE;
        tecs_sink_u32(sink, number);
        return number;
    }
    uint32_t number = names->numbers.count;
    known = TECS_ARENA_NEW(&names->memory, numbered_name, 1);
    const char *key = tecs_arena_copy_string(&names->memory, name);
    if (known == NULL || key == NULL || !tecs_map_set_named(&names->numbers, key, known)) {
        sink->result = TECS_ERR_MEMORY;
        return number;
    }
    known->number = number;
    tecs_sink_u32(sink, number);
    tecs_sink_string(sink, name);
    return number;
}

static void encode_text(
    tecs_sink *sink, tecs_name_numbers *names, const tecs_field *field, const char *elements)
{
    for (uint32_t element = 0; element < tecs_field_length(field); element++) {
        if (field->type == TECS_TYPE_STRING) {
            tecs_sink_string(sink, ((const char *const *)elements)[element]);
            continue;
        }
        uint32_t id = tecs_load_u32(elements, element);
        if (names->latest_field == field && names->latest_id == id) {
            tecs_sink_u32(sink, names->latest_number);
            continue;
        }
        names->latest_number = encode_name(sink, names, name_of(field, id));
        names->latest_field = field;
        names->latest_id = id;
    }
}

static void encode_value(
    tecs_sink *sink, tecs_name_numbers *names, const tecs_encoding *encoding, const char *value)
{
    for (uint32_t index = 0; index < encoding->steps.count; index++) {
        const tecs_encode_step *step = &encoding->steps.items[index];
        if (step->text != NULL) {
            encode_text(sink, names, step->text, value + step->offset);
        } else {
            tecs_sink_write(sink, value + step->offset, step->size);
        }
    }
}

static void encode_edge_set(tecs_sink *sink, tecs_name_numbers *names,
    const tecs_encoding *encoding, const tecs_edge_set *set)
{
    tecs_sink_u32(sink, set->count);
    for (uint32_t index = 0; index < set->count; index++) {
        encode_value(sink, names, encoding, set->items[index]->value);
    }
}

void tecs_encode_cells(tecs_sink *sink, tecs_name_numbers *names, const tecs_encoding *encoding,
    char *cells, uint32_t count)
{
    const tecs_component_type *type = encoding->type;
    bool is_set = tecs_type_has(type, TECS_TRAIT_EDGE_SET);
    const tecs_encode_step *steps = encoding->steps.items;
    if (!is_set && encoding->steps.count == 1 && steps[0].text == NULL &&
        steps[0].size == type->cell_size) {
        tecs_sink_write(sink, cells, (size_t)count * type->cell_size);
        return;
    }
    for (uint32_t row = 0; row < count; row++) {
        char *cell = cells + (size_t)row * type->cell_size;
        if (is_set) {
            encode_edge_set(sink, names, encoding, (const tecs_edge_set *)cell);
        } else {
            encode_value(sink, names, encoding, cell);
        }
    }
}
