/// Defines the components that draw tiles.
#include "formats/tmx/grid.h"
#include "gfx2d/tiles/sources.h"
#include "scene/describe.h"

#define SIDE_FIELD(member, name, lowest) TECS_RANGE_FIELD(member, name, lowest, TECS_MAX_IMAGE_SIDE)

static void require_pose_and_tint(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d), TECS_DEFAULT(tecs_tint));
}

static const tecs_tile_chunk empty_chunk = {.tile_width = 32, .tile_height = 32, .columns = 16};

TECS_DEFINE_COMPONENT(tecs_tile_chunk, "TileChunk", &empty_chunk, require_pose_and_tint,
    TECS_NAMED_FIELD(tileset, "tileset", &tecs_image_names), SIDE_FIELD(tile_width, "tileWidth", 1),
    SIDE_FIELD(tile_height, "tileHeight", 1), SIDE_FIELD(columns, "columns", 1),
    SIDE_FIELD(spacing, "spacing", 0), SIDE_FIELD(margin, "margin", 0),
    SIDE_FIELD(cell_width, "cellWidth", 0), SIDE_FIELD(cell_height, "cellHeight", 0),
    TECS_FINITE_FIELD(offset_x, "offsetX"), TECS_FINITE_FIELD(offset_y, "offsetY"),
    TECS_ARRAY_FIELD(tiles), TECS_RANGE_FIELD(draw_width, "drawWidth", 0, FLT_MAX),
    TECS_RANGE_FIELD(draw_height, "drawHeight", 0, FLT_MAX),
    TECS_ENUM_FIELD(layout.orientation, "orientation", tecs_grid_orientation_names),
    TECS_ENUM_FIELD(layout.render_order, "renderOrder", tecs_render_order_names),
    TECS_ENUM_FIELD(layout.stagger_axis, "staggerAxis", tecs_stagger_axis_names),
    TECS_ENUM_FIELD(layout.stagger_index, "staggerIndex", tecs_stagger_index_names),
    SIDE_FIELD(layout.hex_side_length, "hexSideLength", 0), TECS_FIELD(family),
    TECS_FIELD_AS(cell_x, "cellX"), TECS_FIELD_AS(cell_y, "cellY"));

TECS_DEFINE_COMPONENT(tecs_lone_tile, "LoneTile", NULL, require_pose_and_tint,
    TECS_NAMED_FIELD(image, "image", &tecs_image_names), TECS_FIELD(x), TECS_FIELD(y),
    TECS_FIELD(width), TECS_FIELD(height), TECS_FINITE_FIELD(draw_width, "drawWidth"),
    TECS_FINITE_FIELD(draw_height, "drawHeight"), TECS_FIELD(family), TECS_FIELD(rank));

tecs_tile_chunk tecs_tile_chunk_of(
    tecs_image tileset, uint32_t tile_width, uint32_t tile_height, uint32_t columns)
{
    return (tecs_tile_chunk){.tileset = tileset,
        .tile_width = tile_width,
        .tile_height = tile_height,
        .columns = columns};
}
