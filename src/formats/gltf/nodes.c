/// Reads the hierarchy of nodes, and the skins that name them.
#include "formats/gltf/reader.h"

enum {
    MOST_TARGETS = 1024,
    MOST_JOINTS = 65536,
};

static tecs_result read_pose(const tecs_gltf_value *node, tecs_rig *rig)
{
    tecs_node_pose *pose = &rig->base_pose[node->index];
    if (tecs_gltf_has(node, "matrix")) {
        mat4 matrix = GLM_MAT4_IDENTITY_INIT;
        TECS_TRY(tecs_gltf_numbers(node, "matrix", 16, (float *)matrix));
        rig->is_sheared |= !tecs_node_pose_of_matrix(matrix, pose);
        return TECS_OK;
    }
    *pose = (tecs_node_pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    TECS_TRY(tecs_gltf_numbers(node, "translation", 3, pose->translation));
    TECS_TRY(tecs_gltf_numbers(node, "rotation", 4, pose->rotation));
    tecs_rotation_normalize(pose->rotation);
    return tecs_gltf_numbers(node, "scale", 3, pose->scale);
}

static tecs_result adopt_children(const tecs_gltf_value *node, tecs_rig *rig)
{
    tecs_gltf_value children;
    TECS_TRY(tecs_gltf_list(node, "children", TECS_JSON_NUMBER, &children));
    for (uint32_t index = 0; index < tecs_gltf_length(&children); index++) {
        tecs_gltf_value item = tecs_gltf_item(&children, index);
        uint32_t child = 0;
        TECS_TRY(tecs_gltf_index(&item, NULL, node->parent, &child));
        if (rig->nodes[child].parent != TECS_GLTF_NONE) {
            return tecs_gltf_refuse(&item, NULL, "nodes[%u] is already a child of nodes[%u]", child,
                rig->nodes[child].parent);
        }
        rig->nodes[child].parent = node->index;
    }
    return TECS_OK;
}

/// Climbs from each node to one that has its place, then places the way back down.
static tecs_result order_nodes(tecs_gltf_reader *reader, tecs_rig *rig)
{
    uint32_t *visitors = NULL; // For each node, 1 more than the one whose climb reached it.
    uint32_t *climb = NULL;
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, visitors, rig->node_count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, climb, rig->node_count));
    uint32_t placed = 0;
    for (uint32_t start = 0; start < rig->node_count; start++) {
        uint32_t height = 0;
        uint32_t node = start;
        for (; node != TECS_GLTF_NONE && visitors[node] == 0; node = rig->nodes[node].parent) {
            visitors[node] = start + 1;
            climb[height++] = node;
        }
        if (node != TECS_GLTF_NONE && visitors[node] == start + 1) {
            tecs_gltf_value value = tecs_gltf_item(&reader->lists.nodes, node);
            return tecs_gltf_refuse(&value, "children", "they lead back to it, in a cycle");
        }
        while (height > 0) {
            rig->order[placed++] = climb[--height];
        }
    }
    return TECS_OK;
}

/// The most that any of its primitives has.
static tecs_result count_targets(const tecs_gltf_value *mesh, uint32_t *count)
{
    tecs_gltf_value primitives;
    TECS_TRY(tecs_gltf_require(mesh, "primitives"));
    TECS_TRY(tecs_gltf_list(mesh, "primitives", TECS_JSON_OBJECT, &primitives));
    for (uint32_t index = 0; index < tecs_gltf_length(&primitives); index++) {
        tecs_gltf_value primitive = tecs_gltf_item(&primitives, index);
        tecs_gltf_value targets;
        TECS_TRY(tecs_gltf_list(&primitive, "targets", TECS_JSON_OBJECT, &targets));
        if (tecs_gltf_length(&targets) > MOST_TARGETS) {
            return tecs_gltf_refuse(&targets, NULL, "it has %u items; the limit is %d",
                tecs_gltf_length(&targets), MOST_TARGETS);
        }
        *count = TECS_MAX(*count, tecs_gltf_length(&targets));
    }
    return TECS_OK;
}

static tecs_result place_weights(tecs_gltf_reader *reader, tecs_rig *rig)
{
    uint32_t mesh_count = tecs_gltf_length(&reader->lists.meshes);
    uint32_t *target_counts = NULL;
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, target_counts, mesh_count));
    for (uint32_t index = 0; index < mesh_count; index++) {
        tecs_gltf_value mesh = tecs_gltf_item(&reader->lists.meshes, index);
        TECS_TRY(count_targets(&mesh, &target_counts[index]));
    }
    for (uint32_t index = 0; index < rig->node_count; index++) {
        tecs_gltf_value node = tecs_gltf_item(&reader->lists.nodes, index);
        uint32_t mesh = TECS_GLTF_NONE;
        TECS_TRY(tecs_gltf_index(&node, "mesh", &reader->lists.meshes, &mesh));
        rig->nodes[index].first_weight = rig->weight_count;
        rig->nodes[index].weight_count = mesh != TECS_GLTF_NONE ? target_counts[mesh] : 0;
        rig->weight_count += rig->nodes[index].weight_count;
    }
    return TECS_GLTF_TAKE(reader, &rig->memory, rig->base_weights, rig->weight_count);
}

