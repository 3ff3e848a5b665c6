/// Lists the members of an event that a recording stores.
#include "debug/recording/format.h"

#define NUMBER(member)                                                                    \
    {                                                                                     \
        offsetof(tecs_platform_event, member), sizeof(((tecs_platform_event *)0)->member) \
    }
#define STRING(member)                           \
    {                                            \
        offsetof(tecs_platform_event, member), 0 \
    }

const tecs_event_member tecs_event_members[TECS_EVENT_MEMBER_COUNT] = {NUMBER(timestamp),
    NUMBER(which), STRING(text), STRING(guid), NUMBER(scancode), NUMBER(keycode), NUMBER(modifiers),
    NUMBER(repeated), NUMBER(x), NUMBER(y), NUMBER(dx), NUMBER(dy), NUMBER(button), NUMBER(clicks),
    NUMBER(synthetic), NUMBER(wheel_x), NUMBER(wheel_y), NUMBER(wheel_ticks_x),
    NUMBER(wheel_ticks_y), NUMBER(flipped), NUMBER(finger), NUMBER(touch_device), NUMBER(normal_x),
    NUMBER(normal_y), NUMBER(pressure), NUMBER(axis), NUMBER(value), NUMBER(scale), NUMBER(data1),
    NUMBER(data2)};
