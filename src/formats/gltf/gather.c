/// Copies a primitive's streams to the vertices of one of its chunks.
#include "formats/gltf/geometry.h"

#include <string.h>

typedef struct gatherer {
    tecs_gltf_reader *reader;
    const tecs_gltf_geometry *geometry;
    const uint32_t *corners;
    uint32_t count;
} gatherer;

/// Each vertex has `from_width` four-byte numbers in `from`, which may be null, and gets `width`.
/// `to` is the address of a pointer.
static tecs_result gather_stream(
    const gatherer *job, const void *from, size_t from_width, void *to, size_t width)
{
    if (from == NULL) {
        return TECS_OK;
    }
    uint32_t *words = NULL;
    TECS_TRY(TECS_GLTF_TAKE(job->reader, &job->reader->data->memory, words, job->count * width));
    for (size_t index = 0; index < job->count; index++) {
        size_t vertex = job->geometry->corners[job->corners[index]].vertex;
        memcpy(words + index * width, (const uint32_t *)from + vertex * from_width,
            from_width * sizeof *words);
    }
    memcpy(to, (const void *)&words, sizeof words);
    return TECS_OK;
}

static tecs_result gather_vertices(const gatherer *job, tecs_gltf_chunk *chunk)
{
    const tecs_gltf_geometry *geometry = job->geometry;
    TECS_TRY(TECS_GLTF_TAKE(job->reader, &job->reader->data->memory, chunk->vertices, job->count));
    for (size_t index = 0; index < job->count; index++) {
        tecs_gltf_corner *corner = &geometry->corners[job->corners[index]];
        tecs_gltf_vertex *vertex = &chunk->vertices[index];
        glm_vec3_copy(tecs_gltf_position(geometry, job->corners[index]), vertex->position);
        glm_vec3_copy(corner->normal, vertex->normal);
        glm_vec4_ucopy(corner->tangent, vertex->tangent);
        if (geometry->uvs != NULL) {
            glm_vec2_copy(geometry->uvs + (size_t)corner->vertex * 2, vertex->uv);
        }
    }
    return TECS_OK;
}

/// glTF asks that a mesh without normals stays flat in each of its targets.
static tecs_result turn_flat_normals(const gatherer *job, const float *moves, float **turns)
{
    TECS_TRY(
        TECS_GLTF_TAKE(job->reader, &job->reader->data->memory, *turns, (uint64_t)job->count * 3));
    for (size_t index = 0; index < job->count; index++) {
        uint32_t corner = job->corners[index];
        float *turn = *turns + index * 3;
        tecs_gltf_face_normal(job->geometry, corner - corner % 3, moves, turn);
        glm_vec3_sub(turn, job->geometry->corners[corner].normal, turn);
    }
    return TECS_OK;
}

static tecs_result gather_targets(const gatherer *job, tecs_gltf_chunk *chunk)
{
    const tecs_gltf_geometry *geometry = job->geometry;
    chunk->target_count = geometry->target_count;
    TECS_TRY(TECS_GLTF_TAKE(
        job->reader, &job->reader->data->memory, chunk->targets, chunk->target_count));
    for (uint32_t target = 0; target < chunk->target_count; target++) {
        float *const *from = geometry->targets[target].deltas;
        float **to = chunk->targets[target].deltas;
        for (size_t kind = 0; kind < 3; kind++) {
            TECS_TRY(gather_stream(job, from[kind], 3, (void *)&to[kind], 3));
        }
        if (geometry->normals == NULL && from[0] != NULL) {
            TECS_TRY(turn_flat_normals(job, from[0], &to[1]));
        }
    }
    return TECS_OK;
}

tecs_result tecs_gltf_gather(tecs_gltf_reader *reader, const tecs_gltf_geometry *geometry,
    const uint32_t *corners, tecs_gltf_chunk *chunk)
{
    gatherer job = {reader, geometry, corners, chunk->vertex_count};
    TECS_TRY(gather_vertices(&job, chunk));
    TECS_TRY(
        gather_stream(&job, geometry->colors, geometry->color_width, (void *)&chunk->colors, 4));
    for (size_t vertex = 0; geometry->color_width == 3 && vertex < job.count; vertex++) {
        chunk->colors[vertex * 4 + 3] = 1;
    }
    TECS_TRY(gather_stream(&job, geometry->weights, 4, (void *)&chunk->weights, 4));
    TECS_TRY(gather_stream(&job, geometry->joints, 4, (void *)&chunk->joints, 4));
    for (size_t slot = 0; chunk->joints != NULL && slot < (size_t)job.count * 4; slot++) {
        chunk->joint_limit = TECS_MAX(chunk->joint_limit, chunk->joints[slot] + 1);
    }
    return gather_targets(&job, chunk);
}
