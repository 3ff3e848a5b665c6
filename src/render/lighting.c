/// Defines the components of lights and casters, and keeps the process's lighting settings.
#include "tecs/gfx/lighting.h"

#include "base/lock.h"
#include "scene/describe.h"

#define AMOUNT_FIELD(member) TECS_RANGE_FIELD(member, #member, 0, FLT_MAX)

static void require_transform(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d));
}

static const tecs_point_light2d white_light = {64.0F, 256.0F, 1.0F, 1.0F, 1.0F, 1.0F};
TECS_DEFINE_COMPONENT(tecs_point_light2d, "PointLight2D", &white_light, require_transform,
    AMOUNT_FIELD(height), TECS_FINITE_FIELD(radius, "radius"), AMOUNT_FIELD(r), AMOUNT_FIELD(g),
    AMOUNT_FIELD(b), AMOUNT_FIELD(intensity));

static const tecs_occluder2d full_occluder = {1.0F};
TECS_DEFINE_COMPONENT(tecs_occluder2d, "Occluder2D", &full_occluder, NULL, TECS_UNIT_FIELD(height));

static const tecs_drop_shadow2d upright = {1.0F};
TECS_DEFINE_COMPONENT(tecs_drop_shadow2d, "DropShadow2D", &upright, NULL, AMOUNT_FIELD(height));

#define tecs_described tecs_light_color
static const tecs_field color_fields[] = {AMOUNT_FIELD(r), AMOUNT_FIELD(g), AMOUNT_FIELD(b)};
#undef tecs_described

#define tecs_described tecs_shadows
static const tecs_field shadow_fields[] = {
    TECS_RANGE_FIELD(steps, "steps", 4, 256),
    AMOUNT_FIELD(margin),
    TECS_RANGE_FIELD(height, "height", FLT_MIN, FLT_MAX),
    TECS_RANGE_FIELD(drop_opacity, "dropOpacity", 0, 1),
    TECS_RANGE_FIELD(drop_length, "dropLength", 0, FLT_MAX),
};
#undef tecs_described

#define tecs_described tecs_bloom
static const tecs_field bloom_fields[] = {
    TECS_RANGE_FIELD(scale, "scale", FLT_MIN, FLT_MAX),
    AMOUNT_FIELD(threshold),
    AMOUNT_FIELD(knee),
    AMOUNT_FIELD(intensity),
};
#undef tecs_described

static const tecs_light_color white = {1.0F, 1.0F, 1.0F};
static const tecs_shadows default_shadows = {24, 200.0F, 64.0F, 0.4F, 512.0F};
static const tecs_bloom default_bloom = {0.5F, 0.8F, 0.1F, 0.7F};

const tecs_struct tecs_light_color_layout =
    TECS_LAYOUT(tecs_light_color, "ambientLight", color_fields, &white);
const tecs_struct tecs_shadows_layout =
    TECS_LAYOUT(tecs_shadows, "shadows", shadow_fields, &default_shadows);
const tecs_struct tecs_bloom_layout =
    TECS_LAYOUT(tecs_bloom, "bloom", bloom_fields, &default_bloom);

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_light_color shared_ambient = {1.0F, 1.0F, 1.0F};
static tecs_shadows shared_shadows; ///< Zeroed while off.
static tecs_bloom shared_bloom;     ///< Likewise.

tecs_result tecs_lighting_set_ambient(float r, float g, float b)
{
    tecs_light_color ambient = {r, g, b};
    TECS_TRY(tecs_struct_check(&tecs_light_color_layout, &ambient));
    tecs_lock_acquire(&lock);
    shared_ambient = ambient;
    tecs_lock_release(&lock);
    return TECS_OK;
}

tecs_light_color tecs_lighting_ambient(void)
{
    tecs_lock_acquire(&lock);
    tecs_light_color ambient = shared_ambient;
    tecs_lock_release(&lock);
    return ambient;
}

tecs_shadows tecs_shadows_default(void)
{
    return default_shadows;
}

tecs_result tecs_lighting_set_shadows(const tecs_shadows *shadows)
{
    if (shadows != NULL) {
        TECS_TRY(tecs_struct_check(&tecs_shadows_layout, shadows));
    }
    tecs_lock_acquire(&lock);
    shared_shadows = shadows != NULL ? *shadows : (tecs_shadows){0};
    tecs_lock_release(&lock);
    return TECS_OK;
}

bool tecs_lighting_shadows(tecs_shadows *shadows)
{
    tecs_lock_acquire(&lock);
    bool is_on = shared_shadows.steps > 0;
    if (is_on && shadows != NULL) {
        *shadows = shared_shadows;
    }
    tecs_lock_release(&lock);
    return is_on;
}

tecs_bloom tecs_bloom_default(void)
{
    return default_bloom;
}

tecs_result tecs_lighting_set_bloom(const tecs_bloom *bloom)
{
    if (bloom != NULL) {
        TECS_TRY(tecs_struct_check(&tecs_bloom_layout, bloom));
    }
    tecs_lock_acquire(&lock);
    shared_bloom = bloom != NULL ? *bloom : (tecs_bloom){0};
    tecs_lock_release(&lock);
    return TECS_OK;
}

bool tecs_lighting_bloom(tecs_bloom *bloom)
{
    tecs_lock_acquire(&lock);
    bool is_on = shared_bloom.scale > 0;
    if (is_on && bloom != NULL) {
        *bloom = shared_bloom;
    }
    tecs_lock_release(&lock);
    return is_on;
}

void tecs_lighting_reset(void)
{
    tecs_lock_acquire(&lock);
    shared_ambient = white;
    shared_shadows = (tecs_shadows){0};
    shared_bloom = (tecs_bloom){0};
    tecs_lock_release(&lock);
}
