/// Where Tiled draws a tile or an object, in the map's own pixels.
#ifndef TECS_TILED_PLACEMENT_H
#define TECS_TILED_PLACEMENT_H

#include "tiled/map.h"

#define TECS_RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/// A box that is mirrored about its centre, and then turned about it.
typedef struct tecs_placement {
    tecs_tmx_point centre;
    double width, height;
    double rotation; ///< In degrees, so that right angles are exact.
    bool mirror_x, mirror_y;
} tecs_placement;

/// `shown` is the tile itself, or a frame of its animation.
tecs_placement tecs_place_cell(const tecs_loaded_map *map, const tecs_tmx_layer *layer, int32_t x,
    int32_t y, tecs_tile tile, const tecs_tmx_tile *shown);

/// Of a tile object's image, or of any other object's box.
tecs_placement tecs_place_object(
    const tecs_loaded_map *map, const tecs_tmx_layer *layer, const tecs_tmx_object *object);

/// Takes a point that is given from the object's own x and y, and turns it with the object.
/// `grid` may be null, for no projection.
tecs_tmx_point tecs_object_point(
    const tecs_grid *grid, const tecs_tmx_object *object, tecs_tmx_point point);

/// The point at these fractions of the box, before it was mirrored and turned.
tecs_tmx_point tecs_placement_point(const tecs_placement *placement, double x, double y);

/// From the map's pixels to the world's, and back. A scale of 0 gives NaN on the way back.
tecs_tmx_point tecs_pose_apply(const tecs_transform2d *pose, tecs_tmx_point point);
tecs_tmx_point tecs_pose_undo(const tecs_transform2d *pose, tecs_tmx_point point);

#endif
