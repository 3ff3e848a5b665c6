/// One thing that an action can be bound to, and its name.
#ifndef TECS_PLATFORM_CONTROL_H
#define TECS_PLATFORM_CONTROL_H

#include "tecs/error.h"

#define TECS_CONTROL_NAME_CAPACITY 48

typedef enum tecs_control_kind {
    TECS_CONTROL_KEY,
    TECS_CONTROL_MOUSE,
    TECS_CONTROL_PAD,
    TECS_CONTROL_AXIS,
} tecs_control_kind;

typedef struct tecs_control {
    tecs_control_kind kind;
    uint32_t code;    ///< The key, button or axis.
    int8_t direction; ///< Of an axis: 1 or -1.
} tecs_control;

tecs_result tecs_control_parse(const char *name, tecs_control *binding);
void tecs_control_name(tecs_control binding, char name[TECS_CONTROL_NAME_CAPACITY]);

#endif
