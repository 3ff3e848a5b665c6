/// Turns the option tables of `sheet.grid` and `sheet.rects` into a sheet's description.
#include "lua/gfx/sheets.h"

#include "scene/describe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIZE_FIELD(member, name) TECS_RANGE_FIELD(member, name, 1, INT32_MAX)
#define DURATION_FIELD TECS_RANGE_FIELD(duration, "duration", FLT_MIN, FLT_MAX)

static const char *const directions[] = {
    "forward", "reverse", "pingpong", "pingpong_reverse", NULL};

#define tecs_described tecs_sheet_desc
static const tecs_field sheet_fields[] = {
    TECS_FIELD(name),
    SIZE_FIELD(image_width, "imageWidth"),
    SIZE_FIELD(image_height, "imageHeight"),
    DURATION_FIELD,
    SIZE_FIELD(grid.frame_width, "frameWidth"),
    SIZE_FIELD(grid.frame_height, "frameHeight"),
    TECS_FIELD_AS(grid.margin, "margin"),
    TECS_FIELD_AS(grid.spacing, "spacing"),
    SIZE_FIELD(grid.columns, "columns"),
    SIZE_FIELD(grid.rows, "rows"),
    SIZE_FIELD(grid.count, "count"),
};
/// The fields before those of the grid.
enum {
    COMMON_FIELDS = 4
};
#undef tecs_described

#define tecs_described tecs_sheet_frame
static const tecs_field frame_fields[] = {TECS_FIELD(x), TECS_FIELD(y), SIZE_FIELD(width, "w"),
    SIZE_FIELD(height, "h"), DURATION_FIELD, TECS_FIELD_AS(offset_x, "offsetX"),
    TECS_FIELD_AS(offset_y, "offsetY"), SIZE_FIELD(source_width, "sourceW"),
    SIZE_FIELD(source_height, "sourceH")};
static const tecs_struct frame_layout = TECS_LAYOUT(tecs_sheet_frame, "frame", frame_fields, NULL);
#undef tecs_described

#define tecs_described tecs_sheet_tag
static const tecs_field tag_fields[] = {
    TECS_FIELD(from), TECS_FIELD(to), TECS_ENUM_FIELD(direction, "direction", directions)};
static const tecs_struct tag_layout = TECS_LAYOUT(tecs_sheet_tag, "tag", tag_fields, NULL);
#undef tecs_described

#define tecs_described tecs_sheet_slice
static const tecs_field slice_fields[] = {TECS_FIELD(name), TECS_FIELD(data)};
static const tecs_struct slice_layout = TECS_LAYOUT(tecs_sheet_slice, "slice", slice_fields, NULL);
#undef tecs_described

#define tecs_described tecs_slice_key
static const tecs_field key_fields[] = {TECS_FIELD(frame), TECS_FINITE_FIELD(bounds.x, "x"),
    TECS_FINITE_FIELD(bounds.y, "y"), TECS_FINITE_FIELD(bounds.width, "w"),
    TECS_FINITE_FIELD(bounds.height, "h"), TECS_FINITE_FIELD(center.x, "centerX"),
    TECS_FINITE_FIELD(center.y, "centerY"), TECS_FINITE_FIELD(center.width, "centerW"),
    TECS_FINITE_FIELD(center.height, "centerH"), TECS_FINITE_FIELD(pivot.x, "pivotX"),
    TECS_FINITE_FIELD(pivot.y, "pivotY")};
static const tecs_struct key_layout = TECS_LAYOUT(tecs_slice_key, "key", key_fields, NULL);
/// The pivot's come last.
enum {
    PIVOT_FIELDS = 2
};
#undef tecs_described

void tecs_lua_push_slice_key(lua_State *L, const tecs_slice_key *key)
{
    tecs_struct layout = key_layout;
    layout.field_count -= key->has_pivot ? 0 : PIVOT_FIELDS;
    tecs_lua_push_struct(L, &layout, key);
}

/// Reads the table on top of the stack, whose fields may be in order or by name, and pops it.
static void take_item(lua_State *L, const tecs_struct *layout, const char *what, void *item)
{
    const tecs_field field = {.name = what, .type = TECS_TYPE_STRUCT, .nested = layout};
    const tecs_struct holder = {.name = "sheet", .fields = &field, .field_count = 1};
    lua_createtable(L, 0, 1);
    lua_insert(L, -2);
    lua_setfield(L, -2, what);
    tecs_lua_update_struct(L, -1, &holder, item, NULL);
    lua_pop(L, 1);
}

static void take_listed(
    lua_State *L, int list, uint32_t index, const tecs_struct *layout, void *item)
{
    char what[32];
    (void)snprintf(what, sizeof what, "%s %u", layout->name, index + 1);
    lua_rawgeti(L, list, (int)index + 1);
    if (!lua_istable(L, -1)) {
        tecs_lua_refuse(L, -1, what, "a table");
    }
    take_item(L, layout, what, item);
}

/// Pushes the table's member, without metamethods, and returns where it is.
static int push_member(lua_State *L, int table, const char *key)
{
    luaL_checkstack(L, LUA_MINSTACK, key);
    lua_pushstring(L, key);
    lua_rawget(L, table);
    return lua_gettop(L);
}

