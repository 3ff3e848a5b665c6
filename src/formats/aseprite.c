#include "formats/aseprite.h"

#include "tecs/data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_NUMBER = 1 << 24
};

/// An item of "frames", and the number in its key.
typedef struct listed_frame {
    const tecs_json *value;
    double number;
} listed_frame;

static tecs_result within(tecs_result result, const char *list, size_t index)
{
    return result == TECS_OK ? TECS_OK
                             : tecs_fail(result, "%s[%zu]: %s", list, index, tecs_last_error());
}

static tecs_result read_whole(const tecs_json *object, const char *key, int32_t low, int32_t *whole)
{
    double number = tecs_json_number(tecs_json_get(object, key), NAN);
    if (!(number >= low && number <= LARGEST_NUMBER) || number != floor(number)) {
        return tecs_fail(
            TECS_ERR_FORMAT, "'%s' must be a whole number from %d to %d", key, low, LARGEST_NUMBER);
    }
    *whole = (int32_t)number;
    return TECS_OK;
}

/// Reads the member `key`, an object with a number for each of `letters`, in that order.
static tecs_result read_box(
    const tecs_json *owner, const char *key, const char *letters, int32_t *numbers)
{
    const tecs_json *box = tecs_json_get(owner, key);
    if (tecs_json_kind_of(box) != TECS_JSON_OBJECT) {
        return tecs_fail(TECS_ERR_FORMAT, "'%s' must be an object", key);
    }
    for (size_t index = 0; letters[index] != '\0'; index++) {
        const char letter[] = {letters[index], '\0'};
        if (read_whole(box, letter, -LARGEST_NUMBER, &numbers[index]) != TECS_OK) {
            return tecs_fail(TECS_ERR_FORMAT, "in '%s', %s", key, tecs_last_error());
        }
    }
    return TECS_OK;
}

static tecs_result read_optional_box(
    const tecs_json *owner, const char *key, const char *letters, int32_t *numbers)
{
    return tecs_json_get(owner, key) != NULL ? read_box(owner, key, letters, numbers) : TECS_OK;
}

/// Gives room for the items of a list. Lua writes an empty one as an object.
static void *take_list(
    tecs_aseprite *exported, const tecs_json *list, const char *name, size_t most, size_t item_size)
{
    size_t count = tecs_json_length(list);
    tecs_json_kind kind = tecs_json_kind_of(list);
    if (list != NULL && kind != TECS_JSON_ARRAY && (kind != TECS_JSON_OBJECT || count > 0)) {
        (void)tecs_fail(TECS_ERR_FORMAT, "'%s' must be an array", name);
        return NULL;
    }
    if (count > most) {
        (void)tecs_fail(TECS_ERR_LIMIT, "'%s' has %zu items; the limit is %zu", name, count, most);
        return NULL;
    }
    return tecs_arena_take(&exported->memory, (count + 1) * item_size, _Alignof(double));
}

