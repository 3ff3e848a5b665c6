/// What a game can ask of its application's renderer.
#ifndef TECS_GFX_RENDERER_H
#define TECS_GFX_RENDERER_H

#include "tecs/gfx/lighting.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_TARGET_SIDE 16384U

typedef struct tecs_renderer tecs_renderer;

/// A target of a fixed size that is scaled to the window. Zeroed, the target follows the window.
typedef struct tecs_resolution {
    uint32_t width, height;
    tecs_fit fit;
    bool snap; ///< Draws quads on whole pixels. True in `tecs_resolution_of` and in Lua.
} tecs_resolution;

static inline tecs_resolution tecs_resolution_of(uint32_t width, uint32_t height)
{
    tecs_resolution resolution = {width, height, TECS_FIT_INTEGER, true};
    return resolution;
}

/// Zero means the default.
typedef struct tecs_renderer_options {
    tecs_resolution resolution;
    uint32_t max_sprites;   ///< Quads beyond this many are dropped; `TECS_MAX_ENTITIES`.
    uint32_t max_views;     ///< Up to `TECS_MAX_VIEWS`. With 0, `View` components are ignored.
    bool has_ambient_light; ///< Sets the ambient light as the renderer opens.
    tecs_light_color ambient_light;
    tecs_bloom bloom; ///< With a scale above 0, turns bloom on as the renderer opens.
} tecs_renderer_options;

/// What the latest frame did for one kind of content.
typedef struct tecs_domain_stats {
    uint32_t count;          ///< Instances on the GPU, in view or not.
    uint32_t dropped;        ///< Instances left out for lack of capacity.
    uint32_t rewritten;      ///< Instances of which some part was sent again.
    uint32_t uploads;        ///< Separate ranges sent.
    uint64_t uploaded_bytes; ///< Instance data and draw order; not images.
    double extract_seconds;  ///< Finding the changes and staging them.
    uint32_t draws;          ///< Draw calls.
} tecs_domain_stats;

/// The latest frame's 2D lights, summed over its views.
typedef struct tecs_light_stats {
    uint32_t count;          ///< In view, and drawn.
    uint32_t dropped;        ///< In view, but beyond `TECS_MAX_LIGHTS`.
    uint32_t tile_overflows; ///< How often a full tile left a light out.
} tecs_light_stats;

typedef struct tecs_graph_stats {
    uint32_t passes;    ///< Run in the latest frame.
    uint32_t targets;   ///< That have a texture now.
    uint32_t pipelines; ///< Held for the passes that shade every pixel.
} tecs_graph_stats;

typedef struct tecs_renderer_stats {
    tecs_domain_stats sprites;
    tecs_domain_stats meshes;
    tecs_light_stats lights;
    tecs_graph_stats graph;
    uint64_t frames; ///< Drawn so far.
} tecs_renderer_stats;

TECS_API tecs_renderer_stats tecs_renderer_get_stats(const tecs_renderer *renderer);

/// The size of the target: the `resolution` option, or else the window's in pixels.
TECS_API tecs_extent tecs_renderer_size(const tecs_renderer *renderer);

/// The world point that the active camera shows at a pixel of the target.
TECS_API tecs_point tecs_renderer_to_world(const tecs_renderer *renderer, tecs_point pixel);

/// The colour behind everything; at first 0.025, 0.03, 0.04.
TECS_API tecs_result tecs_renderer_set_background(
    tecs_renderer *renderer, float r, float g, float b);

/// Leaves the background out, so that pixels which are read back have an alpha. A window shows
/// black there.
TECS_API tecs_result tecs_renderer_set_transparent(tecs_renderer *renderer, bool is_transparent);

/// RGBA8 with straight alpha, top row first.
typedef struct tecs_pixels {
    uint32_t width, height;
    uint8_t *rgba;
} tecs_pixels;

TECS_API void tecs_pixels_free(tecs_pixels *pixels);

/// The calls from here on wait for the GPU, so they are for tools and tests, not for every frame.
TECS_API tecs_result tecs_renderer_wait(tecs_renderer *renderer);

/// The latest frame as the window shows it. Free it with `tecs_pixels_free`.
TECS_API tecs_result tecs_renderer_read_pixels(tecs_renderer *renderer, tecs_pixels *pixels);

/// Writes the same pixels as a PNG file.
TECS_API tecs_result tecs_renderer_screenshot(tecs_renderer *renderer, const char *path);

typedef struct tecs_drawn_counts {
    uint32_t opaque;
    uint32_t blended;
} tecs_drawn_counts;

/// The GPU's own count of the quads that survived culling in the latest frame.
TECS_API tecs_result tecs_renderer_count_drawn(tecs_renderer *renderer, tecs_drawn_counts *counts);

TECS_API extern const tecs_struct tecs_resolution_layout;
TECS_API extern const tecs_struct tecs_renderer_options_layout;
TECS_API extern const tecs_struct tecs_domain_stats_layout;
TECS_API extern const tecs_struct tecs_light_stats_layout;
TECS_API extern const tecs_struct tecs_graph_stats_layout;

TECS_END_DECLARATIONS

#endif
