/// Works out where tiles and objects go.
#include "tiled/placement.h"

#include <math.h>

enum {
    RIGHT_ANGLE = 90,
    HEXAGON_ANGLE = 60
};

static tecs_tmx_point turn_by_radians(tecs_tmx_point point, double radians)
{
    double cosine = cos(radians);
    double sine = sin(radians);
    return (tecs_tmx_point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static tecs_tmx_point turn(tecs_tmx_point point, double degrees)
{
    return degrees == 0 ? point : turn_by_radians(point, degrees * TECS_RADIANS_PER_DEGREE);
}

static tecs_tmx_point add(tecs_tmx_point point, double x, double y)
{
    return (tecs_tmx_point){point.x + x, point.y + y};
}

/// In a box of this size that has its bottom left at 0, 0.
static tecs_placement place_in_box(
    const tecs_tmx *tmx, tecs_tile tile, const tecs_tmx_tile *shown, double width, double height)
{
    const tecs_tmx_tileset *tileset = &tmx->tilesets[tile.tileset - 1];
    double scale_x = width / shown->width;
    double scale_y = height / shown->height;
    if (tileset->keeps_aspect) {
        scale_x = scale_y = fmin(scale_x, scale_y);
    }
    tecs_placement placement = {
        .centre = {width / 2 + tileset->offset_x * scale_x,
            tileset->offset_y * scale_y - height / 2},
        .width = shown->width * scale_x,
        .height = shown->height * scale_y,
        .mirror_x = (tile.flips & TECS_TILE_FLIP_H) != 0,
        .mirror_y = (tile.flips & TECS_TILE_FLIP_V) != 0,
    };
    bool is_diagonal = (tile.flips & TECS_TILE_FLIP_D) != 0;
    if (tmx->layout.orientation == TECS_GRID_HEXAGONAL) {
        placement.rotation =
            HEXAGON_ANGLE * (is_diagonal + 2 * !!(tile.flips & TECS_TILE_TURN_120));
    } else if (is_diagonal) {
        placement.rotation = RIGHT_ANGLE;
        placement.mirror_x = (tile.flips & TECS_TILE_FLIP_V) != 0;
        placement.mirror_y = (tile.flips & TECS_TILE_FLIP_H) == 0;
        placement.centre = add(placement.centre, (height - width) / 2, (height - width) / 2);
    }
    return placement;
}

tecs_placement tecs_place_cell(const tecs_loaded_map *map, const tecs_tmx_layer *layer, int32_t x,
    int32_t y, tecs_tile tile, const tecs_tmx_tile *shown)
{
    const tecs_tmx *tmx = map->tmx;
    bool fits = tmx->tilesets[tile.tileset - 1].fits_grid;
    tecs_placement placement = place_in_box(tmx, tile, shown, fits ? tmx->tile_width : shown->width,
        fits ? tmx->tile_height : shown->height);
    tecs_tmx_point corner = tecs_grid_corner(&map->grid, x, y);
    placement.centre = add(placement.centre, corner.x + layer->offset_x,
        corner.y + map->grid.height + layer->offset_y);
    return placement;
}

static tecs_tmx_point project(const tecs_grid *grid, tecs_tmx_point point)
{
    return grid != NULL ? tecs_grid_project(grid, point) : point;
}

tecs_tmx_point tecs_object_point(
    const tecs_grid *grid, const tecs_tmx_object *object, tecs_tmx_point point)
{
    tecs_tmx_point anchor = project(grid, (tecs_tmx_point){object->x, object->y});
    point = project(grid, add(point, object->x, object->y));
    return add(turn(add(point, -anchor.x, -anchor.y), object->rotation), anchor.x, anchor.y);
}

tecs_placement tecs_place_object(
    const tecs_loaded_map *map, const tecs_tmx_layer *layer, const tecs_tmx_object *object)
{
    const tecs_tmx *tmx = map->tmx;
    tecs_placement placement = {
        {object->width / 2, object->height / 2}, object->width, object->height, 0, false, false};
    if (object->shape == TECS_TMX_TILE) {
        tecs_tmx_point alignment = tmx->tilesets[object->tile.tileset - 1].alignment;
        placement = place_in_box(
            tmx, object->tile, tecs_tmx_tile_in(tmx, object->tile), object->width, object->height);
        placement.centre =
            add(placement.centre, -alignment.x * object->width, (1 - alignment.y) * object->height);
    }
    // Images and text stand upright on an isometric map, and shapes lie flat on it.
    if (object->shape == TECS_TMX_TILE || object->shape == TECS_TMX_TEXT) {
        tecs_tmx_point anchor = tecs_object_point(&map->grid, object, (tecs_tmx_point){0});
        placement.centre = add(turn(placement.centre, object->rotation), anchor.x, anchor.y);
    } else {
        placement.centre = tecs_object_point(&map->grid, object, placement.centre);
    }
    placement.centre = add(placement.centre, layer->offset_x, layer->offset_y);
    placement.rotation += object->rotation;
    return placement;
}

tecs_tmx_point tecs_placement_point(const tecs_placement *placement, double x, double y)
{
    tecs_tmx_point from_centre = {(placement->mirror_x ? 0.5 - x : x - 0.5) * placement->width,
        (placement->mirror_y ? 0.5 - y : y - 0.5) * placement->height};
    return add(turn(from_centre, placement->rotation), placement->centre.x, placement->centre.y);
}

tecs_tmx_point tecs_pose_apply(const tecs_transform2d *pose, tecs_tmx_point point)
{
    tecs_tmx_point scaled = {point.x * pose->scale_x, point.y * pose->scale_y};
    return add(turn_by_radians(scaled, pose->rotation), pose->x, pose->y);
}

tecs_tmx_point tecs_pose_undo(const tecs_transform2d *pose, tecs_tmx_point point)
{
    point = turn_by_radians(add(point, -pose->x, -pose->y), -pose->rotation);
    return (tecs_tmx_point){point.x / pose->scale_x, point.y / pose->scale_y};
}
