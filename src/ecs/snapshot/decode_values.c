// Building a column's cells from their saved form.
#include "base/reflect.h"
#include "ecs/components/edge_set.h"
#include "ecs/components/value.h"
#include "ecs/snapshot/decode.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/nans.h"

#include "ecs/schedule/task.h"

/// One column being read, with room for the values that decoding passes through.
typedef struct column_reader {
    tecs_decoder *decoder;
    const tecs_decoding *decoding;
    const tecs_component_type *type;
    char *fallback; ///< A default value, for what the snapshot lacks.
    char *borrowed; ///< The value as read, with its strings still in the snapshot.
    char *edge;     ///< An edge on its way into a set.
} column_reader;

/// A string, or a resource's or choice's name. Null if there is none.
static const char *read_text(tecs_decoder *decoder, tecs_type saved_type, tecs_result *result)
{
    if (saved_type == TECS_TYPE_STRING) {
        return tecs_reader_optional_string(&decoder->reader);
    }
    uint32_t number = tecs_reader_u32(&decoder->reader);
    if (number == decoder->names.count &&
        !tecs_array_push(&decoder->names, tecs_reader_string(&decoder->reader))) {
        *result = TECS_ERR_MEMORY;
    } else if (number != TECS_SNAPSHOT_NONE && number >= decoder->names.count) {
        tecs_reader_fail(&decoder->reader, "a name is used before it is given");
    }
    return number < decoder->names.count ? decoder->names.items[number] : NULL;
}

static tecs_result find_id(const tecs_field *field, const char *name, uint32_t *id)
{
    if (field->type == TECS_TYPE_NAMED) {
        return field->names->id_of(name, id);
    }
    for (*id = 0; field->choices[*id] != NULL; *id += 1) {
        if (strcmp(field->choices[*id], name) == 0) {
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_FORMAT, "field '%s' has no choice '%s'", field->name, name);
}

static tecs_result store_text(tecs_decode_step *step, const char *text, char *element)
{
    if (step->field->type == TECS_TYPE_STRING) {
        memcpy(element, (const void *)&text, sizeof text);
        return TECS_OK;
    }
    if (text != NULL && text != step->latest_name) {
        TECS_TRY(find_id(step->field, text, &step->latest_id));
        step->latest_name = text;
    }
    uint32_t id = text != NULL ? step->latest_id : 0;
    memcpy(element, &id, sizeof id);
    return TECS_OK;
}

static bool is_wide_integer(tecs_type type)
{
    return type == TECS_TYPE_INT64 || type == TECS_TYPE_UINT64 || type == TECS_TYPE_ENTITY;
}

static void convert_number(tecs_type saved_type, const char *saved, tecs_type type, char *element)
{
    // A double cannot carry every 64-bit integer, so those that fit both types go as they are.
    if (is_wide_integer(saved_type) && is_wide_integer(type) &&
        tecs_load_u64(saved, 0) <= INT64_MAX) {
        memcpy(element, saved, sizeof(uint64_t));
    } else {
        tecs_number_store(type, element, tecs_number_load(saved_type, saved));
    }
}

/// `element` is null if the field has vanished.
static tecs_result read_element(tecs_decoder *decoder, tecs_decode_step *step, char *element)
{
    if (tecs_type_is_text(step->saved_type)) {
        tecs_result result = TECS_OK;
        const char *text = read_text(decoder, step->saved_type, &result);
        TECS_TRY(result);
        TECS_TRY(tecs_reader_result(&decoder->reader));
        return element != NULL ? store_text(step, text, element) : TECS_OK;
    }
    size_t size = tecs_field_element_size(&(tecs_field){.type = step->saved_type});
    const char *saved = tecs_reader_take(&decoder->reader, 1, size);
    if (saved != NULL && element != NULL) {
        convert_number(step->saved_type, saved, step->field->type, element);
    }
    return tecs_reader_result(&decoder->reader);
}

static tecs_result read_step(tecs_decoder *decoder, tecs_decode_step *step, char *value)
{
    if (step->run_size > 0) {
        const char *saved = tecs_reader_take(&decoder->reader, 1, step->run_size);
        if (saved != NULL) {
            tecs_copy_bytes(value + step->run_offset, saved, step->run_size);
        }
        return tecs_reader_result(&decoder->reader);
    }
    for (uint32_t index = 0; index < step->length; index++) {
        const tecs_field *field = step->field;
        char *element = field != NULL
            ? value + field->offset + (size_t)index * tecs_field_element_size(field)
            : NULL;
        TECS_TRY(read_element(decoder, step, element));
    }
    return TECS_OK;
}

/// Fills `value` from `base` and then from the snapshot. It owns nothing.
static tecs_result read_fields(const column_reader *column, const void *base, char *value)
{
    tecs_copy_bytes(value, base, column->type->desc.layout.size);
    for (uint32_t index = 0; index < column->decoding->step_count; index++) {
        TECS_TRY(read_step(column->decoder, &column->decoding->steps[index], value));
    }
    tecs_value_replace_forged_nans(column->type, value);
    return TECS_OK;
}

static tecs_result build_from_fields(const column_reader *column, char *value)
{
    const tecs_component_type *type = column->type;
    if (!tecs_type_has(type, TECS_TRAIT_OWNS | TECS_TRAIT_INITS)) {
        return read_fields(column, type->desc.layout.defaults, value);
    }
    bool inits = tecs_type_has(type, TECS_TRAIT_INITS);
    if (inits) {
        TECS_TRY(tecs_value_build(type, column->fallback, (tecs_value){0}));
    }
    tecs_result result = read_fields(
        column, inits ? column->fallback : type->desc.layout.defaults, column->borrowed);
    if (result == TECS_OK) {
        result = tecs_value_build(type, value, (tecs_value){.data = column->borrowed});
    }
    if (inits) {
        tecs_value_destroy(type, column->fallback);
    }
    return result;
}

static tecs_result build_with_hook(const column_reader *column, char *value)
{
    tecs_reader *reader = &column->decoder->reader;
    bool is_edge = tecs_type_has(column->type, TECS_TRAIT_EDGE);
    tecs_entity target = is_edge ? tecs_reader_u64(reader) : 0;
    uint32_t size = tecs_reader_u32(reader);
    const char *bytes = tecs_reader_take(reader, size, 1);
    TECS_TRY(tecs_reader_result(reader));

    const tecs_component_desc *desc = &column->type->desc;
    tecs_copy_bytes(value, desc->layout.defaults, desc->layout.size);
    if (is_edge) {
        memcpy(value, &target, sizeof target);
    }
    tecs_task_pin();
    tecs_result result = desc->hooks.deserialize(
        column->decoder->loading->world, bytes, size, value, desc->hooks.user);
    tecs_task_unpin();
    TECS_TRY(result);
    if (is_edge) {
        memcpy(value, &target, sizeof target);
    }
    return desc->hooks.copy == NULL ? tecs_value_own_strings(column->type, value) : TECS_OK;
}

static tecs_result build_value(const column_reader *column, char *value)
{
    bool custom = (column->decoding->form & TECS_SAVED_CUSTOM) != 0;
    return custom ? build_with_hook(column, value) : build_from_fields(column, value);
}

static tecs_result read_edges(const column_reader *column, tecs_edge_set *set)
{
    tecs_reader *reader = &column->decoder->reader;
    uint32_t count = tecs_reader_count(reader, column->decoding->least_size);
    tecs_entity previous = 0;
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(build_value(column, column->edge));
        tecs_value edge = {{column->type->id, tecs_edge_target(column->edge)}, column->edge};
        tecs_result result = edge.component.target > previous
            ? tecs_edge_set_put(set, column->type, edge, NULL)
            : tecs_reader_fail(reader, "edges are out of order");
        tecs_value_destroy(column->type, column->edge);
        TECS_TRY(result);
        previous = edge.component.target;
    }
    return count > 0 ? TECS_OK : tecs_reader_fail(reader, "an entity has an empty list of edges");
}

