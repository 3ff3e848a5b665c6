/// Turns the poses of nodes into palettes, weights and transforms.
#include "gfx3d/models/model.h"
#include "tecs/ecs/entity.h"
#include "tecs/log.h"

#include <string.h>

_Static_assert(sizeof(tecs_node_pose) == sizeof(tecs_transform3d), "one is copied to the other");

static void resolve_skin(tecs_model *model, const tecs_rig_skin *skin, mat4 *palette)
{
    mat4 *inverse_binds = (mat4 *)skin->inverse_binds;
    for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
        vec4 *posed = model->matrices[skin->joints[joint]];
        if (inverse_binds != NULL) {
            glm_mul(posed, inverse_binds[joint], palette[joint]);
        } else {
            glm_mat4_copy(posed, palette[joint]);
        }
    }
}

void tecs_model_resolve(tecs_model *model, tecs_model_pose pose)
{
    const tecs_rig *rig = model->rig;
    for (uint32_t place = 0; place < rig->node_count; place++) {
        uint32_t node = rig->order[place];
        uint32_t parent = rig->nodes[node].parent;
        tecs_node_pose_matrix(&pose.nodes[node], model->matrices[node]);
        if (parent != TECS_GLTF_NONE) {
            glm_mul(model->matrices[parent], model->matrices[node], model->matrices[node]);
        }
    }
    for (uint32_t skin = 0; skin < rig->skin_count; skin++) {
        if (model->palettes[skin] != NULL) {
            resolve_skin(model, &rig->skins[skin], model->palettes[skin]);
        }
    }
}

static tecs_transform3d place_node(const tecs_model_instance *instance, mat4 in_model)
{
    tecs_model *model = instance->model;
    mat4 in_world;
    glm_mat4_copy(in_model, in_world);
    if (instance->has_transform) {
        mat4 placement;
        tecs_transform3d_matrix(&instance->transform, (float *)placement);
        glm_mul(placement, in_model, in_world);
    }
    tecs_node_pose pose;
    bool is_exact = tecs_node_pose_of_matrix(in_world, &pose) && !model->rig->is_sheared;
    if (!is_exact && !model->has_warned_of_shear) {
        model->has_warned_of_shear = true;
        tecs_log(tecs_logger_get("tecs.models"), TECS_LOG_WARN,
            "model '%s': a node has shear, which a Transform3D can only approximate", model->name);
    }
    tecs_transform3d transform;
    memcpy(&transform, &pose, sizeof transform);
    return transform;
}

/// A write marks a row for upload, so one that would change nothing is left out.
static void write_if_changed(
    tecs_world *world, tecs_entity entity, tecs_component component, const void *value, size_t size)
{
    const void *current = tecs_get(world, entity, component);
    if (current != NULL && memcmp(current, value, size) != 0) {
        memcpy(tecs_get_mut(world, entity, component), value, size);
    }
}

void tecs_model_write_entity(const tecs_model_instance *instance, uint32_t primitive)
{
    const tecs_model_primitive *posed = &instance->primitives[primitive];
    tecs_world *world = instance->model->world;
    if (posed->entity == 0) {
        return;
    }
    write_if_changed(world, posed->entity, TECS_ID(tecs_transform3d), &posed->transform,
        sizeof posed->transform);
    if (posed->skin.id != 0 || posed->morph.id != 0) {
        write_if_changed(
            world, posed->entity, TECS_ID(tecs_bounds3d), &posed->bounds, sizeof posed->bounds);
    }
}

static void pose_part(tecs_model_instance *instance, uint32_t index)
{
    tecs_model *model = instance->model;
    const tecs_gltf_part *part = &model->parts[index];
    tecs_model_primitive *primitive = &instance->primitives[index];
    if (part->skin != TECS_GLTF_NONE) {
        // glTF places a skinned mesh by its joints alone.
        primitive->transform = instance->transform;
    } else {
        primitive->transform = place_node(instance, model->matrices[part->node]);
    }
    primitive->bounds = tecs_model_bound_part(
        model, part, instance->pose.weights + model->rig->nodes[part->node].first_weight);
    tecs_model_write_entity(instance, index);
}

tecs_result tecs_model_publish(tecs_model_instance *instance)
{
    tecs_model *model = instance->model;
    const tecs_rig *rig = model->rig;
    tecs_model_resolve(model, instance->pose);
    for (uint32_t skin = 0; skin < rig->skin_count; skin++) {
        if (model->palettes[skin] != NULL) {
            TECS_TRY(tecs_meshes_update_skin(model->meshes, instance->skins[skin],
                (const float *)model->palettes[skin], rig->skins[skin].joint_count));
        }
    }
    for (uint32_t node = 0; rig->weight_count > 0 && node < rig->node_count; node++) {
        if (model->is_morphed[node]) {
            TECS_TRY(tecs_meshes_update_morph(model->meshes, instance->morphs[node],
                instance->pose.weights + rig->nodes[node].first_weight,
                rig->nodes[node].weight_count));
        }
    }
    for (uint32_t index = 0; index < model->part_count; index++) {
        pose_part(instance, index);
    }
    return TECS_OK;
}

tecs_result tecs_model_instance_node_transform(
    const tecs_model_instance *instance, const char *node, tecs_transform3d *transform)
{
    TECS_TRY(tecs_model_check_instance(instance));
    if (node == NULL || transform == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "finding a node needs a name and an output");
    }
    tecs_model *model = instance->model;
    for (uint32_t index = 0; index < model->rig->node_count; index++) {
        const char *name = model->rig->nodes[index].name;
        if (name != NULL && strcmp(name, node) == 0) {
            tecs_model_resolve(model, instance->pose);
            *transform = place_node(instance, model->matrices[index]);
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_NOT_FOUND, "model '%s' has no node '%s'", model->name, node);
}
