/// Checks meshes, and adds their streams to the stores.
#include "base/compiler.h"
#include "gfx3d/state.h"

#include <math.h>
#include <string.h>

enum {
    VERTEX_FLOATS = sizeof(tecs_vertex) / sizeof(float),
    MOST_JOINTS = 1 << 21,
};

static tecs_result check_triangles(const tecs_mesh_desc *desc)
{
    if (desc->vertices == NULL || desc->vertex_count == 0 || desc->indices == NULL ||
        desc->index_count == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "mesh '%s' needs vertices and indices", desc->name);
    }
    if (desc->index_count % 3 != 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "mesh '%s': %u indices do not make whole triangles",
            desc->name, desc->index_count);
    }
    for (uint32_t index = 0; index < desc->index_count; index++) {
        if (desc->indices[index] >= desc->vertex_count) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "mesh '%s': number %u of its indices is %u; its vertices run from 0 to %u",
                desc->name, index + 1, desc->indices[index], desc->vertex_count - 1);
        }
    }
    return TECS_OK;
}

static tecs_result check_influences(const tecs_mesh_desc *desc)
{
    if ((desc->joints == NULL) != (desc->weights == NULL)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "mesh '%s' needs both joints and weights, or neither", desc->name);
    }
    for (size_t index = 0; desc->joints != NULL && index < (size_t)desc->vertex_count * 4;
         index++) {
        float weight = desc->weights[index];
        if (!(weight >= 0 && isfinite(weight)) || desc->joints[index] >= MOST_JOINTS) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "mesh '%s': vertex %zu has joint %u with weight %g; use a joint below %d and a "
                "finite weight of 0 or more",
                desc->name, index / 4, desc->joints[index], weight, MOST_JOINTS);
        }
    }
    return TECS_OK;
}

static tecs_result check_targets(const tecs_mesh_desc *desc)
{
    if (desc->morph_target_count > 0 && desc->morph_targets == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "mesh '%s': its morph targets are null", desc->name);
    }
    size_t floats = (size_t)desc->vertex_count * 3;
    for (uint32_t index = 0; index < desc->morph_target_count; index++) {
        const tecs_morph_target *target = &desc->morph_targets[index];
        const float *streams[] = {target->positions, target->normals, target->tangents};
        for (size_t stream = 0; stream < TECS_COUNT_OF(streams); stream++) {
            TECS_TRY(
                tecs_check_finite(streams[stream], floats, "mesh", desc->name, "morph target"));
        }
    }
    return tecs_check_finite(
        desc->morph_weights, desc->morph_target_count, "mesh", desc->name, "morph weights");
}

tecs_result tecs_mesh_check(const tecs_mesh_desc *desc)
{
    if (desc == NULL || desc->name == NULL || desc->name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a mesh needs a name");
    }
    TECS_TRY(check_triangles(desc));
    size_t count = desc->vertex_count;
    TECS_TRY(
        tecs_check_finite(desc->vertices, count * VERTEX_FLOATS, "mesh", desc->name, "vertices"));
    TECS_TRY(tecs_check_finite(desc->colors, count * 4, "mesh", desc->name, "colors"));
    TECS_TRY(check_influences(desc));
    return check_targets(desc);
}

static tecs_result check_lanes(const tecs_meshes_options *options, const tecs_mesh_desc *desc)
{
    TECS_TRY(tecs_meshes_need_lane(
        desc->colors == NULL || options->vertex_colors, "mesh", desc->name, "vertexColors"));
    TECS_TRY(tecs_meshes_need_lane(
        desc->joints == NULL || options->skinning, "mesh", desc->name, "skinning"));
    return tecs_meshes_need_lane(
        desc->morph_target_count == 0 || options->morphing, "mesh", desc->name, "morphing");
}

