/// Packs columns into GPU rows. Columns can be written raw, so no value is trusted.
#include "gfx2d/streams.h"

#include "base/compiler.h"
#include "gfx2d/extensions.h"
#include "gfx2d/layout.h"
#include "gfx2d/material.h"
#include "tecs/ecs/archetype.h"

#include <math.h>
#include <string.h>

typedef struct region {
    float u0, v0, u1, v1;
} region;

typedef struct geometry {
    tecs_size2d size;
    tecs_point pivot;
    tecs_parallax parallax;
    float caster_height;
} geometry;

_Static_assert(TECS_MAX_IMAGES <= TECS_LOOK_IMAGE_MASK, "a look holds any image id");

size_t tecs_stream_stride(tecs_stream stream)
{
    static const size_t strides[TECS_STREAM_COUNT] = {
        [TECS_STREAM_TRANSFORM] = sizeof(tecs_transform2d),
        [TECS_STREAM_LOOK] = sizeof(tecs_look),
        [TECS_STREAM_REGION] = sizeof(region),
        [TECS_STREAM_GEOMETRY] = sizeof(geometry),
        [TECS_STREAM_PREVIOUS] = sizeof(tecs_pose2d),
        [TECS_STREAM_PLAYBACK] = sizeof(tecs_playback),
    };
    return strides[stream];
}

static bool has_playback(const tecs_archetype *archetype)
{
    return tecs_archetype_has(archetype, tecs_sprite_frame_picker->component());
}

uint32_t tecs_sources_of(const tecs_archetype *archetype, tecs_source sources[TECS_MOST_SOURCES])
{
    // Regions follow the looks that need them.
    const tecs_source all[] = {
        {TECS_ID(tecs_transform2d), TECS_STREAM_TRANSFORM},
        {TECS_ID(tecs_tint), TECS_STREAM_LOOK},
        {TECS_ID(tecs_sprite), TECS_STREAM_LOOK},
        {TECS_ID(tecs_material), TECS_STREAM_LOOK},
        {TECS_ID(tecs_flash), TECS_STREAM_LOOK},
        {TECS_ID(tecs_clip), TECS_STREAM_LOOK},
        {TECS_ID(tecs_blend), TECS_STREAM_LOOK},
        {TECS_ID(tecs_size2d), TECS_STREAM_GEOMETRY},
        {TECS_ID(tecs_pivot), TECS_STREAM_GEOMETRY},
        {TECS_ID(tecs_parallax), TECS_STREAM_GEOMETRY},
        {TECS_ID(tecs_occluder2d), TECS_STREAM_LOOK},
        {TECS_ID(tecs_occluder2d), TECS_STREAM_GEOMETRY},
        {TECS_ID(tecs_drop_shadow2d), TECS_STREAM_LOOK},
        {TECS_ID(tecs_drop_shadow2d), TECS_STREAM_GEOMETRY},
        {TECS_ID(tecs_previous_transform2d), TECS_STREAM_PREVIOUS},
    };
    uint32_t count = 0;
    for (size_t index = 0; index < TECS_COUNT_OF(all); index++) {
        if (tecs_archetype_has(archetype, all[index].component)) {
            sources[count++] = all[index];
        }
    }
    _Static_assert(TECS_COUNT_OF(all) + 2 <= TECS_MOST_SOURCES, "the playback's sources fit");
    if (has_playback(archetype)) {
        sources[count++] =
            (tecs_source){tecs_sprite_frame_picker->component(), TECS_STREAM_PLAYBACK};
        if (tecs_archetype_has(archetype, TECS_ID(tecs_pivot))) {
            sources[count++] = (tecs_source){TECS_ID(tecs_pivot), TECS_STREAM_PLAYBACK};
        }
    }
    return count;
}

