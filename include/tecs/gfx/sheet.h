/// Sprite sheets: the frames of an image, with their timing, tags and slices.
///
///     tecs_sheet hero = tecs_sheet_load("hero.json", NULL);
///     TECS_SPAWN(world, TECS_VALUE(tecs_sprite, tecs_sheet_sprite(hero, 1)));
///
/// Sheets belong to the process and need no GPU. Any thread may call these functions. Frames count
/// from 1. Durations are given in milliseconds and reported in seconds.
#ifndef TECS_GFX_SHEET_H
#define TECS_GFX_SHEET_H

#include "tecs/gfx/draw.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_SHEETS 0x100000U
#define TECS_MAX_SHEET_FRAMES 65536U
/// Of each of a sheet's tags and its slices.
#define TECS_MAX_SHEET_NAMES 4096U
/// Of the frames that all its tags show, and of the keys of all its slices.
#define TECS_MAX_SHEET_PARTS 0x100000U

/// Id 0 is no sheet.
typedef struct tecs_sheet {
    uint32_t id;
} tecs_sheet;

typedef struct tecs_sheet_frame {
    int32_t x, y, width, height; ///< In the image's pixels.
    double duration;             ///< 0 takes the sheet's.
    /// For a trimmed frame: where those pixels lie in the whole frame, and its size. Else zeroes.
    int32_t offset_x, offset_y, source_width, source_height;
} tecs_sheet_frame;

typedef enum tecs_tag_direction {
    TECS_TAG_FORWARD,
    TECS_TAG_REVERSE,
    TECS_TAG_PINGPONG,         ///< 1, 2, 3, 2.
    TECS_TAG_PINGPONG_REVERSE, ///< 3, 2, 1, 2.
} tecs_tag_direction;

typedef struct tecs_sheet_tag {
    const char *name;
    uint32_t from, to; ///< Inclusive.
    tecs_tag_direction direction;
} tecs_sheet_tag;

/// A slice's shape from one frame until its next key, in pixels of the untrimmed frame.
typedef struct tecs_slice_key {
    uint32_t frame;
    tecs_rect bounds;
    tecs_rect center; ///< Of a nine-patch, from the corner of `bounds`. Else zeroes.
    tecs_point pivot; ///< From the corner of `bounds`.
    bool has_pivot;
} tecs_slice_key;

typedef struct tecs_sheet_slice {
    const char *name;
    const char *data; ///< The artist's own text, or null.
    const tecs_slice_key *keys;
    uint32_t key_count;
} tecs_sheet_slice;

/// Cells, row by row. Zeroes for the last three mean every cell that fits.
typedef struct tecs_sheet_grid {
    int32_t frame_width, frame_height;
    int32_t margin;  ///< Around the whole grid.
    int32_t spacing; ///< Between cells.
    uint32_t columns, rows, count;
} tecs_sheet_grid;

/// Give `frames` or `grid`. Everything is copied.
typedef struct tecs_sheet_desc {
    const char *name; ///< Snapshots store it. It finds the newest sheet that has it.
    int32_t image_width, image_height;
    double duration; ///< Of a frame that has none; 0 means 100.
    tecs_sheet_grid grid;
    const tecs_sheet_frame *frames;
    uint32_t frame_count;
    const tecs_sheet_tag *tags;
    uint32_t tag_count;
    const tecs_sheet_slice *slices;
    uint32_t slice_count;
} tecs_sheet_desc;

/// These three return a null handle on failure.
TECS_API tecs_sheet tecs_sheet_create(const tecs_sheet_desc *desc);

/// Reads the JSON that Aseprite exports. A null `name` takes the image's.
TECS_API tecs_sheet tecs_sheet_from_aseprite(const char *json, size_t size, const char *name);

/// Waits (see tecs/io/wait.h) while it reads such a file and the image beside it, and binds that.
/// The sheet follows changes to both. `options`, which may be null, name the sheet, by default
/// `path`, and say how to sample the image. Loading a file again gives the same sheet.
TECS_API tecs_sheet tecs_sheet_load(const char *path, const tecs_image_options *options);

