/// Makes a model of what was read, and keeps it for as long as its world.
#include "base/map.h"
#include "gfx3d/models/model.h"
#include "tecs/ecs/resource.h"
#include "tecs/ecs/snapshot.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char library_name[] = "tecs.models";

_Static_assert(sizeof(tecs_gltf_vertex) == sizeof(tecs_vertex), "vertices are passed as they lie");

tecs_model_name tecs_model_name_of(const tecs_model *model, const char *format, ...)
{
    tecs_model_name name;
    size_t used = (size_t)snprintf(name.text, sizeof name.text, "%s#", model->name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name.text + used, sizeof name.text - used, format, arguments);
    va_end(arguments);
    return name;
}

void *tecs_model_take(tecs_model *model, size_t count, size_t item_size)
{
    void *items = tecs_arena_take(&model->memory, count * item_size, _Alignof(max_align_t));
    return items != NULL ? memset(items, 0, count * item_size) : NULL;
}

static void free_model(tecs_model *model)
{
    for (uint32_t index = 0; index < model->instances.count; index++) {
        tecs_free(model->instances.items[index]);
    }
    tecs_array_free(&model->instances);
    tecs_array_free(&model->free_numbers);
    tecs_rig_release(model->rig);
    tecs_arena_free(&model->memory);
    tecs_free(model);
}

static void free_library(void *library)
{
    uint32_t cursor = 0;
    for (tecs_model *model; (model = tecs_map_next(library, &cursor)) != NULL;) {
        free_model(model);
    }
    tecs_map_free(library);
    tecs_free(library);
}

static tecs_result finish_load(tecs_world *world, const tecs_snapshot_prelude *prelude, void *user)
{
    (void)prelude;
    (void)user;
    tecs_map *library = tecs_resource_get(world, tecs_resource_key_find(library_name));
    uint32_t cursor = 0;
    for (tecs_model *model; library != NULL && (model = tecs_map_next(library, &cursor)) != NULL;) {
        tecs_model_review_bindings(model);
    }
    return TECS_OK;
}

static tecs_result follow_loads(tecs_world *world, const void *options)
{
    (void)options;
    return tecs_snapshot_add_handler(
        world, &(tecs_snapshot_handler){.name = library_name, .finish = finish_load});
}

/// A world's models, by name. Null on failure.
static tecs_map *library_of(tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_intern(library_name);
    tecs_map *library = tecs_resource_get(world, key);
    if (library != NULL || key.id == 0) {
        return library;
    }
    static const tecs_plugin plugin = {.name = library_name, .install = follow_loads};
    if (tecs_plugin_install(world, &plugin, NULL) != TECS_OK) {
        return NULL;
    }
    library = TECS_NEW(tecs_map);
    if (library != NULL && tecs_resource_set(world, key, library, free_library) != TECS_OK) {
        tecs_free(library);
        return NULL;
    }
    return library;
}

void tecs_meshes_options_allow(tecs_meshes_options *options, const tecs_model_data *data)
{
    if (options == NULL) {
        return;
    }
    tecs_model_needs needs = tecs_model_data_describe(data).needs;
    options->transparency |= needs.transparency;
    options->double_sided |= needs.double_sided;
    options->vertex_colors |= needs.vertex_colors;
    options->skinning |= needs.skinning;
    options->morphing |= needs.morphing;
    options->texture_format = needs.bc3 ? TECS_TEXTURE_BC3 : options->texture_format;
}

/// Names every missing lane at once, so that one edit is enough.
static tecs_result check_lanes(const tecs_meshes_options *options, const tecs_model_data *data)
{
    tecs_model_needs needs = tecs_model_data_describe(data).needs;
    const struct {
        bool is_missing;
        const char *option;
    } lanes[] = {{needs.transparency && !options->transparency, "transparency = true"},
        {needs.double_sided && !options->double_sided, "doubleSided = true"},
        {needs.vertex_colors && !options->vertex_colors, "vertexColors = true"},
        {needs.skinning && !options->skinning, "skinning = {}"},
        {needs.morphing && !options->morphing, "morphing = {}"},
        {needs.bc3 && options->texture_format != TECS_TEXTURE_BC3, "textureFormat = TEXTURE_BC3"}};
    char missing[256] = "";
    size_t used = 0;
    for (size_t index = 0; index < TECS_COUNT_OF(lanes); index++) {
        if (lanes[index].is_missing) {
            used += (size_t)snprintf(missing + used, sizeof missing - used, "%s%s",
                used > 0 ? ", " : "", lanes[index].option);
        }
    }
    return used == 0 ? TECS_OK : tecs_fail(TECS_ERR_STATE, "add to the option meshes: %s", missing);
}

