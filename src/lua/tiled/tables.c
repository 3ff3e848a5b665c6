/// Turns a map's structs into Lua tables.
#include "lua/tiled/tables.h"

#include "formats/tmx/grid.h"
#include "formats/tmx/tmx.h"

/// Enough for the deepest of the tables below, short of nested properties.
enum {
    STACK_ROOM = 16
};

static void set_number(lua_State *L, const char *key, double value)
{
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static void set_string(lua_State *L, const char *key, const char *value)
{
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool value)
{
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static void push_color(lua_State *L, tecs_tmx_color color)
{
    lua_createtable(L, 0, 4);
    set_number(L, "r", color.r);
    set_number(L, "g", color.g);
    set_number(L, "b", color.b);
    set_number(L, "a", color.a);
}

static void set_color(lua_State *L, const char *key, tecs_tmx_color color)
{
    push_color(L, color);
    lua_setfield(L, -2, key);
}

/// Nil where there is no path.
static void set_path(lua_State *L, const char *key, const char *path)
{
    set_string(L, key, path[0] != '\0' ? path : NULL);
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
    set_string(L, "name", name);
    set_string(L, "class", class_name);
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
    set_number(L, "tileset", tile.tileset);
    set_number(L, "id", tile.id);
    set_flag(L, "flipH", (tile.flips & TECS_TILE_FLIP_H) != 0);
    set_flag(L, "flipV", (tile.flips & TECS_TILE_FLIP_V) != 0);
    set_flag(L, "flipD", (tile.flips & TECS_TILE_FLIP_D) != 0);
    if ((tile.flips & TECS_TILE_TURN_120) != 0) {
        set_flag(L, "turn120", true);
    }
}

static void push_point(lua_State *L, const void *item)
{
    const tecs_tmx_point *point = item;
    lua_createtable(L, 0, 2);
    set_number(L, "x", point->x);
    set_number(L, "y", point->y);
}

static void set_text(lua_State *L, const tecs_tmx_text *text)
{
    set_string(L, "text", text->text);
    lua_newtable(L);
    set_string(L, "fontFamily", text->font_family);
    set_number(L, "pixelSize", text->pixel_size);
    set_color(L, "color", text->color);
    set_flag(L, "wrap", text->wrap);
    set_flag(L, "bold", text->bold);
    set_flag(L, "italic", text->italic);
    set_flag(L, "underline", text->underline);
    set_flag(L, "strikeout", text->strikeout);
    set_flag(L, "kerning", text->kerning);
    set_string(L, "halign", text->halign);
    set_string(L, "valign", text->valign);
    lua_setfield(L, -2, "textStyle");
}

void tecs_lua_push_tmx_object(lua_State *L, const tecs_tmx_object *object)
{
    push_thing(L, object->name, object->class_name, object->properties);
    set_number(L, "id", object->id);
    set_number(L, "x", object->x);
    set_number(L, "y", object->y);
    set_number(L, "width", object->width);
    set_number(L, "height", object->height);
    set_number(L, "rotation", object->rotation);
    set_number(L, "opacity", object->opacity);
    set_flag(L, "visible", object->visible);
    set_string(L, "shape", tecs_tmx_shape_names[object->shape]);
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
    set_number(L, "id", frame->id);
    set_number(L, "duration", frame->milliseconds / 1000.0);
}

static void push_tile_details(lua_State *L, const tecs_tmx_tile *tile)
{
    push_thing(L, NULL, tile->class_name, tile->properties);
    set_number(L, "id", tile->id);
    set_string(L, "image", tile->image->name);
    set_number(L, "x", tile->x);
    set_number(L, "y", tile->y);
    set_number(L, "width", tile->width);
    set_number(L, "height", tile->height);
    SET_LIST(L, "animation", tile->frames, tile->frame_count, push_frame);
    SET_LIST(L, "shapes", tile->shapes, tile->shape_count, push_object);
}

static void push_tileset(lua_State *L, const void *item)
{
    const tecs_tmx_tileset *tileset = item;
    push_thing(L, tileset->name, tileset->class_name, tileset->properties);
    set_path(L, "path", tileset->path);
    set_string(L, "image", tileset->image != NULL ? tileset->image->name : NULL);
    set_number(L, "firstGid", tileset->first_gid);
    set_number(L, "tileWidth", tileset->tile_width);
    set_number(L, "tileHeight", tileset->tile_height);
    set_number(L, "spacing", tileset->spacing);
    set_number(L, "margin", tileset->margin);
    set_number(L, "columns", tileset->columns);
    set_number(L, "tileCount", tileset->tile_count);
    set_number(L, "offsetX", tileset->offset_x);
    set_number(L, "offsetY", tileset->offset_y);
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
    set_string(L, "kind", kinds[layer->kind]);
    set_number(L, "id", layer->id);
    set_string(L, "group", layer->group);
    set_flag(L, "visible", layer->visible);
    set_number(L, "opacity", layer->opacity);
    set_color(L, "tint", layer->tint);
    set_string(L, "blend", tecs_tmx_blend_names[layer->blend]);
    set_number(L, "offsetX", layer->offset_x);
    set_number(L, "offsetY", layer->offset_y);
    set_number(L, "parallaxX", layer->parallax_x);
    set_number(L, "parallaxY", layer->parallax_y);
    if (layer->kind == TECS_TMX_OBJECT_LAYER) {
        SET_LIST(L, "objects", layer->objects, layer->object_count, push_object);
    } else if (layer->kind == TECS_TMX_IMAGE_LAYER) {
        set_string(L, "image", layer->image != NULL ? layer->image->name : NULL);
        set_flag(L, "repeatX", layer->repeat_x);
        set_flag(L, "repeatY", layer->repeat_y);
    }
}

static void push_warning(lua_State *L, const void *item)
{
    lua_pushstring(L, *(const char *const *)item);
}

void tecs_lua_push_tmx(lua_State *L, const tecs_tmx *tmx)
{
    push_thing(L, NULL, tmx->class_name, tmx->properties);
    set_string(L, "path", tmx->path);
    set_string(L, "orientation", tecs_grid_orientation_names[tmx->layout.orientation]);
    set_string(L, "renderOrder", tecs_render_order_names[tmx->layout.render_order]);
    set_string(L, "staggerAxis", tecs_stagger_axis_names[tmx->layout.stagger_axis]);
    set_string(L, "staggerIndex", tecs_stagger_index_names[tmx->layout.stagger_index]);
    set_number(L, "hexSideLength", tmx->layout.hex_side_length);
    set_number(L, "width", tmx->width);
    set_number(L, "height", tmx->height);
    set_number(L, "tileWidth", tmx->tile_width);
    set_number(L, "tileHeight", tmx->tile_height);
    set_flag(L, "infinite", tmx->infinite);
    set_number(L, "parallaxOriginX", tmx->parallax_origin.x);
    set_number(L, "parallaxOriginY", tmx->parallax_origin.y);
    set_color(L, "backgroundColor", tmx->background);
    SET_LIST(L, "tilesets", tmx->tilesets, tmx->tileset_count, push_tileset);
    SET_LIST(L, "layers", tmx->layers, tmx->layer_count, push_layer);
    SET_LIST(L, "warnings", tmx->warnings, tmx->warning_count, push_warning);
}
