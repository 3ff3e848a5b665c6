/// The definitions of the builtin components, in the order of their fixed ids.
#ifndef TECS_ECS_COMPONENTS_BUILTIN_TYPES_H
#define TECS_ECS_COMPONENTS_BUILTIN_TYPES_H

#include "ecs/components/type.h"

typedef struct tecs_builtin_type {
    tecs_component_desc desc;
    uint32_t traits; ///< Those that no description can ask for.
} tecs_builtin_type;

extern const tecs_builtin_type tecs_builtin_types[];
extern const uint32_t tecs_builtin_type_count;

#endif
