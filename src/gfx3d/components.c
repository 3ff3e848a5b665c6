/// Defines the components of meshes and 3D lights.
#include "gfx3d/state.h"

#include "scene/describe.h"
#include "scene/space.h"
#include "tecs/ecs/resource.h"

#define NAMED_ID(kind) TECS_NAMED_FIELD(id, "id", &tecs_resource_names[kind])
#define RADIUS_FIELD TECS_RANGE_FIELD(radius, "radius", FLT_MIN, FLT_MAX)
#define SHINE_FIELDS                                                            \
    TECS_RANGE_FIELD(r, "r", 0, FLT_MAX), TECS_RANGE_FIELD(g, "g", 0, FLT_MAX), \
        TECS_RANGE_FIELD(b, "b", 0, FLT_MAX),                                   \
        TECS_RANGE_FIELD(intensity, "intensity", 0, FLT_MAX),                   \
        TECS_RANGE_FIELD(flags, "flags", 0, TECS_LIGHT_CASTS_SHADOWS)

static void require_pose(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform3d));
}

static void require_drawing(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform3d), TECS_DEFAULT(tecs_bounds3d),
        TECS_DEFAULT(tecs_mesh_material), TECS_DEFAULT(tecs_tint), TECS_DEFAULT(tecs_renderable3d));
}

static tecs_result validate_spot(const void *value, void *user)
{
    (void)user;
    const tecs_spot_light3d *spot = value;
    if (!(spot->inner_angle <= spot->outer_angle && spot->outer_angle < GLM_PI_2f)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "SpotLight3D: innerAngle is %g and outerAngle is %g; they are radians, and need "
            "inner <= outer < pi / 2",
            spot->inner_angle, spot->outer_angle);
    }
    return TECS_OK;
}

static void configure_spot(tecs_component_desc *desc)
{
    require_pose(desc);
    desc->hooks.validate = validate_spot;
}

TECS_DEFINE_TAG(tecs_renderable3d, "Renderable3D");
TECS_DEFINE_COMPONENT(tecs_mesh, "Mesh", NULL, require_drawing, NAMED_ID(TECS_RESOURCE_MESH));
TECS_DEFINE_COMPONENT(
    tecs_mesh_material, "MeshMaterial", NULL, NULL, NAMED_ID(TECS_RESOURCE_MATERIAL));
TECS_DEFINE_COMPONENT(tecs_mesh_skin, "MeshSkin", NULL, NULL, NAMED_ID(TECS_RESOURCE_SKIN));
TECS_DEFINE_COMPONENT(tecs_mesh_morph, "MeshMorph", NULL, NULL, NAMED_ID(TECS_RESOURCE_MORPH));

static const tecs_bounds3d unit_sphere = {.radius = 1.0F};
TECS_DEFINE_COMPONENT(tecs_bounds3d, "Bounds3D", &unit_sphere, NULL,
    TECS_FINITE_FIELD(center_x, "centerX"), TECS_FINITE_FIELD(center_y, "centerY"),
    TECS_FINITE_FIELD(center_z, "centerZ"), TECS_RANGE_FIELD(radius, "radius", 0, FLT_MAX));

static const tecs_point_light3d white_point = {10.0F, 1.0F, 1.0F, 1.0F, 1.0F, 0};
TECS_DEFINE_COMPONENT(
    tecs_point_light3d, "PointLight3D", &white_point, require_pose, RADIUS_FIELD, SHINE_FIELDS);

static const tecs_spot_light3d white_spot = {
    10.0F, GLM_PIf / 9.0F, GLM_PIf / 6.0F, 1.0F, 1.0F, 1.0F, 1.0F, 0};
TECS_DEFINE_COMPONENT(tecs_spot_light3d, "SpotLight3D", &white_spot, configure_spot, RADIUS_FIELD,
    TECS_RANGE_FIELD(inner_angle, "innerAngle", 0, FLT_MAX),
    TECS_RANGE_FIELD(outer_angle, "outerAngle", 0, FLT_MAX), SHINE_FIELDS);

static tecs_result install(tecs_world *world, const void *options)
{
    (void)options;
    const tecs_component components[] = {TECS_ID(tecs_mesh), TECS_ID(tecs_mesh_skin),
        TECS_ID(tecs_mesh_morph), TECS_ID(tecs_point_light3d), TECS_ID(tecs_spot_light3d),
        TECS_ID(tecs_relative_transform3d)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    TECS_TRY(tecs_shapes_follow_loads(world));
    return tecs_hierarchy3d_install(world);
}

tecs_result tecs_gfx3d_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = "tecs.gfx3d", .install = install};
    return tecs_plugin_install(world, &plugin, NULL);
}
