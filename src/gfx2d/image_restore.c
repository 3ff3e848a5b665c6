/// Loads the images that a snapshot names, since a new run may not have met them yet.
#include "gfx2d/image.h"

#include "tecs/ecs/resource.h"
#include "tecs/ecs/snapshot.h"
#include "tecs/log.h"

static const char plugin_name[] = "tecs.images";

/// A missing picture is no reason to lose a saved game, so only a cancellation fails.
static tecs_result fetch(tecs_image image)
{
    const char *name = tecs_image_name_of(image);
    if (tecs_image_need(name).id != 0) {
        return TECS_OK;
    }
    if (tecs_last_result() == TECS_ERR_CANCELLED) {
        return TECS_ERR_CANCELLED;
    }
    tecs_log(tecs_logger_get("tecs.gfx"), TECS_LOG_WARN,
        "the snapshot shows the image '%s', which has no pixels: %s", name, tecs_last_error());
    return TECS_OK;
}

static tecs_result finish_load(tecs_world *world, const tecs_snapshot_prelude *prelude, void *user)
{
    (void)world;
    (void)prelude;
    (void)user;
    tecs_image image = tecs_image_take_wanted((tecs_image){0});
    while (image.id != 0) {
        TECS_TRY(fetch(image));
        image = tecs_image_take_wanted(image);
    }
    return TECS_OK;
}

static tecs_result install(tecs_world *world, const void *options)
{
    (void)options;
    return tecs_snapshot_add_handler(
        world, &(tecs_snapshot_handler){.name = plugin_name, .finish = finish_load});
}

tecs_result tecs_images_follow_loads(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = plugin_name, .install = install};
    return tecs_plugin_install(world, &plugin, NULL);
}
