/// Checks the description of a sheet, and makes its contents.
#include "gfx2d/sheets/contents.h"

#include "gfx2d/sheets/labels.h"

#include <math.h>
#include <stdlib.h>

enum {
    LARGEST_SIDE = 1 << 20
};

static const double usual_duration = 100.0;
static const double shortest_duration = 0.001;
static const double longest_duration = 1e8;

static tecs_result check_size(const char *what, int32_t width, int32_t height)
{
    if (width <= 0 || height <= 0 || width > LARGEST_SIDE || height > LARGEST_SIDE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s is %d by %d; each side must be from 1 to %d", what,
            width, height, LARGEST_SIDE);
    }
    return TECS_OK;
}

static tecs_result check_count(const char *what, const void *items, uint64_t count, uint32_t most)
{
    if (count > most) {
        return tecs_fail(TECS_ERR_LIMIT, "it has %llu %s; the limit is %u",
            (unsigned long long)count, what, most);
    }
    if (count > 0 && items == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "it has a count of %s but no list of them", what);
    }
    return TECS_OK;
}

/// Turns a `count` of 0 into as many cells as fit along one side.
static tecs_result fit_cells(
    const tecs_sheet_grid *grid, const char *what, int32_t side, int32_t cell, uint32_t *count)
{
    // A last cell that reaches into the far margin still fits the image.
    int64_t fitting =
        TECS_MAX((int64_t)side - grid->margin + grid->spacing, 0) / ((int64_t)cell + grid->spacing);
    if (fitting == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "it has no frames: no cell of %d by %d fits the image",
            grid->frame_width, grid->frame_height);
    }
    if (*count > fitting) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s is %u, but only %lld fit", what, *count, (long long)fitting);
    }
    *count = *count > 0 ? *count : (uint32_t)fitting;
    return TECS_OK;
}

static tecs_result settle_grid(const tecs_sheet_desc *desc, tecs_sheet_grid *grid)
{
    TECS_TRY(check_size("a frame", grid->frame_width, grid->frame_height));
    if (grid->margin < 0 || grid->spacing < 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "margin and spacing cannot be below 0");
    }
    TECS_TRY(fit_cells(grid, "columns", desc->image_width, grid->frame_width, &grid->columns));
    TECS_TRY(fit_cells(grid, "rows", desc->image_height, grid->frame_height, &grid->rows));
    uint64_t cells = (uint64_t)grid->columns * grid->rows;
    if (grid->count > cells) {
        return tecs_fail(TECS_ERR_ARGUMENT, "count is %u, but the grid has %llu cells", grid->count,
            (unsigned long long)cells);
    }
    cells = grid->count > 0 ? grid->count : cells;
    TECS_TRY(check_count("frames", grid, cells, TECS_MAX_SHEET_FRAMES));
    grid->count = (uint32_t)cells;
    return TECS_OK;
}

static tecs_sheet_frame cell_at(const tecs_sheet_grid *grid, uint32_t index)
{
    int64_t column = index % grid->columns;
    int64_t row = index / grid->columns;
    return (tecs_sheet_frame){
        .x = (int32_t)(grid->margin + column * ((int64_t)grid->frame_width + grid->spacing)),
        .y = (int32_t)(grid->margin + row * ((int64_t)grid->frame_height + grid->spacing)),
        .width = grid->frame_width,
        .height = grid->frame_height,
    };
}

static tecs_result settle_frame(const tecs_sheet_desc *desc, tecs_sheet_frame *frame)
{
    TECS_TRY(check_size("it", frame->width, frame->height));
    if (frame->x < 0 || frame->y < 0 || frame->x > desc->image_width - frame->width ||
        frame->y > desc->image_height - frame->height) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d by %d at %d, %d is outside the image of %d by %d",
            frame->width, frame->height, frame->x, frame->y, desc->image_width, desc->image_height);
    }
    frame->source_width = frame->source_width != 0 ? frame->source_width : frame->width;
    frame->source_height = frame->source_height != 0 ? frame->source_height : frame->height;
    TECS_TRY(check_size("its source", frame->source_width, frame->source_height));
    double fallback = desc->duration != 0.0 ? desc->duration : usual_duration;
    frame->duration = frame->duration != 0.0 ? frame->duration : fallback;
    if (!(frame->duration >= shortest_duration && frame->duration <= longest_duration)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "duration is %g; it must be from %g to %g ms",
            frame->duration, shortest_duration, longest_duration);
    }
    return TECS_OK;
}

