/// A loaded map: its document, its images and its edits.
#ifndef TECS_TILED_MAP_H
#define TECS_TILED_MAP_H

#include "formats/tmx/grid.h"
#include "formats/tmx/tmx.h"
#include "tecs/log.h"
#include "tecs/tiled.h"

/// One picture is sampled in several ways, and each way is an image of its own.
typedef enum tecs_sampling {
    TECS_SAMPLE_PLAIN,
    TECS_SAMPLE_SMOOTH,
    TECS_SAMPLE_REPEATED,
    TECS_SAMPLING_COUNT,
} tecs_sampling;

typedef struct tecs_map_art {
    tecs_image images[TECS_SAMPLING_COUNT]; ///< All but the first are made when they are needed.
} tecs_map_art;

typedef struct tecs_map_edit {
    uint32_t layer; ///< From 0.
    int32_t x, y;
    tecs_cell cell;
    tecs_cell authored;
    uint32_t layer_id; ///< Only in a list.
} tecs_map_edit;

typedef TECS_ARRAY(tecs_map_edit) tecs_map_edit_list;

typedef struct tecs_loaded_map {
    tecs_tiled_map handle;
    uint32_t holds;
    uint32_t revision;
    uint32_t readers; ///< Calls that are using the document while game code runs.
    const void *thread;
    uint64_t last_user; ///< The serial number of the latest world's plugin to show it.
    uint64_t digest;    ///< Of the files that the document was read from.
    char *path;
    tecs_tmx_document *document;
    const tecs_tmx *tmx;
    tecs_grid grid;
    tecs_map_art *art; ///< For each of the document's pictures.
    tecs_map files;    ///< The absolute paths that it has read, or tried to.
    tecs_map edits;    ///< The cells that differ from the file's.
    TECS_ARRAY(struct tecs_map_instance *) instances;
} tecs_loaded_map;

tecs_logger *tecs_tiled_logger(void);

// maps.c

/// With one hold and no document. Null on failure.
tecs_loaded_map *tecs_loaded_map_create(const char *path);
/// Null, with the error set, if the handle names none.
tecs_loaded_map *tecs_loaded_map_find(tecs_tiled_map map);
/// The same, with no error.
tecs_loaded_map *tecs_loaded_map_peek(tecs_tiled_map map);
/// This thread's oldest map after `map`, which may be a null handle. Null after the last.
tecs_loaded_map *tecs_loaded_map_next(tecs_tiled_map map);

// load.c

/// Without `may_wait` it blocks. Null on failure.
tecs_loaded_map *tecs_loaded_map_load(const char *path, bool may_wait);

// coordinates.c

/// `name` has `length` bytes, and may start with the layer's groups.
bool tecs_map_layer_is_named(const tecs_tmx_layer *layer, const char *name, size_t length);

// art.c

/// Takes the document's pixels, and makes images of them. Free `*art` with `tecs_free`.
tecs_result tecs_map_art_upload(tecs_tmx_document *document, tecs_map_art **art);
/// The plain image if another cannot be made.
tecs_image tecs_map_art_image(
    const tecs_loaded_map *map, const tecs_tmx_image *image, tecs_sampling sampling);

// edits.c

bool tecs_map_has_cell(const tecs_tmx *tmx, int32_t x, int32_t y);
/// Fills `edits`, in a fixed order.
tecs_result tecs_map_list_edits(const tecs_loaded_map *map, tecs_map_edit_list *edits);
/// Undoes every edit, and makes those of `edits` that fit. Instances are not told.
tecs_result tecs_map_replace_edits(tecs_loaded_map *map, const tecs_map_edit_list *edits);
/// Drops the record of the edits, and leaves the cells as they are.
void tecs_map_forget_edits(tecs_loaded_map *map);

#endif
