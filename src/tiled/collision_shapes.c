/// Takes the shapes of tiles and objects to where they are in the map.
#include "tiled/collision.h"

#include <math.h>
#include <string.h>

enum {
    ELLIPSE_SEGMENTS = 32,
    FULL_TURN = 360,
    BOX_CORNERS = 4
};

/// Adds shapes, takes them away, or with a weight of 0 only checks them.
typedef struct tracer {
    const tecs_map_instance *instance;
    const tecs_tmx_layer *layer;
    int32_t weight;
    TECS_ARRAY(tecs_tmx_point) points;
} tracer;

static const tecs_surface solid = {.category_bits = 1};

static double number_of(tecs_tmx_properties properties, const char *name, double fallback)
{
    const tecs_tmx_property *property = tecs_tmx_property_of(properties, name);
    if (property == NULL) {
        return fallback;
    }
    bool is_number = property->type == TECS_TMX_INT || property->type == TECS_TMX_FLOAT ||
        property->type == TECS_TMX_BOOL;
    return is_number ? property->number : NAN;
}

static tecs_result lay_over(
    const tracer *trace, tecs_surface *surface, tecs_tmx_properties properties)
{
    if (properties.count == 0) {
        return TECS_OK;
    }
    double one_way = number_of(properties, "oneWay", surface->one_way);
    double is_sensor = number_of(properties, "isSensor", surface->is_sensor);
    double bits = number_of(properties, "categoryBits", surface->category_bits);
    // Tiled's ints are signed, so the top bit comes as a negative number.
    if (isnan(one_way) || isnan(is_sensor) || !(bits >= INT32_MIN && bits <= UINT32_MAX)) {
        return tecs_fail(TECS_ERR_FORMAT,
            "%s: in layer '%s', oneWay and isSensor must be of type bool, and categoryBits an int "
            "of 32 bits",
            trace->instance->map->path, trace->layer->name);
    }
    surface->one_way = one_way != 0;
    surface->is_sensor = is_sensor != 0;
    surface->category_bits = (uint32_t)(int64_t)bits;
    return TECS_OK;
}

static bool can_collide(const tecs_tmx_object *shape)
{
    return shape->shape == TECS_TMX_RECTANGLE || shape->shape == TECS_TMX_ELLIPSE ||
        shape->shape == TECS_TMX_POLYGON || shape->shape == TECS_TMX_POLYLINE;
}

/// From the shape's own x and y.
static tecs_tmx_point corner_of(const tecs_tmx_object *shape, uint32_t index)
{
    if (shape->shape == TECS_TMX_ELLIPSE) {
        double angle = index * (double)FULL_TURN / ELLIPSE_SEGMENTS * TECS_RADIANS_PER_DEGREE;
        return (tecs_tmx_point){
            shape->width * (1 + cos(angle)) / 2, shape->height * (1 + sin(angle)) / 2};
    }
    if (shape->shape == TECS_TMX_RECTANGLE) {
        return (tecs_tmx_point){
            index == 1 || index == 2 ? shape->width : 0, index >= 2 ? shape->height : 0};
    }
    return shape->points[index];
}

/// Fills `trace->points` with the shape's corners, as they lie on `grid`, which may be null.
static tecs_result list_corners(tracer *trace, const tecs_tmx_object *shape, const tecs_grid *grid)
{
    if (!can_collide(shape)) {
        return tecs_fail(TECS_ERR_FORMAT,
            "%s:%u: object %u has the shape \"%s\", which cannot collide; use a rectangle, an "
            "ellipse, a polygon or a polyline",
            shape->file, shape->line, shape->id, tecs_tmx_shape_names[shape->shape]);
    }
    uint32_t count = shape->shape == TECS_TMX_ELLIPSE ? ELLIPSE_SEGMENTS : shape->point_count;
    count = shape->shape == TECS_TMX_RECTANGLE ? BOX_CORNERS : count;
    if (!tecs_array_reserve(&trace->points, count)) {
        return TECS_ERR_MEMORY;
    }
    trace->points.count = count;
    for (uint32_t index = 0; index < count; index++) {
        trace->points.items[index] = tecs_object_point(grid, shape, corner_of(shape, index));
    }
    return TECS_OK;
}