static tecs_result add_frames(tecs_sheet_contents *contents, const tecs_sheet_desc *desc)
{
    tecs_sheet_grid grid = desc->grid;
    bool is_grid = desc->frame_count == 0;
    if (is_grid && grid.frame_width == 0 && grid.frame_height == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "it has no frames");
    }
    TECS_TRY(check_size("the image", desc->image_width, desc->image_height));
    TECS_TRY(is_grid
            ? settle_grid(desc, &grid)
            : check_count("frames", desc->frames, desc->frame_count, TECS_MAX_SHEET_FRAMES));
    uint32_t count = is_grid ? grid.count : desc->frame_count;
    contents->frames = tecs_allocate_zeroed(count, sizeof *contents->frames);
    contents->ends = tecs_allocate_zeroed(count + 1, sizeof *contents->ends);
    if (contents->frames == NULL || contents->ends == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < count; index++) {
        tecs_sheet_frame *frame = &contents->frames[index];
        *frame = is_grid ? cell_at(&grid, index) : desc->frames[index];
        if (settle_frame(desc, frame) != TECS_OK) {
            return tecs_fail(tecs_last_result(), "frame %u: %s", index + 1, tecs_last_error());
        }
        contents->ends[index + 1] = contents->ends[index] + frame->duration;
    }
    contents->frame_count = count;
    contents->image_size = (tecs_extent){(uint32_t)desc->image_width, (uint32_t)desc->image_height};
    contents->whole.given = (tecs_sheet_tag){.from = 1, .to = count};
    tecs_tag_measure(contents, &contents->whole);
    return TECS_OK;
}

/// Swaps the name for the copy that lasts.
static tecs_result keep_name(const char *what, const char **name, uint32_t *id)
{
    if (*name == NULL || (*name)[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a %s has no name", what);
    }
    TECS_TRY(tecs_label_intern(*name, id));
    *name = tecs_label_text(*id);
    return TECS_OK;
}

static tecs_result add_tag(tecs_sheet_contents *contents, tecs_sheet_tag given)
{
    uint32_t id = 0;
    TECS_TRY(keep_name("tag", &given.name, &id));
    if (tecs_contents_tag(contents, id) != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "two tags are named '%s'", given.name);
    }
    if (given.from < 1 || given.from > given.to || given.to > contents->frame_count) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "tag '%s' runs from %u to %u, but the frames run from 1 to %u", given.name, given.from,
            given.to, contents->frame_count);
    }
    if ((uint32_t)given.direction > TECS_TAG_PINGPONG_REVERSE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tag '%s' has an unknown direction", given.name);
    }
    tecs_tag *tag = &contents->tags[contents->tag_count++];
    *tag = (tecs_tag){.given = given, .id = id};
    tecs_tag_measure(contents, tag);
    return TECS_OK;
}

static int compare_keys(const void *first, const void *second)
{
    uint32_t one = ((const tecs_slice_key *)first)->frame;
    uint32_t other = ((const tecs_slice_key *)second)->frame;
    return (one > other) - (one < other);
}

static bool is_sound(tecs_rect rect)
{
    return isfinite(rect.x + rect.y + rect.width + rect.height) && rect.width >= 0.0F &&
        rect.height >= 0.0F;
}

