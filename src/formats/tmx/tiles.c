/// Cuts a tileset into tiles, and reads what is said of each.
#include "base/compiler.h"
#include "base/sort.h"
#include "formats/tmx/reader.h"

#include <stdlib.h>

static int compare_ids(const void *first, const void *second)
{
    uint32_t one = ((const tecs_tmx_tile *)first)->id;
    uint32_t other = ((const tecs_tmx_tile *)second)->id;
    return (one > other) - (one < other);
}

static bool precedes(const void *first, const void *second)
{
    return compare_ids(first, second) < 0;
}

const tecs_tmx_tile *tecs_tmx_tile_of(const tecs_tmx_tileset *tileset, uint32_t id)
{
    if (tileset == NULL || tileset->tile_count == 0) {
        return NULL;
    }
    if (id < tileset->tile_count && tileset->tiles[id].id == id) {
        return &tileset->tiles[id];
    }
    tecs_tmx_tile wanted = {.id = id};
    return bsearch(&wanted, tileset->tiles, tileset->tile_count, sizeof wanted, compare_ids);
}

static uint32_t read_id(tecs_tmx_reader *reader, const tecs_element *element, const char *name)
{
    return (uint32_t)tecs_tmx_integer(reader, element, name, -1, 0, TECS_TMX_MAX_TILES - 1);
}

static uint32_t count_along(const tecs_tmx_tileset *tileset, uint32_t length, uint32_t side)
{
    uint32_t room = length + tileset->spacing;
    return room > tileset->margin ? (room - tileset->margin) / (side + tileset->spacing) : 0;
}

/// The image decides how many tiles there are, whatever the file says, as it does in Tiled.
static void cut_atlas(tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_tileset *set)
{
    if (set->tile_width == 0 || set->tile_height == 0) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT,
            "tileset '%.100s' needs a tilewidth and a tileheight of at least 1", set->name);
        return;
    }
    set->columns = count_along(set, set->image->width, set->tile_width);
    uint32_t count = set->columns * count_along(set, set->image->height, set->tile_height);
    if (count > TECS_TMX_MAX_TILES) {
        tecs_tmx_fail(reader, element, TECS_ERR_LIMIT, "tileset '%.100s' has more than %d tiles",
            set->name, TECS_TMX_MAX_TILES);
    }
    tecs_tmx_tile *tiles = TECS_TMX_NEW(reader, element, tecs_tmx_tile, count);
    for (uint32_t id = 0; tiles != NULL && id < count; id++) {
        tiles[id] = (tecs_tmx_tile){
            .id = id,
            .class_name = "",
            .image = set->image,
            .x = set->margin + id % set->columns * (set->tile_width + set->spacing),
            .y = set->margin + id / set->columns * (set->tile_height + set->spacing),
            .width = set->tile_width,
            .height = set->tile_height,
        };
        tiles[id].is_soft = tecs_tmx_is_soft(reader, &tiles[id]);
    }
    set->tiles = tiles;
    set->tile_count = tiles != NULL ? count : 0;
}

static tecs_tmx_tile cut_picture(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_image *image)
{
    tecs_tmx_tile tile = {.id = read_id(reader, element, "id"), .class_name = "", .image = image};
    tile.x = tecs_tmx_count(reader, element, "x", image->width - 1);
    tile.y = tecs_tmx_count(reader, element, "y", image->height - 1);
    uint32_t width = tecs_tmx_count(reader, element, "width", TECS_BITMAP_MAX_SIDE);
    uint32_t height = tecs_tmx_count(reader, element, "height", TECS_BITMAP_MAX_SIDE);
    tile.width = TECS_MIN(width > 0 ? width : image->width, image->width - tile.x);
    tile.height = TECS_MIN(height > 0 ? height : image->height, image->height - tile.y);
    tile.is_soft = tecs_tmx_is_soft(reader, &tile);
    return tile;
}

static void collect(tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_tileset *set)
{
    tecs_tmx_tile *tiles = TECS_TMX_NEW(reader, element, tecs_tmx_tile, element->child_count);
    if (tiles == NULL) {
        return;
    }
    TECS_EACH_CHILD (child, element) {
        const tecs_tmx_image *image =
            tecs_element_is(child, "tile") ? tecs_tmx_read_image(reader, child) : NULL;
        if (image != NULL) {
            tiles[set->tile_count++] = cut_picture(reader, child, image);
        }
    }
    tecs_sort(tiles, set->tile_count, sizeof *tiles, precedes);
    for (uint32_t index = 1; index < set->tile_count; index++) {
        if (tiles[index].id == tiles[index - 1].id) {
            tecs_tmx_fail(reader, element, TECS_ERR_FORMAT,
                "tileset '%.100s' has two tiles with id %u", set->name, tiles[index].id);
        }
    }
    set->tiles = tiles;
}

static void read_animation(tecs_tmx_reader *reader, const tecs_element *animation,
    const tecs_tmx_tileset *set, tecs_tmx_tile *tile)
{
    tecs_tmx_warn_of_others(reader, animation, (const char *const[]){"frame", NULL});
    tecs_tmx_frame *frames =
        TECS_TMX_NEW(reader, animation, tecs_tmx_frame, animation->child_count);
    tile->frames = frames;
    tile->frame_count = 0;
    TECS_EACH_CHILD (child, animation) {
        if (frames == NULL || !tecs_element_is(child, "frame")) {
            continue;
        }
        tecs_tmx_frame frame = {
            read_id(reader, child, "tileid"), tecs_tmx_count(reader, child, "duration", INT32_MAX)};
        if (tecs_tmx_tile_of(set, frame.id) == NULL) {
            tecs_tmx_fail(reader, child, TECS_ERR_FORMAT,
                "a frame shows tile %u, which tileset '%.100s' does not have", frame.id, set->name);
        }
        frames[tile->frame_count++] = frame;
    }
}

static void read_details(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_tileset *set)
{
    static const char *const known[] = {"properties", "image", "objectgroup", "animation", NULL};
    uint32_t id = read_id(reader, element, "id");
    tecs_tmx_tile *tile = (tecs_tmx_tile *)tecs_tmx_tile_of(set, id);
    // Tiled keeps what was said of tiles that a smaller image has cut off.
    if (tile == NULL) {
        tecs_tmx_warn(reader, element, "tile %u has no image, and is left out", id);
        return;
    }
    tecs_tmx_warn_of_others(reader, element, known);
    tile->class_name = tecs_tmx_class(reader, element, "");
    tile->properties = tecs_tmx_read_properties(reader, element, (tecs_tmx_properties){0});
    const tecs_element *shapes = tecs_element_child(element, "objectgroup");
    if (shapes != NULL) {
        tile->shapes = tecs_tmx_read_objects(reader, shapes, false, &tile->shape_count);
    }
    const tecs_element *animation = tecs_element_child(element, "animation");
    if (animation != NULL) {
        read_animation(reader, animation, set, tile);
    }
}

void tecs_tmx_read_tiles(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_tileset *tileset)
{
    if (tileset->image != NULL) {
        cut_atlas(reader, element, tileset);
    } else {
        collect(reader, element, tileset);
    }
    TECS_EACH_CHILD (child, element) {
        if (tecs_tmx_ok(reader) && tecs_element_is(child, "tile")) {
            read_details(reader, child, tileset);
        }
    }
}