tecs_columns tecs_columns_of(const tecs_archetype *archetype)
{
    return (tecs_columns){
        .transforms = tecs_archetype_read(archetype, TECS_ID(tecs_transform2d)),
        .tints = tecs_archetype_read(archetype, TECS_ID(tecs_tint)),
        .sprites = tecs_archetype_read(archetype, TECS_ID(tecs_sprite)),
        .materials = tecs_archetype_read(archetype, TECS_ID(tecs_material)),
        .flashes = tecs_archetype_read(archetype, TECS_ID(tecs_flash)),
        .clips = tecs_archetype_read(archetype, TECS_ID(tecs_clip)),
        .blends = tecs_archetype_read(archetype, TECS_ID(tecs_blend)),
        .sizes = tecs_archetype_read(archetype, TECS_ID(tecs_size2d)),
        .pivots = tecs_archetype_read(archetype, TECS_ID(tecs_pivot)),
        .parallaxes = tecs_archetype_read(archetype, TECS_ID(tecs_parallax)),
        .previous = tecs_archetype_read(archetype, TECS_ID(tecs_previous_transform2d)),
        .occluders = tecs_archetype_read(archetype, TECS_ID(tecs_occluder2d)),
        .drop_shadows = tecs_archetype_read(archetype, TECS_ID(tecs_drop_shadow2d)),
        .has_round_corners = tecs_archetype_has(archetype, TECS_ID(tecs_round_corners)),
        .has_playback = has_playback(archetype),
    };
}

/// From 0 to `full`. NaN gives 0.
static inline uint32_t quantise(float value, float full)
{
    float scaled = value * full + 0.5F;
    scaled = scaled > 0.0F ? scaled : 0.0F;
    return (uint32_t)(int32_t)(scaled < full ? scaled : full);
}

static inline uint32_t pack_color(float r, float g, float b, float a)
{
    return quantise(r, UINT8_MAX) | quantise(g, UINT8_MAX) << 8 | quantise(b, UINT8_MAX) << 16 |
        quantise(a, UINT8_MAX) << 24;
}

static inline uint32_t hidden_if(bool condition)
{
    return condition ? TECS_LOOK_HIDDEN : 0;
}

/// The functions below each add one column to the looks of a block, and return what it contains.
static uint32_t add_tints(tecs_look *looks, const tecs_tint *tints, uint32_t count, uint32_t flags)
{
    uint32_t content = 0;
    for (uint32_t row = 0; row < count; row++) {
        tecs_tint tint = tints[row];
        bool is_blended = tint.a < 1.0F;
        bool is_hidden = !isfinite(tint.r + tint.g + tint.b + tint.a) || tint.a <= 0.0F;
        looks[row] = (tecs_look){.tint = pack_color(tint.r, tint.g, tint.b, tint.a),
            .flags = flags | (is_blended ? TECS_LOOK_BLENDED : 0) | hidden_if(is_hidden)};
        content |= is_blended ? TECS_FEATURE_BLENDED : TECS_CONTENT_OPAQUE;
    }
    return content;
}

static uint32_t add_white(tecs_look *looks, uint32_t count, uint32_t flags)
{
    for (uint32_t row = 0; row < count; row++) {
        looks[row] = (tecs_look){.tint = UINT32_MAX, .flags = flags};
    }
    return TECS_CONTENT_OPAQUE;
}

static uint32_t add_sprites(tecs_look *looks, const tecs_sprite *sprites, uint32_t count)
{
    uint32_t content = 0;
    for (uint32_t row = 0; row < count; row++) {
        const tecs_sprite *sprite = &sprites[row];
        uint32_t id = sprite->image.id <= TECS_MAX_IMAGES ? sprite->image.id : 0;
        bool is_whole = sprite->u0 == 0 && sprite->v0 == 0 && sprite->u1 == 1 && sprite->v1 == 1;
        looks[row].flags |= id | (is_whole ? 0 : TECS_LOOK_REGION);
        content |= (id != 0 ? TECS_FEATURE_IMAGES : 0) | (is_whole ? 0 : TECS_FEATURE_REGIONS);
    }
    return content;
}

