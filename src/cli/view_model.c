/// Shows a glTF model on a floor, scaled to fit, and plays its clips.
#include "cli/view_model.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"
#include "tecs/gfx/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FADE 0.25F

enum {
    HUD_LAYER = 16,
    CAPTION_SIZE = 16,
};

typedef struct stage {
    tecs_asset asset;
    uint32_t revision;
    tecs_meshes_options options;
    tecs_model *model;
    tecs_model_instance *instance;
    tecs_entity caption;
    tecs_orbit orbit;
} stage;

/// `tecs view` shows one file.
static stage shown;

static tecs_result open_model(tecs_viewing *viewing)
{
    TECS_TRY(tecs_assets_request(tecs_assets_current(), "model", viewing->path, &shown.asset));
    shown.options = tecs_studio_options();
    tecs_meshes_options_allow(&shown.options, tecs_asset_value(shown.asset));
    viewing->meshes = &shown.options;
    return TECS_OK;
}

static tecs_result play(tecs_world *world, uint32_t clip, float fade)
{
    uint32_t count = tecs_model_describe(shown.model).clip_count;
    const char *name = tecs_model_get_clip(shown.model, clip).name;
    char caption[256];
    int used = snprintf(caption, sizeof caption, "triangles: %u",
        tecs_model_data_describe(tecs_asset_value(shown.asset)).triangle_count);
    if (count > 0) {
        (void)snprintf(caption + used, sizeof caption - (size_t)used, "    clip %u of %u: %s", clip,
            count, name != NULL && strlen(name) < 128 ? name : "unnamed");
        tecs_model_play_options options = tecs_model_play_defaults();
        options.fade = fade;
        TECS_TRY(tecs_model_instance_play(shown.instance, clip, &options));
    }
    tecs_text text = tecs_text_of(caption, CAPTION_SIZE);
    return tecs_set(world, shown.caption, TECS_ID(tecs_text), &text);
}

/// Stands it at the origin, with a radius of 1, so that one set of lights suits every model.
static tecs_transform3d fitted(const tecs_model_info *info, tecs_vector3 *size)
{
    *size = (tecs_vector3){
        info->most.x - info->least.x, info->most.y - info->least.y, info->most.z - info->least.z};
    float scale = 2 / hypotf(hypotf(size->x, size->y), size->z);
    scale = isnormal(scale) ? scale : 1;
    tecs_transform3d at = tecs_transform3d_at(-(info->least.x + size->x / 2) * scale,
        -info->least.y * scale, -(info->least.z + size->z / 2) * scale);
    at.scale_x = scale;
    at.scale_y = scale;
    at.scale_z = scale;
    *size = (tecs_vector3){size->x * scale, size->y * scale, size->z * scale};
    return at;
}

static tecs_result replace_model(tecs_world *world)
{
    char name[32];
    shown.revision = tecs_asset_revision(shown.asset);
    (void)snprintf(name, sizeof name, "revision %u", shown.revision);
    tecs_model *model =
        tecs_meshes_register_model(tecs_meshes_of(world), tecs_asset_value(shown.asset), name);
    tecs_model_instance *instance = model != NULL ? tecs_model_instance_create(model) : NULL;
    if (instance == NULL) {
        return tecs_last_result();
    }
    tecs_model_instance_destroy(shown.instance);
    shown.model = model;
    shown.instance = instance;
    tecs_model_info info = tecs_model_describe(model);
    tecs_transform3d at = fitted(&info, &shown.orbit.subject);
    TECS_TRY(tecs_model_instance_set_transform(instance, &at));
    TECS_TRY(tecs_model_instance_spawn(instance, world));
    return play(world, 1, 0);
}

static tecs_result run(tecs_world *world, double dt, void *user)
{
    (void)user;
    tecs_app *app = tecs_app_of(world);
    const tecs_input *input = tecs_app_input(app);
    if (tecs_asset_revision(shown.asset) != shown.revision && replace_model(world) != TECS_OK) {
        tecs_log(NULL, TECS_LOG_WARN, "%s; start tecs view again", tecs_last_error());
    }
    tecs_model_playback playback = tecs_model_instance_playback(shown.instance);
    uint32_t clip_count = tecs_model_describe(shown.model).clip_count;
    if (tecs_key_pressed(input, TECS_KEY_TAB, TECS_INPUT_BASE) && clip_count > 0) {
        TECS_TRY(play(world, playback.clip % clip_count + 1, FADE));
    }
    if (tecs_key_pressed(input, TECS_KEY_SPACE, TECS_INPUT_BASE)) {
        tecs_model_instance_set_paused(shown.instance, playback.playing);
    }
    if (tecs_key_pressed(input, TECS_KEY_ESCAPE, TECS_INPUT_BASE)) {
        tecs_app_request_quit(app);
    }
    tecs_orbit_steer(&shown.orbit, app, (float)dt);
    return tecs_model_instance_update(shown.instance, dt);
}

static tecs_result add_caption(tecs_world *world)
{
    tecs_layer_desc hud = tecs_layer_sorted(TECS_SORT_Z);
    hud.screen_space = true;
    hud.unlit = true;
    hud.overlay = true;
    TECS_TRY(tecs_layer_configure(HUD_LAYER, &hud));
    tecs_transform2d at = tecs_transform2d_at(CAPTION_SIZE, CAPTION_SIZE);
    at.layer = HUD_LAYER;
    shown.caption = TECS_SPAWN(
        world, TECS_VALUE(tecs_transform2d, at), TECS_VALUE(tecs_tint, {0.85F, 0.89F, 1.0F, 1.0F}));
    return shown.caption != 0 ? TECS_OK : tecs_last_result();
}

static tecs_result show_model(tecs_app *app, tecs_viewing *viewing)
{
    (void)viewing;
    tecs_world *world = tecs_app_world(app);
    TECS_TRY(tecs_studio_set_up(world));
    TECS_TRY(add_caption(world));
    TECS_TRY(replace_model(world));
    tecs_orbit_reset(&shown.orbit);
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "tecs.view.Model", .phase = TECS_PHASE_UPDATE, .tick = run});
}

static void close_model(tecs_viewing *viewing)
{
    (void)viewing;
    tecs_asset_release(shown.asset);
}

const tecs_viewer tecs_model_viewer = {
    "a model", ".gltf .glb ", open_model, show_model, close_model};
