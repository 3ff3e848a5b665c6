/// Cuts a primitive into chunks, and orders each for the GPU's vertex cache and fetch.
#include "base/sort.h"
#include "formats/gltf/geometry.h"

#include <meshoptimizer.h>

typedef struct cutter {
    tecs_gltf_reader *reader;
    const tecs_gltf_geometry *geometry;
    bool keeps_order; ///< Blending depends on the order of triangles.
    uint32_t piece_count;
    uint32_t *firsts;    ///< For each corner, the first that is the same vertex.
    uint32_t *numbers;   ///< For such a corner, 1 more than its vertex in this chunk, or 0.
    uint32_t *corners;   ///< The other way.
    uint64_t *triangles; ///< Each in the low half, under a key to sort by.
    uint64_t *spare;
} cutter;

/// Replaces each index, which is a corner, with a vertex numbered by its first use.
static void number_vertices(cutter *cut, tecs_gltf_chunk *chunk)
{
    chunk->vertex_count = 0;
    for (uint32_t index = 0; index < chunk->index_count; index++) {
        uint32_t corner = chunk->indices[index];
        if (cut->numbers[corner] == 0) {
            cut->corners[chunk->vertex_count++] = corner;
            cut->numbers[corner] = chunk->vertex_count;
        }
        chunk->indices[index] = cut->numbers[corner] - 1;
    }
    for (uint32_t vertex = 0; vertex < chunk->vertex_count; vertex++) {
        cut->numbers[cut->corners[vertex]] = 0;
    }
}

static tecs_result add_chunk(cutter *cut, const uint64_t *triangles, uint32_t count)
{
    tecs_model_data *data = cut->reader->data;
    tecs_gltf_chunk chunk = {.mesh = cut->geometry->mesh,
        .primitive = cut->geometry->primitive,
        .piece = cut->piece_count++,
        .material = cut->geometry->material,
        .index_count = count * 3};
    TECS_TRY(TECS_GLTF_TAKE(cut->reader, &data->memory, chunk.indices, chunk.index_count));
    for (uint32_t index = 0; index < chunk.index_count; index++) {
        chunk.indices[index] = cut->firsts[(uint32_t)triangles[index / 3] * 3 + index % 3];
    }
    number_vertices(cut, &chunk);
    if (!cut->keeps_order) {
        meshopt_optimizeVertexCache(
            chunk.indices, chunk.indices, chunk.index_count, chunk.vertex_count);
        for (uint32_t index = 0; index < chunk.index_count; index++) {
            chunk.indices[index] = cut->corners[chunk.indices[index]];
        }
        number_vertices(cut, &chunk);
    }
    TECS_TRY(tecs_gltf_gather(cut->reader, cut->geometry, cut->corners, &chunk));
    return tecs_array_push(&data->chunks, chunk) ? TECS_OK : TECS_ERR_MEMORY;
}

static float *place_of(const cutter *cut, uint64_t triangle)
{
    return tecs_gltf_position(cut->geometry, (size_t)(uint32_t)triangle * 3);
}

static void sort_along_longest_side(const cutter *cut, uint64_t *triangles, uint32_t count)
{
    vec3 box[2];
    glm_aabb_invalidate(box);
    for (uint32_t index = 0; index < count; index++) {
        glm_vec3_minv(box[0], place_of(cut, triangles[index]), box[0]);
        glm_vec3_maxv(box[1], place_of(cut, triangles[index]), box[1]);
    }
    size_t longest = 0;
    double length = DBL_MIN;
    for (size_t axis = 0; axis < 3; axis++) {
        if ((double)box[1][axis] - box[0][axis] > length) {
            length = (double)box[1][axis] - box[0][axis];
            longest = axis;
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        double share =
            ((double)place_of(cut, triangles[index])[longest] - box[0][longest]) / length;
        triangles[index] = (uint64_t)(share * UINT16_MAX) << 32 | (uint32_t)triangles[index];
    }
    tecs_sort_numbers(triangles, cut->spare, count);
}

/// Neighbours stay together, so that each chunk has small bounds.
static tecs_result divide(cutter *cut, uint64_t *triangles, uint32_t count)
{
    uint32_t pieces = (count + TECS_GLTF_CHUNK_TRIANGLES - 1) / TECS_GLTF_CHUNK_TRIANGLES;
    if (pieces <= 1) {
        return add_chunk(cut, triangles, count);
    }
    if (!cut->keeps_order) {
        sort_along_longest_side(cut, triangles, count);
    }
    uint32_t before = (uint32_t)((uint64_t)count * (pieces / 2) / pieces);
    TECS_TRY(divide(cut, triangles, before));
    return divide(cut, triangles + before, count - before);
}

tecs_result tecs_gltf_add_chunks(tecs_gltf_reader *reader, const tecs_gltf_geometry *geometry)
{
    cutter cut = {.reader = reader,
        .geometry = geometry,
        .keeps_order = reader->data->materials[geometry->material].alpha_mode == TECS_GLTF_BLEND};
    uint32_t count = geometry->corner_count / 3;
    TECS_TRY(tecs_gltf_find_firsts(
        reader, geometry->corners, geometry->corner_count, sizeof *geometry->corners, &cut.firsts));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, cut.numbers, geometry->corner_count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, cut.corners,
        (uint64_t)TECS_MIN(count, TECS_GLTF_CHUNK_TRIANGLES) * 3));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, cut.triangles, count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, cut.spare, count));
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        cut.triangles[triangle] = triangle;
    }
    return divide(&cut, cut.triangles, count);
}
