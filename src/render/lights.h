/// A frame's point lights: gathered from the world, sorted into tiles for each view, and uploaded.
#ifndef TECS_RENDER_LIGHTS_H
#define TECS_RENDER_LIGHTS_H

#include "render/domain.h"
#include "tecs/ecs/query.h"

/// As light_lists.glsl reads it, in a view's pixels.
typedef struct tecs_light_record {
    float x, y, height;
    float inverse_radius;
    float r, g, b;
    float intensity;
} tecs_light_record;

/// As the shaders take it.
typedef struct tecs_light_grid {
    tecs_point origin;
    tecs_point tiles_per_pixel;
    uint32_t last_column, last_row;
    uint32_t first_word;
    uint32_t unused;
} tecs_light_grid;

/// The uniforms of light_lists.glsl.
typedef struct tecs_view_lights {
    tecs_light_color ambient;
    uint32_t count;
    tecs_light_grid screen;
    tecs_light_grid casters;
    tecs_point view_origin;
    float drop_opacity;
    float drop_length;
    tecs_point mask_scale;
    tecs_point mask_offset;
    tecs_point view_size;
    float shadow_height;
    float shadow_steps;
} tecs_view_lights;

/// For each grid: where each tile's list starts, where the last one ends, and then the lists, whose
/// entries are places among the records. They are floats because SDL samples no integer texture.
typedef struct tecs_light_lists {
    TECS_ARRAY(tecs_light_record) records;
    TECS_ARRAY(float) words;
    TECS_ARRAY(uint32_t) tallies; ///< Scratch, one for each tile.
    uint32_t tile_limit;          ///< The most lights that a tile keeps.
    uint32_t overflows;
} tecs_light_lists;

/// Adds `grid`, whose shape is given, listing the records from `first` on.
tecs_result tecs_light_lists_add_grid(
    tecs_light_lists *lists, tecs_light_grid *grid, uint32_t first);

/// The square of the distance along the ground at which the light ends.
static inline float tecs_light_reach_squared(const tecs_light_record *light)
{
    float radius = 1.0F / light->inverse_radius;
    return (radius - light->height) * (radius + light->height);
}

/// Zeroed is empty.
typedef struct tecs_lights {
    tecs_query *sources;
    tecs_query *occluders;
    tecs_query *drop_casters;
    tecs_light_color ambient;
    tecs_shadows shadows;
    bool has_occluders; ///< Shadows are on, and there is a light and something to cast them.
    bool has_drop_shadows;
    tecs_light_lists lists;
    tecs_view_lights views[TECS_MAX_VIEWS];
    tecs_light_stats stats;
    tecs_gpu_texture word_texture;
    tecs_gpu_texture record_texture;
    SDL_GPUSampler *sampler; ///< Borrowed. It takes the nearest texel.
} tecs_lights;

tecs_result tecs_lights_init(tecs_lights *lights, tecs_world *world);
void tecs_lights_free(tecs_lights *lights, SDL_GPUDevice *device);

/// Finds each view's lights, and fills in what the views say about shadows.
tecs_result tecs_lights_gather(
    tecs_lights *lights, tecs_frame_view *views, uint32_t view_count, tecs_extent target);

/// Whether lighting would change any pixel.
bool tecs_lights_show(const tecs_lights *lights);

tecs_result tecs_lights_stage(tecs_lights *lights, tecs_staging *staging);

#endif