static tecs_result add_points(const tracer *trace, tecs_tmx_point *points, uint32_t count,
    tecs_tmx_point offset, bool is_closed, const tecs_surface *surface)
{
    for (uint32_t index = 0; index < count; index++) {
        points[index] = (tecs_tmx_point){points[index].x + offset.x, points[index].y + offset.y};
        if (!(fmax(fabs(points[index].x), fabs(points[index].y)) <= TECS_PHYSICS_MAX_SIZE)) {
            return tecs_fail(TECS_ERR_LIMIT,
                "%s: layer '%s' has a shape at %g, %g; physics reaches %g pixels from the origin",
                trace->instance->map->path, trace->layer->name, points[index].x, points[index].y,
                TECS_PHYSICS_MAX_SIZE);
        }
    }
    if (trace->weight == 0) {
        return TECS_OK;
    }
    return tecs_outlines_add(
        trace->instance->outlines, points, count, is_closed, surface, trace->weight);
}

static tecs_result add_corners(
    const tracer *trace, const tecs_tmx_object *shape, tecs_tmx_point offset, tecs_surface surface)
{
    TECS_TRY(lay_over(trace, &surface, shape->properties));
    // Solids join whichever object they come from, while a sensor has to say which it is.
    surface.object = surface.is_sensor ? surface.object : (tecs_tiled_object){0};
    return add_points(trace, trace->points.items, trace->points.count, offset,
        shape->shape != TECS_TMX_POLYLINE, &surface);
}

static tecs_result trace_tile_shapes(
    tracer *trace, tecs_tile tile, const tecs_placement *placement, tecs_surface surface)
{
    const tecs_tmx_tileset *tileset = &trace->instance->map->tmx->tilesets[tile.tileset - 1];
    const tecs_tmx_tile *own = tecs_tmx_tile_of(tileset, tile.id);
    // On an isometric tileset, shapes are drawn on a cell at the bottom left of the image.
    bool is_isometric = tileset->isometric_width > 0 && tileset->isometric_height > 0;
    tecs_grid cell = tecs_grid_make((tecs_grid_layout){.orientation = TECS_GRID_ISOMETRIC},
        tileset->isometric_width, tileset->isometric_height);
    double top = is_isometric ? own->height - cell.height : 0;
    for (uint32_t number = 0; number < own->shape_count; number++) {
        TECS_TRY(list_corners(trace, &own->shapes[number], is_isometric ? &cell : NULL));
        for (uint32_t index = 0; index < trace->points.count; index++) {
            tecs_tmx_point *point = &trace->points.items[index];
            *point = tecs_placement_point(
                placement, point->x / own->width, (top + point->y) / own->height);
        }
        TECS_TRY(add_corners(trace, &own->shapes[number], (tecs_tmx_point){0}, surface));
    }
    return TECS_OK;
}

static tecs_result trace_cell(tracer *trace, int32_t x, int32_t y, tecs_cell cell)
{
    const tecs_loaded_map *map = trace->instance->map;
    const tecs_tmx_layer *layer = trace->layer;
    tecs_tile tile = tecs_cell_tile(cell);
    const tecs_tmx_tile *own = cell != 0 ? tecs_tmx_tile_in(map->tmx, tile) : NULL;
    if (own == NULL ||
        (own->shape_count == 0 && trace->instance->options.collision_layers == NULL)) {
        return TECS_OK;
    }
    tecs_surface surface = solid;
    TECS_TRY(lay_over(trace, &surface, layer->properties));
    TECS_TRY(lay_over(trace, &surface, own->properties));
    if (own->shape_count > 0) {
        tecs_placement placement = tecs_place_cell(map, layer, x, y, tile, own);
        return trace_tile_shapes(trace, tile, &placement, surface);
    }
    tecs_tmx_point corners[TECS_MOST_CELL_CORNERS];
    uint32_t count = tecs_grid_outline(&map->grid, corners);
    tecs_tmx_point at = tecs_grid_corner(&map->grid, x, y);
    return add_points(trace, corners, count,
        (tecs_tmx_point){at.x + layer->offset_x, at.y + layer->offset_y}, true, &surface);
}

static tecs_result trace_tile_object(
    tracer *trace, const tecs_tmx_object *object, tecs_surface surface)
{
    const tecs_loaded_map *map = trace->instance->map;
    tecs_placement placement = tecs_place_object(map, trace->layer, object);
    TECS_TRY(lay_over(trace, &surface, object->properties));
    if (tecs_tmx_tile_in(map->tmx, object->tile)->shape_count > 0) {
        return trace_tile_shapes(trace, object->tile, &placement, surface);
    }
    if (trace->instance->options.collision_layers == NULL) {
        return TECS_OK;
    }
    const tecs_tmx_object unit = {.shape = TECS_TMX_RECTANGLE, .width = 1, .height = 1};
    TECS_TRY(list_corners(trace, &unit, NULL));
    for (uint32_t index = 0; index < trace->points.count; index++) {
        tecs_tmx_point *point = &trace->points.items[index];
        *point = tecs_placement_point(&placement, point->x, point->y);
    }
    return add_corners(trace, &unit, (tecs_tmx_point){0}, surface);
}

