/// The normals, tangents and chunks that the reader makes.
#include "models/document.h"

#include <meshoptimizer.h>

TEST(a_mesh_without_normals_is_flat_in_every_target)
{
    begin_triangle();
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0, 0, 0, -1, 1);
    const tecs_gltf_chunk *chunk =
        read_document(ONE_MESH("'attributes':{'POSITION':0},'targets':[{'POSITION':1}]"))
            ->chunks.items;
    assert_floats(chunk->vertices[0].normal, 0, 0, 1);
    assert_floats(chunk->targets[0].deltas[1], 0, -1, -1);
}

/// Two triangles that share the edge x = 0.
static const tecs_gltf_chunk *read_butterfly(float left_u, float left_v)
{
    begin_document();
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 1, 0);
    ADD_BYTES("SCALAR", 0, 1, 2, 0, 2, 3);
    ADD_FLOATS("VEC2", 0, 1, 1, 1, 0, 0, left_u, left_v);
    ADD_FLOATS("VEC3", 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_BYTES("VEC4", 7, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    return read_document(
        ONE_MESH("'indices':1,'targets':[{'POSITION':3}],'attributes':{'POSITION':0,'NORMAL':6,"
                 "'TEXCOORD_0':2,'COLOR_0':3,'JOINTS_0':4,'WEIGHTS_0':5}"))
        ->chunks.items;
}

TEST(a_shared_tangent_is_weighted_by_angle)
{
    // On the right U grows along (1, 0), and on the left along (1, -1).
    const tecs_gltf_chunk *chunk = read_butterfly(-1, 1);
    assert_int_equal(chunk->vertex_count, 4);
    float diagonal = sqrtf(0.5F);
    assert_floats(chunk->vertices[vertex_at(chunk, 1, 0)].tangent, 1, 0, 0, 1);
    assert_floats(chunk->vertices[vertex_at(chunk, -1, 1)].tangent, diagonal, -diagonal, 0, 1);

    // At the origin their angles are 90 and 45 degrees.
    float length = hypotf(2 + diagonal, diagonal);
    assert_floats(chunk->vertices[vertex_at(chunk, 0, 0)].tangent, (2 + diagonal) / length,
        -diagonal / length, 0, 1);
}

TEST(a_mirrored_seam_splits_vertices_in_every_stream)
{
    const tecs_gltf_chunk *chunk = read_butterfly(1, 0);
    assert_int_equal(chunk->vertex_count, 6);
    assert_floats(chunk->vertices[vertex_at(chunk, -1, 1)].tangent, -1, 0, 0, -1);
    uint32_t at_origin = 0;
    for (size_t index = 0; index < chunk->vertex_count; index++) {
        if (glm_vec3_eq(chunk->vertices[index].position, 0)) {
            at_origin++;
            assert_floats(chunk->colors + index * 4, 1, 0, 0, 1);
            assert_floats(chunk->targets[0].deltas[0] + index * 3, 1, 0, 0);
            assert_floats(chunk->weights + index * 4, 1, 0, 0, 0);
            assert_memory_equal(chunk->joints + index * 4, ((uint32_t[]){7, 0, 0, 0}), 16);
        }
    }
    assert_int_equal(at_origin, 2);
}

TEST(a_triangle_with_no_uv_area_borrows_its_neighbours_tangent)
{
    const tecs_gltf_chunk *chunk = read_butterfly(0, 0);
    assert_int_equal(chunk->vertex_count, 4);
    assert_floats(chunk->vertices[vertex_at(chunk, 0, 0)].tangent, 1, 0, 0, 1);
    assert_near(glm_vec3_norm(chunk->vertices[vertex_at(chunk, -1, 1)].tangent), 1);
}

enum {
    COLUMNS = 400,
    ROWS = 100,
    CELLS = COLUMNS * ROWS,
    SCRAMBLE = 7919,
};

static uint32_t cell_in_place(uint32_t place)
{
    return place * SCRAMBLE % CELLS;
}

/// 80,000 triangles, in a scrambled order.
static void begin_grid(void)
{
    static float positions[(COLUMNS + 1) * (ROWS + 1)][3];
    static uint32_t indices[CELLS][6];
    for (uint32_t vertex = 0; vertex < TECS_COUNT_OF(positions); vertex++) {
        uint32_t row = vertex / (COLUMNS + 1);
        glm_vec3_copy((vec3){(float)(vertex % (COLUMNS + 1)), (float)row, 0}, positions[vertex]);
    }
    for (uint32_t place = 0; place < CELLS; place++) {
        uint32_t low = cell_in_place(place) + cell_in_place(place) / COLUMNS;
        uint32_t high = low + COLUMNS + 1;
        memcpy(indices[place], (uint32_t[]){low, low + 1, high + 1, low, high + 1, high}, 24);
    }
    begin_document();
    add_accessor("VEC3", FLOAT, positions, sizeof positions);
    add_accessor("SCALAR", UNSIGNED_INT, indices, sizeof indices);
}

static uint32_t cell_of(const tecs_gltf_chunk *chunk, uint32_t triangle)
{
    const float *corner = chunk->vertices[chunk->indices[(size_t)triangle * 3]].position;
    return (uint32_t)corner[0] + (uint32_t)corner[1] * COLUMNS;
}

TEST(a_large_primitive_becomes_compact_chunks_in_cache_order)
{
    static uint8_t triangles_in[CELLS];
    begin_grid();
    tecs_model_data *data = read_document(ONE_MESH("'attributes':{'POSITION':0},'indices':1"));
    assert_int_equal(data->chunks.count, 2);
    assert_int_equal(data->parts.count, 2);
    for (uint32_t piece = 0; piece < 2; piece++) {
        const tecs_gltf_chunk *chunk = &data->chunks.items[piece];
        uint32_t next_vertex = 0;
        for (uint32_t index = 0; index < chunk->index_count; index++) {
            assert_true(chunk->indices[index] <= next_vertex);
            next_vertex += chunk->indices[index] == next_vertex;
        }
        for (uint32_t triangle = 0; triangle < chunk->index_count / 3; triangle++) {
            triangles_in[cell_of(chunk, triangle)]++;
            assert_int_equal(cell_of(chunk, triangle) % COLUMNS / (COLUMNS / 2), piece);
        }
        struct meshopt_VertexCacheStatistics cache = meshopt_analyzeVertexCache(
            chunk->indices, chunk->index_count, chunk->vertex_count, 16, 0, 0);
        assert_true(cache.acmr < 0.8F);
    }
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        assert_int_equal(triangles_in[cell], 2);
    }
}

