/// The fields that everything with a place in space starts with.
#ifndef TECS_SCENE_DESCRIBE3D_H
#define TECS_SCENE_DESCRIBE3D_H

#include "scene/describe.h"

#define TECS_POSE3D_FIELDS                                                                      \
    TECS_FINITE_FIELD(x, "x"), TECS_FINITE_FIELD(y, "y"), TECS_FINITE_FIELD(z, "z"),            \
        TECS_FINITE_FIELD(rotation.x, "rotationX"), TECS_FINITE_FIELD(rotation.y, "rotationY"), \
        TECS_FINITE_FIELD(rotation.z, "rotationZ"), TECS_FINITE_FIELD(rotation.w, "rotationW")

#endif
