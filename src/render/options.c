/// Describes and checks the renderer's options.
#include "render/renderer.h"
#include "scene/describe.h"
#include "tecs/gfx/view.h"

static const char *const fit_names[] = {"integer", "letterbox", "stretch", NULL};

#define tecs_described tecs_resolution
static const tecs_field resolution_fields[] = {
    TECS_RANGE_FIELD(width, "width", 0, TECS_MAX_TARGET_SIDE),
    TECS_RANGE_FIELD(height, "height", 0, TECS_MAX_TARGET_SIDE),
    TECS_ENUM_FIELD(fit, "fit", fit_names),
    TECS_FIELD(snap),
};
#undef tecs_described

#define tecs_described tecs_renderer_options
static const tecs_field option_fields[] = {
    TECS_STRUCT_FIELD(resolution, "resolution", &tecs_resolution_layout),
    TECS_RANGE_FIELD(max_sprites, "maxSprites", 0, TECS_MAX_ENTITIES),
    TECS_RANGE_FIELD(max_views, "maxViews", 0, TECS_MAX_VIEWS),
};
#undef tecs_described

#define tecs_described tecs_domain_stats
static const tecs_field stats_fields[] = {
    TECS_FIELD(count),
    TECS_FIELD(dropped),
    TECS_FIELD(rewritten),
    TECS_FIELD(uploads),
    TECS_FIELD_AS(uploaded_bytes, "uploadedBytes"),
    TECS_FIELD_AS(extract_seconds, "extractSeconds"),
    TECS_FIELD(draws),
};
#undef tecs_described

#define tecs_described tecs_light_stats
static const tecs_field light_fields[] = {
    TECS_FIELD(count),
    TECS_FIELD(dropped),
    TECS_FIELD_AS(tile_overflows, "tileOverflows"),
};
#undef tecs_described

#define tecs_described tecs_graph_stats
static const tecs_field graph_fields[] = {
    TECS_FIELD(passes),
    TECS_FIELD(targets),
    TECS_FIELD(pipelines),
};
#undef tecs_described

static const tecs_renderer_options defaults = {.resolution.snap = true};

const tecs_struct tecs_resolution_layout =
    TECS_LAYOUT(tecs_resolution, "resolution", resolution_fields, &defaults.resolution);
const tecs_struct tecs_renderer_options_layout =
    TECS_LAYOUT(tecs_renderer_options, "renderer", option_fields, &defaults);
const tecs_struct tecs_domain_stats_layout =
    TECS_LAYOUT(tecs_domain_stats, "DomainStats", stats_fields, NULL);
const tecs_struct tecs_light_stats_layout =
    TECS_LAYOUT(tecs_light_stats, "LightStats", light_fields, NULL);
const tecs_struct tecs_graph_stats_layout =
    TECS_LAYOUT(tecs_graph_stats, "GraphStats", graph_fields, NULL);

tecs_result tecs_renderer_check_options(const tecs_renderer_options *options)
{
    TECS_TRY(tecs_struct_check(&tecs_renderer_options_layout, options));
    TECS_TRY(tecs_struct_check(&tecs_light_color_layout, &options->ambient_light));
    if (options->bloom.scale != 0) {
        TECS_TRY(tecs_struct_check(&tecs_bloom_layout, &options->bloom));
    }
    const tecs_resolution *resolution = &options->resolution;
    if ((resolution->width == 0) != (resolution->height == 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "resolution is %u by %u; give both a width and a height", resolution->width,
            resolution->height);
    }
    return TECS_OK;
}
