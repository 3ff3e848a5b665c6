/// The images that sprites draw. They belong to the process and need no GPU; a renderer copies
/// them when it next draws. Any thread may call these functions.
#ifndef TECS_GFX_IMAGE_H
#define TECS_GFX_IMAGE_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_IMAGE_SIDE 8192U
/// How many names there may be.
#define TECS_MAX_IMAGES 65535U

/// A name keeps its id for good. Id 0 is no image.
typedef struct tecs_image {
    uint32_t id;
} tecs_image;

typedef enum tecs_image_filter {
    TECS_FILTER_NEAREST,
    TECS_FILTER_LINEAR,
} tecs_image_filter;

/// What a sprite shows where its region goes beyond 0..1.
typedef enum tecs_image_address {
    TECS_ADDRESS_CLAMP,
    TECS_ADDRESS_REPEAT,
    TECS_ADDRESS_MIRROR,
} tecs_image_address;

typedef enum tecs_image_state {
    TECS_IMAGE_UNKNOWN,  ///< No name has this id.
    TECS_IMAGE_PENDING,  ///< It has a name and no pixels yet.
    TECS_IMAGE_RESIDENT, ///< It has pixels.
    TECS_IMAGE_FAILED,   ///< See `tecs_image_failure_of`.
    TECS_IMAGE_RELEASED,
} tecs_image_state;

typedef struct tecs_image_options {
    const char *name;
    tecs_image_filter filter;
    tecs_image_address address;
} tecs_image_options;

typedef struct tecs_image_desc {
    const char *name;
    uint32_t width, height;
    const void *pixels; ///< RGBA8 with straight alpha, top row first. Copied.
    size_t size;        ///< Of `pixels`, in bytes.
    tecs_image_filter filter;
    tecs_image_address address;
} tecs_image_desc;

/// Gives the name these pixels, in place of any it had. A null handle on failure.
TECS_API tecs_image tecs_image_upload(const tecs_image_desc *desc);

/// Waits (see tecs/io/wait.h) while a PNG or JPEG asset is decoded, and uploads it. `options` may
/// be null; the name defaults to `path`.
/// A failure gives a null handle, and marks the name failed unless it has pixels, which it keeps.
TECS_API tecs_image tecs_image_load(const char *path, const tecs_image_options *options);

/// The same without the wait. An image with no pixels is pending until it is resident or failed.
TECS_API tecs_image tecs_image_start_load(const char *path, const tecs_image_options *options);

/// The name's id, reserved now if it has none. A null handle on failure.
TECS_API tecs_image tecs_image_id(const char *name);

/// Images that say more about another image's surface, texel for texel. A null handle is no map.
typedef struct tecs_material_maps {
    tecs_image normal_map;   ///< Red is right and green is up; 128, 128, 255 faces the viewer.
    tecs_image emission_map; ///< The light that it gives off: colour times alpha.
    tecs_image orm_map;      ///< Occlusion, roughness and metallic.
} tecs_material_maps;

/// Attaches maps, which the material "textured" uses, in place of any that the image had. Null
/// detaches. It fails if a map and the image are resident and differ in size. One that comes to
/// differ later is not used while it does.
TECS_API tecs_result tecs_image_set_material_maps(tecs_image image, const tecs_material_maps *maps);
TECS_API tecs_material_maps tecs_image_material_maps(tecs_image image);

/// Frees the name's pixels. Fails with `TECS_ERR_NOT_FOUND` if it has none.
TECS_API tecs_result tecs_image_release(const char *name);

TECS_API tecs_image_state tecs_image_state_of(tecs_image image);
/// Why the image failed, or null. The text lasts until the image next changes.
TECS_API const char *tecs_image_failure_of(tecs_image image);
/// Zeroes unless the image is resident.
TECS_API tecs_extent tecs_image_size_of(tecs_image image);
/// Null for an unknown id.
TECS_API const char *tecs_image_name_of(tecs_image image);

/// For a `TECS_NAMED_FIELD` of your own that holds an image.
TECS_API extern const tecs_name_table tecs_image_names;
TECS_API extern const tecs_struct tecs_image_options_layout;
TECS_API extern const tecs_struct tecs_material_maps_layout;
/// Every field but `pixels` and `size`.
TECS_API extern const tecs_struct tecs_image_desc_layout;

TECS_END_DECLARATIONS

#endif
