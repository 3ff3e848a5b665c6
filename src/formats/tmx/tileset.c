/// Reads tilesets, embedded or from files of their own.
#include "formats/tmx/reader.h"

#include <string.h>

static uint32_t read_side(tecs_tmx_reader *reader, const tecs_element *element, const char *name)
{
    return tecs_tmx_count(reader, element, name, TECS_BITMAP_MAX_SIDE);
}

static int32_t read_offset(tecs_tmx_reader *reader, const tecs_element *offset, const char *name)
{
    return (int32_t)tecs_tmx_integer(reader, offset, name, 0, -TECS_CELL_REACH, TECS_CELL_REACH);
}

static tecs_tmx_point read_alignment(tecs_tmx_reader *reader, const tecs_element *element)
{
    static const char *const names[] = {"unspecified", "topleft", "top", "topright", "left",
        "center", "right", "bottomleft", "bottom", "bottomright", NULL};
    uint32_t index = tecs_tmx_loose_choice(reader, element, "objectalignment", names);
    if (index == 0) {
        bool is_isometric = reader->document->map.layout.orientation == TECS_GRID_ISOMETRIC;
        return (tecs_tmx_point){is_isometric ? 0.5 : 0, 1};
    }
    uint32_t column = (index - 1) % 3;
    uint32_t row = (index - 1) / 3;
    return (tecs_tmx_point){column / 2.0, row / 2.0};
}

static void read_placement(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_tileset *tileset)
{
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    static const char *const grids[] = {"orthogonal", "isometric", NULL};

    tileset->alignment = read_alignment(reader, element);
    tileset->fits_grid = tecs_tmx_loose_choice(reader, element, "tilerendersize", sizes) == 1;
    tileset->keeps_aspect = tecs_tmx_loose_choice(reader, element, "fillmode", fills) == 1;
    const tecs_element *offset = tecs_element_child(element, "tileoffset");
    if (offset != NULL) {
        tileset->offset_x = read_offset(reader, offset, "x");
        tileset->offset_y = read_offset(reader, offset, "y");
    }
    const tecs_element *grid = tecs_element_child(element, "grid");
    if (grid != NULL && tecs_tmx_loose_choice(reader, grid, "orientation", grids) == 1) {
        tileset->isometric_width = read_side(reader, grid, "width");
        tileset->isometric_height = read_side(reader, grid, "height");
    }
}

static void add_tileset(
    tecs_tmx_reader *reader, const tecs_element *element, const char *path, uint32_t first_gid)
{
    static const char *const known[] = {"image", "tileoffset", "grid", "properties", "tile",
        "terraintypes", "wangsets", "transformations", "editorsettings", NULL};
    tecs_tmx_document *document = reader->document;
    tecs_tmx_warn_of_others(reader, element, known);
    tecs_tmx_tileset tileset = {
        .name = tecs_tmx_string(reader, element, "name", ""),
        .class_name = tecs_tmx_class(reader, element, ""),
        .path = path,
        .first_gid = first_gid,
        .tile_width = read_side(reader, element, "tilewidth"),
        .tile_height = read_side(reader, element, "tileheight"),
        .spacing = read_side(reader, element, "spacing"),
        .margin = read_side(reader, element, "margin"),
        .image = tecs_tmx_read_image(reader, element),
        .properties = tecs_tmx_read_properties(reader, element, (tecs_tmx_properties){0}),
    };
    read_placement(reader, element, &tileset);
    reader->is_in_tileset = true;
    tecs_tmx_read_tiles(reader, element, &tileset);
    reader->is_in_tileset = false;
    if (document->tilesets.count == TECS_TMX_MAX_TILESETS) {
        tecs_tmx_fail(reader, element, TECS_ERR_LIMIT, "the map has more than %d tilesets",
            TECS_TMX_MAX_TILESETS);
    }
    if (tecs_tmx_ok(reader) && !tecs_array_push(&document->tilesets, tileset)) {
        (void)tecs_tmx_check(reader, element, TECS_ERR_MEMORY);
    }
}

static void add_file(
    tecs_tmx_reader *reader, const tecs_element *at, const char *path, uint32_t first_gid)
{
    const tecs_element *root = tecs_tmx_open(reader, at, "tileset", path);
    if (root != NULL && tecs_element_attribute(root, "source") != NULL) {
        tecs_tmx_fail(reader, root, TECS_ERR_FORMAT, "a tileset's file cannot include another");
    } else if (root != NULL) {
        add_tileset(reader, root, path, first_gid);
    }
}

void tecs_tmx_read_tileset(tecs_tmx_reader *reader, const tecs_element *element)
{
    const tecs_tmx_document *document = reader->document;
    uint32_t count = document->tilesets.count;
    // An empty tileset shares its first gid with the next.
    uint32_t lowest = count > 0 ? document->tilesets.items[count - 1].first_gid : 1;
    uint32_t first_gid =
        (uint32_t)tecs_tmx_integer(reader, element, "firstgid", 0, lowest, ~TECS_TILE_FLIPS);
    const char *source = tecs_element_attribute(element, "source");
    if (source != NULL) {
        add_file(reader, element, tecs_tmx_resolve(reader, element, source), first_gid);
    } else {
        add_tileset(reader, element, "", first_gid);
    }
    reader->listed_count = document->tilesets.count;
}

uint32_t tecs_tmx_need_tileset(tecs_tmx_reader *reader, const tecs_element *element)
{
    const tecs_tmx_document *document = reader->document;
    const char *source = tecs_element_attribute(element, "source");
    if (source == NULL) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT, "a template cannot embed its tileset");
        return 0;
    }
    const char *path = tecs_tmx_resolve(reader, element, source);
    for (uint32_t index = 0; index < document->tilesets.count && path[0] != '\0'; index++) {
        if (strcmp(document->tilesets.items[index].path, path) == 0) {
            return index + 1;
        }
    }
    add_file(reader, element, path, 0);
    return tecs_tmx_ok(reader) ? document->tilesets.count : 0;
}

bool tecs_tmx_find_gid(const tecs_tmx_reader *reader, uint32_t gid, tecs_tile *tile)
{
    const tecs_tmx_tileset *tilesets = reader->document->tilesets.items;
    uint32_t number = gid & ~TECS_TILE_FLIPS;
    uint32_t low = 0;
    for (uint32_t high = reader->listed_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (tilesets[middle].first_gid <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *tile = (tecs_tile){0};
    if (low == 0) {
        return number == 0;
    }
    *tile = (tecs_tile){low, number - tilesets[low - 1].first_gid, gid & TECS_TILE_FLIPS};
    return tecs_tmx_tile_of(&tilesets[low - 1], tile->id) != NULL;
}
