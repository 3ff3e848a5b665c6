/// Checks accessors against their views, and reads their numbers.
#include "formats/gltf/reader.h"
#include "formats/little_endian.h"

#include <string.h>

enum {
    TYPE_BYTE = 5120,
    TYPE_UNSIGNED_BYTE,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_UNSIGNED_INT = 5125,
    TYPE_FLOAT,
};

enum {
    MOST_ELEMENTS = 3 << 24,
    /// An accessor with no view costs a file nothing. It may be this long, or as long as the
    /// file's data could give it company.
    FREE_ELEMENTS = 1 << 16,
};

static const char *const shape_names[] = {
    "SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
static const uint32_t shape_widths[] = {1, 2, 3, 4, 4, 9, 16};

static uint32_t size_of(uint32_t type)
{
    if (type <= TYPE_UNSIGNED_BYTE) {
        return 1;
    }
    return type <= TYPE_UNSIGNED_SHORT ? 2 : 4;
}

static bool is_unsigned(uint32_t type)
{
    return type == TYPE_UNSIGNED_BYTE || type == TYPE_UNSIGNED_SHORT || type == TYPE_UNSIGNED_INT;
}

static uint32_t load_whole(const uint8_t *bytes, uint32_t type)
{
    if (size_of(type) == 1) {
        return *bytes;
    }
    return size_of(type) == 2 ? tecs_load16(bytes) : tecs_load32(bytes);
}

static float load_float(const uint8_t *bytes, uint32_t type, bool normalized)
{
    uint32_t bits = load_whole(bytes, type);
    float number;
    switch (type) {
    case TYPE_BYTE:
        return normalized ? fmaxf((float)(int8_t)bits / INT8_MAX, -1) : (float)(int8_t)bits;
    case TYPE_UNSIGNED_BYTE:
        return normalized ? (float)bits / UINT8_MAX : (float)bits;
    case TYPE_SHORT:
        return normalized ? fmaxf((float)(int16_t)bits / INT16_MAX, -1) : (float)(int16_t)bits;
    case TYPE_UNSIGNED_SHORT:
        return normalized ? (float)bits / UINT16_MAX : (float)bits;
    case TYPE_FLOAT:
        memcpy(&number, &bits, sizeof number);
        return number;
    default:
        return (float)bits;
    }
}

static tecs_result read_type(const tecs_gltf_value *owner, uint32_t *type)
{
    TECS_TRY(tecs_gltf_require(owner, "componentType"));
    TECS_TRY(tecs_gltf_whole(owner, "componentType", TYPE_BYTE, TYPE_FLOAT, type));
    return *type == TYPE_UNSIGNED_INT - 1
        ? tecs_gltf_refuse(owner, "componentType", "glTF has no signed 32-bit numbers")
        : TECS_OK;
}

/// Finds `count` elements in the view that `owner` names. A null `stride` asks for packed ones.
static tecs_result locate(const tecs_gltf_reader *reader, const tecs_gltf_value *owner,
    uint32_t count, uint32_t element_size, const uint8_t **bytes, uint32_t *stride)
{
    uint32_t index = 0;
    uint32_t offset = 0;
    TECS_TRY(tecs_gltf_require(owner, "bufferView"));
    TECS_TRY(tecs_gltf_index(owner, "bufferView", &reader->lists.views, &index));
    TECS_TRY(tecs_gltf_whole(owner, "byteOffset", 0, UINT32_MAX, &offset));
    const tecs_gltf_view *view = &reader->views[index];
    uint32_t step = stride != NULL && view->stride != 0 ? view->stride : element_size;
    if (step < element_size) {
        return tecs_gltf_refuse(owner, NULL,
            "its elements have %u bytes, and bufferViews[%u] has a stride of %u", element_size,
            index, step);
    }
    unsigned long long end = offset + (unsigned long long)(count - 1) * step + element_size;
    if (end > view->size) {
        return tecs_gltf_refuse(owner, NULL, "it ends at byte %llu, and bufferViews[%u] has %u",
            end, index, view->size);
    }
    *bytes = view->bytes + offset;
    if (stride != NULL) {
        *stride = step;
    }
    return TECS_OK;
}

static uint32_t sparse_index(const tecs_gltf_accessor *accessor, size_t entry)
{
    uint32_t type = accessor->sparse_index_type;
    return load_whole(accessor->sparse_indices + entry * size_of(type), type);
}

static tecs_result read_sparse(
    tecs_gltf_reader *reader, const tecs_gltf_value *sparse, tecs_gltf_accessor *accessor)
{
    tecs_gltf_value indices;
    tecs_gltf_value values;
    TECS_TRY(tecs_gltf_require(sparse, "count"));
    TECS_TRY(tecs_gltf_whole(sparse, "count", 1, accessor->count, &accessor->sparse_count));
    TECS_TRY(tecs_gltf_object(sparse, "indices", &indices));
    TECS_TRY(tecs_gltf_object(sparse, "values", &values));
    TECS_TRY(read_type(&indices, &accessor->sparse_index_type));
    if (!is_unsigned(accessor->sparse_index_type)) {
        return tecs_gltf_refuse(&indices, "componentType", "it must be an unsigned whole number");
    }
    uint32_t count = accessor->sparse_count;
    TECS_TRY(locate(reader, &indices, count, size_of(accessor->sparse_index_type),
        &accessor->sparse_indices, NULL));
    TECS_TRY(locate(reader, &values, count, accessor->width * size_of(accessor->type),
        &accessor->sparse_values, NULL));
    TECS_TRY(tecs_gltf_spend(reader, count * sizeof(uint32_t)));
    for (uint32_t entry = 0; entry < count; entry++) {
        if (sparse_index(accessor, entry) >= accessor->count) {
            return tecs_gltf_refuse(&indices, NULL, "entry %u is %u, and there are %u elements",
                entry, sparse_index(accessor, entry), accessor->count);
        }
    }
    return TECS_OK;
}

static tecs_result read_accessor(tecs_gltf_reader *reader, uint32_t index)
{
    tecs_gltf_value value = tecs_gltf_item(&reader->lists.accessors, index);
    tecs_gltf_accessor *accessor = &reader->accessors[index];
    uint32_t shape = 0;
    TECS_TRY(read_type(&value, &accessor->type));
    TECS_TRY(tecs_gltf_require(&value, "type"));
    TECS_TRY(tecs_gltf_choice(&value, "type", shape_names, &shape));
    TECS_TRY(tecs_gltf_flag(&value, "normalized", &accessor->normalized));
    accessor->width = shape_widths[shape];

    bool has_view = tecs_gltf_has(&value, "bufferView");
    uint64_t most =
        has_view ? MOST_ELEMENTS : TECS_MAX(reader->buffer_size, (uint64_t)FREE_ELEMENTS);
    TECS_TRY(tecs_gltf_require(&value, "count"));
    TECS_TRY(tecs_gltf_whole(
        &value, "count", 1, (uint32_t)TECS_MIN(most, (uint64_t)MOST_ELEMENTS), &accessor->count));
    if (has_view) {
        TECS_TRY(locate(reader, &value, accessor->count, accessor->width * size_of(accessor->type),
            &accessor->bytes, &accessor->stride));
    }
    tecs_gltf_value sparse;
    TECS_TRY(tecs_gltf_object(&value, "sparse", &sparse));
    return sparse.json != NULL ? read_sparse(reader, &sparse, accessor) : TECS_OK;
}

tecs_result tecs_gltf_read_accessors(tecs_gltf_reader *reader)
{
    uint32_t count = tecs_gltf_length(&reader->lists.accessors);
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->memory, reader->accessors, count));
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(read_accessor(reader, index));
    }
    return TECS_OK;
}