/// What a factory makes may move, so it brings its own collider.
static tecs_result trace_object(tracer *trace, uint32_t layer, const tecs_tmx_object *object)
{
    const tecs_map_instance *instance = trace->instance;
    bool is_tile = object->shape == TECS_TMX_TILE;
    if ((!is_tile && instance->options.collision_layers == NULL) ||
        (!can_collide(object) && tecs_object_has_factory(instance->world, object))) {
        return TECS_OK;
    }
    tecs_surface surface = solid;
    surface.object = (tecs_tiled_object){object->id, layer + 1};
    TECS_TRY(lay_over(trace, &surface, trace->layer->properties));
    if (is_tile) {
        return trace_tile_object(trace, object, surface);
    }
    TECS_TRY(list_corners(trace, object, &instance->map->grid));
    return add_corners(
        trace, object, (tecs_tmx_point){trace->layer->offset_x, trace->layer->offset_y}, surface);
}

static tecs_result trace_layer(tracer *trace, uint32_t number)
{
    const tecs_tmx_layer *layer = &trace->instance->map->tmx->layers[number];
    trace->layer = layer;
    for (uint32_t index = 0; index < layer->object_count; index++) {
        TECS_TRY(trace_object(trace, number, &layer->objects[index]));
    }
    for (uint32_t index = 0; layer->cells != NULL && index < layer->cells->blocks.count; index++) {
        const tecs_cell_block *block = layer->cells->blocks.items[index];
        for (int32_t cell = 0; cell < TECS_BLOCK_CELLS; cell++) {
            TECS_TRY(trace_cell(trace, block->x + cell % TECS_BLOCK_SIDE,
                block->y + cell / TECS_BLOCK_SIDE, block->cells[cell]));
        }
    }
    return TECS_OK;
}

static tecs_result choose_layers(const tecs_tmx *tmx, const char *names, bool *chosen)
{
    memset(chosen, names == NULL, tmx->layer_count * sizeof *chosen);
    while (names != NULL && names[0] != '\0') {
        size_t length = strcspn(names, "\n");
        bool is_found = false;
        for (uint32_t index = 0; index < tmx->layer_count; index++) {
            bool is_named = tmx->layers[index].kind != TECS_TMX_IMAGE_LAYER &&
                tecs_map_layer_is_named(&tmx->layers[index], names, length);
            chosen[index] |= is_named;
            is_found |= is_named;
        }
        if (!is_found) {
            return tecs_fail(TECS_ERR_NOT_FOUND,
                "%s: there is no tile or object layer '%.*s' to collide with", tmx->path,
                (int)length, names);
        }
        names += length + (names[length] == '\n');
    }
    return TECS_OK;
}

tecs_result tecs_collision_build(tecs_map_instance *instance)
{
    const tecs_tmx *tmx = instance->map->tmx;
    tecs_outlines *outlines = tecs_outlines_create(tmx->layer_count);
    if (outlines == NULL) {
        return TECS_ERR_MEMORY;
    }
    outlines->adopts = true;
    instance->outlines = outlines;
    tracer trace = {.instance = instance, .weight = 1};
    tecs_result result =
        choose_layers(tmx, instance->options.collision_layers, outlines->layer_collides);
    for (uint32_t index = 0; result == TECS_OK && index < tmx->layer_count; index++) {
        result = outlines->layer_collides[index] ? trace_layer(&trace, index) : TECS_OK;
    }
    tecs_array_free(&trace.points);
    result = result == TECS_OK ? tecs_physics_install(instance->world, NULL) : result;
    if (result != TECS_OK) {
        tecs_outlines_free(outlines);
        instance->outlines = NULL;
    }
    return result;
}

static tecs_result trace_edit(
    const tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell cell, int32_t weight)
{
    if (instance->outlines == NULL || !instance->outlines->layer_collides[edit->layer]) {
        return TECS_OK;
    }
    tracer trace = {
        .instance = instance, .layer = &instance->map->tmx->layers[edit->layer], .weight = weight};
    tecs_result result = trace_cell(&trace, edit->x, edit->y, cell);
    tecs_array_free(&trace.points);
    return result;
}

tecs_result tecs_collision_check_edit(const tecs_map_instance *instance, const tecs_map_edit *edit)
{
    return trace_edit(instance, edit, edit->cell, 0);
}

tecs_result tecs_collision_edit(
    const tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell old)
{
    TECS_TRY(trace_edit(instance, edit, old, -1));
    return trace_edit(instance, edit, edit->cell, 1);
}
