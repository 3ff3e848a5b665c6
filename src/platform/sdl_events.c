/// Translates SDL's events into platform events.
#include "platform/sdl_events.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "platform/event_queue.h"
#include "platform/gamepad_devices.h"
#include "platform/platform.h"
#include "platform/window.h"

#include <SDL3/SDL.h>
#include <math.h>

enum {
    CANDIDATES_CAPACITY = 2048
};

typedef struct translation {
    const tecs_window *window;
    tecs_platform_event event;
    char candidates[CANDIDATES_CAPACITY];
    char guid[TECS_PAD_GUID_CAPACITY];
} translation;

typedef void (*translator)(const SDL_Event *from, translation *to);

/// What smooth scrolling has added up to since the last whole notch.
static float wheel_remainder_x;
static float wheel_remainder_y;

static void place(translation *to, float x, float y, float dx, float dy)
{
    const tecs_pointer_map *map = &to->window->pointer_map;
    to->event.x = x * map->scale_x + map->offset_x;
    to->event.y = y * map->scale_y + map->offset_y;
    to->event.dx = dx * map->scale_x;
    to->event.dy = dy * map->scale_y;
}

static void translate_key(const SDL_Event *from, translation *to)
{
    to->event.which = from->key.which;
    to->event.scancode = (tecs_key)from->key.scancode;
    to->event.keycode = from->key.key;
    to->event.modifiers = from->key.mod;
    to->event.repeated = from->key.repeat;
}

static void translate_text(const SDL_Event *from, translation *to)
{
    to->event.text = from->text.text;
}

static void translate_editing(const SDL_Event *from, translation *to)
{
    to->event.text = from->edit.text;
    to->event.data1 = from->edit.start;
    to->event.data2 = from->edit.length;
}

static void translate_candidates(const SDL_Event *from, translation *to)
{
    to->candidates[0] = '\0';
    size_t length = 0;
    for (int i = 0; i < from->edit_candidates.num_candidates; i++) {
        const char *candidate = from->edit_candidates.candidates[i];
        if (length + SDL_strlen(candidate) + 1 >= sizeof to->candidates) {
            break;
        }
        length += (size_t)SDL_snprintf(to->candidates + length, sizeof to->candidates - length,
            "%s%s", i > 0 ? "\n" : "", candidate);
    }
    to->event.text = to->candidates;
    to->event.data1 = from->edit_candidates.selected_candidate;
}

static void set_mouse(translation *to, SDL_MouseID mouse)
{
    to->event.which = mouse;
    to->event.synthetic = mouse == SDL_TOUCH_MOUSEID;
}

static void translate_motion(const SDL_Event *from, translation *to)
{
    set_mouse(to, from->motion.which);
    place(to, from->motion.x, from->motion.y, from->motion.xrel, from->motion.yrel);
}

static void translate_button(const SDL_Event *from, translation *to)
{
    set_mouse(to, from->button.which);
    place(to, from->button.x, from->button.y, 0, 0);
    to->event.button = from->button.button;
    to->event.clicks = from->button.clicks;
}

/// SDL counts notches itself only from 3.2.12.
static int32_t take_ticks(float *remainder, float amount)
{
    bool reversed = *remainder * amount < 0;
    float whole = 0;
    *remainder = modff((reversed ? 0 : *remainder) + amount, &whole);
    return (int32_t)whole;
}

static void translate_wheel(const SDL_Event *from, translation *to)
{
    set_mouse(to, from->wheel.which);
    place(to, from->wheel.mouse_x, from->wheel.mouse_y, 0, 0);
    to->event.flipped = from->wheel.direction == SDL_MOUSEWHEEL_FLIPPED;
    // Subtracting keeps a still axis at 0, where negating would give -0.
    to->event.wheel_x = to->event.flipped ? 0 - from->wheel.x : from->wheel.x;
    to->event.wheel_y = to->event.flipped ? 0 - from->wheel.y : from->wheel.y;
    to->event.wheel_ticks_x = take_ticks(&wheel_remainder_x, to->event.wheel_x);
    to->event.wheel_ticks_y = take_ticks(&wheel_remainder_y, to->event.wheel_y);
}

