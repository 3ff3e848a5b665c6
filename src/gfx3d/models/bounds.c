/// Bounds a model in any pose without visiting its vertices.
///
/// A skinned vertex is a mix of where its joints put it. So it lies within any sphere that holds,
/// for each joint, the moved sphere around that joint's vertices.
#include "gfx3d/models/model.h"

/// Covers the rounding of floats.
#define MARGIN 1.0001F

static void stretch_box(vec3 box[2], vec3 point)
{
    glm_vec3_minv(box[0], point, box[0]);
    glm_vec3_maxv(box[1], point, box[1]);
}

static void stretch_sphere(tecs_sphere *sphere, vec3 point, float radius)
{
    float reach = glm_vec3_distance(sphere->center, point) + radius;
    sphere->radius = reach > sphere->radius ? reach : sphere->radius;
}

static void box_of_chunk(const tecs_gltf_chunk *source, vec3 box[2])
{
    glm_aabb_invalidate(box);
    for (uint32_t vertex = 0; vertex < source->vertex_count; vertex++) {
        stretch_box(box, source->vertices[vertex].position);
    }
}

/// `boxes` and `chunk->joints` have room for every joint.
static void measure_joints(const tecs_gltf_chunk *source, vec3 (*boxes)[2], tecs_model_chunk *chunk)
{
    size_t slots = (size_t)source->vertex_count * 4;
    for (uint32_t joint = 0; joint < source->joint_limit; joint++) {
        glm_aabb_invalidate(boxes[joint]);
    }
    for (size_t slot = 0; slot < slots; slot++) {
        if (source->weights[slot] > 0) {
            stretch_box(boxes[source->joints[slot]], source->vertices[slot / 4].position);
        }
    }
    for (uint32_t joint = 0; joint < source->joint_limit; joint++) {
        chunk->joints[joint].joint = joint;
        glm_aabb_center(boxes[joint], chunk->joints[joint].sphere.center);
    }
    for (size_t slot = 0; slot < slots; slot++) {
        if (source->weights[slot] > 0) {
            stretch_sphere(&chunk->joints[source->joints[slot]].sphere,
                source->vertices[slot / 4].position, 0);
        }
    }
    for (uint32_t joint = 0; joint < source->joint_limit; joint++) {
        if (boxes[joint][0][0] <= boxes[joint][1][0]) {
            chunk->joints[chunk->joint_count++] = chunk->joints[joint];
        }
    }
}

static float furthest_move(const tecs_gltf_chunk *source, uint32_t target)
{
    float *moves = source->targets[target].deltas[0];
    float furthest = 0;
    for (size_t vertex = 0; moves != NULL && vertex < source->vertex_count; vertex++) {
        furthest = fmaxf(furthest, glm_vec3_norm(moves + vertex * 3));
    }
    return furthest;
}

tecs_result tecs_model_measure_chunk(
    tecs_model *model, const tecs_gltf_chunk *source, tecs_model_chunk *chunk)
{
    vec3 box[2];
    box_of_chunk(source, box);
    glm_aabb_center(box, chunk->sphere.center);
    for (uint32_t vertex = 0; vertex < source->vertex_count; vertex++) {
        stretch_sphere(&chunk->sphere, source->vertices[vertex].position, 0);
    }
    chunk->target_count = source->target_count;
    chunk->target_reaches = tecs_model_take(model, source->target_count, sizeof(float));
    TECS_TRY(chunk->target_reaches != NULL ? TECS_OK : TECS_ERR_MEMORY);
    for (uint32_t target = 0; target < source->target_count; target++) {
        chunk->target_reaches[target] = furthest_move(source, target);
    }
    if (!source->is_skinned) {
        return TECS_OK;
    }
    chunk->joints = tecs_model_take(model, source->joint_limit, sizeof *chunk->joints);
    vec3(*boxes)[2] = tecs_allocate(source->joint_limit * sizeof *boxes);
    bool has_room = chunk->joints != NULL && boxes != NULL;
    if (has_room) {
        measure_joints(source, boxes, chunk);
    }
    tecs_free(boxes);
    return has_room ? TECS_OK : TECS_ERR_MEMORY;
}

/// No direction is lengthened by more. It is exact unless there is shear.
static float greatest_stretch(mat4 matrix)
{
    float xy = fabsf(glm_vec3_dot(matrix[0], matrix[1]));
    float yz = fabsf(glm_vec3_dot(matrix[1], matrix[2]));
    float zx = fabsf(glm_vec3_dot(matrix[2], matrix[0]));
    vec3 rows = {glm_vec3_norm2(matrix[0]) + xy + zx, glm_vec3_norm2(matrix[1]) + xy + yz,
        glm_vec3_norm2(matrix[2]) + yz + zx};
    return sqrtf(glm_vec3_max(rows));
}

