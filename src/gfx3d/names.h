/// The names of 3D resources. A name keeps its id for the life of the process, in every world, so
/// that a snapshot can load before what it names is registered.
#ifndef TECS_GFX3D_NAMES_H
#define TECS_GFX3D_NAMES_H

#include "tecs/reflect.h"

typedef enum tecs_resource_kind {
    TECS_RESOURCE_MESH,
    TECS_RESOURCE_MATERIAL,
    TECS_RESOURCE_SKIN,
    TECS_RESOURCE_MORPH,
    TECS_RESOURCE_KINDS,
} tecs_resource_kind;

extern const tecs_name_table tecs_resource_names[TECS_RESOURCE_KINDS];

/// 0 if the name, which may be null, has no id.
uint32_t tecs_resource_find_name(tecs_resource_kind kind, const char *name);

#endif
