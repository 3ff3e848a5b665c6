/// Shows a Tiled map.
#include "cli/view.h"
#include "tecs/tiled.h"

static tecs_tiled_map map_of(const tecs_viewing *viewing)
{
    return (tecs_tiled_map){viewing->handle};
}

static void frame_as_export(const tecs_tmx *tmx, tecs_bounds *bounds)
{
    // Tiled rounds what is halfway between two pixels up, and the renderer rounds it down.
    const float nudge = 1.0F / 128;
    // The exporter frames an infinite isometric map as if cell 0, 0 were at x = 0.
    bool is_off_centre = tmx->infinite && tmx->layout.orientation == TECS_GRID_ISOMETRIC;
    uint64_t shift = is_off_centre ? (uint64_t)tmx->height * tmx->tile_width / 2 : 0;
    *bounds = (tecs_bounds){bounds->left - (float)shift - nudge, bounds->top - nudge,
        bounds->right - (float)shift - nudge, bounds->bottom - nudge};
}

static tecs_result open_map(tecs_viewing *viewing)
{
    viewing->handle = tecs_tiled_load(viewing->path).id;
    if (viewing->handle == 0) {
        return tecs_last_result();
    }
    tecs_bounds bounds;
    TECS_TRY(tecs_tiled_bounds(map_of(viewing), &bounds));
    tecs_viewing_set_bounds(viewing, bounds);
    if (viewing->is_exact) {
        frame_as_export(tecs_tiled_describe(map_of(viewing)), &viewing->bounds);
    }
    return TECS_OK;
}

static tecs_result show_map(tecs_app *app, tecs_viewing *viewing)
{
    tecs_tmx_color behind = tecs_tiled_describe(map_of(viewing))->background;
    tecs_renderer *renderer = tecs_app_renderer(app);
    if (renderer != NULL && !viewing->is_exact && behind.a > 0) {
        TECS_TRY(tecs_renderer_set_background(renderer, behind.r, behind.g, behind.b));
    }
    tecs_tilemap tilemap = tecs_tilemap_of(map_of(viewing));
    tilemap.smooth = true;
    tilemap.text = true;
    // An export has no camera, so Tiled leaves every layer where it was put.
    tilemap.parallax = !viewing->is_exact;
    if (tecs_tiled_spawn(tecs_app_world(app), &tilemap, NULL) == 0) {
        return tecs_last_result();
    }
    return tecs_viewing_add_camera2d(app, viewing);
}

static void close_map(tecs_viewing *viewing)
{
    tecs_tiled_release(map_of(viewing));
}

const tecs_viewer tecs_map_viewer = {"a Tiled map", ".tmx ", open_map, show_map, close_map};
