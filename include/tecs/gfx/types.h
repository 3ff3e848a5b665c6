/// The values that the graphics headers share.
#ifndef TECS_GFX_TYPES_H
#define TECS_GFX_TYPES_H

#include "tecs/ecs/builtins.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_point {
    float x, y;
} tecs_point;

typedef struct tecs_rect {
    float x, y, width, height;
} tecs_rect;

typedef struct tecs_bounds {
    float left, top, right, bottom;
} tecs_bounds;

/// A size in whole pixels.
typedef struct tecs_extent {
    uint32_t width, height;
} tecs_extent;

/// How one rectangle is scaled into another.
typedef enum tecs_fit {
    TECS_FIT_INTEGER,   ///< By the largest whole factor that fits, centred.
    TECS_FIT_LETTERBOX, ///< As large as fits with its shape kept, centred.
    TECS_FIT_STRETCH,   ///< To fill it.
} tecs_fit;

/// "Tint": the colour of a shape, or what an image is multiplied by. The default is opaque white.
/// An alpha below 1 blends.
typedef struct tecs_tint {
    float r, g, b, a;
} tecs_tint;

/// Makes `TECS_ID(Type)` work for a component of the engine. The first use registers it.
#define TECS_ENGINE_COMPONENT_(Type) TECS_API tecs_component tecs_id_of_##Type(void)

TECS_ENGINE_COMPONENT_(tecs_tint);

TECS_END_DECLARATIONS

#endif
