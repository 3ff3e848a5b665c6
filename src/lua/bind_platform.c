/// Converts Lua arguments for platform events, the clipboard and message boxes.
#include "lua/input.h"

#include "platform/event_queue.h"
#include "platform/events.h"
#include "tecs/platform/desktop.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIMAL = 10,
    ID_CAPACITY = 24,
};

static bool is_touch(tecs_platform_event_kind kind)
{
    return kind >= TECS_EVENT_FINGER_DOWN && kind <= TECS_EVENT_FINGER_CANCELED;
}

void tecs_lua_set_touch_id(lua_State *L, const char *name, uint64_t id)
{
    char text[ID_CAPACITY];
    (void)snprintf(text, sizeof text, "%" PRIu64, id);
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

static void push_touch(lua_State *L, const void *payload)
{
    const tecs_platform_event *event = payload;
    tecs_struct layout = tecs_platform_event_layout(event->kind);
    tecs_lua_push_struct(L, &layout, event);
    tecs_lua_set_touch_id(L, "finger", event->finger);
    tecs_lua_set_touch_id(L, "touchDevice", event->touch_device);
}

/// Takes the id out of the table at index 2.
static uint64_t take_id(lua_State *L, const char *name)
{
    lua_getfield(L, 2, name);
    const char *text = lua_isnil(L, -1) ? "0" : lua_tostring(L, -1);
    if (text == NULL || text[0] == '\0' || text[strspn(text, "0123456789")] != '\0') {
        tecs_lua_refuse(L, -1, name, "a string of digits");
    }
    uint64_t id = strtoull(text, NULL, DECIMAL);
    lua_pushnil(L);
    lua_setfield(L, 2, name);
    return id;
}

/// The fields are a copy, which this may change.
static int push(lua_State *L)
{
    tecs_platform_event event = {
        .kind = tecs_lua_check_choice(L, 1, "push: the kind", tecs_platform_event_names)};
    if (is_touch(event.kind)) {
        event.finger = take_id(L, "finger");
        event.touch_device = take_id(L, "touchDevice");
    }
    tecs_event_imitate_pointer(&event);
    tecs_struct layout = tecs_platform_event_layout(event.kind);
    tecs_lua_update_struct(L, 2, &layout, &event, NULL);
    lua_getfield(L, 2, "modifiers");
    if (lua_isnil(L, -1)) {
        tecs_event_imitate_modifiers(&event);
    }
    return tecs_lua_return_outcome(L, tecs_platform_push(&event));
}

static int event_types(lua_State *L)
{
    lua_newtable(L);
    for (tecs_platform_event_kind kind = 0; kind < TECS_EVENT_KIND_COUNT; kind++) {
        tecs_event type = tecs_platform_event_type(kind);
        if (type.id == 0) {
            tecs_lua_raise(L);
        }
        tecs_lua_push_event(L, type, is_touch(kind) ? push_touch : NULL);
        lua_setfield(L, -2, tecs_platform_event_names[kind]);
    }
    return 1;
}

static int scancode(lua_State *L)
{
    lua_pushinteger(L, tecs_lua_check_named(L, 1, "the key", &tecs_key_names, TECS_KEY_COUNT - 1));
    return 1;
}

static int get_clipboard(lua_State *L)
{
    const char *text = tecs_clipboard_get();
    lua_pushstring(L, text);
    if (text != NULL) {
        return 1;
    }
    lua_pushstring(L, tecs_last_error());
    return 2;
}

static int set_clipboard(lua_State *L)
{
    const char *text = tecs_lua_check_string(L, 1, "setClipboard: the text");
    return tecs_lua_return_outcome(L, tecs_clipboard_set(text));
}

static int message_box(lua_State *L)
{
    const char *title = tecs_lua_check_string(L, 1, "messageBox: the title");
    const char *text = tecs_lua_check_string(L, 2, "messageBox: the text");
    return tecs_lua_return_outcome(L, tecs_message_box(title, text));
}

int tecs_lua_open_platform(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"push", push},
        {"eventTypes", event_types},
        {"scancode", scancode},
        {"getClipboard", get_clipboard},
        {"setClipboard", set_clipboard},
        {"messageBox", message_box},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
