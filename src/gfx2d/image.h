/// The process's images, as an atlas reads them.
#ifndef TECS_GFX2D_IMAGE_H
#define TECS_GFX2D_IMAGE_H

#include "base/array.h"
#include "formats/image.h"
#include "tecs/gfx/image.h"

typedef struct tecs_image_record {
    char *name;
    char *failure;
    tecs_image_state state;
    tecs_bitmap bitmap; ///< Zeroed unless resident. It is kept so that a new device can have it.
    tecs_image_filter filter;
    tecs_image_address address;
    uint64_t version; ///< The store's, when the pixels last changed.
} tecs_image_record;

typedef struct tecs_image_store {
    TECS_ARRAY(tecs_image_record) records; ///< The first has id 1.
    uint64_t version;
} tecs_image_store;

/// Nothing changes until the matching unlock.
const tecs_image_store *tecs_images_lock(void);
void tecs_images_unlock(void);

#endif
