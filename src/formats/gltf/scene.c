/// Finds what the default scene draws.
#include "formats/gltf/reader.h"

enum {
    MOST_PARTS = 1 << 20
};

/// A file with no scene draws every node.
static tecs_result find_drawn_nodes(tecs_gltf_reader *reader, bool *drawn)
{
    const tecs_rig *rig = reader->data->rig;
    uint32_t index = 0;
    TECS_TRY(tecs_gltf_index(&reader->root, "scene", &reader->lists.scenes, &index));
    tecs_gltf_value scene = tecs_gltf_item(&reader->lists.scenes, index);
    tecs_gltf_value roots;
    TECS_TRY(tecs_gltf_list(&scene, "nodes", TECS_JSON_NUMBER, &roots));
    for (uint32_t root = 0; root < tecs_gltf_length(&roots); root++) {
        tecs_gltf_value item = tecs_gltf_item(&roots, root);
        TECS_TRY(tecs_gltf_index(&item, NULL, &reader->lists.nodes, &index));
        drawn[index] = true;
    }
    for (uint32_t place = 0; place < rig->node_count; place++) {
        uint32_t node = rig->order[place];
        uint32_t parent = rig->nodes[node].parent;
        drawn[node] |= parent != TECS_GLTF_NONE ? drawn[parent] : scene.json == NULL;
    }
    return TECS_OK;
}

static tecs_result read_mesh(tecs_gltf_reader *reader, uint32_t index)
{
    tecs_gltf_mesh *mesh = &reader->meshes[index];
    if (mesh->is_read) {
        return TECS_OK;
    }
    tecs_gltf_value value = tecs_gltf_item(&reader->lists.meshes, index);
    tecs_gltf_value primitives = tecs_gltf_member(&value, "primitives");
    mesh->is_read = true;
    mesh->first_chunk = reader->data->chunks.count;
    for (uint32_t place = 0; place < tecs_gltf_length(&primitives); place++) {
        tecs_gltf_value primitive = tecs_gltf_item(&primitives, place);
        tecs_arena_reset(&reader->scratch);
        TECS_TRY(tecs_gltf_read_primitive(reader, &primitive));
    }
    mesh->chunk_count = reader->data->chunks.count - mesh->first_chunk;
    return TECS_OK;
}

static tecs_result add_part(tecs_model_data *data, const tecs_gltf_value *node, tecs_gltf_part part)
{
    tecs_gltf_chunk *chunk = &data->chunks.items[part.chunk];
    part.skin = chunk->joints != NULL ? part.skin : TECS_GLTF_NONE;
    if (part.skin != TECS_GLTF_NONE) {
        uint32_t joint_count = data->rig->skins[part.skin].joint_count;
        if (chunk->joint_limit > joint_count) {
            return tecs_gltf_refuse(node, "skin",
                "it has %u joints, and meshes[%u].primitives[%u].attributes.JOINTS_0 names joint "
                "%u",
                joint_count, chunk->mesh, chunk->primitive, chunk->joint_limit - 1);
        }
        chunk->is_skinned = true;
    }
    if (data->parts.count == MOST_PARTS) {
        return tecs_gltf_within(node, "mesh",
            tecs_fail(TECS_ERR_LIMIT, "the scene draws over %d primitives", MOST_PARTS));
    }
    return tecs_array_push(&data->parts, part) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result draw_node(tecs_gltf_reader *reader, uint32_t index)
{
    tecs_gltf_value node = tecs_gltf_item(&reader->lists.nodes, index);
    uint32_t mesh = TECS_GLTF_NONE;
    uint32_t skin = TECS_GLTF_NONE;
    TECS_TRY(tecs_gltf_index(&node, "mesh", &reader->lists.meshes, &mesh));
    TECS_TRY(tecs_gltf_index(&node, "skin", &reader->lists.skins, &skin));
    if (mesh == TECS_GLTF_NONE) {
        return TECS_OK;
    }
    TECS_TRY(read_mesh(reader, mesh));
    for (uint32_t piece = 0; piece < reader->meshes[mesh].chunk_count; piece++) {
        tecs_gltf_part part = {index, reader->meshes[mesh].first_chunk + piece, skin};
        TECS_TRY(add_part(reader->data, &node, part));
    }
    return TECS_OK;
}

tecs_result tecs_gltf_read_scene(tecs_gltf_reader *reader)
{
    uint32_t node_count = reader->data->rig->node_count;
    uint32_t mesh_count = tecs_gltf_length(&reader->lists.meshes);
    bool *drawn = NULL;
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->memory, drawn, node_count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->memory, reader->meshes, mesh_count));
    TECS_TRY(find_drawn_nodes(reader, drawn));
    for (uint32_t node = 0; node < node_count; node++) {
        if (drawn[node]) {
            TECS_TRY(draw_node(reader, node));
        }
    }
    return TECS_OK;
}
