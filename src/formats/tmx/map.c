/// Reads a map's own attributes, and runs the rest of the reader.
#include "formats/tmx/grid.h"
#include "formats/tmx/reader.h"

static tecs_grid_layout read_layout(tecs_tmx_reader *reader, const tecs_element *root)
{
    return (tecs_grid_layout){
        .orientation = tecs_tmx_choice(reader, root, "orientation", tecs_grid_orientation_names),
        .render_order = tecs_tmx_loose_choice(reader, root, "renderorder", tecs_render_order_names),
        .stagger_axis = tecs_tmx_choice(reader, root, "staggeraxis", tecs_stagger_axis_names),
        .stagger_index = tecs_tmx_choice(reader, root, "staggerindex", tecs_stagger_index_names),
        .hex_side_length = tecs_tmx_count(reader, root, "hexsidelength", TECS_BITMAP_MAX_SIDE),
    };
}

static uint32_t read_size(tecs_tmx_reader *reader, const tecs_element *root, const char *name,
    uint32_t lowest, uint32_t highest)
{
    return (uint32_t)tecs_tmx_integer(reader, root, name, 0, lowest, highest);
}

static void read_attributes(tecs_tmx_reader *reader, const tecs_element *root, tecs_tmx *map)
{
    map->class_name = tecs_tmx_class(reader, root, "");
    map->layout = read_layout(reader, root);
    map->infinite = tecs_tmx_flag(reader, root, "infinite", false);
    map->width = read_size(reader, root, "width", !map->infinite, TECS_CELL_REACH);
    map->height = read_size(reader, root, "height", !map->infinite, TECS_CELL_REACH);
    // Cells that nest into one another are measured in halves.
    uint32_t smallest = map->layout.orientation >= TECS_GRID_STAGGERED ? 2 : 1;
    map->tile_width = read_size(reader, root, "tilewidth", smallest, TECS_BITMAP_MAX_SIDE);
    map->tile_height = read_size(reader, root, "tileheight", smallest, TECS_BITMAP_MAX_SIDE);
    map->parallax_origin.x = tecs_tmx_number(reader, root, "parallaxoriginx", 0);
    map->parallax_origin.y = tecs_tmx_number(reader, root, "parallaxoriginy", 0);
    map->background = tecs_tmx_color_of(reader, root, "backgroundcolor", (tecs_tmx_color){0});
    map->properties = tecs_tmx_read_properties(reader, root, (tecs_tmx_properties){0});
}

static void read_map(tecs_tmx_reader *reader, const char *path)
{
    static const char *const known[] = {"tileset", "layer", "objectgroup", "imagelayer", "group",
        "properties", "editorsettings", NULL};
    tecs_tmx_document *document = reader->document;
    tecs_tmx *map = &document->map;
    const tecs_element nowhere = {.file = path};
    map->path = tecs_tmx_keep(reader, &nowhere, path);
    const tecs_element *root = tecs_tmx_open(reader, &nowhere, "map", map->path);
    if (root == NULL) {
        return;
    }
    read_attributes(reader, root, map);
    tecs_tmx_warn_of_others(reader, root, known);
    TECS_EACH_CHILD (child, root) {
        if (tecs_tmx_ok(reader) && tecs_element_is(child, "tileset")) {
            tecs_tmx_read_tileset(reader, child);
        }
    }
    tecs_tmx_read_layers(reader, root);
    map->tilesets = document->tilesets.items;
    map->tileset_count = document->tilesets.count;
    map->layers = document->layers.items;
    map->layer_count = document->layers.count;
    map->warnings = document->warnings;
}

tecs_result tecs_tmx_read(
    const char *path, const tecs_tmx_files *files, tecs_tmx_document **document)
{
    *document = NULL;
    tecs_tmx_reader reader = {.files = files, .document = TECS_NEW(tecs_tmx_document)};
    if (reader.document == NULL) {
        return TECS_ERR_MEMORY;
    }
    read_map(&reader, path);
    tecs_arena_free(&reader.scratch);
    tecs_map_free(&reader.images);
    tecs_map_free(&reader.templates);
    tecs_buffer_free(&reader.encoded);
    tecs_buffer_free(&reader.decoded);
    if (!tecs_tmx_ok(&reader)) {
        tecs_tmx_free(reader.document);
        return reader.result;
    }
    *document = reader.document;
    return TECS_OK;
}

void tecs_tmx_free(tecs_tmx_document *document)
{
    if (document == NULL) {
        return;
    }
    for (uint32_t index = 0; index < document->pictures.count; index++) {
        const tecs_tmx_picture *picture = &document->pictures.items[index];
        tecs_free(picture->bitmap.rgba);
        for (uint32_t kind = 0; kind < TECS_TMX_SIBLINGS; kind++) {
            tecs_free(picture->siblings[kind].bitmap.rgba);
        }
    }
    for (uint32_t index = 0; index < document->layers.count; index++) {
        if (document->layers.items[index].cells != NULL) {
            tecs_cells_free(document->layers.items[index].cells);
        }
    }
    tecs_array_free(&document->pictures);
    tecs_array_free(&document->tilesets);
    tecs_array_free(&document->layers);
    tecs_arena_free(&document->memory);
    tecs_free(document);
}
