/// Makes and frees an application, and hands out its parts.
#include "app/app.h"

#include "app/package.h"
#include "assets/watched.h"
#include "base/packaged.h"
#include "ecs/world.h"
#include "platform/input.h"
#include "render/renderer.h"
#include "tecs/ecs/resource.h"
#include "tecs/gfx/camera.h"
#include "tecs/gfx/draw.h"
#include "tecs/gfx/view.h"
#include "tecs/sequence.h"

static const char resource_name[] = "tecs.app";

static tecs_surface measure_surface(void *user)
{
    tecs_app *app = user;
    tecs_extent size = tecs_app_target_size(app);
    bool fixed = app->desc.renderer.resolution.width != 0;
    float density = fixed ? 1.0F : tecs_window_pixel_density(&app->window);
    return (tecs_surface){size.width, size.height, density, &app->window};
}

static tecs_result assemble(tecs_app *app, const tecs_app_desc *desc)
{
    TECS_TRY(tecs_package_open());
    TECS_TRY(tecs_app_take_options(app, desc));
    if (tecs_is_packaged()) {
        // A game that was shipped with this still on must start all the same.
        app->desc.watch = false;
    }
    tecs_watched_note_reads();
    TECS_TRY(tecs_window_init(&app->window, &app->desc.window));
    app->world = tecs_world_create(&app->desc.world);
    if (app->world == NULL) {
        return tecs_last_result();
    }
    app->world->belongs_to_app = true;
    app->desc.world = *tecs_world_options(app->world);
    app->input = tecs_input_install(app->world, &app->window);
    if (app->input == NULL) {
        return tecs_last_result();
    }
    app->surface = (tecs_surface_source){measure_surface, app};
    TECS_TRY(tecs_surface_provide(app->world, &app->surface));
    TECS_TRY(tecs_audio_install(app->world, &app->desc.audio));
    app->audio = tecs_audio_of(app->world);
    app->desc.audio = tecs_audio_get_options(app->audio);
    TECS_TRY(tecs_sequence_install(app->world));
    TECS_TRY(tecs_gfx_install(app->world));
    TECS_TRY(tecs_app_remind_of_plugins(app));
    if (app->desc.meshes != NULL) {
        app->desc.meshes =
            tecs_meshes_get_options(tecs_meshes_install(app->world, app->desc.meshes));
        TECS_TRY(app->desc.meshes != NULL ? TECS_OK : tecs_last_result());
    }
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    return key.id != 0 ? tecs_resource_set(app->world, key, app, NULL) : tecs_last_result();
}

static tecs_result destroy_world(tecs_world *world)
{
    world->belongs_to_app = false;
    tecs_result result = tecs_world_destroy(world);
    if (result != TECS_OK) {
        world->belongs_to_app = true;
    }
    return result;
}

static tecs_result dismantle(tecs_app *app)
{
    if (app->world != NULL) {
        TECS_TRY(destroy_world(app->world));
    }
    tecs_window_free(&app->window);
    tecs_buffer_free(&app->checkpoint.bytes);
    tecs_arena_free(&app->strings);
    tecs_free(app);
    return TECS_OK;
}

tecs_app *tecs_app_create(const tecs_app_desc *desc)
{
    tecs_app *app = TECS_NEW(tecs_app);
    if (app != NULL && assemble(app, desc) != TECS_OK) {
        (void)dismantle(app);
        return NULL;
    }
    return app;
}

tecs_result tecs_app_destroy(tecs_app *app)
{
    if (app == NULL) {
        return TECS_OK;
    }
    TECS_TRY(tecs_app_check_idle(app, "destroy"));
    // Whatever goes wrong in stopping is logged, and is no reason to keep the memory.
    (void)tecs_app_stop(app);

    tecs_release_fn release = app->desc.release;
    void *user = app->desc.user;
    TECS_TRY(dismantle(app));
    if (release != NULL) {
        release(user);
    }
    return TECS_OK;
}

tecs_result tecs_app_check_idle(const tecs_app *app, const char *action)
{
    if (app == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot %s a null application", action);
    }
    if (app->busy) {
        return tecs_fail(TECS_ERR_STATE,
            "cannot %s an application from its own plugin, systems or observers", action);
    }
    return TECS_OK;
}

tecs_app_status tecs_app_get_status(const tecs_app *app)
{
    return app != NULL ? app->status : (tecs_app_status){.state = TECS_APP_STOPPED};
}

const tecs_app_desc *tecs_app_options(const tecs_app *app)
{
    return app != NULL ? &app->desc : NULL;
}

tecs_app *tecs_app_of(const tecs_world *world)
{
    return world != NULL ? tecs_resource_get(world, tecs_resource_key_find(resource_name)) : NULL;
}

tecs_world *tecs_app_world(const tecs_app *app)
{
    return app != NULL ? app->world : NULL;
}

tecs_window *tecs_app_window(const tecs_app *app)
{
    return app != NULL ? (tecs_window *)&app->window : NULL;
}

tecs_input *tecs_app_input(const tecs_app *app)
{
    return app != NULL ? app->input : NULL;
}

tecs_audio *tecs_app_audio(const tecs_app *app)
{
    return app != NULL ? app->audio : NULL;
}

tecs_renderer *tecs_app_renderer(const tecs_app *app)
{
    return app != NULL ? app->renderer : NULL;
}

tecs_extent tecs_app_target_size(const tecs_app *app)
{
    if (app == NULL) {
        return (tecs_extent){0};
    }
    if (app->renderer != NULL && !app->window.is_pinned) {
        return tecs_renderer_size(app->renderer);
    }
    const tecs_resolution *fixed = &app->desc.renderer.resolution;
    if (fixed->width != 0) {
        return (tecs_extent){fixed->width, fixed->height};
    }
    tecs_window_size size = tecs_window_get_pixel_size(&app->window);
    return (tecs_extent){(uint32_t)size.width, (uint32_t)size.height};
}

tecs_point tecs_app_pointer_world(const tecs_app *app)
{
    if (app == NULL) {
        return (tecs_point){0};
    }
    tecs_mouse mouse = tecs_input_mouse(app->input);
    tecs_point pixel = {mouse.x, mouse.y};
    bool fixed = app->desc.renderer.resolution.width != 0;
    if (app->window.is_pinned) {
        float density = fixed ? 1.0F : app->window.pinned.pixel_density;
        pixel = (tecs_point){pixel.x * density, pixel.y * density};
    } else if (app->renderer != NULL && !fixed) {
        pixel = tecs_renderer_to_target(app->renderer, pixel);
    }
    tecs_extent size = tecs_app_target_size(app);
    tecs_point point;
    if (app->desc.renderer.max_views > 0 && tecs_views_to_world(app->world, size, pixel, &point)) {
        return point;
    }
    float width = (float)size.width;
    float height = (float)size.height;
    tecs_camera2d camera = tecs_camera2d_active(app->world, width, height);
    return tecs_camera2d_to_world(&camera, pixel, width, height);
}
