/// Queues platform events until an update takes them.
#include "platform/event_queue.h"

#include "base/clock.h"
#include "base/lock.h"
#include "platform/events.h"
#include "tecs/log.h"
#include "tecs/platform/gamepad.h"

#include <math.h>
#include <string.h>

// Room past the limit for events whose loss would leave a key stuck.
enum {
    RESERVED_EVENTS = 1024
};

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_event_batch waiting;
static tecs_event_summary summary;
static uint32_t dropped;

static bool may_use_reserve(const tecs_platform_event *event)
{
    switch (event->kind) {
    case TECS_EVENT_GAMEPAD_AXIS:
        return fabsf(event->value) < TECS_DEAD_ZONE;
    case TECS_EVENT_QUIT:
    case TECS_EVENT_TERMINATING:
    case TECS_EVENT_KEY_UP:
    case TECS_EVENT_MOUSE_UP:
    case TECS_EVENT_FINGER_UP:
    case TECS_EVENT_FINGER_CANCELED:
    case TECS_EVENT_PEN_UP:
    case TECS_EVENT_GAMEPAD_BUTTON_UP:
    case TECS_EVENT_GAMEPAD_ADDED:
    case TECS_EVENT_GAMEPAD_REMOVED:
    case TECS_EVENT_WINDOW_FOCUS_LOST:
        return true;
    default:
        return false;
    }
}

static void summarise(const tecs_platform_event *event)
{
    switch (event->kind) {
    case TECS_EVENT_QUIT:
    case TECS_EVENT_TERMINATING:
        summary.quit = true;
        break;
    case TECS_EVENT_APP_WILL_ENTER_BACKGROUND:
    case TECS_EVENT_APP_DID_ENTER_BACKGROUND:
        summary.background = true;
        break;
    case TECS_EVENT_APP_DID_ENTER_FOREGROUND:
        summary.background = false;
        break;
    case TECS_EVENT_MOUSE_MOTION:
    case TECS_EVENT_MOUSE_DOWN:
    case TECS_EVENT_MOUSE_UP:
        summary.mouse_x = event->x;
        summary.mouse_y = event->y;
        break;
    case TECS_EVENT_KEY_DOWN:
    case TECS_EVENT_KEY_UP:
        summary.modifiers = event->modifiers;
        break;
    case TECS_EVENT_WINDOW_FOCUS_LOST:
        summary.modifiers = 0;
        break;
    default:
        break;
    }
}

/// A fast mouse would fill the queue during one long frame. Once it is half full, a run of motion
/// becomes one event.
static bool merge_motion(const tecs_platform_event *event)
{
    if (event->kind != TECS_EVENT_MOUSE_MOTION ||
        waiting.events.count < TECS_EVENT_QUEUE_LIMIT / 2) {
        return false;
    }
    tecs_platform_event *last = &waiting.events.items[waiting.events.count - 1];
    if (last->kind != event->kind || last->which != event->which) {
        return false;
    }
    last->timestamp = event->timestamp;
    last->x = event->x;
    last->y = event->y;
    last->dx += event->dx;
    last->dy += event->dy;
    return true;
}

static size_t length_of(const char *text)
{
    return text != NULL ? strlen(text) : 0;
}

static bool copy_string(const char **text)
{
    if (*text == NULL) {
        return true;
    }
    *text = tecs_arena_copy_string(&waiting.text, *text);
    return *text != NULL;
}

static tecs_result append(tecs_platform_event event)
{
    summarise(&event);
    if (merge_motion(&event)) {
        return TECS_OK;
    }
    uint32_t limit = TECS_EVENT_QUEUE_LIMIT + (may_use_reserve(&event) ? RESERVED_EVENTS : 0);
    size_t text_size = length_of(event.text) + length_of(event.guid);
    if (waiting.events.count >= limit || text_size > TECS_EVENT_TEXT_LIMIT - waiting.text_size) {
        dropped++;
        return tecs_fail(TECS_ERR_LIMIT,
            "the event queue is full: it holds %u events and %u bytes of text between updates",
            TECS_EVENT_QUEUE_LIMIT, TECS_EVENT_TEXT_LIMIT);
    }
    if (!copy_string(&event.text) || !copy_string(&event.guid)) {
        return TECS_ERR_MEMORY;
    }
    waiting.text_size += text_size;
    return tecs_array_push(&waiting.events, event) ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_event_queue_add(const tecs_platform_event *event)
{
    tecs_platform_event stamped = *event;
    if (stamped.timestamp == 0) {
        stamped.timestamp = tecs_clock_seconds();
    }
    tecs_lock_acquire(&lock);
    tecs_result result = append(stamped);
    if (event->kind == TECS_EVENT_WINDOW_CLOSE_REQUESTED) {
        result =
            append((tecs_platform_event){.kind = TECS_EVENT_QUIT, .timestamp = stamped.timestamp});
    }
    tecs_lock_release(&lock);
    return result;
}

tecs_result tecs_platform_push(const tecs_platform_event *event)
{
    if (event == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "push: the event is null");
    }
    TECS_TRY(tecs_platform_event_check_kind(event->kind));
    tecs_struct layout = tecs_platform_event_layout(event->kind);
    TECS_TRY(tecs_struct_check(&layout, event));

    bool is_key = event->kind == TECS_EVENT_KEY_DOWN || event->kind == TECS_EVENT_KEY_UP;
    if (is_key && (event->scancode == 0 || (uint32_t)event->scancode >= TECS_KEY_COUNT)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s: scancode is %u; use 1 to %d", layout.name,
            (uint32_t)event->scancode, TECS_KEY_COUNT - 1);
    }
    bool is_button = event->kind == TECS_EVENT_MOUSE_DOWN || event->kind == TECS_EVENT_MOUSE_UP;
    if (is_button && event->button == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s: button is 0; the left one is 1", layout.name);
    }
    return tecs_event_queue_add(event);
}

tecs_event_summary tecs_event_queue_summary(void)
{
    tecs_lock_acquire(&lock);
    tecs_event_summary copy = summary;
    tecs_lock_release(&lock);
    return copy;
}

void tecs_event_queue_seal(tecs_event_batch *batch)
{
    tecs_event_batch spent = *batch;
    spent.events.count = 0;
    spent.text_size = 0;
    tecs_arena_reset(&spent.text);

    tecs_lock_acquire(&lock);
    *batch = waiting;
    waiting = spent;
    uint32_t lost = dropped;
    dropped = 0;
    tecs_lock_release(&lock);

    if (lost > 0) {
        tecs_log(tecs_logger_get("tecs.input"), TECS_LOG_WARN,
            "%u events were dropped because the queue was full", lost);
    }
}

void tecs_event_queue_reset(void)
{
    tecs_lock_acquire(&lock);
    tecs_event_batch_free(&waiting);
    summary = (tecs_event_summary){0};
    dropped = 0;
    tecs_lock_release(&lock);
}

void tecs_event_batch_free(tecs_event_batch *batch)
{
    tecs_array_free(&batch->events);
    tecs_arena_free(&batch->text);
    *batch = (tecs_event_batch){0};
}