static void translate_finger(const SDL_Event *from, translation *to)
{
    const SDL_TouchFingerEvent *touch = &from->tfinger;
    tecs_window_size size = tecs_window_get_size(to->window);
    float width = (float)size.width;
    float height = (float)size.height;
    place(to, touch->x * width, touch->y * height, touch->dx * width, touch->dy * height);
    to->event.finger = touch->fingerID;
    to->event.touch_device = touch->touchID;
    to->event.normal_x = touch->x;
    to->event.normal_y = touch->y;
    to->event.pressure = touch->pressure;
}

#if SDL_VERSION_ATLEAST(3, 4, 0)
static void translate_pinch(const SDL_Event *from, translation *to)
{
    to->event.scale = from->pinch.scale;
}
#endif

static void translate_pen_touch(const SDL_Event *from, translation *to)
{
    to->event.which = from->ptouch.which;
    place(to, from->ptouch.x, from->ptouch.y, 0, 0);
}

static void translate_pen_motion(const SDL_Event *from, translation *to)
{
    to->event.which = from->pmotion.which;
    place(to, from->pmotion.x, from->pmotion.y, 0, 0);
}

static void translate_pen_axis(const SDL_Event *from, translation *to)
{
    to->event.which = from->paxis.which;
    place(to, from->paxis.x, from->paxis.y, 0, 0);
    to->event.axis = from->paxis.axis;
    to->event.value = from->paxis.value;
}

static void open_gamepad(const SDL_Event *from, translation *to)
{
    to->event.which = from->gdevice.which;
    tecs_gamepad_device_open(&to->event, to->guid);
}

static void close_gamepad(const SDL_Event *from, translation *to)
{
    to->event.which = from->gdevice.which;
    tecs_gamepad_device_close(to->event.which);
}

static void translate_gamepad_button(const SDL_Event *from, translation *to)
{
    to->event.which = from->gbutton.which;
    to->event.button = from->gbutton.button;
}

static void translate_gamepad_axis(const SDL_Event *from, translation *to)
{
    to->event.which = from->gaxis.which;
    to->event.axis = from->gaxis.axis;
    to->event.value = fmaxf((float)from->gaxis.value / SDL_JOYSTICK_AXIS_MAX, -1.0F);
}

static void translate_window(const SDL_Event *from, translation *to)
{
    to->event.which = from->window.windowID;
    to->event.data1 = from->window.data1;
    to->event.data2 = from->window.data2;
}

static void translate_drop(const SDL_Event *from, translation *to)
{
    to->event.text = from->drop.data;
    place(to, from->drop.x, from->drop.y, 0, 0);
}

static void translate_audio_device(const SDL_Event *from, translation *to)
{
    to->event.which = from->adevice.which;
    to->event.data1 = from->adevice.recording;
}

static void translate_user(const SDL_Event *from, translation *to)
{
    to->event.data1 = from->user.code;
}

static void translate_unknown(const SDL_Event *from, translation *to)
{
    to->event.data1 = (int32_t)from->type;
}

typedef struct rule {
    SDL_EventType type;
    tecs_platform_event_kind kind;
    translator translate; ///< Null if the event has no fields.
} rule;

static const rule life_cycle_rules[] = {
    {SDL_EVENT_TERMINATING, TECS_EVENT_TERMINATING, NULL},
    {SDL_EVENT_LOW_MEMORY, TECS_EVENT_LOW_MEMORY, NULL},
    {SDL_EVENT_WILL_ENTER_BACKGROUND, TECS_EVENT_APP_WILL_ENTER_BACKGROUND, NULL},
    {SDL_EVENT_DID_ENTER_BACKGROUND, TECS_EVENT_APP_DID_ENTER_BACKGROUND, NULL},
    {SDL_EVENT_WILL_ENTER_FOREGROUND, TECS_EVENT_APP_WILL_ENTER_FOREGROUND, NULL},
    {SDL_EVENT_DID_ENTER_FOREGROUND, TECS_EVENT_APP_DID_ENTER_FOREGROUND, NULL},
};

