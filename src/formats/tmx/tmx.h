/// Reads a Tiled map with its tilesets, templates and images.
#ifndef TECS_FORMATS_TMX_H
#define TECS_FORMATS_TMX_H

#include "base/arena.h"
#include "base/array.h"
#include "base/file.h"
#include "formats/image.h"
#include "formats/tmx/cells.h"

#define TECS_TMX_MAX_FILE_SIZE ((size_t)256 << 20)
#define TECS_TMX_MAX_FILES 16384U
#define TECS_TMX_MAX_LAYERS 4096U
/// Over all layers, empty cells included.
#define TECS_TMX_MAX_CELLS ((uint64_t)1 << 26)
/// For all that a map holds once read, its pixels included.
#define TECS_TMX_MAX_MEMORY ((size_t)1 << 30)
/// Of any position or length, in pixels.
#define TECS_TMX_MAX_LENGTH 1e9
#define TECS_TMX_MAX_WARNINGS 64U

typedef struct tecs_tmx_files {
    /// Fills `contents` as `tecs_file_read` does.
    tecs_result (*read)(const char *path, bool is_image, tecs_file_contents *contents, void *user);
    void *user;
} tecs_tmx_files;

/// The files beside an image that are its normal, emission and ORM maps.
#define TECS_TMX_SIBLINGS 3

typedef struct tecs_tmx_sibling {
    const char *path;
    tecs_bitmap bitmap; ///< Zeroed if there is no such file.
} tecs_tmx_sibling;

typedef struct tecs_tmx_picture {
    const tecs_tmx_image *image;
    tecs_bitmap bitmap; ///< With the colour key applied. The caller may take it.
    bool is_soft;       ///< Worked out only for those of image layers.
    tecs_tmx_sibling siblings[TECS_TMX_SIBLINGS];
} tecs_tmx_picture;

typedef struct tecs_tmx_document {
    tecs_tmx map;
    TECS_ARRAY(tecs_tmx_picture) pictures;
    TECS_ARRAY(tecs_tmx_tileset) tilesets;
    TECS_ARRAY(tecs_tmx_layer) layers;
    const char *warnings[TECS_TMX_MAX_WARNINGS];
    tecs_arena memory;
} tecs_tmx_document;

/// On failure `*document` is null, and the message starts with the file and the line.
tecs_result tecs_tmx_read(
    const char *path, const tecs_tmx_files *files, tecs_tmx_document **document);

/// Null is ignored.
void tecs_tmx_free(tecs_tmx_document *document);

/// What a cell or an object shows. The tile must be one of the map's.
static inline const tecs_tmx_tile *tecs_tmx_tile_in(const tecs_tmx *map, tecs_tile tile)
{
    return tecs_tmx_tile_of(&map->tilesets[tile.tileset - 1], tile.id);
}

/// The names of the enums' values. Each list ends with null.
extern const char *const tecs_tmx_shape_names[];
extern const char *const tecs_tmx_blend_names[];

#endif
