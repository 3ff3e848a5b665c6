/// Reads the child that gives an object its shape.
#include "formats/tmx/reader.h"

#include <math.h>

enum {
    LARGEST_TEXT = 100000
};

const char *const tecs_tmx_shape_names[] = {"rectangle", "ellipse", "capsule", "point", "polygon",
    "polyline", "text", "tile", "unknown", NULL};

/// Returns where the point ends, or null if there is none.
static const char *parse_point(const char *text, tecs_tmx_point *point)
{
    text = tecs_tmx_parse_number(text, &point->x);
    text = text != NULL && *text == ',' ? tecs_tmx_parse_number(text + 1, &point->y) : NULL;
    return fmax(fabs(point->x), fabs(point->y)) <= TECS_TMX_MAX_LENGTH ? text : NULL;
}

static void read_points(tecs_tmx_reader *reader, const tecs_element *shape, tecs_tmx_object *object)
{
    const char *text = tecs_element_attribute(shape, "points");
    text = text != NULL ? text : "";
    size_t commas = 0;
    for (const char *letter = text; *letter != '\0'; letter++) {
        commas += *letter == ',';
    }
    tecs_tmx_point *points = TECS_TMX_NEW(reader, shape, tecs_tmx_point, commas + 1);
    object->points = points;
    while (points != NULL && *text != '\0') {
        text = parse_point(text, &points[object->point_count++]);
        if (text == NULL) {
            tecs_tmx_fail(reader, shape, TECS_ERR_FORMAT,
                "point %u of the %s is not two numbers, as in 1.5,-2", object->point_count,
                shape->name);
            return;
        }
    }
}

static const tecs_tmx_text *read_text(tecs_tmx_reader *reader, const tecs_element *shape)
{
    static const char *const across[] = {"left", "center", "right", "justify", NULL};
    static const char *const down[] = {"top", "center", "bottom", NULL};
    tecs_tmx_text *text = TECS_TMX_NEW(reader, shape, tecs_tmx_text, 1);
    if (text == NULL) {
        return NULL;
    }
    *text = (tecs_tmx_text){
        .text = tecs_tmx_keep(reader, shape, shape->text),
        .font_family = tecs_tmx_string(reader, shape, "fontfamily", "sans-serif"),
        .pixel_size = (uint32_t)tecs_tmx_integer(reader, shape, "pixelsize", 16, 1, LARGEST_TEXT),
        .color = tecs_tmx_color_of(reader, shape, "color", (tecs_tmx_color){.a = 1}),
        .wrap = tecs_tmx_flag(reader, shape, "wrap", false),
        .bold = tecs_tmx_flag(reader, shape, "bold", false),
        .italic = tecs_tmx_flag(reader, shape, "italic", false),
        .underline = tecs_tmx_flag(reader, shape, "underline", false),
        .strikeout = tecs_tmx_flag(reader, shape, "strikeout", false),
        .kerning = tecs_tmx_flag(reader, shape, "kerning", true),
        .halign = across[tecs_tmx_loose_choice(reader, shape, "halign", across)],
        .valign = down[tecs_tmx_loose_choice(reader, shape, "valign", down)],
    };
    return text;
}

static void take_shape(tecs_tmx_reader *reader, const tecs_element *shape, tecs_tmx_object *object)
{
    uint32_t index = tecs_tmx_find_choice(tecs_tmx_shape_names, shape->name);
    object->shape = index <= TECS_TMX_TEXT ? (tecs_tmx_shape)index : TECS_TMX_UNKNOWN;
    object->points = NULL;
    object->point_count = 0;
    object->text = object->shape == TECS_TMX_TEXT ? read_text(reader, shape) : NULL;
    if (object->shape == TECS_TMX_POLYGON || object->shape == TECS_TMX_POLYLINE) {
        read_points(reader, shape, object);
    } else if (object->shape == TECS_TMX_UNKNOWN) {
        tecs_tmx_warn(
            reader, shape, "the shape <%.100s> of object %u is not known", shape->name, object->id);
    }
}

void tecs_tmx_read_shape(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_object *object)
{
    TECS_EACH_CHILD (child, element) {
        if (!tecs_element_is(child, "properties")) {
            take_shape(reader, child, object);
        }
    }
}