static tecs_sphere bound_joints(
    tecs_model *model, const tecs_model_chunk *chunk, mat4 *palette, float morphing)
{
    vec3 box[2];
    glm_aabb_invalidate(box);
    for (uint32_t index = 0; index < chunk->joint_count; index++) {
        tecs_joint_reach *reach = &chunk->joints[index];
        tecs_sphere *moved = &model->spheres[index];
        glm_mat4_mulv3(palette[reach->joint], reach->sphere.center, 1, moved->center);
        moved->radius = (reach->sphere.radius + morphing) * greatest_stretch(palette[reach->joint]);
        for (size_t axis = 0; axis < 3; axis++) {
            box[0][axis] = glm_min(box[0][axis], moved->center[axis] - moved->radius);
            box[1][axis] = glm_max(box[1][axis], moved->center[axis] + moved->radius);
        }
    }
    tecs_sphere whole = {0};
    glm_aabb_center(box, whole.center);
    for (uint32_t index = 0; index < chunk->joint_count; index++) {
        stretch_sphere(&whole, model->spheres[index].center, model->spheres[index].radius);
    }
    return whole;
}

tecs_bounds3d tecs_model_bound_part(
    tecs_model *model, const tecs_gltf_part *part, const float *weights)
{
    const tecs_model_chunk *chunk = &model->chunks[part->chunk];
    float morphing = 0;
    for (uint32_t target = 0; target < chunk->target_count; target++) {
        morphing += fabsf(weights[target]) * chunk->target_reaches[target];
    }
    tecs_sphere sphere = chunk->sphere;
    sphere.radius += morphing;
    if (part->skin != TECS_GLTF_NONE) {
        sphere = bound_joints(model, chunk, model->palettes[part->skin], morphing);
    }
    return (tecs_bounds3d){
        sphere.center[0], sphere.center[1], sphere.center[2], sphere.radius * MARGIN};
}

static void rest_position(tecs_model *model, const tecs_gltf_part *part,
    const tecs_gltf_chunk *chunk, size_t vertex, vec3 position)
{
    const float *weights = model->rig->base_weights + model->rig->nodes[part->node].first_weight;
    vec3 morphed;
    glm_vec3_copy(chunk->vertices[vertex].position, morphed);
    for (uint32_t target = 0; target < chunk->target_count; target++) {
        float *moves = chunk->targets[target].deltas[0];
        if (moves != NULL) {
            glm_vec3_muladds(moves + vertex * 3, weights[target], morphed);
        }
    }
    if (part->skin == TECS_GLTF_NONE) {
        glm_mat4_mulv3(model->matrices[part->node], morphed, 1, position);
        return;
    }
    glm_vec3_zero(position);
    for (size_t slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
        vec3 moved;
        glm_mat4_mulv3(model->palettes[part->skin][chunk->joints[slot]], morphed, 1, moved);
        glm_vec3_muladds(moved, chunk->weights[slot], position);
    }
}

/// A chunk's first part is measured by its vertices. Those after it turn its box, since a scene
/// may draw a large mesh a great many times.
tecs_result tecs_model_measure_box(tecs_model *model, const tecs_model_data *data)
{
    struct {
        bool is_known;
        vec3 corners[2];
    } *boxes = tecs_model_take(model, data->chunks.count, sizeof *boxes);
    TECS_TRY(boxes != NULL ? TECS_OK : TECS_ERR_MEMORY);
    if (model->part_count > 0) {
        glm_aabb_invalidate(model->box);
    }
    for (uint32_t index = 0; index < model->part_count; index++) {
        const tecs_gltf_part *part = &model->parts[index];
        const tecs_gltf_chunk *chunk = &data->chunks.items[part->chunk];
        if (boxes[part->chunk].is_known) {
            vec3 turned[2];
            uint32_t skin = part->skin;
            glm_aabb_transform(boxes[part->chunk].corners,
                skin == TECS_GLTF_NONE ? model->matrices[part->node] : model->palettes[skin][0],
                turned);
            glm_aabb_merge(model->box, turned, model->box);
            continue;
        }
        boxes[part->chunk].is_known = true;
        box_of_chunk(chunk, boxes[part->chunk].corners);
        for (uint32_t vertex = 0; vertex < chunk->vertex_count; vertex++) {
            vec3 position;
            rest_position(model, part, chunk, vertex, position);
            stretch_box(model->box, position);
        }
    }
    return TECS_OK;
}
