/// Finds frames, tags and slices in a sheet's contents.
#include "gfx2d/sheets/contents.h"

const tecs_tag *tecs_contents_tag(const tecs_sheet_contents *contents, uint32_t id)
{
    for (uint32_t index = 0; index < contents->tag_count; index++) {
        if (contents->tags[index].id == id) {
            return &contents->tags[index];
        }
    }
    return id == 0 ? &contents->whole : NULL;
}

const tecs_slice *tecs_contents_slice(const tecs_sheet_contents *contents, uint32_t id)
{
    for (uint32_t index = 0; index < contents->slice_count; index++) {
        if (contents->slices[index].id == id) {
            return &contents->slices[index];
        }
    }
    return NULL;
}

static float across(float from, float to, int32_t pixel, uint32_t side)
{
    return (float)(from + ((double)to - from) * pixel / side);
}

tecs_frame_info tecs_contents_frame(
    const tecs_sheet_contents *contents, tecs_sprite binding, uint32_t frame)
{
    const tecs_sheet_frame *at = &contents->frames[frame - 1];
    tecs_extent size = contents->image_size;
    return (tecs_frame_info){
        .rect = {(float)at->x, (float)at->y, (float)at->width, (float)at->height},
        .source = {(float)at->x - (float)at->offset_x, (float)at->y - (float)at->offset_y,
            (float)at->source_width, (float)at->source_height},
        .sprite = {binding.image, across(binding.u0, binding.u1, at->x, size.width),
            across(binding.v0, binding.v1, at->y, size.height),
            across(binding.u0, binding.u1, at->x + at->width, size.width),
            across(binding.v0, binding.v1, at->y + at->height, size.height)},
        .duration = at->duration / 1000.0,
    };
}

const tecs_slice_key *tecs_slice_key_in_force(const tecs_slice *slice, uint32_t frame)
{
    uint32_t first = 0;
    uint32_t end = slice->given.key_count;
    while (end - first > 1) {
        uint32_t middle = (first + end) / 2;
        if (slice->given.keys[middle].frame <= frame) {
            first = middle;
        } else {
            end = middle;
        }
    }
    return &slice->given.keys[first];
}

tecs_point tecs_slice_key_pivot(const tecs_slice_key *key)
{
    tecs_point centre = {key->bounds.width / 2.0F, key->bounds.height / 2.0F};
    tecs_point within = key->has_pivot ? key->pivot : centre;
    return (tecs_point){key->bounds.x + within.x, key->bounds.y + within.y};
}