static uint32_t add_materials(tecs_look *looks, const tecs_material *materials, uint32_t count)
{
    const tecs_material_numbering *numbering = tecs_material_numbering_now();
    uint32_t content = 0;
    for (uint32_t row = 0; row < count; row++) {
        tecs_material material = materials[row];
        bool is_known = material.id < numbering->count;
        uint32_t id = is_known ? numbering->shader_ids[material.id] : TECS_MATERIAL_TEXTURED;
        looks[row].surface |= id | quantise(material.param, UINT16_MAX) << TECS_SURFACE_PARAM_SHIFT;
        looks[row].flags |= hidden_if(!is_known || !isfinite(material.param));
        content |= id >= TECS_MATERIAL_COUNT ? TECS_FEATURE_CUSTOM
            : id != TECS_MATERIAL_TEXTURED   ? TECS_FEATURE_MATERIALS
                                             : 0;
    }
    return content;
}

static void add_round_corners(tecs_look *looks, uint32_t count)
{
    for (uint32_t row = 0; row < count; row++) {
        if ((looks[row].surface & UINT8_MAX) == TECS_MATERIAL_ROUNDED) {
            looks[row].surface += TECS_MATERIAL_PANEL - TECS_MATERIAL_ROUNDED;
        }
    }
}

static uint32_t add_flashes(tecs_look *looks, const tecs_flash *flashes, uint32_t count)
{
    for (uint32_t row = 0; row < count; row++) {
        tecs_flash flash = flashes[row];
        looks[row].flash = pack_color(flash.r, flash.g, flash.b, flash.amount);
        looks[row].flags |= hidden_if(!isfinite(flash.r + flash.g + flash.b + flash.amount));
    }
    return TECS_FEATURE_FLASH;
}

static uint32_t add_clips(tecs_look *looks, const tecs_clip *clips, uint32_t count)
{
    for (uint32_t row = 0; row < count; row++) {
        looks[row].surface |= (clips[row].index & UINT8_MAX) << TECS_SURFACE_CLIP_SHIFT;
        looks[row].flags |= hidden_if(clips[row].index > TECS_MAX_CLIPS);
    }
    return TECS_FEATURE_CLIP;
}

static uint32_t add_blends(tecs_look *looks, const tecs_blend *blends, uint32_t count)
{
    uint32_t content = TECS_FEATURE_BLENDED;
    for (uint32_t row = 0; row < count; row++) {
        uint32_t mode = (uint32_t)blends[row].mode;
        looks[row].flags |= mode <= TECS_BLEND_MULTIPLY
            ? TECS_LOOK_BLENDED | mode << TECS_LOOK_MODE_SHIFT
            : TECS_LOOK_HIDDEN;
        content |= mode == TECS_BLEND_MULTIPLY ? TECS_CONTENT_MULTIPLY : 0;
    }
    return content;
}

float tecs_caster_height(const tecs_columns *columns, uint32_t row)
{
    float height = 0;
    if (columns->occluders != NULL) {
        height = columns->occluders[row].height;
    } else if (columns->drop_shadows != NULL) {
        height = columns->drop_shadows[row].height;
    }
    return isfinite(height) && height > 0 ? height : 0;
}

static uint32_t add_casters(tecs_look *looks, const tecs_columns *columns, tecs_row_range rows)
{
    uint32_t flag = columns->occluders != NULL ? TECS_LOOK_OCCLUDER : TECS_LOOK_DROP_SHADOW;
    for (uint32_t row = 0; row < rows.count; row++) {
        looks[row].flags |= tecs_caster_height(columns, rows.first + row) > 0 ? flag : 0;
    }
    return TECS_FEATURE_CASTERS;
}

