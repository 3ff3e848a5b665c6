/// Turns a map's structs into Lua tables.
#include "lua/tiled/tables.h"

#include "formats/tmx/grid.h"
#include "formats/tmx/tmx.h"

/// Enough for the deepest of the tables below, short of nested properties.
enum {
    STACK_ROOM = 16
};

static void push_color(lua_State *L, tecs_tmx_color color)
{
    lua_createtable(L, 0, 4);
    tecs_lua_set_number(L, "r", color.r);
    tecs_lua_set_number(L, "g", color.g);
    tecs_lua_set_number(L, "b", color.b);
    tecs_lua_set_number(L, "a", color.a);
}

static void set_color(lua_State *L, const char *key, tecs_tmx_color color)
{
    push_color(L, color);
    lua_setfield(L, -2, key);
}

/// Nil where there is no path.
static void set_path(lua_State *L, const char *key, const char *path)
{
    tecs_lua_set_string(L, key, path[0] != '\0' ? path : NULL);
}

typedef void (*push_fn)(lua_State *L, const void *item);

static void push_list(lua_State *L, const void *items, uint32_t count, size_t size, push_fn push)
{
    luaL_checkstack(L, STACK_ROOM, "properties nest too deeply");
    lua_createtable(L, (int)count, 0);
    for (uint32_t index = 0; index < count; index++) {
        push(L, (const char *)items + index * size);
        lua_rawseti(L, -2, (int)index + 1);
    }
}

#define SET_LIST(L, key, items, count, push) \
    (push_list(L, items, count, sizeof *(items), push), lua_setfield(L, -2, key))

static void push_value(lua_State *L, const void *item)
{
    const tecs_tmx_property *property = item;
    const tecs_tmx_properties *members = &property->members;
    if (property->type == TECS_TMX_STRING || property->type == TECS_TMX_FILE) {
        lua_pushstring(L, property->text);
    } else if (property->type == TECS_TMX_BOOL) {
        lua_pushboolean(L, property->number != 0);
    } else if (property->type == TECS_TMX_COLOR) {
        push_color(L, property->color);
    } else if (property->type == TECS_TMX_CLASS) {
        tecs_lua_push_tmx_properties(L, *members);
    } else if (property->type == TECS_TMX_LIST) {
        push_list(L, members->items, members->count, sizeof *members->items, push_value);
    } else {
        lua_pushnumber(L, property->number);
    }
}

void tecs_lua_push_tmx_properties(lua_State *L, tecs_tmx_properties properties)
{
    luaL_checkstack(L, STACK_ROOM, "properties nest too deeply");
    lua_createtable(L, 0, (int)properties.count);
    for (uint32_t index = 0; index < properties.count; index++) {
        push_value(L, &properties.items[index]);
        lua_setfield(L, -2, properties.items[index].name);
    }
}

/// Starts the table of anything that has a class and properties. `name` may be null.
static void push_thing(
    lua_State *L, const char *name, const char *class_name, tecs_tmx_properties properties)
{
    lua_newtable(L);
    tecs_lua_set_string(L, "name", name);
    tecs_lua_set_string(L, "class", class_name);
    tecs_lua_push_tmx_properties(L, properties);
    lua_setfield(L, -2, "properties");
}

void tecs_lua_push_tile(lua_State *L, tecs_tile tile)
{
    if (tile.tileset == 0) {
        lua_pushnil(L);
        return;
    }
    lua_createtable(L, 0, 5);
    tecs_lua_set_number(L, "tileset", tile.tileset);
    tecs_lua_set_number(L, "id", tile.id);
    tecs_lua_set_boolean(L, "flipH", (tile.flips & TECS_TILE_FLIP_H) != 0);
    tecs_lua_set_boolean(L, "flipV", (tile.flips & TECS_TILE_FLIP_V) != 0);
    tecs_lua_set_boolean(L, "flipD", (tile.flips & TECS_TILE_FLIP_D) != 0);
    if ((tile.flips & TECS_TILE_TURN_120) != 0) {
        tecs_lua_set_boolean(L, "turn120", true);
    }
}

