/// The tool that plays the part of the keyboard, the mouse and the window.
#include "debug/tools/builtin.h"

#include "debug/tools/fields.h"
#include "platform/event_queue.h"
#include "platform/events.h"

static tecs_result list_kinds(tecs_mcp_call *call)
{
    tecs_json *kinds = tecs_mcp_put_object(call, call->result, "kinds");
    for (tecs_platform_event_kind kind = 0; kind < TECS_EVENT_KIND_COUNT; kind++) {
        tecs_struct layout = tecs_platform_event_layout(kind);
        tecs_json *names = tecs_mcp_put_array(call, kinds, layout.name);
        // The first field is the kind.
        for (uint32_t index = 1; index < layout.field_count; index++) {
            tecs_mcp_put_string(call, names, NULL, layout.fields[index].name);
        }
    }
    return TECS_OK;
}

static tecs_result send_event(tecs_mcp_call *call)
{
    if (!tecs_has_argument(call, "kind")) {
        return list_kinds(call);
    }
    tecs_platform_event event = {0};
    tecs_struct layout = tecs_platform_event_layout(TECS_EVENT_QUIT);
    TECS_TRY(tecs_take_field(tecs_json_get(call->arguments, "kind"),
        tecs_struct_field(&layout, "kind"), &event, "send_event"));
    layout = tecs_platform_event_layout(event.kind);
    tecs_event_imitate_pointer(&event);
    TECS_TRY(tecs_take_fields(call->arguments, &layout, &event, "kind"));
    if (!tecs_has_argument(call, "modifiers")) {
        tecs_event_imitate_modifiers(&event);
    }
    TECS_TRY(tecs_platform_push(&event));
    tecs_put_struct(call, "sent", &layout, &event);
    return TECS_OK;
}

static const tecs_mcp_tool tools[] = {
    {"send_event",
        "Queues an input event for the next update, such as {\"kind\": \"keyDown\", \"scancode\": "
        "\"Space\"} or {\"kind\": \"mouseDown\", \"button\": \"left\", \"x\": 40, \"y\": 9}. With "
        "no "
        "kind it lists the kinds and their fields.",
        "{\"type\":\"object\",\"properties\":{\"kind\":{\"type\":\"string\"}},"
        "\"additionalProperties\":true}",
        send_event, .when_crashed = true},
};

const tecs_tool_set tecs_event_tools = {tools, TECS_COUNT_OF(tools)};
