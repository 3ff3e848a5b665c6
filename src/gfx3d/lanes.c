/// Describes and checks the settings of the lanes.
#include "gfx3d/state.h"

#include "scene/describe.h"
#include "tecs/gfx/renderer.h"

#define AT_LEAST_ZERO(member, name) TECS_RANGE_FIELD(member, name, 0, FLT_MAX)
#define ABOVE_ZERO(member, name) TECS_RANGE_FIELD(member, name, FLT_MIN, FLT_MAX)
#define COLOR_FIELDS AT_LEAST_ZERO(r, "r"), AT_LEAST_ZERO(g, "g"), AT_LEAST_ZERO(b, "b")

enum {
    LARGEST_SHADOW_SCALE = 4,
    LARGEST_FACE = 2048,
};

#define tecs_described tecs_mesh_shadow
static const tecs_field shadow_fields[] = {
    TECS_RANGE_FIELD(scale, "scale", FLT_MIN, LARGEST_SHADOW_SCALE),
    ABOVE_ZERO(distance, "distance"),
    TECS_RANGE_FIELD(split_lambda, "splitLambda", 0, 1),
    TECS_RANGE_FIELD(split_blend, "splitBlend", 0, 0.5),
    AT_LEAST_ZERO(depth_padding, "depthPadding"),
    TECS_FINITE_FIELD(direction.x, "directionX"),
    TECS_FINITE_FIELD(direction.y, "directionY"),
    TECS_FINITE_FIELD(direction.z, "directionZ"),
    COLOR_FIELDS,
    AT_LEAST_ZERO(intensity, "intensity"),
    TECS_UNIT_FIELD(strength),
    AT_LEAST_ZERO(bias, "bias"),
    AT_LEAST_ZERO(softness, "softness"),
};
#undef tecs_described

#define tecs_described tecs_local_shadows
static const tecs_field local_fields[] = {
    TECS_RANGE_FIELD(capacity, "capacity", 1, TECS_MAX_LIGHTS_3D),
    TECS_RANGE_FIELD(size, "size", 1, LARGEST_FACE),
    AT_LEAST_ZERO(bias, "bias"),
    AT_LEAST_ZERO(softness, "softness"),
};
#undef tecs_described

#define tecs_described tecs_mesh_fog
static const tecs_field fog_fields[] = {
    TECS_FINITE_FIELD(start, "start"), TECS_FINITE_FIELD(finish, "finish"), COLOR_FIELDS};
#undef tecs_described

#define tecs_described tecs_mesh_probe
static const tecs_field probe_fields[] = {
    TECS_STRUCT_FIELD(positive_x, "positiveX", &tecs_light_color_layout),
    TECS_STRUCT_FIELD(negative_x, "negativeX", &tecs_light_color_layout),
    TECS_STRUCT_FIELD(positive_y, "positiveY", &tecs_light_color_layout),
    TECS_STRUCT_FIELD(negative_y, "negativeY", &tecs_light_color_layout),
    TECS_STRUCT_FIELD(positive_z, "positiveZ", &tecs_light_color_layout),
    TECS_STRUCT_FIELD(negative_z, "negativeZ", &tecs_light_color_layout),
    AT_LEAST_ZERO(intensity, "intensity"),
};
#undef tecs_described

#define tecs_described tecs_mesh_environment
static const tecs_field environment_fields[] = {
    TECS_RANGE_FIELD(size, "size", 1, LARGEST_FACE),
    AT_LEAST_ZERO(intensity, "intensity"),
    AT_LEAST_ZERO(skybox_intensity, "skyboxIntensity"),
    TECS_FINITE_FIELD(rotation, "rotation"),
};
#undef tecs_described

#define tecs_described tecs_mesh_ssao
static const tecs_field ssao_fields[] = {
    TECS_RANGE_FIELD(scale, "scale", FLT_MIN, 1),
    ABOVE_ZERO(radius, "radius"),
    AT_LEAST_ZERO(bias, "bias"),
    AT_LEAST_ZERO(intensity, "intensity"),
    ABOVE_ZERO(power, "power"),
};
#undef tecs_described