TEST(blended_chunks_keep_the_order_of_their_triangles)
{
    begin_grid();
    tecs_model_data *data = read_document("'materials':[{'alphaMode':'BLEND'}]," ONE_MESH(
        "'attributes':{'POSITION':0},'indices':1,'material':0"));
    uint32_t seen = 0;
    for (uint32_t piece = 0; piece < data->chunks.count; piece++) {
        const tecs_gltf_chunk *chunk = &data->chunks.items[piece];
        assert_true(chunk->index_count / 3 <= TECS_GLTF_CHUNK_TRIANGLES);
        for (uint32_t triangle = 0; triangle < chunk->index_count / 3; triangle++) {
            assert_int_equal(cell_of(chunk, triangle), cell_in_place(seen++ / 2));
        }
    }
    assert_int_equal(seen, 2 * CELLS);
}

SUITE(geometry, MODEL_CASE(a_mesh_without_normals_is_flat_in_every_target),
    MODEL_CASE(a_shared_tangent_is_weighted_by_angle),
    MODEL_CASE(a_mirrored_seam_splits_vertices_in_every_stream),
    MODEL_CASE(a_triangle_with_no_uv_area_borrows_its_neighbours_tangent),
    MODEL_CASE(a_large_primitive_becomes_compact_chunks_in_cache_order),
    MODEL_CASE(blended_chunks_keep_the_order_of_their_triangles));