// The most frequent come first.
static const rule polled_rules[] = {
    {SDL_EVENT_MOUSE_MOTION, TECS_EVENT_MOUSE_MOTION, translate_motion},
    {SDL_EVENT_GAMEPAD_AXIS_MOTION, TECS_EVENT_GAMEPAD_AXIS, translate_gamepad_axis},
    {SDL_EVENT_MOUSE_BUTTON_DOWN, TECS_EVENT_MOUSE_DOWN, translate_button},
    {SDL_EVENT_MOUSE_BUTTON_UP, TECS_EVENT_MOUSE_UP, translate_button},
    {SDL_EVENT_MOUSE_WHEEL, TECS_EVENT_MOUSE_WHEEL, translate_wheel},
    {SDL_EVENT_KEY_DOWN, TECS_EVENT_KEY_DOWN, translate_key},
    {SDL_EVENT_KEY_UP, TECS_EVENT_KEY_UP, translate_key},
    {SDL_EVENT_TEXT_INPUT, TECS_EVENT_TEXT_INPUT, translate_text},
    {SDL_EVENT_TEXT_EDITING, TECS_EVENT_TEXT_EDITING, translate_editing},
    {SDL_EVENT_TEXT_EDITING_CANDIDATES, TECS_EVENT_TEXT_CANDIDATES, translate_candidates},
    {SDL_EVENT_FINGER_DOWN, TECS_EVENT_FINGER_DOWN, translate_finger},
    {SDL_EVENT_FINGER_UP, TECS_EVENT_FINGER_UP, translate_finger},
    {SDL_EVENT_FINGER_MOTION, TECS_EVENT_FINGER_MOTION, translate_finger},
    {SDL_EVENT_FINGER_CANCELED, TECS_EVENT_FINGER_CANCELED, translate_finger},
#if SDL_VERSION_ATLEAST(3, 4, 0)
    {SDL_EVENT_PINCH_BEGIN, TECS_EVENT_PINCH_BEGIN, translate_pinch},
    {SDL_EVENT_PINCH_UPDATE, TECS_EVENT_PINCH_UPDATE, translate_pinch},
    {SDL_EVENT_PINCH_END, TECS_EVENT_PINCH_END, translate_pinch},
#endif
    {SDL_EVENT_PEN_DOWN, TECS_EVENT_PEN_DOWN, translate_pen_touch},
    {SDL_EVENT_PEN_UP, TECS_EVENT_PEN_UP, translate_pen_touch},
    {SDL_EVENT_PEN_MOTION, TECS_EVENT_PEN_MOTION, translate_pen_motion},
    {SDL_EVENT_PEN_AXIS, TECS_EVENT_PEN_AXIS, translate_pen_axis},
    {SDL_EVENT_GAMEPAD_ADDED, TECS_EVENT_GAMEPAD_ADDED, open_gamepad},
    {SDL_EVENT_GAMEPAD_REMOVED, TECS_EVENT_GAMEPAD_REMOVED, close_gamepad},
    {SDL_EVENT_GAMEPAD_BUTTON_DOWN, TECS_EVENT_GAMEPAD_BUTTON_DOWN, translate_gamepad_button},
    {SDL_EVENT_GAMEPAD_BUTTON_UP, TECS_EVENT_GAMEPAD_BUTTON_UP, translate_gamepad_button},
    {SDL_EVENT_WINDOW_SHOWN, TECS_EVENT_WINDOW_SHOWN, translate_window},
    {SDL_EVENT_WINDOW_HIDDEN, TECS_EVENT_WINDOW_HIDDEN, translate_window},
    {SDL_EVENT_WINDOW_MOVED, TECS_EVENT_WINDOW_MOVED, translate_window},
    {SDL_EVENT_WINDOW_RESIZED, TECS_EVENT_WINDOW_RESIZED, translate_window},
    {SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED, TECS_EVENT_WINDOW_PIXEL_SIZE_CHANGED, translate_window},
    {SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED, TECS_EVENT_WINDOW_DISPLAY_SCALE_CHANGED,
        translate_window},
    {SDL_EVENT_WINDOW_MINIMIZED, TECS_EVENT_WINDOW_MINIMIZED, translate_window},
    {SDL_EVENT_WINDOW_MAXIMIZED, TECS_EVENT_WINDOW_MAXIMIZED, translate_window},
    {SDL_EVENT_WINDOW_RESTORED, TECS_EVENT_WINDOW_RESTORED, translate_window},
    {SDL_EVENT_WINDOW_FOCUS_GAINED, TECS_EVENT_WINDOW_FOCUS_GAINED, translate_window},
    {SDL_EVENT_WINDOW_FOCUS_LOST, TECS_EVENT_WINDOW_FOCUS_LOST, translate_window},
    {SDL_EVENT_WINDOW_CLOSE_REQUESTED, TECS_EVENT_WINDOW_CLOSE_REQUESTED, translate_window},
    {SDL_EVENT_DROP_FILE, TECS_EVENT_DROP_FILE, translate_drop},
    {SDL_EVENT_DROP_TEXT, TECS_EVENT_DROP_TEXT, translate_drop},
    {SDL_EVENT_AUDIO_DEVICE_ADDED, TECS_EVENT_AUDIO_DEVICE_ADDED, translate_audio_device},
    {SDL_EVENT_AUDIO_DEVICE_REMOVED, TECS_EVENT_AUDIO_DEVICE_REMOVED, translate_audio_device},
    {SDL_EVENT_CLIPBOARD_UPDATE, TECS_EVENT_CLIPBOARD_UPDATE, NULL},
    {SDL_EVENT_USER, TECS_EVENT_USER, translate_user},
    {SDL_EVENT_QUIT, TECS_EVENT_QUIT, NULL},
};