static void push_point(lua_State *L, const void *item)
{
    const tecs_tmx_point *point = item;
    lua_createtable(L, 0, 2);
    tecs_lua_set_number(L, "x", point->x);
    tecs_lua_set_number(L, "y", point->y);
}

static void set_text(lua_State *L, const tecs_tmx_text *text)
{
    tecs_lua_set_string(L, "text", text->text);
    lua_newtable(L);
    tecs_lua_set_string(L, "fontFamily", text->font_family);
    tecs_lua_set_number(L, "pixelSize", text->pixel_size);
    set_color(L, "color", text->color);
    tecs_lua_set_boolean(L, "wrap", text->wrap);
    tecs_lua_set_boolean(L, "bold", text->bold);
    tecs_lua_set_boolean(L, "italic", text->italic);
    tecs_lua_set_boolean(L, "underline", text->underline);
    tecs_lua_set_boolean(L, "strikeout", text->strikeout);
    tecs_lua_set_boolean(L, "kerning", text->kerning);
    tecs_lua_set_string(L, "halign", text->halign);
    tecs_lua_set_string(L, "valign", text->valign);
    lua_setfield(L, -2, "textStyle");
}

void tecs_lua_push_tmx_object(lua_State *L, const tecs_tmx_object *object)
{
    push_thing(L, object->name, object->class_name, object->properties);
    tecs_lua_set_number(L, "id", object->id);
    tecs_lua_set_number(L, "x", object->x);
    tecs_lua_set_number(L, "y", object->y);
    tecs_lua_set_number(L, "width", object->width);
    tecs_lua_set_number(L, "height", object->height);
    tecs_lua_set_number(L, "rotation", object->rotation);
    tecs_lua_set_number(L, "opacity", object->opacity);
    tecs_lua_set_boolean(L, "visible", object->visible);
    tecs_lua_set_string(L, "shape", tecs_tmx_shape_names[object->shape]);
    if (object->points != NULL) {
        SET_LIST(L, "points", object->points, object->point_count, push_point);
    }
    if (object->text != NULL) {
        set_text(L, object->text);
    }
    tecs_lua_push_tile(L, object->tile);
    lua_setfield(L, -2, "tile");
}

static void push_object(lua_State *L, const void *item)
{
    tecs_lua_push_tmx_object(L, item);
}

static void push_frame(lua_State *L, const void *item)
{
    const tecs_tmx_frame *frame = item;
    lua_createtable(L, 0, 2);
    tecs_lua_set_number(L, "id", frame->id);
    tecs_lua_set_number(L, "duration", frame->milliseconds / 1000.0);
}

static void push_tile_details(lua_State *L, const tecs_tmx_tile *tile)
{
    push_thing(L, NULL, tile->class_name, tile->properties);
    tecs_lua_set_number(L, "id", tile->id);
    tecs_lua_set_string(L, "image", tile->image->name);
    tecs_lua_set_number(L, "x", tile->x);
    tecs_lua_set_number(L, "y", tile->y);
    tecs_lua_set_number(L, "width", tile->width);
    tecs_lua_set_number(L, "height", tile->height);
    SET_LIST(L, "animation", tile->frames, tile->frame_count, push_frame);
    SET_LIST(L, "shapes", tile->shapes, tile->shape_count, push_object);
}

