/// Keeps the list of fingers that are down.
#include "platform/input.h"

void tecs_input_fold_touch(tecs_input *input, const tecs_platform_event *event)
{
    uint32_t index = 0;
    while (index < input->touch_count &&
        (input->touches[index].device != event->touch_device ||
            input->touches[index].finger != event->finger)) {
        index++;
    }
    if (index == input->touch_count) {
        if (event->kind != TECS_EVENT_FINGER_DOWN || index == TECS_MAX_TOUCHES) {
            return;
        }
        input->touch_count++;
    }
    if (event->kind == TECS_EVENT_FINGER_UP || event->kind == TECS_EVENT_FINGER_CANCELED) {
        tecs_array_close_gap(input->touches, &input->touch_count, index, sizeof(tecs_touch));
        return;
    }
    input->touches[index] = (tecs_touch){event->touch_device, event->finger, event->x, event->y,
        event->normal_x, event->normal_y, event->pressure};
}

tecs_touch_list tecs_input_touches(const tecs_input *input, tecs_input_layer layer)
{
    if (!tecs_input_can_read(input, layer)) {
        return (tecs_touch_list){0};
    }
    return (tecs_touch_list){input->touches, input->touch_count};
}
