/// An application's part in the debug server.
#include "app/app.h"

tecs_result tecs_app_open_server(tecs_app *app)
{
    bool listens = app->desc.mcp_port != 0 && tecs_mcp_port() == 0;
    TECS_TRY(listens ? tecs_mcp_listen(app->desc.mcp_port) : TECS_OK);
    app->owns_server = true;
    return TECS_OK;
}

static tecs_result clear_crash(void *app)
{
    return tecs_app_clear_crash(app);
}

static const char *mode_of(const tecs_app_desc *desc)
{
    if (desc->headless) {
        return "headless";
    }
    return desc->offscreen ? "offscreen" : "windowed";
}

void tecs_app_serve(tecs_app *app)
{
    if (tecs_mcp_port() == 0) {
        return;
    }
    tecs_mcp_serve(&(tecs_debug_game){
        .world = app->world,
        .name = app->desc.name,
        .mode = mode_of(&app->desc),
        .debug = app->desc.debug,
        .suspended = app->status.suspended,
        .frame = app->status.frame,
        .elapsed = app->status.elapsed,
        .crash = tecs_app_crashed(app),
        .renderer = app->renderer,
        .target_size = tecs_app_target_size(app),
        .clock = &app->clock,
        .clear_crash = clear_crash,
        .app = app,
    });
}
