/// Reads the layers of a map, folding each group into those within it.
#include "formats/tmx/reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const tecs_tmx_blend_names[] = {"normal", "add", "multiply", NULL};

static const tecs_tmx_color white = {1, 1, 1, 1};

static void read_children(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_layer *group);

static tecs_tmx_layer read_common(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_layer *group)
{
    tecs_tmx_color tint = tecs_tmx_color_of(reader, element, "tintcolor", white);
    tecs_tmx_blend blend = tecs_tmx_loose_choice(reader, element, "mode", tecs_tmx_blend_names);
    tecs_tmx_layer layer = {
        .id = tecs_tmx_count(reader, element, "id", INT32_MAX),
        .name = tecs_tmx_string(reader, element, "name", ""),
        .class_name = tecs_tmx_class(reader, element, ""),
        .group = group->group,
        .visible = tecs_tmx_flag(reader, element, "visible", true) && group->visible,
        .opacity = tecs_tmx_opacity(reader, element, 1) * group->opacity,
        .tint = {tint.r * group->tint.r, tint.g * group->tint.g, tint.b * group->tint.b,
            tint.a * group->tint.a},
        .blend = blend != TECS_TMX_NORMAL ? blend : group->blend,
        .offset_x = tecs_tmx_number(reader, element, "offsetx", 0) + group->offset_x,
        .offset_y = tecs_tmx_number(reader, element, "offsety", 0) + group->offset_y,
        .parallax_x = tecs_tmx_number(reader, element, "parallaxx", 1) * group->parallax_x,
        .parallax_y = tecs_tmx_number(reader, element, "parallaxy", 1) * group->parallax_y,
        .properties = tecs_tmx_read_properties(reader, element, group->properties),
    };
    if (fmax(fabs(layer.parallax_x), fabs(layer.parallax_y)) > TECS_TMX_MAX_LENGTH) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT, "the parallax multiplies past a billion");
    }
    return layer;
}

static void read_tile_layer(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_layer *layer)
{
    tecs_tmx_warn_of_others(reader, element, (const char *const[]){"data", "properties", NULL});
    layer->cells = TECS_TMX_NEW(reader, element, tecs_tmx_cells, 1);
    if (layer->cells != NULL) {
        tecs_tmx_read_cells(reader, element, layer);
    }
}

static void read_object_layer(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_layer *layer)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    layer->is_top_down = tecs_tmx_loose_choice(reader, element, "draworder", orders) == 0;
    layer->objects = tecs_tmx_read_objects(reader, element, true, &layer->object_count);
}

static void read_image_layer(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_layer *layer)
{
    tecs_tmx_warn_of_others(reader, element, (const char *const[]){"image", "properties", NULL});
    // Before it had offsets, Tiled placed an image layer with these.
    layer->offset_x += tecs_tmx_number(reader, element, "x", 0);
    layer->offset_y += tecs_tmx_number(reader, element, "y", 0);
    layer->repeat_x = tecs_tmx_flag(reader, element, "repeatx", false);
    layer->repeat_y = tecs_tmx_flag(reader, element, "repeaty", false);
    const tecs_tmx_image *image = tecs_tmx_read_image(reader, element);
    if (image != NULL) {
        tecs_tmx_tile whole = {.image = image, .width = image->width, .height = image->height};
        reader->document->pictures.items[image->index].is_soft = tecs_tmx_is_soft(reader, &whole);
    }
    layer->image = image;
}

static void add_layer(tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_layer common,
    tecs_tmx_layer_kind kind)
{
    static void (*const readers[])(tecs_tmx_reader *, const tecs_element *, tecs_tmx_layer *) = {
        [TECS_TMX_TILE_LAYER] = read_tile_layer,
        [TECS_TMX_OBJECT_LAYER] = read_object_layer,
        [TECS_TMX_IMAGE_LAYER] = read_image_layer,
    };
    tecs_tmx_document *document = reader->document;
    common.kind = kind;
    if (document->layers.count == TECS_TMX_MAX_LAYERS) {
        tecs_tmx_fail(reader, element, TECS_ERR_LIMIT, "the map has more than %u layers",
            TECS_TMX_MAX_LAYERS);
    } else if (!tecs_array_push(&document->layers, common)) {
        (void)tecs_tmx_check(reader, element, TECS_ERR_MEMORY);
    } else {
        readers[kind](reader, element, &document->layers.items[document->layers.count - 1]);
    }
}

static void read_group(tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_layer group)
{
    static const char *const known[] = {
        "layer", "objectgroup", "imagelayer", "group", "properties", NULL};
    tecs_tmx_warn_of_others(reader, element, known);
    size_t size = strlen(group.group) + strlen(group.name) + sizeof "/";
    char *names = TECS_TMX_NEW(reader, element, char, size);
    if (names != NULL) {
        (void)snprintf(
            names, size, "%s%s%s", group.group, group.group[0] != '\0' ? "/" : "", group.name);
        group.group = names;
        read_children(reader, element, &group);
    }
}

static void read_children(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_layer *group)
{
    static const char *const kinds[] = {"layer", "objectgroup", "imagelayer", NULL};
    TECS_EACH_CHILD (child, element) {
        uint32_t kind = tecs_tmx_find_choice(kinds, child->name);
        if (!tecs_tmx_ok(reader)) {
            return;
        }
        if (kinds[kind] != NULL) {
            add_layer(reader, child, read_common(reader, child, group), kind);
        } else if (tecs_element_is(child, "group")) {
            read_group(reader, child, read_common(reader, child, group));
        }
    }
}

void tecs_tmx_read_layers(tecs_tmx_reader *reader, const tecs_element *map)
{
    tecs_tmx_layer root = {.group = "",
        .visible = true,
        .opacity = 1,
        .tint = white,
        .parallax_x = 1,
        .parallax_y = 1};
    read_children(reader, map, &root);
}
