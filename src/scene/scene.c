/// Defines the shared components and installs them.
#include "scene/scene.h"

#include "scene/describe.h"
#include "tecs/ecs/resource.h"
#include "tecs/gfx/draw.h"

static const tecs_tint white = {1.0F, 1.0F, 1.0F, 1.0F};
TECS_DEFINE_COMPONENT(tecs_tint, "Tint", &white, NULL, TECS_UNIT_FIELD(r), TECS_UNIT_FIELD(g),
    TECS_UNIT_FIELD(b), TECS_UNIT_FIELD(a));

TECS_DEFINE_TAG(tecs_renderable2d, "Renderable2D");

static tecs_result install(tecs_world *world, const void *options)
{
    (void)options;
    const tecs_component components[] = {TECS_ID(tecs_tint), TECS_ID(tecs_renderable2d),
        TECS_ID(tecs_camera2d), TECS_ID(tecs_active_camera), TECS_ID(tecs_previous_transform2d)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    TECS_TRY(tecs_cameras_install(world));
    return tecs_poses_install(world);
}

tecs_result tecs_scene_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = "tecs.scene", .install = install};
    return tecs_plugin_install(world, &plugin, NULL);
}