static const tecs_mesh_shadow usual_shadow = {
    .scale = 1.0F,
    .distance = 100.0F,
    .split_lambda = 0.7F,
    .split_blend = 0.1F,
    .depth_padding = 20.0F,
    .direction = {-0.5F, -1.0F, -0.5F},
    .r = 1.0F,
    .g = 1.0F,
    .b = 1.0F,
    .intensity = 1.0F,
    .strength = 1.0F,
    .bias = 0.0015F,
    .softness = 1.0F,
};
static const tecs_local_shadows usual_local = {4, 256, 0.002F, 1.0F};
static const tecs_mesh_fog usual_fog = {20.0F, 100.0F, 0.5F, 0.6F, 0.7F};
static const tecs_mesh_probe usual_probe = {.intensity = 1.0F};
static const tecs_mesh_environment usual_environment = {64, 1.0F, 1.0F, 0};
static const tecs_mesh_ssao usual_ssao = {0.5F, 1.0F, 0.025F, 1.0F, 1.5F};

#define DEFINE_SETTINGS(Type, name, fields, usual)                               \
    const tecs_struct Type##_layout = TECS_LAYOUT(Type, name, fields, &(usual)); \
    Type Type##_defaults(void)                                                   \
    {                                                                            \
        return usual;                                                            \
    }                                                                            \
    struct tecs_takes_a_semicolon_

DEFINE_SETTINGS(tecs_mesh_shadow, "meshes.shadows", shadow_fields, usual_shadow);
DEFINE_SETTINGS(tecs_local_shadows, "meshes.lights.shadows", local_fields, usual_local);
DEFINE_SETTINGS(tecs_mesh_fog, "meshes.fog", fog_fields, usual_fog);
DEFINE_SETTINGS(tecs_mesh_probe, "meshes.probe", probe_fields, usual_probe);
DEFINE_SETTINGS(tecs_mesh_environment, "meshes.environment", environment_fields, usual_environment);
DEFINE_SETTINGS(tecs_mesh_ssao, "meshes.ssao", ssao_fields, usual_ssao);

static tecs_result check_fields(const tecs_meshes_options *options)
{
    const struct {
        const tecs_struct *layout;
        const void *value;
    } lanes[] = {
        {&tecs_mesh_shadow_layout, options->shadows},
        {&tecs_local_shadows_layout, options->light_shadows},
        {&tecs_mesh_fog_layout, options->fog},
        {&tecs_mesh_probe_layout, options->probe},
        {&tecs_mesh_environment_layout, options->environment},
        {&tecs_mesh_ssao_layout, options->ssao},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(lanes); index++) {
        if (lanes[index].value != NULL) {
            TECS_TRY(tecs_struct_check(lanes[index].layout, lanes[index].value));
        }
    }
    return TECS_OK;
}

tecs_result tecs_meshes_check_lanes(const tecs_meshes_options *options)
{
    TECS_TRY(check_fields(options));
    const tecs_mesh_shadow *sun = options->shadows;
    if (sun != NULL && sun->direction.x == 0 && sun->direction.y == 0 && sun->direction.z == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "meshes.shadows: the direction is all zeroes");
    }
    const tecs_mesh_fog *fog = options->fog;
    if (fog != NULL && fog->finish <= fog->start) {
        return tecs_fail(TECS_ERR_ARGUMENT, "meshes.fog: finish is %g; it must be beyond start, %g",
            fog->finish, fog->start);
    }
    const tecs_local_shadows *atlas = options->light_shadows;
    if (atlas != NULL && atlas->capacity * atlas->size > TECS_MAX_TARGET_SIDE) {
        return tecs_fail(TECS_ERR_LIMIT,
            "meshes.lights.shadows: capacity times size is %u; the atlas can be %u high",
            atlas->capacity * atlas->size, TECS_MAX_TARGET_SIDE);
    }
    return TECS_OK;
}