static tecs_result check_keys(const tecs_sheet_slice *slice, uint32_t frame_count)
{
    for (uint32_t index = 0; index < slice->key_count; index++) {
        const tecs_slice_key *key = &slice->keys[index];
        if (key->frame < 1 || key->frame > frame_count) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "slice '%s' has a key at frame %u, but the frames run from 1 to %u", slice->name,
                key->frame, frame_count);
        }
        if (index > 0 && key->frame == slice->keys[index - 1].frame) {
            return tecs_fail(
                TECS_ERR_ARGUMENT, "slice '%s' has two keys at frame %u", slice->name, key->frame);
        }
        if (!is_sound(key->bounds) || !is_sound(key->center) ||
            !isfinite(key->pivot.x + key->pivot.y)) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "slice '%s' at frame %u needs finite numbers, and no size below 0", slice->name,
                key->frame);
        }
    }
    return TECS_OK;
}

static tecs_result add_slice(tecs_sheet_contents *contents, tecs_sheet_slice given)
{
    uint32_t id = 0;
    TECS_TRY(keep_name("slice", &given.name, &id));
    if (tecs_contents_slice(contents, id) != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "two slices are named '%s'", given.name);
    }
    if (given.key_count == 0 || given.keys == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "slice '%s' has no keys", given.name);
    }
    if (given.data != NULL) {
        uint32_t data_id = 0;
        TECS_TRY(tecs_label_intern(given.data, &data_id));
        given.data = tecs_label_text(data_id);
    }
    tecs_slice_key *keys = tecs_duplicate(given.keys, given.key_count * sizeof *keys);
    if (keys == NULL) {
        return TECS_ERR_MEMORY;
    }
    qsort(keys, given.key_count, sizeof *keys, compare_keys);
    given.keys = keys;
    contents->slices[contents->slice_count++] = (tecs_slice){given, id};
    return check_keys(&given, contents->frame_count);
}

static tecs_result fill(tecs_sheet_contents *contents, const tecs_sheet_desc *desc)
{
    TECS_TRY(check_count("tags", desc->tags, desc->tag_count, TECS_MAX_SHEET_NAMES));
    TECS_TRY(check_count("slices", desc->slices, desc->slice_count, TECS_MAX_SHEET_NAMES));
    uint64_t key_count = 0;
    for (uint32_t index = 0; index < desc->slice_count; index++) {
        key_count += desc->slices[index].key_count;
    }
    TECS_TRY(check_count("slice keys", desc->slices, key_count, TECS_MAX_SHEET_PARTS));
    TECS_TRY(add_frames(contents, desc));

    contents->tags = tecs_allocate_zeroed(desc->tag_count + 1, sizeof *contents->tags);
    contents->slices = tecs_allocate_zeroed(desc->slice_count + 1, sizeof *contents->slices);
    if (contents->tags == NULL || contents->slices == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint64_t step_count = 0;
    for (uint32_t index = 0; index < desc->tag_count; index++) {
        TECS_TRY(add_tag(contents, desc->tags[index]));
        step_count += contents->tags[index].step_count;
    }
    TECS_TRY(check_count("frames in its tags", desc->tags, step_count, TECS_MAX_SHEET_PARTS));
    for (uint32_t index = 0; index < desc->slice_count; index++) {
        TECS_TRY(add_slice(contents, desc->slices[index]));
    }
    return TECS_OK;
}

tecs_sheet_contents *tecs_sheet_contents_create(const tecs_sheet_desc *desc)
{
    tecs_sheet_contents *contents = TECS_NEW(tecs_sheet_contents);
    if (contents == NULL || fill(contents, desc) != TECS_OK) {
        tecs_sheet_contents_free(contents);
        return NULL;
    }
    return contents;
}

void tecs_sheet_contents_free(tecs_sheet_contents *contents)
{
    if (contents == NULL) {
        return;
    }
    for (uint32_t index = 0; index < contents->slice_count; index++) {
        tecs_free(contents->slices[index].given.keys);
    }
    tecs_free(contents->slices);
    tecs_free(contents->tags);
    tecs_free(contents->ends);
    tecs_free(contents->frames);
    tecs_free(contents);
}
