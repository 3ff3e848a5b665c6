/// What a sheet holds, checked and never changed, and the order in which a tag shows its frames.
#ifndef TECS_GFX2D_SHEETS_CONTENTS_H
#define TECS_GFX2D_SHEETS_CONTENTS_H

#include "base/compiler.h"
#include "base/memory.h"
#include "tecs/gfx/sheet.h"

typedef struct tecs_tag {
    tecs_sheet_tag given;
    uint32_t id;
    uint32_t step_count; ///< The frames that one cycle shows.
    double cycle;        ///< In seconds.
} tecs_tag;

typedef struct tecs_slice {
    tecs_sheet_slice given; ///< Its keys ascend by frame.
    uint32_t id;
} tecs_slice;

typedef struct tecs_sheet_contents {
    tecs_extent image_size;
    tecs_sheet_frame *frames; ///< From index 0, with every default filled in.
    uint32_t frame_count;
    double *ends; ///< `ends[n]` is the milliseconds that the first n frames take.
    tecs_tag whole;
    tecs_tag *tags;
    uint32_t tag_count;
    tecs_slice *slices;
    uint32_t slice_count;
} tecs_sheet_contents;

/// Null on failure.
tecs_sheet_contents *tecs_sheet_contents_create(const tecs_sheet_desc *desc);
void tecs_sheet_contents_free(tecs_sheet_contents *contents);

/// Null if there is none. Tag 0 is the whole sheet.
const tecs_tag *tecs_contents_tag(const tecs_sheet_contents *contents, uint32_t id);
const tecs_slice *tecs_contents_slice(const tecs_sheet_contents *contents, uint32_t id);

/// `frame` is in range, here and in the next.
tecs_frame_info tecs_contents_frame(
    const tecs_sheet_contents *contents, tecs_sprite binding, uint32_t frame);
const tecs_slice_key *tecs_slice_key_in_force(const tecs_slice *slice, uint32_t frame);
/// In pixels of the untrimmed frame.
tecs_point tecs_slice_key_pivot(const tecs_slice_key *key);

// A phase is a fraction of a cycle, in units of 2^-32. The CPU and the GPU both pick frames by
// comparing phases, and so they agree exactly.

#define TECS_PHASE_UNITS 4294967296.0

/// Added to a time in cycles, so that steps which sum to a frame's end reach the next frame.
#define TECS_CYCLE_SLACK (1.0 / 16777216.0)

/// Fills in `step_count` and `cycle`.
void tecs_tag_measure(const tecs_sheet_contents *contents, tecs_tag *tag);
/// Steps count from 0.
uint32_t tecs_tag_frame(const tecs_tag *tag, uint32_t step);
uint32_t tecs_tag_step_start(
    const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t step);
uint32_t tecs_tag_frame_at(
    const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t phase);

/// Wraps. What is not finite gives 0.
uint32_t tecs_phase_of_time(const tecs_tag *tag, double seconds);

#endif
