/// The process's images, as an atlas reads them.
#ifndef TECS_GFX2D_IMAGE_H
#define TECS_GFX2D_IMAGE_H

#include "base/array.h"
#include "formats/image.h"
#include "tecs/ecs/world.h"
#include "tecs/gfx/image.h"

#define TECS_PATCH_ROWS 16U

/// How an image was asked for from a file.
typedef struct tecs_image_source {
    tecs_image_filter filter;
    tecs_image_address address;
    uint64_t turn; ///< Orders loads, uploads and releases by when they began.
} tecs_image_source;

typedef struct tecs_image_record {
    char *name;
    char *failure;
    tecs_image_state state;
    tecs_bitmap bitmap; ///< Zeroed unless resident. It is kept so that a new device can have it.
    tecs_image_filter filter;
    tecs_image_address address;
    uint64_t version; ///< The store's, when the pixels last changed.
    uint64_t turn;    ///< Of what last changed them.
    char *file;       ///< Null unless a load is the latest thing asked of it.
    tecs_image_source source;
    /// For each band of `TECS_PATCH_ROWS` rows, the store's version when it was last patched. Null
    /// if none was since `version`.
    uint64_t *patches;
    tecs_material_maps maps;
    bool is_wanted; ///< A snapshot named it while it had no pixels.
} tecs_image_record;

typedef struct tecs_image_store {
    TECS_ARRAY(tecs_image_record) records; ///< The first has id 1.
    uint64_t version;
} tecs_image_store;

/// Nothing changes until the matching unlock.
const tecs_image_store *tecs_images_lock(void);
void tecs_images_unlock(void);

/// Needs the lock. It also has the image sent again, since it may need more room.
void tecs_image_attach_maps(tecs_image image, tecs_material_maps maps);

/// Notes where the image comes from, and gives `source` its turn.
tecs_result tecs_image_begin_load(tecs_image image, const char *file, tecs_image_source *source);

/// These two do nothing to an image that something with a later turn has changed. The first takes
/// the bitmap, and the second keeps the thread's last error.
void tecs_image_end_load(tecs_image image, const tecs_image_source *source, tecs_bitmap bitmap);
void tecs_image_fail_load(tecs_image image, const tecs_image_source *source);

/// Copies `pixels` into a resident image at `x, y`. Only the rows around them are sent again.
tecs_result tecs_image_patch(tecs_image image, uint32_t x, uint32_t y, const tecs_bitmap *pixels);

/// Loads the image unless it is resident: as it was last asked for, or else with its name as the
/// path. It waits.
tecs_image tecs_image_need(const char *name);

/// The first wanted image after `image`, which is then wanted no more, or a null handle.
tecs_image tecs_image_take_wanted(tecs_image image);

/// Has each load of the world fetch the images that its snapshot names. It may be repeated.
tecs_result tecs_images_follow_loads(tecs_world *world);

#endif