static tecs_result make_room(tecs_meshes *meshes, const tecs_mesh_desc *desc, uint32_t id)
{
    uint32_t ranges = meshes->stores[TECS_STORE_RANGES].count;
    const uint64_t added[TECS_STORE_KINDS] = {
        [TECS_STORE_VERTICES] = desc->vertex_count,
        [TECS_STORE_INDICES] = desc->index_count,
        [TECS_STORE_RANGES] = id < ranges ? 0 : id + 1 - ranges,
        [TECS_STORE_COLORS] = meshes->options.vertex_colors ? desc->vertex_count : 0,
        [TECS_STORE_INFLUENCES] = meshes->options.skinning ? desc->vertex_count : 0,
        [TECS_STORE_DELTAS] = (uint64_t)desc->vertex_count * desc->morph_target_count,
        [TECS_STORE_WEIGHTS] = desc->morph_target_count,
    };
    for (tecs_store_kind kind = 0; kind < TECS_STORE_KINDS; kind++) {
        TECS_TRY(tecs_meshes_make_room(meshes, kind, added[kind], desc->name));
    }
    return tecs_store_resize(&meshes->stores[TECS_STORE_RANGES], TECS_MAX(ranges, id + 1));
}

/// The least and greatest that a vertex's coordinate can be, with each weight from 0 to 1.
static void reach_of(const tecs_mesh_desc *desc, size_t vertex, uint32_t axis, double reach[2])
{
    reach[0] = reach[1] = desc->vertices[vertex].position[axis];
    for (uint32_t index = 0; index < desc->morph_target_count; index++) {
        const float *deltas = desc->morph_targets[index].positions;
        if (deltas != NULL) {
            reach[deltas[vertex * 3 + axis] > 0] += deltas[vertex * 3 + axis];
        }
    }
}

static tecs_bounds3d bounds_of(const tecs_mesh_desc *desc)
{
    double reach[2];
    float center[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        double least = FLT_MAX;
        double greatest = -FLT_MAX;
        for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
            reach_of(desc, vertex, axis, reach);
            least = TECS_MIN(least, TECS_MAX(reach[0], -FLT_MAX));
            greatest = TECS_MAX(greatest, TECS_MIN(reach[1], FLT_MAX));
        }
        center[axis] = (float)((least + greatest) / 2);
    }
    double farthest = 0;
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        double squared = 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            reach_of(desc, vertex, axis, reach);
            double offset = TECS_MAX(center[axis] - reach[0], reach[1] - center[axis]);
            squared += offset * offset;
        }
        farthest = TECS_MAX(farthest, squared);
    }
    return (tecs_bounds3d){center[0], center[1], center[2], (float)fmin(sqrt(farthest), FLT_MAX)};
}

static void add_colors(tecs_meshes *meshes, const tecs_mesh_desc *desc)
{
    float *colors = tecs_meshes_append(meshes, TECS_STORE_COLORS, desc->vertex_count);
    for (size_t index = 0; index < (size_t)desc->vertex_count * 4; index++) {
        colors[index] = desc->colors != NULL ? desc->colors[index] : 1.0F;
    }
}

/// Returns how many joints a skin needs. A vertex with no weight stays unbent.
static uint32_t add_influences(tecs_meshes *meshes, const tecs_mesh_desc *desc)
{
    tecs_influence *stored = tecs_meshes_append(meshes, TECS_STORE_INFLUENCES, desc->vertex_count);
    uint32_t joint_count = 0;
    for (size_t vertex = 0; desc->joints != NULL && vertex < desc->vertex_count; vertex++) {
        const float *weights = desc->weights + vertex * 4;
        double total = (double)weights[0] + weights[1] + weights[2] + weights[3];
        for (size_t place = 0; place < 4; place++) {
            if (weights[place] > 0) {
                uint32_t joint = desc->joints[vertex * 4 + place];
                stored[vertex].joints[place] = joint;
                stored[vertex].weights[place] = (float)(weights[place] / total);
                joint_count = TECS_MAX(joint_count, joint + 1);
            }
        }
    }
    return joint_count;
}

static void copy_delta(float to[3], const float *stream, size_t vertex)
{
    if (stream != NULL) {
        memcpy(to, stream + vertex * 3, sizeof(float[3]));
    }
}