/// A node's own weights replace those of its mesh.
static tecs_result read_weights(tecs_gltf_reader *reader, const tecs_gltf_value *value)
{
    const tecs_rig *rig = reader->data->rig;
    const tecs_rig_node *node = &rig->nodes[value->index];
    if (node->weight_count == 0) {
        return TECS_OK;
    }
    uint32_t index = 0;
    TECS_TRY(tecs_gltf_index(value, "mesh", &reader->lists.meshes, &index));
    tecs_gltf_value mesh = tecs_gltf_item(&reader->lists.meshes, index);
    return tecs_gltf_numbers(tecs_gltf_has(value, "weights") ? value : &mesh, "weights",
        node->weight_count, rig->base_weights + node->first_weight);
}

tecs_result tecs_gltf_read_nodes(tecs_gltf_reader *reader)
{
    tecs_rig *rig = reader->data->rig;
    rig->node_count = tecs_gltf_length(&reader->lists.nodes);
    TECS_TRY(TECS_GLTF_TAKE(reader, &rig->memory, rig->nodes, rig->node_count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &rig->memory, rig->order, rig->node_count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &rig->memory, rig->base_pose, rig->node_count));
    for (uint32_t index = 0; index < rig->node_count; index++) {
        rig->nodes[index].parent = TECS_GLTF_NONE;
    }
    TECS_TRY(place_weights(reader, rig));
    for (uint32_t index = 0; index < rig->node_count; index++) {
        tecs_gltf_value node = tecs_gltf_item(&reader->lists.nodes, index);
        TECS_TRY(tecs_gltf_name(&node, &rig->memory, &rig->nodes[index].name));
        TECS_TRY(read_pose(&node, rig));
        TECS_TRY(read_weights(reader, &node));
        TECS_TRY(adopt_children(&node, rig));
    }
    return order_nodes(reader, rig);
}

static tecs_result read_inverse_binds(
    tecs_gltf_reader *reader, const tecs_gltf_value *value, tecs_rig_skin *skin)
{
    static const char key[] = "inverseBindMatrices";
    tecs_gltf_accessor *binds = NULL;
    TECS_TRY(tecs_gltf_find_accessor(reader, value, key, 16, 16, &binds));
    if (binds == NULL) {
        return TECS_OK;
    }
    if (binds->count < skin->joint_count) {
        return tecs_gltf_refuse(
            value, key, "it has %u matrices for %u joints", binds->count, skin->joint_count);
    }
    TECS_TRY(tecs_gltf_keep_floats(reader, binds));
    skin->inverse_binds = binds->kept;
    return TECS_OK;
}

static tecs_result read_skin(
    tecs_gltf_reader *reader, const tecs_gltf_value *value, tecs_rig_skin *skin)
{
    tecs_gltf_value joints;
    TECS_TRY(tecs_gltf_list(value, "joints", TECS_JSON_NUMBER, &joints));
    skin->joint_count = tecs_gltf_length(&joints);
    if (skin->joint_count == 0 || skin->joint_count > MOST_JOINTS) {
        return tecs_gltf_refuse(&joints, NULL, "it must have from 1 to %d items", MOST_JOINTS);
    }
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->data->rig->memory, skin->joints, skin->joint_count));
    for (uint32_t index = 0; index < skin->joint_count; index++) {
        tecs_gltf_value item = tecs_gltf_item(&joints, index);
        TECS_TRY(tecs_gltf_index(&item, NULL, &reader->lists.nodes, &skin->joints[index]));
    }
    return read_inverse_binds(reader, value, skin);
}

tecs_result tecs_gltf_read_skins(tecs_gltf_reader *reader)
{
    tecs_rig *rig = reader->data->rig;
    rig->skin_count = tecs_gltf_length(&reader->lists.skins);
    TECS_TRY(TECS_GLTF_TAKE(reader, &rig->memory, rig->skins, rig->skin_count));
    for (uint32_t index = 0; index < rig->skin_count; index++) {
        tecs_gltf_value skin = tecs_gltf_item(&reader->lists.skins, index);
        TECS_TRY(read_skin(reader, &skin, &rig->skins[index]));
    }
    return TECS_OK;
}
