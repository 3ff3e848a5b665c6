/// Defines the components of a drawn quad.
#include "gfx2d/image.h"
#include "gfx2d/material.h"
#include "gfx2d/particles/swarm.h"
#include "scene/describe.h"
#include "scene/scene.h"
#include "tecs/gfx.h"
#include "tecs/gfx/animation.h"
#include "tecs/gfx/lighting.h"
#include "tecs/gfx/text.h"
#include "tecs/gfx/tiles.h"
#include "tecs/gfx/view.h"

static void require_drawing(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d), TECS_DEFAULT(tecs_tint),
        TECS_DEFAULT(tecs_renderable2d));
}

static tecs_result validate_material(const void *value, void *user)
{
    (void)user;
    const tecs_material *material = value;
    if (material->id == TECS_NO_MATERIAL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "Material: id comes from a name that is not a material");
    }
    if (material->id >= tecs_material_count()) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Material: id is %u; the ids run from 0 to %u",
            material->id, tecs_material_count() - 1);
    }
    return TECS_OK;
}

static void configure_material(tecs_component_desc *desc)
{
    require_drawing(desc);
    desc->hooks.validate = validate_material;
}

static const tecs_sprite whole_image = {.u1 = 1.0F, .v1 = 1.0F};
TECS_DEFINE_COMPONENT(tecs_sprite, "Sprite", &whole_image, require_drawing,
    TECS_NAMED_FIELD(image, "image", &tecs_image_names), TECS_FINITE_FIELD(u0, "u0"),
    TECS_FINITE_FIELD(v0, "v0"), TECS_FINITE_FIELD(u1, "u1"), TECS_FINITE_FIELD(v1, "v1"));

static const tecs_material textured = {.param = 0.25F};
TECS_DEFINE_COMPONENT(tecs_material, "Material", &textured, configure_material,
    TECS_NAMED_FIELD(id, "id", &tecs_material_names), TECS_UNIT_FIELD(param));

static const tecs_size2d unit_size = {1.0F, 1.0F};
TECS_DEFINE_COMPONENT(tecs_size2d, "Size2D", &unit_size, require_drawing,
    TECS_FINITE_FIELD(width, "width"), TECS_FINITE_FIELD(height, "height"));

static const tecs_pivot centre = {0.5F, 0.5F, 0};
TECS_DEFINE_COMPONENT(tecs_pivot, "Pivot", &centre, NULL, TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"), TECS_NAMED_FIELD(slice, "slice", &tecs_slice_names));

static const tecs_flash no_flash = {1.0F, 1.0F, 1.0F, 0.0F};
TECS_DEFINE_COMPONENT(tecs_flash, "Flash", &no_flash, NULL, TECS_UNIT_FIELD(r), TECS_UNIT_FIELD(g),
    TECS_UNIT_FIELD(b), TECS_UNIT_FIELD(amount));

TECS_DEFINE_COMPONENT(
    tecs_clip, "Clip", NULL, NULL, TECS_RANGE_FIELD(index, "index", 0, TECS_MAX_CLIPS));

static const char *const blend_modes[] = {"alpha", "add", "multiply", NULL};
TECS_DEFINE_COMPONENT(tecs_blend, "Blend", NULL, NULL, TECS_ENUM_FIELD(mode, "mode", blend_modes));

static const tecs_parallax with_layer = {1.0F, 1.0F};
TECS_DEFINE_COMPONENT(tecs_parallax, "Parallax", &with_layer, NULL, TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"));

TECS_DEFINE_TAG(tecs_round_corners, "RoundCorners");

tecs_result tecs_gfx_install(tecs_world *world)
{
    if (world == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "installing graphics needs a world");
    }
    TECS_TRY(tecs_scene_install(world));
    TECS_TRY(tecs_material_worlds_add(world));
    TECS_TRY(tecs_images_follow_loads(world));
    TECS_TRY(tecs_text_install(world));
    TECS_TRY(tecs_animation_install(world));
    TECS_TRY(tecs_swarms_install(world));
    const tecs_component components[] = {TECS_ID(tecs_sprite), TECS_ID(tecs_material),
        TECS_ID(tecs_size2d), TECS_ID(tecs_pivot), TECS_ID(tecs_flash), TECS_ID(tecs_clip),
        TECS_ID(tecs_blend), TECS_ID(tecs_parallax), TECS_ID(tecs_round_corners),
        TECS_ID(tecs_point_light2d), TECS_ID(tecs_occluder2d), TECS_ID(tecs_drop_shadow2d),
        TECS_ID(tecs_tile_chunk), TECS_ID(tecs_view)};
    return tecs_check_registered(components, TECS_COUNT_OF(components));
}
