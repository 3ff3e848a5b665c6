/// The descriptions of platform events, for the queue and for bindings.
#ifndef TECS_PLATFORM_EVENTS_INTERNAL_H
#define TECS_PLATFORM_EVENTS_INTERNAL_H

#include "tecs/platform/events.h"

/// By kind; ends with null.
extern const char *const tecs_platform_event_names[TECS_EVENT_KIND_COUNT + 1];

extern const tecs_name_table tecs_key_names;
extern const tecs_name_table tecs_mouse_button_names;
extern const tecs_name_table tecs_pad_button_names;
extern const tecs_name_table tecs_pad_axis_names;

tecs_result tecs_platform_event_check_kind(tecs_platform_event_kind kind);

/// The fields that apply to a valid kind.
tecs_struct tecs_platform_event_layout(tecs_platform_event_kind kind);

#endif