tecs_result tecs_gltf_find_accessor(const tecs_gltf_reader *reader, const tecs_gltf_value *owner,
    const char *key, uint32_t least, uint32_t most, tecs_gltf_accessor **accessor)
{
    uint32_t index = TECS_GLTF_NONE;
    *accessor = NULL;
    TECS_TRY(tecs_gltf_index(owner, key, &reader->lists.accessors, &index));
    if (index == TECS_GLTF_NONE) {
        return TECS_OK;
    }
    uint32_t width = reader->accessors[index].width;
    if (width < least || width > most) {
        return tecs_gltf_refuse(owner, key,
            "the elements of accessors[%u] have %u components, and should have %u", index, width,
            most);
    }
    *accessor = &reader->accessors[index];
    return TECS_OK;
}

static tecs_gltf_value value_of(const tecs_gltf_reader *reader, const tecs_gltf_accessor *accessor)
{
    return tecs_gltf_item(&reader->lists.accessors, (uint32_t)(accessor - reader->accessors));
}

/// Exactly one of `floats` and `wholes` is given.
static void load_element(const tecs_gltf_accessor *accessor, const uint8_t *bytes, size_t element,
    float *floats, uint32_t *wholes)
{
    for (size_t component = 0; component < accessor->width; component++) {
        const uint8_t *from = bytes + component * size_of(accessor->type);
        size_t to = element * accessor->width + component;
        if (floats != NULL) {
            floats[to] = load_float(from, accessor->type, accessor->normalized);
        } else if (wholes != NULL) {
            wholes[to] = load_whole(from, accessor->type);
        }
    }
}

