/// What a game may ask of a model that has been read.
#include "formats/gltf/gltf.h"

tecs_model_data *tecs_model_data_retain(const tecs_model_data *data)
{
    tecs_model_data *held = (tecs_model_data *)data;
    if (held != NULL) {
        atomic_fetch_add(&held->holds, 1);
    }
    return held;
}

void tecs_model_data_release(tecs_model_data *data)
{
    if (data == NULL || atomic_fetch_sub(&data->holds, 1) != 1) {
        return;
    }
    for (uint32_t index = 0; index < data->image_count; index++) {
        tecs_free(data->images[index].texture.pixels);
    }
    tecs_array_free(&data->chunks);
    tecs_array_free(&data->parts);
    tecs_array_free(&data->warnings);
    tecs_rig_release(data->rig);
    tecs_arena_free(&data->memory);
    tecs_free(data);
}

static void add_material_needs(
    const tecs_model_data *data, const tecs_gltf_material *material, tecs_model_needs *needs)
{
    needs->transparency |= material->alpha_mode == TECS_GLTF_BLEND;
    needs->double_sided |= material->double_sided;
    for (size_t slot = 0; slot < TECS_GLTF_MAP_COUNT; slot++) {
        uint32_t image = material->maps[slot].image;
        needs->bc3 |= image != TECS_GLTF_NONE && data->images[image].texture.is_bc3;
    }
}

tecs_model_summary tecs_model_data_describe(const tecs_model_data *data)
{
    if (data == NULL) {
        return (tecs_model_summary){0};
    }
    tecs_model_summary summary = {.name = data->name,
        .primitive_count = data->parts.count,
        .material_count = data->material_count,
        .node_count = data->rig->node_count,
        .clip_count = data->rig->clip_count,
        .warning_count = data->warnings.count,
        .warnings = data->warnings.items};
    for (uint32_t index = 0; index < data->chunks.count; index++) {
        const tecs_gltf_chunk *chunk = &data->chunks.items[index];
        summary.vertex_count += chunk->vertex_count;
        summary.triangle_count += chunk->index_count / 3;
        summary.needs.vertex_colors |= chunk->colors != NULL;
        summary.needs.skinning |= chunk->is_skinned;
        summary.needs.morphing |= chunk->target_count > 0;
        add_material_needs(data, &data->materials[chunk->material], &summary.needs);
    }
    return summary;
}

tecs_model_material *tecs_model_data_material(tecs_model_data *data, uint32_t index)
{
    return data != NULL && index < data->material_count ? &data->materials[index].editable : NULL;
}