/// An absent member leaves null.
static tecs_result read_text(
    tecs_aseprite *exported, const tecs_json *object, const char *key, const char **text)
{
    const tecs_json *value = tecs_json_get(object, key);
    *text = NULL;
    if (value == NULL) {
        return TECS_OK;
    }
    if (tecs_json_kind_of(value) != TECS_JSON_STRING) {
        return tecs_fail(TECS_ERR_FORMAT, "'%s' must be a string", key);
    }
    *text = tecs_arena_copy_string(&exported->memory, tecs_json_string(value, ""));
    return *text != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

/// With "inner padding", a frame's box has a clear border that its `spriteSourceSize` does not.
static void drop_padding(const tecs_json *value, tecs_sheet_frame *frame)
{
    const tecs_json *drawn = tecs_json_get(value, "spriteSourceSize");
    double width = tecs_json_number(tecs_json_get(drawn, "w"), 0.0);
    double height = tecs_json_number(tecs_json_get(drawn, "h"), 0.0);
    double border = (frame->width - width) / 2.0;
    bool is_padded = fmin(width, height) >= 1.0 && border >= 1.0 && border == floor(border) &&
        frame->height - height == 2.0 * border;
    if (is_padded) {
        frame->x += (int32_t)border;
        frame->y += (int32_t)border;
        frame->width = (int32_t)width;
        frame->height = (int32_t)height;
    }
}

static tecs_result read_frame(const tecs_json *value, tecs_sheet_frame *frame)
{
    int32_t box[4] = {0};
    int32_t offset[2] = {0};
    int32_t source[2] = {0};
    TECS_TRY(read_box(value, "frame", "xywh", box));
    TECS_TRY(read_optional_box(value, "spriteSourceSize", "xy", offset));
    TECS_TRY(read_optional_box(value, "sourceSize", "wh", source));
    if (tecs_json_boolean(tecs_json_get(value, "rotated"), false)) {
        return tecs_fail(TECS_ERR_FORMAT, "it is rotated; export the sheet without rotation");
    }
    const tecs_json *duration = tecs_json_get(value, "duration");
    if (duration != NULL && !(tecs_json_number(duration, 0.0) > 0.0)) {
        return tecs_fail(TECS_ERR_FORMAT, "'duration' must be a number above 0");
    }
    *frame = (tecs_sheet_frame){box[0], box[1], box[2], box[3], tecs_json_number(duration, 0.0),
        offset[0], offset[1], source[0], source[1]};
    drop_padding(value, frame);
    return TECS_OK;
}

/// The last run of digits, or -1.
static double number_in(const char *key)
{
    double number = -1.0;
    bool in_run = false;
    for (; *key != '\0'; key++) {
        bool is_digit = *key >= '0' && *key <= '9';
        if (is_digit) {
            number = (in_run ? number * 10.0 : 0.0) + (*key - '0');
        }
        in_run = is_digit;
    }
    return number;
}

static int compare_frames(const void *first, const void *second)
{
    double one = ((const listed_frame *)first)->number;
    double other = ((const listed_frame *)second)->number;
    return (one > other) - (one < other);
}

static void list_members(const tecs_json *frames, listed_frame *listed, size_t count)
{
    const char *key = NULL;
    for (size_t index = 0; index < count; index++) {
        listed[index].value = tecs_json_next(frames, &key);
        listed[index].number = number_in(key);
    }
}

/// Keys that do not each carry a number of their own, as in "run 0" and "jump 0", stay in order.
static void order_members(const tecs_json *frames, listed_frame *listed, size_t count)
{
    list_members(frames, listed, count);
    qsort(listed, count, sizeof *listed, compare_frames);
    for (size_t index = 0; index < count; index++) {
        if (listed[index].number <= (index > 0 ? listed[index - 1].number : -1.0)) {
            list_members(frames, listed, count);
            return;
        }
    }
}

static tecs_result read_frames(tecs_aseprite *exported, const tecs_json *list)
{
    size_t count = tecs_json_length(list);
    tecs_json_kind kind = tecs_json_kind_of(list);
    if ((kind != TECS_JSON_ARRAY && kind != TECS_JSON_OBJECT) || count == 0) {
        return tecs_fail(TECS_ERR_FORMAT, "it has no frames: 'frames' must be an array or object");
    }
    if (count > TECS_MAX_SHEET_FRAMES) {
        return tecs_fail(
            TECS_ERR_LIMIT, "it has %zu frames; the limit is %u", count, TECS_MAX_SHEET_FRAMES);
    }
    tecs_sheet_frame *frames = TECS_ARENA_NEW(&exported->memory, tecs_sheet_frame, count);
    listed_frame *listed = TECS_ARENA_NEW(&exported->memory, listed_frame, count);
    if (frames == NULL || listed == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (kind == TECS_JSON_OBJECT) {
        order_members(list, listed, count);
    }
    tecs_sheet_desc *sheet = &exported->sheet;
    for (size_t index = 0; index < count; index++) {
        const tecs_json *value =
            kind == TECS_JSON_OBJECT ? listed[index].value : tecs_json_at(list, index);
        tecs_sheet_frame frame = {0};
        TECS_TRY(within(read_frame(value, &frame), "frames", index));
        sheet->image_width = TECS_MAX(sheet->image_width, frame.x + frame.width);
        sheet->image_height = TECS_MAX(sheet->image_height, frame.y + frame.height);
        frames[index] = frame;
    }
    sheet->frames = frames;
    sheet->frame_count = (uint32_t)count;
    return TECS_OK;
}

static tecs_result read_name(tecs_aseprite *exported, const tecs_json *object, const char **name)
{
    TECS_TRY(read_text(exported, object, "name", name));
    return *name != NULL ? TECS_OK : tecs_fail(TECS_ERR_FORMAT, "'name' is missing");
}

/// Aseprite allows empty and repeated names. Only the first of a name can be asked for.
static bool can_be_named(const tecs_json *list, size_t index, const char *name)
{
    while (index-- > 0) {
        const tecs_json *earlier = tecs_json_get(tecs_json_at(list, index), "name");
        if (strcmp(tecs_json_string(earlier, ""), name) == 0) {
            return false;
        }
    }
    return name[0] != '\0';
}

static tecs_result read_tag(tecs_aseprite *exported, const tecs_json *value, tecs_sheet_tag *tag)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    int32_t from = 0;
    int32_t to = 0;
    const char *direction = NULL;
    TECS_TRY(read_name(exported, value, &tag->name));
    TECS_TRY(read_whole(value, "from", 0, &from));
    TECS_TRY(read_whole(value, "to", 0, &to));
    TECS_TRY(read_text(exported, value, "direction", &direction));
    tag->from = (uint32_t)from + 1;
    tag->to = (uint32_t)to + 1;
    for (size_t index = 0; index < TECS_COUNT_OF(directions); index++) {
        if (direction == NULL || strcmp(direction, directions[index]) == 0) {
            tag->direction = (tecs_tag_direction)index;
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_FORMAT,
        "the direction '%s' is none of forward, reverse, pingpong and pingpong_reverse", direction);
}

static tecs_result read_tags(tecs_aseprite *exported, const tecs_json *list)
{
    tecs_sheet_tag *tags =
        take_list(exported, list, "frameTags", TECS_MAX_SHEET_NAMES, sizeof *tags);
    if (tags == NULL) {
        return tecs_last_result();
    }
    exported->sheet.tags = tags;
    for (size_t index = 0; index < tecs_json_length(list); index++) {
        tecs_sheet_tag *tag = &tags[exported->sheet.tag_count];
        TECS_TRY(within(read_tag(exported, tecs_json_at(list, index), tag), "frameTags", index));
        exported->sheet.tag_count += can_be_named(list, index, tag->name);
    }
    return TECS_OK;
}

static tecs_rect rect_of(const int32_t box[4])
{
    return (tecs_rect){(float)box[0], (float)box[1], (float)box[2], (float)box[3]};
}

static tecs_result read_key(const tecs_json *value, tecs_slice_key *key)
{
    int32_t frame = 0;
    int32_t bounds[4] = {0};
    int32_t center[4] = {0};
    int32_t pivot[2] = {0};
    TECS_TRY(read_whole(value, "frame", 0, &frame));
    TECS_TRY(read_box(value, "bounds", "xywh", bounds));
    TECS_TRY(read_optional_box(value, "center", "xywh", center));
    TECS_TRY(read_optional_box(value, "pivot", "xy", pivot));
    *key = (tecs_slice_key){(uint32_t)frame + 1, rect_of(bounds), rect_of(center),
        {(float)pivot[0], (float)pivot[1]}, tecs_json_get(value, "pivot") != NULL};
    return TECS_OK;
}

static tecs_result read_slice(
    tecs_aseprite *exported, const tecs_json *value, tecs_sheet_slice *slice)
{
    TECS_TRY(read_name(exported, value, &slice->name));
    TECS_TRY(read_text(exported, value, "data", &slice->data));
    const tecs_json *list = tecs_json_get(value, "keys");
    tecs_slice_key *keys = take_list(exported, list, "keys", TECS_MAX_SHEET_FRAMES, sizeof *keys);
    if (keys == NULL) {
        return tecs_last_result();
    }
    slice->keys = keys;
    slice->key_count = (uint32_t)tecs_json_length(list);
    for (size_t index = 0; index < slice->key_count; index++) {
        TECS_TRY(within(read_key(tecs_json_at(list, index), &keys[index]), "keys", index));
    }
    return TECS_OK;
}

static tecs_result read_slices(tecs_aseprite *exported, const tecs_json *list)
{
    tecs_sheet_slice *slices =
        take_list(exported, list, "slices", TECS_MAX_SHEET_NAMES, sizeof *slices);
    if (slices == NULL) {
        return tecs_last_result();
    }
    exported->sheet.slices = slices;
    for (size_t index = 0; index < tecs_json_length(list); index++) {
        tecs_sheet_slice *slice = &slices[exported->sheet.slice_count];
        TECS_TRY(within(read_slice(exported, tecs_json_at(list, index), slice), "slices", index));
        exported->sheet.slice_count += can_be_named(list, index, slice->name);
    }
    return TECS_OK;
}

static tecs_result read_export(tecs_aseprite *exported, const tecs_json *root)
{
    const tecs_json *meta = tecs_json_get(root, "meta");
    TECS_TRY(read_frames(exported, tecs_json_get(root, "frames")));
    int32_t size[2] = {exported->sheet.image_width, exported->sheet.image_height};
    TECS_TRY(read_optional_box(meta, "size", "wh", size));
    exported->sheet.image_width = size[0];
    exported->sheet.image_height = size[1];
    TECS_TRY(read_text(exported, meta, "image", &exported->image));
    TECS_TRY(read_tags(exported, tecs_json_get(meta, "frameTags")));
    return read_slices(exported, tecs_json_get(meta, "slices"));
}

tecs_aseprite *tecs_aseprite_read(const char *text, size_t size, const char *name)
{
    tecs_json *root = tecs_json_parse(text, size, name);
    tecs_aseprite *exported = root != NULL ? TECS_NEW(tecs_aseprite) : NULL;
    if (exported != NULL && read_export(exported, root) != TECS_OK) {
        (void)tecs_fail(tecs_last_result(), "%s: %s", name, tecs_last_error());
        tecs_aseprite_free(exported);
        exported = NULL;
    }
    tecs_json_free(root);
    return exported;
}

void tecs_aseprite_free(tecs_aseprite *exported)
{
    if (exported != NULL) {
        tecs_arena_free(&exported->memory);
        tecs_free(exported);
    }
}
