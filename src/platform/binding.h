/// One thing that an action can be bound to, and its name.
#ifndef TECS_PLATFORM_BINDING_H
#define TECS_PLATFORM_BINDING_H

#include "tecs/error.h"

#define TECS_BINDING_NAME_CAPACITY 48

typedef enum tecs_binding_kind {
    TECS_BINDING_KEY,
    TECS_BINDING_MOUSE,
    TECS_BINDING_PAD,
    TECS_BINDING_AXIS,
} tecs_binding_kind;

typedef struct tecs_binding {
    tecs_binding_kind kind;
    uint32_t code;    ///< The key, button or axis.
    int8_t direction; ///< Of an axis: 1 or -1.
} tecs_binding;

tecs_result tecs_binding_parse(const char *name, tecs_binding *binding);
void tecs_binding_name(tecs_binding binding, char name[TECS_BINDING_NAME_CAPACITY]);

#endif
