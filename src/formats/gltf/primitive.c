/// Reads the streams and triangles of a primitive.
#include "formats/gltf/geometry.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP,
    MODE_FAN,
};

enum {
    MOST_TRIANGLES = 1 << 24
};

/// An accessor that has an element for each vertex, or null.
static tecs_result find_stream(const tecs_gltf_reader *reader, const tecs_gltf_geometry *geometry,
    const tecs_gltf_value *value, uint32_t least, uint32_t most, tecs_gltf_accessor **accessor)
{
    TECS_TRY(tecs_gltf_find_accessor(reader, value, NULL, least, most, accessor));
    if (*accessor != NULL && (*accessor)->count != geometry->vertex_count) {
        return tecs_gltf_refuse(value, NULL, "it has %u elements, and there are %u vertices",
            (*accessor)->count, geometry->vertex_count);
    }
    return TECS_OK;
}

static tecs_result read_stream(tecs_gltf_reader *reader, const tecs_gltf_geometry *geometry,
    const tecs_gltf_value *owner, const char *key, uint32_t width, float **floats)
{
    tecs_gltf_value value = tecs_gltf_member(owner, key);
    tecs_gltf_accessor *accessor = NULL;
    TECS_TRY(find_stream(reader, geometry, &value, width, width, &accessor));
    return accessor != NULL ? tecs_gltf_read_floats(reader, accessor, &reader->scratch, floats)
                            : TECS_OK;
}

static tecs_result read_colors(
    tecs_gltf_reader *reader, const tecs_gltf_value *attributes, tecs_gltf_geometry *geometry)
{
    tecs_gltf_value value = tecs_gltf_member(attributes, "COLOR_0");
    tecs_gltf_accessor *accessor = NULL;
    TECS_TRY(find_stream(reader, geometry, &value, 3, 4, &accessor));
    if (accessor == NULL) {
        return TECS_OK;
    }
    geometry->color_width = accessor->width;
    return tecs_gltf_read_floats(reader, accessor, &reader->scratch, &geometry->colors);
}

/// A joint with no weight may be any number in the file, so it becomes 0.
static void normalize_weights(float *weights, uint32_t *joints)
{
    double sum = 0;
    for (size_t slot = 0; slot < 4; slot++) {
        weights[slot] = fmaxf(weights[slot], 0);
        joints[slot] = weights[slot] > 0 ? joints[slot] : 0;
        sum += weights[slot];
    }
    for (size_t slot = 0; slot < 4; slot++) {
        weights[slot] = sum > 0 ? (float)(weights[slot] / sum) : (float)(slot == 0);
    }
}

static tecs_result read_influences(
    tecs_gltf_reader *reader, const tecs_gltf_value *attributes, tecs_gltf_geometry *geometry)
{
    tecs_gltf_value value = tecs_gltf_member(attributes, "JOINTS_0");
    tecs_gltf_accessor *accessor = NULL;
    TECS_TRY(find_stream(reader, geometry, &value, 4, 4, &accessor));
    if (accessor == NULL) {
        return TECS_OK;
    }
    TECS_TRY(tecs_gltf_require(attributes, "WEIGHTS_0"));
    TECS_TRY(read_stream(reader, geometry, attributes, "WEIGHTS_0", 4, &geometry->weights));
    TECS_TRY(tecs_gltf_read_wholes(reader, accessor, &geometry->joints));
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        uint32_t *joints = geometry->joints + vertex * 4;
        normalize_weights(geometry->weights + vertex * 4, joints);
        if ((joints[0] | joints[1] | joints[2] | joints[3]) > UINT16_MAX) {
            return tecs_gltf_refuse(&value, NULL, "vertex %zu has a joint over 65535", vertex);
        }
    }
    return TECS_OK;
}

static tecs_result read_attributes(
    tecs_gltf_reader *reader, const tecs_gltf_value *attributes, tecs_gltf_geometry *geometry)
{
    TECS_TRY(read_stream(reader, geometry, attributes, "POSITION", 3, &geometry->positions));
    TECS_TRY(read_stream(reader, geometry, attributes, "NORMAL", 3, &geometry->normals));
    if (geometry->normals != NULL) {
        TECS_TRY(read_stream(reader, geometry, attributes, "TANGENT", 4, &geometry->tangents));
    }
    TECS_TRY(read_stream(reader, geometry, attributes, "TEXCOORD_0", 2, &geometry->uvs));
    TECS_TRY(read_colors(reader, attributes, geometry));
    TECS_TRY(read_influences(reader, attributes, geometry));
    if (tecs_gltf_has(attributes, "TEXCOORD_1")) {
        TECS_TRY(tecs_gltf_warn(reader, attributes, "TEXCOORD_1", "the second UV set is skipped"));
    }
    return tecs_gltf_has(attributes, "JOINTS_1")
        ? tecs_gltf_warn(reader, attributes, "JOINTS_1", "joints after the first four are skipped")
        : TECS_OK;
}

