/// Describes, checks and copies an application's options.
#include "app/app.h"

#include "base/packaged.h"
#include "render/renderer.h"

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    MAX_FRAMES_IN_FLIGHT = 3,
};

static const uint64_t default_rewind_bytes = (uint64_t)256 << 20;

static const char *const present_modes[] = {"vsync", "immediate", "mailbox", NULL};

typedef tecs_app_desc tecs_described;

static const tecs_field option_fields[] = {
    TECS_FIELD(debug),
    TECS_FIELD(headless),
    TECS_FIELD(offscreen),
    TECS_FIELD(screenshot),
    TECS_FIELD(checkpoint),
    TECS_FIELD(record),
    TECS_FIELD(replay),
    TECS_RANGE_FIELD(rewind_bytes, "rewindBytes", 1, 0x1p40),
    TECS_RANGE_FIELD(max_frames, "maxFrames", 1, UINT32_MAX),
    TECS_FIELD_AS(log_file, "logFile"),
    TECS_ENUM_FIELD(present_mode, "presentMode", present_modes),
    TECS_RANGE_FIELD(frames_in_flight, "framesInFlight", 1, MAX_FRAMES_IN_FLIGHT),
};

const tecs_struct tecs_app_options_layout = {"application", sizeof(tecs_app_desc),
    TECS_ALIGNOF(tecs_app_desc), option_fields, TECS_COUNT_OF(option_fields), NULL};

static void fill_defaults(tecs_app_desc *desc)
{
    static char *const no_arguments[] = {NULL};

    desc->headless = desc->headless && !desc->offscreen;
    desc->world.checked = desc->world.checked || desc->debug;
    // A game that was shipped with a port must start all the same.
    desc->mcp_port = tecs_is_packaged() ? 0 : desc->mcp_port;
    bool has_own_end = desc->mcp_port != 0 || desc->replay != NULL;
    if (desc->max_frames == 0 && !has_own_end && (desc->headless || desc->offscreen)) {
        desc->max_frames = 1;
    }
    if (desc->rewind_bytes == 0) {
        desc->rewind_bytes = default_rewind_bytes;
    }
    if (desc->frames_in_flight == 0) {
        desc->frames_in_flight = DEFAULT_FRAMES_IN_FLIGHT;
    }
    if (desc->name == NULL || desc->name[0] == '\0') {
        desc->name = "tecs";
    }
    if (desc->arguments == NULL) {
        desc->arguments = no_arguments;
    }
}

static tecs_result check(tecs_app_desc desc)
{
    // Here 0 is "no limit", which the field's bounds would refuse.
    desc.max_frames = TECS_MAX(desc.max_frames, 1);
    TECS_TRY(tecs_struct_check(&tecs_app_options_layout, &desc));
    if (desc.log_level != TECS_LOG_DEFAULT && tecs_log_level_name(desc.log_level) == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "application: %d is not a log level", desc.log_level);
    }
    if (desc.mcp_port < TECS_MCP_ANY_PORT || desc.mcp_port > UINT16_MAX) {
        return tecs_fail(TECS_ERR_ARGUMENT, "application: %d is not a port", desc.mcp_port);
    }
    if (desc.screenshot != NULL && desc.screenshot[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "application: screenshot is empty; name a PNG file");
    }
    if (desc.screenshot != NULL && desc.headless) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "application: a headless run draws nothing for the screenshot; use offscreen instead");
    }
    if (desc.checkpoint != NULL && desc.checkpoint[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "application: checkpoint is empty; name a file");
    }
    if (desc.record != NULL && desc.replay != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "application: give record or replay, not both");
    }
    TECS_TRY(tecs_struct_check(&tecs_watch_options_layout, desc.watch_options));
    return tecs_renderer_check_options(&desc.renderer);
}

static tecs_result copy_strings(tecs_app *app)
{
    tecs_app_desc *desc = &app->desc;
    const char **strings[] = {&desc->name, &desc->identifier, &desc->screenshot, &desc->log_file,
        &desc->window.title, &desc->window.icon, &desc->checkpoint, &app->watch_options.root,
        &desc->record, &desc->replay};
    for (size_t i = 0; i < TECS_COUNT_OF(strings); i++) {
        if (*strings[i] == NULL) {
            continue;
        }
        *strings[i] = tecs_arena_copy_string(&app->strings, *strings[i]);
        if (*strings[i] == NULL) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

tecs_result tecs_app_take_options(tecs_app *app, const tecs_app_desc *desc)
{
    app->desc = desc != NULL ? *desc : (tecs_app_desc){0};
    const tecs_watch_options *watch_options = app->desc.watch_options;
    app->watch_options = watch_options != NULL ? *watch_options : tecs_watch_defaults();
    app->desc.watch_options = &app->watch_options;
    fill_defaults(&app->desc);
    TECS_TRY(check(app->desc));
    return copy_strings(app);
}