/// Gives the earlier sheet of the same name the contents of `rebuilt`, under running animations.
/// Both handles then mean that sheet, which keeps its image unless `rebuilt` has one. It fails if
/// a tag or slice would be lost, and the name goes back to the earlier sheet. `sheet` may be null.
TECS_API tecs_result tecs_sheet_replace(tecs_sheet rebuilt, tecs_sheet *sheet);

/// A null handle if no sheet has the name.
TECS_API tecs_sheet tecs_sheet_find(const char *name);

/// Says which image, or which region of one, the frames are cut from.
TECS_API tecs_result tecs_sheet_bind(tecs_sheet sheet, tecs_sprite region);

typedef struct tecs_sheet_info {
    const char *name;
    tecs_extent image_size;
    tecs_sprite binding; ///< Its image is null until the sheet is bound.
    uint32_t frame_count, tag_count, slice_count;
} tecs_sheet_info;

/// Zeroes for an unknown sheet.
TECS_API tecs_sheet_info tecs_sheet_describe(tecs_sheet sheet);

typedef struct tecs_frame_info {
    tecs_rect rect;     ///< In the sheet's pixels.
    tecs_rect source;   ///< The untrimmed frame, in the same pixels.
    tecs_sprite sprite; ///< The bound image, and the frame's region of it.
    double duration;
} tecs_frame_info;

TECS_API tecs_result tecs_sheet_get_frame(tecs_sheet sheet, uint32_t frame, tecs_frame_info *info);

/// The `sprite` of that, or a white one if there is no such frame.
TECS_API tecs_sprite tecs_sheet_sprite(tecs_sheet sheet, uint32_t frame);

// A tag's or slice's id stands for its name, so it is the same in every sheet that has that name.
// Tag 0 is the whole sheet. Names and slice data last as long as the process.

TECS_API bool tecs_sheet_has_tag(tecs_sheet sheet, const char *name);
/// An unknown name is logged once, and gives 0.
TECS_API uint32_t tecs_sheet_tag_id(tecs_sheet sheet, const char *name);
/// From index 0. False past the end.
TECS_API bool tecs_sheet_tag_at(tecs_sheet sheet, uint32_t index, tecs_sheet_tag *tag);
/// The seconds that one pass takes. 0, with the error set, for an unknown tag.
TECS_API double tecs_sheet_cycle(tecs_sheet sheet, uint32_t tag);
/// The frame at `time` seconds, looping. 0, with the error set, for an unknown tag.
TECS_API uint32_t tecs_sheet_frame_at(tecs_sheet sheet, uint32_t tag, double time);

/// 0 for an unknown name.
TECS_API uint32_t tecs_sheet_slice_id(tecs_sheet sheet, const char *name);
/// From index 0, without its keys. False past the end.
TECS_API bool tecs_sheet_slice_at(tecs_sheet sheet, uint32_t index, tecs_sheet_slice *slice);
/// The key in force at `frame`. Before its first key a slice has that one.
TECS_API tecs_result tecs_sheet_slice_key_at(
    tecs_sheet sheet, uint32_t slice, uint32_t frame, tecs_slice_key *key);
/// That key's pivot, or else its centre, in fractions of the frame. On an entity with an
/// `Animation`, the result follows the slice from frame to frame.
TECS_API tecs_result tecs_sheet_pivot_of(
    tecs_sheet sheet, uint32_t slice, uint32_t frame, tecs_pivot *pivot);

/// For a `TECS_NAMED_FIELD` of your own. An unknown sheet's name loads as no sheet.
TECS_API extern const tecs_name_table tecs_sheet_names;
TECS_API extern const tecs_name_table tecs_tag_names;
TECS_API extern const tecs_name_table tecs_slice_names;

TECS_END_DECLARATIONS

#endif