static const rule unknown_rule = {SDL_EVENT_FIRST, TECS_EVENT_UNKNOWN, translate_unknown};

static const rule *find_rule(const rule *rules, size_t count, uint32_t type)
{
    for (size_t i = 0; i < count; i++) {
        if (rules[i].type == type) {
            return &rules[i];
        }
    }
    return NULL;
}

static const rule *find_life_cycle_rule(uint32_t type)
{
    return find_rule(life_cycle_rules, TECS_COUNT_OF(life_cycle_rules), type);
}

// Below, a full queue is not an error to pass on: the next update logs what was dropped.

static bool SDLCALL watch_life_cycle(void *user, SDL_Event *event)
{
    (void)user;
    const rule *found = find_life_cycle_rule(event->type);
    if (found != NULL) {
        (void)tecs_event_queue_add(&(tecs_platform_event){.kind = found->kind});
    }
    return true;
}

tecs_result tecs_sdl_events_watch(void)
{
    wheel_remainder_x = 0;
    wheel_remainder_y = 0;
    return tecs_sdl_check(SDL_AddEventWatch(watch_life_cycle, NULL), "watch for events");
}

void tecs_sdl_events_unwatch(void)
{
    SDL_RemoveEventWatch(watch_life_cycle, NULL);
}

/// SDL reports each move of a gamepad again as a joystick's.
static bool repeats_a_gamepad(uint32_t type)
{
    return (type >= SDL_EVENT_JOYSTICK_AXIS_MOTION && type <= SDL_EVENT_JOYSTICK_UPDATE_COMPLETE) ||
        type == SDL_EVENT_GAMEPAD_UPDATE_COMPLETE;
}

static void queue_polled(const SDL_Event *event, const tecs_window *window, double sdl_epoch)
{
    uint32_t type = SDL_min(event->type, (uint32_t)SDL_EVENT_USER);
    const rule *found = find_rule(polled_rules, TECS_COUNT_OF(polled_rules), type);
    if (found == NULL && (find_life_cycle_rule(type) != NULL || repeats_a_gamepad(type))) {
        return;
    }
    found = found != NULL ? found : &unknown_rule;

    translation to;
    to.window = window;
    to.event = (tecs_platform_event){
        .kind = found->kind,
        .timestamp = sdl_epoch + (double)event->common.timestamp / SDL_NS_PER_SECOND,
    };
    if (found->translate != NULL) {
        found->translate(event, &to);
    }
    (void)tecs_event_queue_add(&to.event);
}

void tecs_sdl_events_pump(const tecs_window *window)
{
    double sdl_epoch = tecs_clock_seconds() - (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        queue_polled(&event, window, sdl_epoch);
    }
    if (tecs_interrupt_take()) {
        (void)tecs_event_queue_add(&(tecs_platform_event){.kind = TECS_EVENT_QUIT});
    }
}
