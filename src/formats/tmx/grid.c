/// The geometry of the four orientations.
#include "formats/tmx/grid.h"

#include <math.h>
#include <string.h>

const char *const tecs_grid_orientation_names[] = {
    "orthogonal", "isometric", "staggered", "hexagonal", NULL};
const char *const tecs_render_order_names[] = {
    "right-down", "right-up", "left-down", "left-up", NULL};
const char *const tecs_stagger_axis_names[] = {"y", "x", NULL};
const char *const tecs_stagger_index_names[] = {"odd", "even", NULL};

static bool is_staggered(const tecs_grid_layout *layout)
{
    return layout->orientation >= TECS_GRID_STAGGERED;
}

static bool is_shifted(const tecs_grid_layout *layout, int32_t x, int32_t y)
{
    uint32_t line = (uint32_t)(layout->stagger_axis == TECS_STAGGER_X ? x : y);
    return is_staggered(layout) && line % 2 == (layout->stagger_index == TECS_STAGGER_ODD);
}

/// Tiled keeps cells on whole pixels, so an odd length is cut unless it leaves two equal tips.
static double fit_length(double length, double side)
{
    return fmod(length - side, 2) == 0 ? length : 2 * floor(length / 2);
}

static void stagger(tecs_grid *grid)
{
    double side =
        grid->layout.orientation == TECS_GRID_HEXAGONAL ? grid->layout.hex_side_length : 0;
    bool by_column = grid->layout.stagger_axis == TECS_STAGGER_X;
    grid->width = fit_length(grid->width, by_column ? side : 0);
    grid->height = fit_length(grid->height, by_column ? 0 : side);
    grid->step_x.x = grid->width;
    grid->step_y.y = grid->height;
    if (by_column) {
        grid->step_x.x = trunc((grid->width - side) / 2) + side;
        grid->shift.y = grid->height / 2;
    } else {
        grid->step_y.y = trunc((grid->height - side) / 2) + side;
        grid->shift.x = grid->width / 2;
    }
}

tecs_grid tecs_grid_make(tecs_grid_layout layout, uint32_t cell_width, uint32_t cell_height)
{
    tecs_grid grid = {.layout = layout, .width = cell_width, .height = cell_height};
    if (is_staggered(&layout)) {
        stagger(&grid);
    } else if (layout.orientation == TECS_GRID_ISOMETRIC) {
        grid.step_x = (tecs_tmx_point){grid.width / 2, grid.height / 2};
        grid.step_y = (tecs_tmx_point){-grid.width / 2, grid.height / 2};
    } else {
        grid.step_x.x = grid.width;
        grid.step_y.y = grid.height;
    }
    return grid;
}

tecs_grid tecs_grid_of(const tecs_tmx *map)
{
    tecs_grid grid = tecs_grid_make(map->layout, map->tile_width, map->tile_height);
    if (map->layout.orientation == TECS_GRID_ISOMETRIC) {
        grid.origin.x = (map->height - 1.0) * grid.width / 2;
    }
    return grid;
}

tecs_tmx_point tecs_grid_corner(const tecs_grid *grid, int32_t x, int32_t y)
{
    double shifts = is_shifted(&grid->layout, x, y);
    return (tecs_tmx_point){
        grid->origin.x + x * grid->step_x.x + y * grid->step_y.x + shifts * grid->shift.x,
        grid->origin.y + x * grid->step_x.y + y * grid->step_y.y + shifts * grid->shift.y,
    };
}

uint32_t tecs_grid_outline(const tecs_grid *grid, tecs_tmx_point corners[TECS_MOST_CELL_CORNERS])
{
    double width = grid->width;
    double height = grid->height;
    if (grid->layout.orientation == TECS_GRID_ORTHOGONAL) {
        const tecs_tmx_point box[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
        memcpy(corners, box, sizeof box);
        return TECS_COUNT_OF(box);
    }
    // A diamond is a hexagon with two sides of no length.
    bool is_flat = is_staggered(&grid->layout) && grid->layout.stagger_axis == TECS_STAGGER_X;
    double along = is_flat ? grid->step_x.x : grid->step_y.y;
    const tecs_tmx_point flat[] = {{width - along, 0}, {along, 0}, {width, height / 2},
        {along, height}, {width - along, height}, {0, height / 2}};
    const tecs_tmx_point pointed[] = {{width / 2, 0}, {width, height - along}, {width, along},
        {width / 2, height}, {0, along}, {0, height - along}};
    memcpy(corners, is_flat ? flat : pointed, sizeof flat);
    return TECS_MOST_CELL_CORNERS;
}

/// Staggered cells are told apart on one axis, `along`; `across` is the other.
static tecs_tmx_point staggered_cell_at(const tecs_grid *grid, tecs_tmx_point point)
{
    bool by_column = grid->layout.stagger_axis == TECS_STAGGER_X;
    double along = by_column ? point.x : point.y;
    double across = by_column ? point.y : point.x;
    double step = by_column ? grid->step_x.x : grid->step_y.y;
    double breadth = by_column ? grid->height : grid->width;
    double tip = (by_column ? grid->width : grid->height) - step;

    double line = floor(along / step);
    bool is_odd = fmod(line, 2) != 0;
    bool line_is_shifted = is_odd == (grid->layout.stagger_index == TECS_STAGGER_ODD);
    double place = across / breadth - (line_is_shifted ? 0.5 : 0);
    // Beside a cell's tip lies the line before it.
    if (along - line * step < tip * fabs(2 * (place - floor(place)) - 1)) {
        line--;
        place += line_is_shifted ? 0.5 : -0.5;
    }
    return by_column ? (tecs_tmx_point){line, floor(place)} : (tecs_tmx_point){floor(place), line};
}

tecs_tmx_point tecs_grid_cell_at(const tecs_grid *grid, tecs_tmx_point point)
{
    if (is_staggered(&grid->layout)) {
        return staggered_cell_at(grid, point);
    }
    double x = (point.x - grid->origin.x) / grid->width;
    double y = point.y / grid->height;
    if (grid->layout.orientation == TECS_GRID_ISOMETRIC) {
        return (tecs_tmx_point){floor(y + x - 0.5), floor(y - x + 0.5)};
    }
    return (tecs_tmx_point){floor(x), floor(y)};
}

tecs_tmx_point tecs_grid_project(const tecs_grid *grid, tecs_tmx_point point)
{
    if (grid->layout.orientation != TECS_GRID_ISOMETRIC) {
        return point;
    }
    // Both axes count the height of a cell as one cell.
    double cells_across = (point.x - point.y) / grid->height;
    return (tecs_tmx_point){
        grid->origin.x + (cells_across + 1) * grid->width / 2, (point.x + point.y) / 2};
}

uint32_t tecs_grid_rank(const tecs_grid_layout *layout, int32_t x, int32_t y)
{
    uint32_t row = (uint32_t)y;
    uint32_t column = (uint32_t)x;
    if (layout->orientation == TECS_GRID_ISOMETRIC) {
        row += column;
    } else if (layout->orientation == TECS_GRID_ORTHOGONAL) {
        tecs_render_order order = layout->render_order;
        row = order == TECS_RENDER_RIGHT_UP || order == TECS_RENDER_LEFT_UP ? 0 - row : row;
        column = order >= TECS_RENDER_LEFT_DOWN ? 0 - column : column;
    } else if (layout->stagger_axis == TECS_STAGGER_X) {
        row = 2 * row + is_shifted(layout, x, y);
    }
    uint32_t rank = (row << 16) + column + 0x80008000U;
    return rank - (rank == UINT32_MAX);
}