static tecs_result read_targets(
    tecs_gltf_reader *reader, const tecs_gltf_value *primitive, tecs_gltf_geometry *geometry)
{
    static const char *const keys[] = {"POSITION", "NORMAL", "TANGENT"};
    const float *const bases[] = {geometry->positions, geometry->normals, geometry->tangents};
    tecs_gltf_value targets = tecs_gltf_member(primitive, "targets");
    geometry->target_count = tecs_gltf_length(&targets);
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, geometry->targets, geometry->target_count));
    for (uint32_t index = 0; index < geometry->target_count; index++) {
        tecs_gltf_value target = tecs_gltf_item(&targets, index);
        for (size_t kind = 0; kind < TECS_COUNT_OF(keys) && bases[kind] != NULL; kind++) {
            TECS_TRY(read_stream(
                reader, geometry, &target, keys[kind], 3, &geometry->targets[index].deltas[kind]));
        }
    }
    return TECS_OK;
}

/// Where a corner of a triangle is in the primitive's list of vertices.
static uint32_t place_of(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == MODE_STRIP) {
        return triangle + (triangle % 2 == 0 ? corner : (3 - corner) % 3);
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return triangle * 3 + corner;
}

static tecs_result read_triangles(tecs_gltf_reader *reader, const tecs_gltf_value *primitive,
    uint32_t mode, tecs_gltf_geometry *geometry)
{
    tecs_gltf_accessor *accessor = NULL;
    TECS_TRY(tecs_gltf_find_accessor(reader, primitive, "indices", 1, 1, &accessor));
    uint32_t count = accessor != NULL ? accessor->count : geometry->vertex_count;
    if (count < 3 || (mode == MODE_TRIANGLES && count % 3 != 0)) {
        return tecs_gltf_refuse(primitive, accessor != NULL ? "indices" : NULL,
            "%u vertices do not make whole triangles", count);
    }
    uint32_t triangles = mode == MODE_TRIANGLES ? count / 3 : count - 2;
    if (triangles > MOST_TRIANGLES) {
        return tecs_gltf_refuse(
            primitive, NULL, "it has %u triangles; the limit is %d", triangles, MOST_TRIANGLES);
    }
    uint32_t *indices = NULL;
    if (accessor != NULL) {
        TECS_TRY(tecs_gltf_read_wholes(reader, accessor, &indices));
    }
    for (uint32_t place = 0; indices != NULL && place < count; place++) {
        if (indices[place] >= geometry->vertex_count) {
            return tecs_gltf_refuse(primitive, "indices",
                "index %u is %u, and there are %u vertices", place, indices[place],
                geometry->vertex_count);
        }
    }
    geometry->corner_count = triangles * 3;
    TECS_TRY(tecs_gltf_within(primitive, NULL,
        TECS_GLTF_TAKE(reader, &reader->scratch, geometry->corners, geometry->corner_count)));
    for (uint32_t corner = 0; corner < geometry->corner_count; corner++) {
        uint32_t place = place_of(mode, corner / 3, corner % 3);
        geometry->corners[corner].vertex = indices != NULL ? indices[place] : place;
    }
    return TECS_OK;
}

tecs_result tecs_gltf_read_primitive(tecs_gltf_reader *reader, const tecs_gltf_value *primitive)
{
    uint32_t mode = MODE_TRIANGLES;
    tecs_gltf_value attributes;
    tecs_gltf_accessor *positions = NULL;
    TECS_TRY(tecs_gltf_whole(primitive, "mode", 0, MODE_FAN, &mode));
    TECS_TRY(tecs_gltf_require(primitive, "attributes"));
    TECS_TRY(tecs_gltf_object(primitive, "attributes", &attributes));
    TECS_TRY(tecs_gltf_find_accessor(reader, &attributes, "POSITION", 3, 3, &positions));
    if (mode < MODE_TRIANGLES) {
        return tecs_gltf_warn(reader, primitive, "mode", "points and lines are skipped");
    }
    if (positions == NULL) {
        return tecs_gltf_warn(reader, &attributes, NULL, "a primitive with no POSITION is skipped");
    }
    tecs_gltf_geometry geometry = {.mesh = primitive->parent->parent->index,
        .primitive = primitive->index,
        .material = tecs_gltf_length(&reader->lists.materials),
        .vertex_count = positions->count};
    TECS_TRY(tecs_gltf_index(primitive, "material", &reader->lists.materials, &geometry.material));
    reader->data->material_count = TECS_MAX(reader->data->material_count, geometry.material + 1);
    TECS_TRY(read_triangles(reader, primitive, mode, &geometry));
    TECS_TRY(read_attributes(reader, &attributes, &geometry));
    TECS_TRY(read_targets(reader, primitive, &geometry));
    TECS_TRY(tecs_gltf_within(primitive, NULL, tecs_gltf_shade_corners(reader, &geometry)));
    return tecs_gltf_within(primitive, NULL, tecs_gltf_add_chunks(reader, &geometry));
}
