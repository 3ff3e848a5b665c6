/// Reads objects, over the templates that they name.
#include "formats/tmx/reader.h"

enum {
    DEEPEST_TEMPLATE = 16
};

typedef struct object_template {
    tecs_tmx_object object;
    bool is_read;
    uint32_t tileset; ///< 0 if it has none.
    uint32_t first_gid;
} object_template;

static const tecs_tmx_object blank = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static tecs_tmx_object read_object(
    tecs_tmx_reader *reader, const tecs_element *element, const object_template *within);

static void read_template(
    tecs_tmx_reader *reader, const tecs_element *root, object_template *template)
{
    const tecs_element *tileset = tecs_element_child(root, "tileset");
    if (tileset != NULL && reader->is_in_tileset) {
        tecs_tmx_fail(reader, tileset, TECS_ERR_FORMAT, "a collision shape cannot be a tile");
    } else if (tileset != NULL) {
        template->first_gid =
            (uint32_t)tecs_tmx_integer(reader, tileset, "firstgid", 1, 1, ~TECS_TILE_FLIPS);
        template->tileset = tecs_tmx_need_tileset(reader, tileset);
    }
    const tecs_element *object = tecs_element_child(root, "object");
    if (object == NULL) {
        tecs_tmx_fail(reader, root, TECS_ERR_FORMAT, "the template has no <object>");
        return;
    }
    template->object = read_object(reader, object, template);
}

static const object_template *open_template(
    tecs_tmx_reader *reader, const tecs_element *element, const char *path)
{
    if (reader->template_depth == DEEPEST_TEMPLATE) {
        tecs_tmx_fail(
            reader, element, TECS_ERR_LIMIT, "templates nest more than %d deep", DEEPEST_TEMPLATE);
    }
    const tecs_element *root = tecs_tmx_open(reader, element, "template", path);
    object_template *template = TECS_TMX_NEW(reader, element, object_template, 1);
    if (root == NULL || template == NULL) {
        return NULL;
    }
    if (!tecs_map_set_named(&reader->templates, path, template)) {
        (void)tecs_tmx_check(reader, element, TECS_ERR_MEMORY);
        return NULL;
    }
    reader->template_depth++;
    read_template(reader, root, template);
    reader->template_depth--;
    template->is_read = true;
    return template;
}

/// What the object is before its own attributes.
static tecs_tmx_object read_base(tecs_tmx_reader *reader, const tecs_element *element)
{
    const char *source = tecs_element_attribute(element, "template");
    if (source == NULL || source[0] == '\0') {
        return blank;
    }
    const char *path = tecs_tmx_resolve(reader, element, source);
    const object_template *template = tecs_map_get_named(&reader->templates, path);
    if (template == NULL) {
        template = open_template(reader, element, path);
    } else if (!template->is_read) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT, "the template '%s' includes itself", path);
    }
    return template != NULL && tecs_tmx_ok(reader) ? template->object : blank;
}

static bool find_in_template(
    const tecs_tmx_reader *reader, const object_template *within, uint32_t gid, tecs_tile *tile)
{
    *tile = (tecs_tile){
        within->tileset, (gid & ~TECS_TILE_FLIPS) - within->first_gid, gid & TECS_TILE_FLIPS};
    return within->tileset != 0 &&
        tecs_tmx_tile_of(&reader->document->tilesets.items[within->tileset - 1], tile->id) != NULL;
}

static void read_tile(tecs_tmx_reader *reader, const tecs_element *element,
    const object_template *within, tecs_tmx_object *object)
{
    uint32_t gid = tecs_tmx_count(reader, element, "gid", UINT32_MAX);
    if ((gid & ~TECS_TILE_FLIPS) == 0) {
        return;
    }
    bool is_found = within != NULL ? find_in_template(reader, within, gid, &object->tile)
                                   : tecs_tmx_find_gid(reader, gid, &object->tile);
    if (!is_found) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT,
            "object %u has tile id %u, which no tileset has", object->id, gid & ~TECS_TILE_FLIPS);
    }
}

static tecs_tmx_object read_object(
    tecs_tmx_reader *reader, const tecs_element *element, const object_template *within)
{
    tecs_tmx_object object = read_base(reader, element);
    object.file = element->file;
    object.line = element->line;
    object.id = tecs_tmx_count(reader, element, "id", INT32_MAX);
    object.name = tecs_tmx_string(reader, element, "name", object.name);
    object.class_name = tecs_tmx_class(reader, element, object.class_name);
    object.x = tecs_tmx_number(reader, element, "x", 0);
    object.y = tecs_tmx_number(reader, element, "y", 0);
    object.width = tecs_tmx_number(reader, element, "width", object.width);
    object.height = tecs_tmx_number(reader, element, "height", object.height);
    object.rotation = tecs_tmx_number(reader, element, "rotation", object.rotation);
    object.opacity = tecs_tmx_opacity(reader, element, object.opacity);
    object.visible = tecs_tmx_flag(reader, element, "visible", object.visible);
    object.properties = tecs_tmx_read_properties(reader, element, object.properties);
    tecs_tmx_read_shape(reader, element, &object);
    read_tile(reader, element, within, &object);
    return object;
}

/// This comes last, since an instance may show another tile than its template does.
static void inherit_from_tile(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_object *object)
{
    const tecs_tmx_tileset *tileset = &reader->document->tilesets.items[object->tile.tileset - 1];
    const tecs_tmx_tile *tile = tecs_tmx_tile_of(tileset, object->tile.id);
    object->shape = TECS_TMX_TILE;
    object->width = object->width != 0 ? object->width : tile->width;
    object->height = object->height != 0 ? object->height : tile->height;
    object->class_name = object->class_name[0] != '\0' ? object->class_name : tile->class_name;
    object->properties =
        tecs_tmx_merge_properties(reader, element, tile->properties, object->properties);
}

const tecs_tmx_object *tecs_tmx_read_objects(
    tecs_tmx_reader *reader, const tecs_element *group, bool may_have_tiles, uint32_t *count)
{
    tecs_tmx_warn_of_others(reader, group, (const char *const[]){"object", "properties", NULL});
    tecs_tmx_object *objects = TECS_TMX_NEW(reader, group, tecs_tmx_object, group->child_count);
    *count = 0;
    TECS_EACH_CHILD (child, group) {
        if (objects == NULL || !tecs_tmx_ok(reader) || !tecs_element_is(child, "object")) {
            continue;
        }
        tecs_tmx_object *object = &objects[(*count)++];
        *object = read_object(reader, child, NULL);
        if (!may_have_tiles && object->tile.tileset != 0) {
            tecs_tmx_fail(reader, child, TECS_ERR_FORMAT, "a collision shape cannot be a tile");
        }
        if (tecs_tmx_ok(reader) && object->tile.tileset != 0) {
            inherit_from_tile(reader, child, object);
        }
    }
    return objects;
}
