/// Where the cells of each kind of grid lie, and in what order Tiled draws them.
#ifndef TECS_FORMATS_TMX_GRID_H
#define TECS_FORMATS_TMX_GRID_H

#include "tecs/tmx.h"

/// Every orientation is a lattice, with every other row or column perhaps shifted.
typedef struct tecs_grid {
    tecs_grid_layout layout;
    double width, height;  ///< Of the box around a cell.
    tecs_tmx_point origin; ///< The top left of that box for cell 0, 0, before any shift.
    tecs_tmx_point step_x, step_y;
    tecs_tmx_point shift;
} tecs_grid;

enum {
    TECS_MOST_CELL_CORNERS = 6
};

/// With its origin at 0, 0.
tecs_grid tecs_grid_make(tecs_grid_layout layout, uint32_t cell_width, uint32_t cell_height);
tecs_grid tecs_grid_of(const tecs_tmx *map);

/// The top left of the box around the cell.
tecs_tmx_point tecs_grid_corner(const tecs_grid *grid, int32_t x, int32_t y);

/// The cell that holds the point, as whole numbers.
tecs_tmx_point tecs_grid_cell_at(const tecs_grid *grid, tecs_tmx_point point);

/// A cell's outline within its box, clockwise. Returns the number of corners.
uint32_t tecs_grid_outline(const tecs_grid *grid, tecs_tmx_point corners[TECS_MOST_CELL_CORNERS]);

/// Where a position of an object is drawn. Only an isometric grid moves it.
tecs_tmx_point tecs_grid_project(const tecs_grid *grid, tecs_tmx_point point);

/// Higher for a cell that is drawn later, and below `UINT32_MAX`. It wraps 32,767 rows from 0.
uint32_t tecs_grid_rank(const tecs_grid_layout *layout, int32_t x, int32_t y);

/// The names of the enums' values, as Tiled spells them. Each list ends with null.
extern const char *const tecs_grid_orientation_names[];
extern const char *const tecs_render_order_names[];
extern const char *const tecs_stagger_axis_names[];
extern const char *const tecs_stagger_index_names[];

#endif
