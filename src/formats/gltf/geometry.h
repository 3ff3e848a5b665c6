/// A primitive on its way from accessors to chunks.
#ifndef TECS_FORMATS_GLTF_GEOMETRY_H
#define TECS_FORMATS_GLTF_GEOMETRY_H

#include "formats/gltf/reader.h"

/// A corner of a triangle, with all that may set it apart from others at the same vertex.
typedef struct tecs_gltf_corner {
    uint32_t vertex;
    uint32_t triangle; ///< Only for a flat face that morphs, whose normal changes in its own way.
    vec3 normal;
    float tangent[4];
} tecs_gltf_corner;

/// The streams are as the file has them, and all but `positions` may be null.
typedef struct tecs_gltf_geometry {
    uint32_t mesh, primitive, material;
    uint32_t vertex_count;
    float *positions, *normals, *tangents, *uvs, *colors, *weights;
    uint32_t color_width;
    uint32_t *joints;
    uint32_t target_count;
    tecs_gltf_target *targets;

    uint32_t corner_count;
    tecs_gltf_corner *corners;
} tecs_gltf_geometry;

static inline float *tecs_gltf_position(const tecs_gltf_geometry *geometry, size_t corner)
{
    return geometry->positions + (size_t)geometry->corners[corner].vertex * 3;
}

/// Of the triangle that starts at `corner`, with `deltas`, which may be null, added to it.
void tecs_gltf_face_normal(
    const tecs_gltf_geometry *geometry, size_t corner, const float *deltas, vec3 normal);

/// Gives each corner its normal and tangent, and makes those that the file lacks.
tecs_result tecs_gltf_shade_corners(tecs_gltf_reader *reader, tecs_gltf_geometry *geometry);

/// Gives each corner MikkTSpace's tangent, or zeroes where the UVs decide none.
tecs_result tecs_gltf_generate_tangents(tecs_gltf_reader *reader, tecs_gltf_geometry *geometry);

/// For each item, the first that has the same bytes. `item_size` is a multiple of 4.
tecs_result tecs_gltf_find_firsts(tecs_gltf_reader *reader, const void *items, uint32_t count,
    size_t item_size, uint32_t **firsts);

tecs_result tecs_gltf_add_chunks(tecs_gltf_reader *reader, const tecs_gltf_geometry *geometry);

/// Fills the streams of a chunk from the corner that stands for each of its vertices.
tecs_result tecs_gltf_gather(tecs_gltf_reader *reader, const tecs_gltf_geometry *geometry,
    const uint32_t *corners, tecs_gltf_chunk *chunk);

#endif