static void push_tileset(lua_State *L, const void *item)
{
    const tecs_tmx_tileset *tileset = item;
    push_thing(L, tileset->name, tileset->class_name, tileset->properties);
    set_path(L, "path", tileset->path);
    tecs_lua_set_string(L, "image", tileset->image != NULL ? tileset->image->name : NULL);
    tecs_lua_set_number(L, "firstGid", tileset->first_gid);
    tecs_lua_set_number(L, "tileWidth", tileset->tile_width);
    tecs_lua_set_number(L, "tileHeight", tileset->tile_height);
    tecs_lua_set_number(L, "spacing", tileset->spacing);
    tecs_lua_set_number(L, "margin", tileset->margin);
    tecs_lua_set_number(L, "columns", tileset->columns);
    tecs_lua_set_number(L, "tileCount", tileset->tile_count);
    tecs_lua_set_number(L, "offsetX", tileset->offset_x);
    tecs_lua_set_number(L, "offsetY", tileset->offset_y);
    lua_newtable(L);
    for (uint32_t index = 0; index < tileset->tile_count; index++) {
        push_tile_details(L, &tileset->tiles[index]);
        lua_rawseti(L, -2, (int)tileset->tiles[index].id);
    }
    lua_setfield(L, -2, "tiles");
}

static void push_layer(lua_State *L, const void *item)
{
    static const char *const kinds[] = {"tiles", "objects", "image"};
    const tecs_tmx_layer *layer = item;
    push_thing(L, layer->name, layer->class_name, layer->properties);
    tecs_lua_set_string(L, "kind", kinds[layer->kind]);
    tecs_lua_set_number(L, "id", layer->id);
    tecs_lua_set_string(L, "group", layer->group);
    tecs_lua_set_boolean(L, "visible", layer->visible);
    tecs_lua_set_number(L, "opacity", layer->opacity);
    set_color(L, "tint", layer->tint);
    tecs_lua_set_string(L, "blend", tecs_tmx_blend_names[layer->blend]);
    tecs_lua_set_number(L, "offsetX", layer->offset_x);
    tecs_lua_set_number(L, "offsetY", layer->offset_y);
    tecs_lua_set_number(L, "parallaxX", layer->parallax_x);
    tecs_lua_set_number(L, "parallaxY", layer->parallax_y);
    if (layer->kind == TECS_TMX_OBJECT_LAYER) {
        SET_LIST(L, "objects", layer->objects, layer->object_count, push_object);
    } else if (layer->kind == TECS_TMX_IMAGE_LAYER) {
        tecs_lua_set_string(L, "image", layer->image != NULL ? layer->image->name : NULL);
        tecs_lua_set_boolean(L, "repeatX", layer->repeat_x);
        tecs_lua_set_boolean(L, "repeatY", layer->repeat_y);
    }
}

static void push_warning(lua_State *L, const void *item)
{
    lua_pushstring(L, *(const char *const *)item);
}

void tecs_lua_push_tmx(lua_State *L, const tecs_tmx *tmx)
{
    push_thing(L, NULL, tmx->class_name, tmx->properties);
    tecs_lua_set_string(L, "path", tmx->path);
    tecs_lua_set_string(L, "orientation", tecs_grid_orientation_names[tmx->layout.orientation]);
    tecs_lua_set_string(L, "renderOrder", tecs_render_order_names[tmx->layout.render_order]);
    tecs_lua_set_string(L, "staggerAxis", tecs_stagger_axis_names[tmx->layout.stagger_axis]);
    tecs_lua_set_string(L, "staggerIndex", tecs_stagger_index_names[tmx->layout.stagger_index]);
    tecs_lua_set_number(L, "hexSideLength", tmx->layout.hex_side_length);
    tecs_lua_set_number(L, "width", tmx->width);
    tecs_lua_set_number(L, "height", tmx->height);
    tecs_lua_set_number(L, "tileWidth", tmx->tile_width);
    tecs_lua_set_number(L, "tileHeight", tmx->tile_height);
    tecs_lua_set_boolean(L, "infinite", tmx->infinite);
    tecs_lua_set_number(L, "parallaxOriginX", tmx->parallax_origin.x);
    tecs_lua_set_number(L, "parallaxOriginY", tmx->parallax_origin.y);
    set_color(L, "backgroundColor", tmx->background);
    SET_LIST(L, "tilesets", tmx->tilesets, tmx->tileset_count, push_tileset);
    SET_LIST(L, "layers", tmx->layers, tmx->layer_count, push_layer);
    SET_LIST(L, "warnings", tmx->warnings, tmx->warning_count, push_warning);
}