/// They are built in cached memory and copied out once.
uint32_t tecs_pack_looks(const tecs_columns *columns, tecs_row_range rows, tecs_look *out)
{
    bool casts = columns->occluders || columns->drop_shadows;
    bool has_geometry = columns->sizes || columns->pivots || columns->parallaxes || casts;
    uint32_t flags = (has_geometry ? TECS_LOOK_GEOMETRY : 0) |
        (columns->sizes != NULL ? TECS_LOOK_SIZED : 0) |
        (columns->previous != NULL ? TECS_LOOK_PREVIOUS : 0);
    uint32_t content = (has_geometry ? TECS_FEATURE_GEOMETRY : 0) |
        (columns->previous != NULL ? TECS_FEATURE_PREVIOUS : 0);
    if (columns->has_playback) {
        flags |= TECS_LOOK_PLAYBACK;
        content |= TECS_FEATURE_FRAMES;
    }

    tecs_look looks[TECS_CHANGE_BLOCK_ROWS];
    content |= columns->tints != NULL
        ? add_tints(looks, columns->tints + rows.first, rows.count, flags)
        : add_white(looks, rows.count, flags);
    if (columns->sprites != NULL) {
        content |= add_sprites(looks, columns->sprites + rows.first, rows.count);
    }
    if (columns->materials != NULL) {
        content |= add_materials(looks, columns->materials + rows.first, rows.count);
    }
    if (columns->has_round_corners) {
        add_round_corners(looks, rows.count);
        content |= TECS_FEATURE_PANELS;
    }
    if (columns->flashes != NULL) {
        content |= add_flashes(looks, columns->flashes + rows.first, rows.count);
    }
    if (columns->clips != NULL) {
        content |= add_clips(looks, columns->clips + rows.first, rows.count);
    }
    if (columns->blends != NULL) {
        content &= ~TECS_CONTENT_OPAQUE;
        content |= add_blends(looks, columns->blends + rows.first, rows.count);
    }
    if (casts) {
        content |= add_casters(looks, columns, rows);
    }
    memcpy(out, looks, rows.count * sizeof *looks);
    return content;
}

static void pack_regions(const tecs_columns *columns, tecs_row_range rows, region *out)
{
    for (uint32_t row = 0; row < rows.count; row++) {
        const tecs_sprite *sprite = &columns->sprites[rows.first + row];
        out[row] = (region){sprite->u0, sprite->v0, sprite->u1, sprite->v1};
    }
}

static void pack_geometry(const tecs_columns *columns, tecs_row_range rows, geometry *out)
{
    static const geometry plain = {{1.0F, 1.0F}, {0.5F, 0.5F}, {1.0F, 1.0F}, 0};
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        out[row - rows.first] = (geometry){
            columns->sizes != NULL ? columns->sizes[row] : plain.size,
            columns->pivots != NULL ? (tecs_point){columns->pivots[row].x, columns->pivots[row].y}
                                    : plain.pivot,
            columns->parallaxes != NULL ? columns->parallaxes[row] : plain.parallax,
            tecs_caster_height(columns, row),
        };
    }
}

void tecs_stream_pack(tecs_stream stream, const tecs_columns *columns, tecs_row_range rows,
    void *out, uint32_t *block_content)
{
    switch (stream) {
    case TECS_STREAM_TRANSFORM:
        memcpy(out, columns->transforms + rows.first, rows.count * sizeof *columns->transforms);
        break;
    case TECS_STREAM_LOOK:
        for (uint32_t done = 0; done < rows.count; done += TECS_CHANGE_BLOCK_ROWS) {
            tecs_row_range block = {
                rows.first + done, TECS_MIN(rows.count - done, TECS_CHANGE_BLOCK_ROWS)};
            block_content[block.first / TECS_CHANGE_BLOCK_ROWS] =
                tecs_pack_looks(columns, block, (tecs_look *)out + done);
        }
        break;
    case TECS_STREAM_REGION:
        pack_regions(columns, rows, out);
        break;
    case TECS_STREAM_GEOMETRY:
        pack_geometry(columns, rows, out);
        break;
    default:
        memcpy(out, columns->previous + rows.first, rows.count * sizeof *columns->previous);
        break;
    }
}
