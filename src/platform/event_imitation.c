/// Fills in what a device would have said, for events that a script or a tool makes.
#include "platform/event_queue.h"

void tecs_event_imitate_pointer(tecs_platform_event *event)
{
    if (event->kind >= TECS_EVENT_MOUSE_MOTION && event->kind <= TECS_EVENT_MOUSE_WHEEL) {
        tecs_event_summary so_far = tecs_event_queue_summary();
        event->x = so_far.mouse_x;
        event->y = so_far.mouse_y;
    }
    if (event->kind == TECS_EVENT_MOUSE_DOWN || event->kind == TECS_EVENT_MOUSE_UP) {
        event->clicks = 1;
    }
}

void tecs_event_imitate_modifiers(tecs_platform_event *event)
{
    // For the keys from left Ctrl to right GUI.
    static const uint32_t bits[] = {0x040, 0x001, 0x100, 0x400, 0x080, 0x002, 0x200, 0x800};

    if (event->kind != TECS_EVENT_KEY_DOWN && event->kind != TECS_EVENT_KEY_UP) {
        return;
    }
    uint32_t index = (uint32_t)event->scancode - TECS_KEY_LEFT_CTRL;
    uint32_t bit = index < TECS_COUNT_OF(bits) ? bits[index] : 0;
    uint32_t before = tecs_event_queue_summary().modifiers;
    event->modifiers = event->kind == TECS_EVENT_KEY_DOWN ? before | bit : before & ~bit;
}