static tecs_result register_chunk(
    tecs_model *model, const tecs_gltf_chunk *source, tecs_model_chunk *chunk)
{
    tecs_morph_target *targets = tecs_model_take(model, source->target_count, sizeof *targets);
    if (targets == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < source->target_count; index++) {
        float *const *deltas = source->targets[index].deltas;
        targets[index] = (tecs_morph_target){deltas[0], deltas[1], deltas[2]};
    }
    tecs_model_name name =
        tecs_model_name_of(model, "mesh%u.%u.%u", source->mesh, source->primitive, source->piece);
    tecs_mesh_desc desc = {.name = name.text,
        .vertices = (const tecs_vertex *)source->vertices,
        .vertex_count = source->vertex_count,
        .indices = source->indices,
        .index_count = source->index_count,
        .colors = source->colors,
        .joints = source->is_skinned ? source->joints : NULL,
        .weights = source->is_skinned ? source->weights : NULL,
        .morph_targets = source->target_count > 0 ? targets : NULL,
        .morph_target_count = source->target_count};
    chunk->mesh = tecs_meshes_register_mesh(model->meshes, &desc).mesh;
    return chunk->mesh.id != 0 ? tecs_model_measure_chunk(model, source, chunk)
                               : tecs_last_result();
}

static tecs_result register_content(tecs_model *model, const tecs_model_data *data)
{
    tecs_mesh_material *materials = tecs_model_take(model, data->material_count, sizeof *materials);
    model->chunks = tecs_model_take(model, data->chunks.count, sizeof *model->chunks);
    if (materials == NULL || model->chunks == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_model_register_materials(model, data, materials));
    for (uint32_t index = 0; index < data->chunks.count; index++) {
        model->chunks[index].material = materials[data->chunks.items[index].material];
        TECS_TRY(register_chunk(model, &data->chunks.items[index], &model->chunks[index]));
    }
    return TECS_OK;
}

static tecs_result copy_parts(tecs_model *model, const tecs_model_data *data)
{
    const tecs_rig *rig = model->rig;
    model->part_count = data->parts.count;
    model->parts = tecs_model_take(model, model->part_count, sizeof *model->parts);
    model->is_morphed = tecs_model_take(model, rig->node_count, sizeof(bool));
    model->matrices = tecs_model_take(model, rig->node_count, sizeof(mat4));
    model->palettes = (mat4 **)tecs_model_take(model, rig->skin_count, sizeof(mat4 *));
    if (!model->parts || !model->is_morphed || !model->matrices || !model->palettes) {
        return TECS_ERR_MEMORY;
    }
    uint32_t most_joints = 0;
    for (uint32_t index = 0; index < model->part_count; index++) {
        tecs_gltf_part part = data->parts.items[index];
        model->parts[index] = part;
        model->is_morphed[part.node] |= data->chunks.items[part.chunk].target_count > 0;
        if (part.skin != TECS_GLTF_NONE && model->palettes[part.skin] == NULL) {
            uint32_t joint_count = rig->skins[part.skin].joint_count;
            most_joints = TECS_MAX(most_joints, joint_count);
            model->palettes[part.skin] = tecs_model_take(model, joint_count, sizeof(mat4));
            TECS_TRY(model->palettes[part.skin] != NULL ? TECS_OK : TECS_ERR_MEMORY);
        }
    }
    model->spheres = tecs_model_take(model, most_joints, sizeof *model->spheres);
    return model->spheres != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result build(tecs_model *model, const tecs_model_data *data, const char *name)
{
    TECS_TRY(check_lanes(tecs_meshes_get_options(model->meshes), data));
    TECS_TRY(tecs_model_check_materials(data));
    model->name = tecs_arena_copy_string(&model->memory, name);
    TECS_TRY(model->name != NULL ? TECS_OK : TECS_ERR_MEMORY);
    TECS_TRY(copy_parts(model, data));
    tecs_model_resolve(model, tecs_model_base_pose(model->rig));
    TECS_TRY(tecs_model_measure_box(model, data));
    return register_content(model, data);
}

static tecs_model *add_model(
    tecs_map *library, tecs_meshes *meshes, const tecs_model_data *data, const char *name)
{
    tecs_model *model = TECS_NEW(tecs_model);
    if (model == NULL) {
        return NULL;
    }
    model->meshes = meshes;
    model->world = tecs_meshes_world(meshes);
    model->rig = data->rig;
    atomic_fetch_add(&model->rig->holds, 1);
    if (build(model, data, name) != TECS_OK || !tecs_map_set_named(library, model->name, model)) {
        tecs_fail(tecs_last_result(), "cannot register model '%s': %s", name, tecs_last_error());
        free_model(model);
        return NULL;
    }
    return model;
}

tecs_model *tecs_meshes_register_model(
    tecs_meshes *meshes, const tecs_model_data *data, const char *name)
{
    if (meshes == NULL || data == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "registering a model needs %s",
            meshes == NULL ? "the option meshes" : "its data");
        return NULL;
    }
    name = name != NULL ? name : data->name;
    if (name[0] == '\0' || strlen(name) >= TECS_PATH_CAPACITY) {
        tecs_fail(TECS_ERR_ARGUMENT, "a model's name has 1 to %d bytes", TECS_PATH_CAPACITY - 1);
        return NULL;
    }
    tecs_map *library = library_of(tecs_meshes_world(meshes));
    if (library == NULL) {
        return NULL;
    }
    tecs_model *known = tecs_map_get_named(library, name);
    return known != NULL ? known : add_model(library, meshes, data, name);
}

tecs_model_info tecs_model_describe(const tecs_model *model)
{
    if (model == NULL) {
        return (tecs_model_info){0};
    }
    const float *least = model->box[0];
    const float *most = model->box[1];
    return (tecs_model_info){model->name, model->part_count, model->rig->clip_count,
        {least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
}