static void load_all(const tecs_gltf_accessor *accessor, float *floats, uint32_t *wholes)
{
    for (size_t element = 0; accessor->bytes != NULL && element < accessor->count; element++) {
        load_element(
            accessor, accessor->bytes + element * accessor->stride, element, floats, wholes);
    }
    size_t element_size = (size_t)accessor->width * size_of(accessor->type);
    for (size_t entry = 0; entry < accessor->sparse_count; entry++) {
        load_element(accessor, accessor->sparse_values + entry * element_size,
            sparse_index(accessor, entry), floats, wholes);
    }
}

tecs_result tecs_gltf_read_floats(
    tecs_gltf_reader *reader, const tecs_gltf_accessor *accessor, tecs_arena *arena, float **floats)
{
    tecs_gltf_value value = value_of(reader, accessor);
    size_t count = (size_t)accessor->count * accessor->width;
    tecs_result result = TECS_GLTF_TAKE(reader, arena, *floats, count);
    if (result != TECS_OK || *floats == NULL) {
        return tecs_gltf_within(&value, NULL, result);
    }
    load_all(accessor, *floats, NULL);
    for (size_t index = 0; index < count; index++) {
        if (!isfinite((*floats)[index])) {
            return tecs_gltf_refuse(
                &value, NULL, "element %zu is NaN or infinite", index / accessor->width);
        }
    }
    return TECS_OK;
}

tecs_result tecs_gltf_read_wholes(
    tecs_gltf_reader *reader, const tecs_gltf_accessor *accessor, uint32_t **wholes)
{
    tecs_gltf_value value = value_of(reader, accessor);
    if (!is_unsigned(accessor->type)) {
        return tecs_gltf_refuse(
            &value, "componentType", "indices and joints must be unsigned whole numbers");
    }
    size_t count = (size_t)accessor->count * accessor->width;
    TECS_TRY(
        tecs_gltf_within(&value, NULL, TECS_GLTF_TAKE(reader, &reader->scratch, *wholes, count)));
    load_all(accessor, NULL, *wholes);
    return TECS_OK;
}

tecs_result tecs_gltf_keep_floats(tecs_gltf_reader *reader, tecs_gltf_accessor *accessor)
{
    return accessor->kept != NULL
        ? TECS_OK
        : tecs_gltf_read_floats(reader, accessor, &reader->data->rig->memory, &accessor->kept);
}