static void read_frames(lua_State *L, tecs_sheet_desc *desc)
{
    int list = push_member(L, 1, "frames");
    tecs_sheet_frame *frames =
        tecs_lua_new_list(L, list, "sheet: frames", sizeof *frames, &desc->frame_count);
    for (uint32_t index = 0; index < desc->frame_count; index++) {
        take_listed(L, list, index, &frame_layout, &frames[index]);
    }
    desc->frames = frames;
}

static int compare_tags(const void *first, const void *second)
{
    return strcmp(((const tecs_sheet_tag *)first)->name, ((const tecs_sheet_tag *)second)->name);
}

/// In name order, since a table has none of its own.
static void read_tags(lua_State *L, tecs_sheet_desc *desc)
{
    int table = push_member(L, 1, "tags");
    if (lua_isnil(L, table)) {
        return;
    }
    if (!lua_istable(L, table)) {
        tecs_lua_refuse(L, table, "sheet: tags", "a table of tags by name");
    }
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
        count++;
    }
    tecs_sheet_tag *tags = lua_newuserdata(L, (count + 1) * sizeof *tags);
    for (lua_pushnil(L); lua_next(L, table) != 0;) {
        tecs_sheet_tag *tag = &tags[desc->tag_count++];
        *tag = (tecs_sheet_tag){.name = tecs_lua_check_string(L, -2, "sheet: the name of a tag")};
        char what[80];
        (void)snprintf(what, sizeof what, "tag '%.60s'", tag->name);
        take_item(L, &tag_layout, what, tag);
    }
    qsort(tags, desc->tag_count, sizeof *tags, compare_tags);
    desc->tags = tags;
}

/// Leaves the memory of the keys on top of the stack.
static void read_keys(lua_State *L, int table, tecs_sheet_slice *slice)
{
    int list = push_member(L, table, "keys");
    tecs_slice_key *keys =
        tecs_lua_new_list(L, list, "sheet: the keys of a slice", sizeof *keys, &slice->key_count);
    for (uint32_t index = 0; index < slice->key_count; index++) {
        tecs_slice_key *key = &keys[index];
        *key = (tecs_slice_key){.frame = 1, .pivot = {NAN, NAN}};
        take_listed(L, list, index, &key_layout, key);
        key->has_pivot = !isnan(key->pivot.x) || !isnan(key->pivot.y);
        key->pivot.x = isnan(key->pivot.x) ? key->bounds.width / 2.0F : key->pivot.x;
        key->pivot.y = isnan(key->pivot.y) ? key->bounds.height / 2.0F : key->pivot.y;
    }
    slice->keys = keys;
}

static void read_slices(lua_State *L, tecs_sheet_desc *desc)
{
    static const char *const others[] = {"keys", NULL};
    int list = push_member(L, 1, "slices");
    tecs_sheet_slice *slices =
        tecs_lua_new_list(L, list, "sheet: slices", sizeof *slices, &desc->slice_count);
    lua_newtable(L);
    int kept = lua_gettop(L);
    for (uint32_t index = 0; index < desc->slice_count; index++) {
        lua_rawgeti(L, list, (int)index + 1);
        if (!lua_istable(L, kept + 1)) {
            tecs_lua_refuse(L, kept + 1, "sheet: each slice", "a table");
        }
        tecs_lua_check_struct(L, kept + 1, &slice_layout, &slices[index], others);
        read_keys(L, kept + 1, &slices[index]);
        lua_rawseti(L, kept, (int)index + 1);
        lua_settop(L, kept);
    }
    desc->slices = slices;
}

static int finish(lua_State *L, tecs_sheet_desc *desc)
{
    read_tags(L, desc);
    read_slices(L, desc);
    return tecs_lua_return_sheet(L, tecs_sheet_create(desc));
}

int tecs_lua_new_grid_sheet(lua_State *L)
{
    static const char *const required[] = {
        "name", "imageWidth", "imageHeight", "frameWidth", "frameHeight", NULL};
    static const char *const others[] = {"tags", "slices", NULL};
    static const tecs_struct layout = TECS_LAYOUT(tecs_sheet_desc, "grid", sheet_fields, NULL);
    tecs_sheet_desc desc;
    tecs_lua_check_required(L, 1, "grid", required);
    tecs_lua_check_struct(L, 1, &layout, &desc, others);
    return finish(L, &desc);
}

int tecs_lua_new_rects_sheet(lua_State *L)
{
    static const char *const required[] = {"name", "imageWidth", "imageHeight", "frames", NULL};
    static const char *const others[] = {"frames", "tags", "slices", NULL};
    tecs_struct layout = TECS_LAYOUT(tecs_sheet_desc, "rects", sheet_fields, NULL);
    layout.field_count = COMMON_FIELDS;
    tecs_sheet_desc desc;
    tecs_lua_check_required(L, 1, "rects", required);
    tecs_lua_check_struct(L, 1, &layout, &desc, others);
    read_frames(L, &desc);
    return finish(L, &desc);
}
