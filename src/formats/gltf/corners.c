/// Gives the corners of triangles their normals and tangents, and finds those that are alike.
#include "base/map.h"
#include "formats/gltf/geometry.h"

#include <string.h>

/// False, leaving it as it was, if it has no direction.
static bool normalize(vec3 vector)
{
    double length = sqrt((double)vector[0] * vector[0] + (double)vector[1] * vector[1] +
        (double)vector[2] * vector[2]);
    if (!(length > 0 && isfinite(length))) {
        return false;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        // Adding zero turns -0 into 0, so that equal directions have equal bytes.
        vector[axis] = (float)(vector[axis] / length) + 0.0F;
    }
    return true;
}

void tecs_gltf_face_normal(
    const tecs_gltf_geometry *geometry, size_t corner, const float *deltas, vec3 normal)
{
    vec3 points[3];
    for (size_t index = 0; index < 3; index++) {
        glm_vec3_copy(tecs_gltf_position(geometry, corner + index), points[index]);
        size_t vertex = geometry->corners[corner + index].vertex;
        for (size_t axis = 0; deltas != NULL && axis < 3; axis++) {
            points[index][axis] += deltas[vertex * 3 + axis];
        }
    }
    glm_vec3_sub(points[1], points[0], points[1]);
    glm_vec3_sub(points[2], points[0], points[2]);
    glm_vec3_cross(points[1], points[2], normal);
    if (!normalize(normal)) {
        glm_vec3_copy(GLM_YUP, normal);
    }
}

static void set_normal(tecs_gltf_geometry *geometry, uint32_t index)
{
    tecs_gltf_corner *corner = &geometry->corners[index];
    if (geometry->normals != NULL) {
        glm_vec3_copy(geometry->normals + (size_t)corner->vertex * 3, corner->normal);
    } else if (geometry->target_count > 0) {
        corner->triangle = index / 3;
    }
    if (!normalize(corner->normal)) {
        tecs_gltf_face_normal(geometry, index - index % 3, NULL, corner->normal);
    }
}

/// A corner that has no tangent gets any that lies in its surface.
static void finish_tangent(tecs_gltf_corner *corner)
{
    if (!normalize(corner->tangent)) {
        glm_vec3_cross(
            fabsf(corner->normal[1]) < 0.9F ? GLM_YUP : GLM_XUP, corner->normal, corner->tangent);
        (void)normalize(corner->tangent);
    }
    corner->tangent[3] = corner->tangent[3] < 0 ? -1.0F : 1.0F;
}

tecs_result tecs_gltf_shade_corners(tecs_gltf_reader *reader, tecs_gltf_geometry *geometry)
{
    for (uint32_t index = 0; index < geometry->corner_count; index++) {
        set_normal(geometry, index);
    }
    if (geometry->tangents == NULL && geometry->uvs != NULL) {
        TECS_TRY(tecs_gltf_generate_tangents(reader, geometry));
    }
    for (uint32_t index = 0; index < geometry->corner_count; index++) {
        tecs_gltf_corner *corner = &geometry->corners[index];
        if (geometry->tangents != NULL) {
            glm_vec4_ucopy(geometry->tangents + (size_t)corner->vertex * 4, corner->tangent);
        }
        finish_tangent(corner);
    }
    return TECS_OK;
}

static uint64_t hash_of(const uint8_t *item, size_t size)
{
    uint64_t hash = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, item + offset, sizeof word);
        hash = tecs_hash_mix(hash, word);
    }
    return hash;
}

tecs_result tecs_gltf_find_firsts(tecs_gltf_reader *reader, const void *items, uint32_t count,
    size_t item_size, uint32_t **firsts)
{
    size_t capacity = 1;
    while (capacity <= (size_t)count + count / 4) {
        capacity *= 2;
    }
    uint32_t *slots = NULL; // Each is 1 more than an item, or 0.
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, slots, capacity));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, *firsts, count));
    const uint8_t *bytes = items;
    for (uint32_t index = 0; index < count; index++) {
        const uint8_t *item = bytes + index * item_size;
        size_t slot = hash_of(item, item_size) & (capacity - 1);
        while (slots[slot] != 0 &&
            memcmp(bytes + (slots[slot] - 1) * item_size, item, item_size) != 0) {
            slot = (slot + 1) & (capacity - 1);
        }
        slots[slot] = slots[slot] != 0 ? slots[slot] : index + 1;
        (*firsts)[index] = slots[slot] - 1;
    }
    return TECS_OK;
}