static void add_targets(tecs_meshes *meshes, const tecs_mesh_desc *desc)
{
    float *weights = tecs_meshes_append(meshes, TECS_STORE_WEIGHTS, desc->morph_target_count);
    for (uint32_t index = 0; index < desc->morph_target_count; index++) {
        const tecs_morph_target *target = &desc->morph_targets[index];
        weights[index] = desc->morph_weights != NULL ? desc->morph_weights[index] : 0;
        tecs_morph_delta *deltas =
            tecs_meshes_append(meshes, TECS_STORE_DELTAS, desc->vertex_count);
        for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
            copy_delta(deltas[vertex].position, target->positions, vertex);
            copy_delta(deltas[vertex].normal, target->normals, vertex);
            copy_delta(deltas[vertex].tangent, target->tangents, vertex);
        }
    }
}

static void add_mesh(tecs_meshes *meshes, const tecs_mesh_desc *desc, uint32_t id)
{
    tecs_store *stores = meshes->stores;
    tecs_mesh_record record = {
        .vertices = {stores[TECS_STORE_VERTICES].count, desc->vertex_count},
        .bounds = bounds_of(desc),
        .first_delta = stores[TECS_STORE_DELTAS].count,
        .weights = {stores[TECS_STORE_WEIGHTS].count, desc->morph_target_count},
    };
    tecs_span range = {stores[TECS_STORE_INDICES].count, desc->index_count};
    tecs_store_set(&stores[TECS_STORE_RANGES], id, &range);
    memcpy(tecs_meshes_append(meshes, TECS_STORE_VERTICES, desc->vertex_count), desc->vertices,
        desc->vertex_count * sizeof *desc->vertices);
    uint32_t *indices = tecs_meshes_append(meshes, TECS_STORE_INDICES, desc->index_count);
    for (uint32_t index = 0; index < desc->index_count; index++) {
        indices[index] = desc->indices[index] + record.vertices.first;
    }
    if (meshes->options.vertex_colors) {
        add_colors(meshes, desc);
    }
    if (meshes->options.skinning) {
        record.joint_count = add_influences(meshes, desc);
    }
    if (desc->morph_target_count > 0) {
        add_targets(meshes, desc);
    }
    tecs_store_set(&meshes->tables[TECS_RESOURCE_MESH], id, &record);
    meshes->counts.meshes++;
    meshes->registrations++;
}

static tecs_mesh_parts parts_of(const tecs_meshes *meshes, uint32_t id)
{
    const tecs_mesh_record *record = tecs_meshes_record(meshes, TECS_RESOURCE_MESH, id);
    bool is_registered = record != NULL && record->vertices.count > 0;
    return is_registered ? (tecs_mesh_parts){{id}, record->bounds} : (tecs_mesh_parts){0};
}

static tecs_result register_mesh(tecs_meshes *meshes, const tecs_mesh_desc *desc, uint32_t *id)
{
    TECS_TRY(tecs_meshes_check(meshes));
    TECS_TRY(tecs_mesh_check(desc));
    TECS_TRY(check_lanes(&meshes->options, desc));
    TECS_TRY(tecs_meshes_claim(meshes, TECS_RESOURCE_MESH, desc->name, id));
    if (parts_of(meshes, *id).mesh.id == 0) {
        TECS_TRY(make_room(meshes, desc, *id));
        add_mesh(meshes, desc, *id);
    }
    return TECS_OK;
}

tecs_mesh_parts tecs_meshes_register_mesh(tecs_meshes *meshes, const tecs_mesh_desc *desc)
{
    uint32_t id = 0;
    return register_mesh(meshes, desc, &id) == TECS_OK ? parts_of(meshes, id)
                                                       : (tecs_mesh_parts){0};
}

tecs_mesh_parts tecs_meshes_find_mesh(const tecs_meshes *meshes, const char *name)
{
    if (tecs_meshes_check(meshes) != TECS_OK) {
        return (tecs_mesh_parts){0};
    }
    tecs_mesh_parts parts = parts_of(meshes, tecs_resource_find_name(TECS_RESOURCE_MESH, name));
    if (parts.mesh.id == 0) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "no mesh '%s' is registered", name != NULL ? name : "");
    }
    return parts;
}
