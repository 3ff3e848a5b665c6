/// The arrays that hold instances on the GPU, and how columns become their rows.
///
/// What changes every frame is sent as it lies in its column. What seldom changes is packed, and
/// what few entities have is sent only for those.
#ifndef TECS_GFX2D_STREAMS_H
#define TECS_GFX2D_STREAMS_H

#include "tecs/ecs/dirty.h"
#include "tecs/gfx.h"
#include "tecs/gfx/lighting.h"

/// In the order in which the cull shader binds them.
typedef enum tecs_stream {
    TECS_STREAM_TRANSFORM,
    TECS_STREAM_LOOK,
    TECS_STREAM_REGION,
    TECS_STREAM_GEOMETRY,
    TECS_STREAM_PREVIOUS,
    TECS_STREAM_PLAYBACK,
    TECS_STREAM_COUNT,
} tecs_stream;

/// What rows contain, beside the `TECS_FEATURE_` bits.
#define TECS_CONTENT_OPAQUE 0x40000000U
#define TECS_CONTENT_MULTIPLY 0x80000000U

/// The bits of much content, and apart, of only what may be opaque. So the opaque lanes need not
/// pay for what a blended text or particle uses.
typedef struct tecs_contents {
    uint32_t all, opaque;
} tecs_contents;

static inline void tecs_contents_add(tecs_contents *contents, uint32_t content)
{
    contents->all |= content;
    contents->opaque |= content & TECS_CONTENT_OPAQUE ? content : 0;
}

static inline tecs_contents tecs_contents_join(tecs_contents first, tecs_contents second)
{
    return (tecs_contents){first.all | second.all, first.opaque | second.opaque};
}

/// One archetype's columns; null where it has none.
typedef struct tecs_columns {
    const tecs_transform2d *transforms;
    const tecs_tint *tints;
    const tecs_sprite *sprites;
    const tecs_material *materials;
    const tecs_flash *flashes;
    const tecs_clip *clips;
    const tecs_blend *blends;
    const tecs_size2d *sizes;
    const tecs_pivot *pivots;
    const tecs_parallax *parallaxes;
    const tecs_pose2d *previous;
    const tecs_occluder2d *occluders;
    const tecs_drop_shadow2d *drop_shadows;
    bool has_playback;
    bool has_round_corners;
} tecs_columns;

typedef struct tecs_look {
    uint32_t tint;
    uint32_t surface;
    uint32_t flags;
    uint32_t flash;
} tecs_look;

/// A column, and the stream that must be sent again when it is written.
typedef struct tecs_source {
    tecs_component component;
    tecs_stream stream;
} tecs_source;

#define TECS_MOST_SOURCES 17

/// Returns how many of them the archetype has.
uint32_t tecs_sources_of(const tecs_archetype *archetype, tecs_source sources[TECS_MOST_SOURCES]);

tecs_columns tecs_columns_of(const tecs_archetype *archetype);

/// 0 unless the row casts a shadow.
float tecs_caster_height(const tecs_columns *columns, uint32_t row);

/// The size of one row.
size_t tecs_stream_stride(tecs_stream stream);

/// At most a block of rows; without tints they are white. Returns what they contain.
uint32_t tecs_pack_looks(const tecs_columns *columns, tecs_row_range rows, tecs_look *out);

/// Writes the rows, which start a block, to `out`, for any stream but the playbacks. The look
/// stream also notes what each of their blocks contains.
void tecs_stream_pack(tecs_stream stream, const tecs_columns *columns, tecs_row_range rows,
    void *out, uint32_t *block_content);

#endif