static tecs_result build_cell(const column_reader *column, char *cell)
{
    if (!tecs_type_has(column->type, TECS_TRAIT_EDGE_SET)) {
        return build_value(column, cell);
    }
    tecs_edge_set *set = (tecs_edge_set *)cell;
    *set = (tecs_edge_set){0};
    tecs_result result = read_edges(column, set);
    if (result != TECS_OK) {
        tecs_edge_set_destroy(set);
    }
    return result;
}

/// True if the saved cells are today's cells, byte for byte.
static bool is_verbatim(const tecs_decoding *decoding)
{
    return (decoding->form & TECS_SAVED_CUSTOM) == 0 &&
        !tecs_type_has(decoding->type, TECS_TRAIT_OWNS) && decoding->step_count == 1 &&
        decoding->steps[0].run_size == decoding->type->cell_size && decoding->type->cell_size > 0;
}

static tecs_result build_cells(
    const column_reader *column, uint32_t count, tecs_loaded_column *loaded)
{
    const tecs_component_type *type = column->type;
    char *cells = tecs_arena_take(
        &column->decoder->loading->memory, (size_t)count * type->cell_size, type->cell_alignment);
    if (cells == NULL) {
        return TECS_ERR_MEMORY;
    }
    loaded->cells = cells;
    for (; loaded->built < count; loaded->built++) {
        tecs_result result = build_cell(column, cells + (size_t)loaded->built * type->cell_size);
        if (result != TECS_OK) {
            return tecs_fail(result, "cannot load '%s': %s", type->desc.name, tecs_last_error());
        }
    }
    return TECS_OK;
}

tecs_result tecs_decode_column(tecs_decoder *decoder, const tecs_decoding *decoding, uint32_t count,
    tecs_loaded_column *column)
{
    const tecs_component_type *type = decoding->type;
    // The cells must be there before memory is taken for them.
    tecs_reader ahead = decoder->reader;
    const char *saved = tecs_reader_take(&ahead, count, decoding->least_size);
    if (saved == NULL) {
        return TECS_ERR_FORMAT;
    }
    if (is_verbatim(decoding)) {
        column->cells = saved;
        decoder->reader = ahead;
        return TECS_OK;
    }
    if (type->cell_size == 0 && decoding->step_count == 0) {
        return TECS_OK;
    }
    size_t stride = tecs_align_up(type->desc.layout.size, TECS_CACHE_LINE);
    char *values = tecs_allocate_aligned(3 * stride, TECS_CACHE_LINE);
    if (values == NULL) {
        return TECS_ERR_MEMORY;
    }
    column_reader reader = {decoder, decoding, type, values, values + stride, values + 2 * stride};
    tecs_result result = build_cells(&reader, count, column);
    tecs_free(values);
    return result;
}
