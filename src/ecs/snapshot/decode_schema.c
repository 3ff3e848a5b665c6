// Working out how a saved component maps onto the one of that name today.
#include "base/reflect.h"
#include "ecs/snapshot/decode.h"
#include "ecs/snapshot/format.h"
#include "ecs/world.h"

/// The least that a string takes, and a field's entry.
enum {
    LEAST_STRING_SIZE = 5,
    LEAST_FIELD_SIZE = LEAST_STRING_SIZE + 8
};

static const tecs_field *find_leaf(const tecs_component_type *type, const char *name)
{
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        if (tecs_leaf_is_saved(leaf) && strcmp(leaf->name, name) == 0) {
            return leaf;
        }
    }
    return NULL;
}

static tecs_result check_convertible(
    const tecs_component_type *type, const tecs_field *saved, const tecs_field *field)
{
    if (saved->count != field->count) {
        return tecs_fail(TECS_ERR_FORMAT,
            "cannot load '%s': the array shape of field '%s' changed from %u to %u elements",
            type->desc.name, field->name, tecs_field_length(saved), tecs_field_length(field));
    }
    if (tecs_type_is_text(saved->type) != tecs_type_is_text(field->type)) {
        return tecs_fail(TECS_ERR_FORMAT,
            "cannot load '%s': field '%s' changed between a number and text", type->desc.name,
            field->name);
    }
    return TECS_OK;
}

static void add_run(tecs_decoding *decoding, uint32_t offset, uint32_t size)
{
    tecs_decode_step *last =
        decoding->step_count > 0 ? &decoding->steps[decoding->step_count - 1] : NULL;
    if (last != NULL && last->run_size > 0 && last->run_offset + last->run_size == offset) {
        last->run_size += size;
    } else {
        decoding->steps[decoding->step_count++] =
            (tecs_decode_step){.run_offset = offset, .run_size = size};
    }
}

static tecs_result decode_field(tecs_reader *reader, tecs_decoding *decoding)
{
    tecs_field saved = {.name = tecs_reader_string(reader)};
    uint32_t saved_type = tecs_reader_u32(reader);
    saved.count = tecs_reader_u32(reader);
    saved.type = saved_type < TECS_TYPE_STRUCT ? (tecs_type)saved_type : TECS_TYPE_STRUCT;
    bool is_text = tecs_type_is_text(saved.type);
    if (reader->failed || !(is_text || tecs_type_is_number(saved.type)) ||
        saved.count > TECS_MAX_COMPONENT_SIZE) {
        return tecs_reader_fail(reader, "a field has an impossible type");
    }
    uint32_t length = tecs_field_length(&saved);
    uint32_t size =
        length * (is_text ? (uint32_t)sizeof(uint32_t) : tecs_field_element_size(&saved));
    decoding->least_size += size;

    const tecs_field *field = find_leaf(decoding->type, saved.name);
    if (field != NULL) {
        TECS_TRY(check_convertible(decoding->type, &saved, field));
    }
    // A bool is converted even to a bool, since any byte but 0 or 1 would be undefined in C.
    if (field != NULL && field->type == saved.type && !is_text && saved.type != TECS_TYPE_BOOL) {
        add_run(decoding, field->offset, size);
    } else {
        decoding->steps[decoding->step_count++] =
            (tecs_decode_step){.saved_type = saved.type, .length = length, .field = field};
    }
    return TECS_OK;
}

/// True if the type keeps its data where no saved field could reach it.
static bool is_opaque(const tecs_component_type *type)
{
    bool opaque = (tecs_saved_form(type) & TECS_SAVED_CUSTOM) != 0;
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        opaque = opaque && !tecs_leaf_is_saved(&type->leaves.items[index]);
    }
    return opaque;
}

static tecs_result decode_fields(tecs_decoder *decoder, tecs_decoding *decoding)
{
    uint32_t count = tecs_reader_count(&decoder->reader, LEAST_FIELD_SIZE);
    if (count > 0 && is_opaque(decoding->type)) {
        return tecs_fail(TECS_ERR_FORMAT,
            "cannot load '%s': it was saved as a struct, and only its hooks can read it now",
            decoding->type->desc.name);
    }
    decoding->steps = TECS_ARENA_NEW(&decoder->loading->memory, tecs_decode_step, count + 1);
    if (decoding->steps == NULL) {
        return TECS_ERR_MEMORY;
    }
    if ((decoding->form & TECS_SAVED_EDGE) != 0) {
        add_run(decoding, 0, sizeof(tecs_entity));
        decoding->least_size += sizeof(tecs_entity);
    }
    decoding->least_size += (decoding->form & TECS_SAVED_CUSTOM) != 0 ? sizeof(uint32_t) : 0;
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(decode_field(&decoder->reader, decoding));
    }
    return TECS_OK;
}

static tecs_result decode_requirements(tecs_decoder *decoder, tecs_decoding *decoding)
{
    decoding->requirement_count = tecs_reader_count(&decoder->reader, LEAST_STRING_SIZE);
    decoding->requirements =
        TECS_ARENA_NEW(&decoder->loading->memory, const char *, decoding->requirement_count);
    if (decoding->requirements == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < decoding->requirement_count; index++) {
        decoding->requirements[index] = tecs_reader_string(&decoder->reader);
    }
    return tecs_reader_result(&decoder->reader);
}

static tecs_result check_form(const tecs_decoding *decoding)
{
    uint32_t form = tecs_saved_form(decoding->type);
    const char *name = decoding->type->desc.name;
    if ((decoding->form & ~(uint32_t)TECS_SAVED_CUSTOM) != (form & TECS_SAVED_EDGE_BITS)) {
        return tecs_fail(TECS_ERR_FORMAT,
            "cannot load '%s': it was saved as another kind of component or relationship", name);
    }
    if ((decoding->form & TECS_SAVED_CUSTOM) > (form & TECS_SAVED_CUSTOM)) {
        return tecs_fail(TECS_ERR_FORMAT,
            "cannot load '%s': it was saved by a serialize hook, and has no deserialize hook now",
            name);
    }
    return TECS_OK;
}

tecs_result tecs_decode_schema(tecs_decoder *decoder, tecs_decoding *decoding)
{
    const char *name = tecs_reader_string(&decoder->reader);
    *decoding = (tecs_decoding){.form = tecs_reader_u32(&decoder->reader)};
    TECS_TRY(tecs_reader_result(&decoder->reader));
    tecs_world *world = decoder->loading->world;
    decoding->type = tecs_type_with_id(tecs_component_find(world->options.registry, name).id);
    if (decoding->type == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "the snapshot has an unknown component, '%s'; before loading, define it, or install "
            "the plugin or create the state that it belongs to",
            name);
    }
    if (!tecs_array_push(&decoder->loading->components, name)) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(check_form(decoding));
    TECS_TRY(decode_fields(decoder, decoding));
    return decode_requirements(decoder, decoding);
}
