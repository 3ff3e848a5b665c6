/// An application's assets, and when changes to their files are handled.
#include "app/app.h"

#include "assets/watcher.h"
#include "tecs/ecs/system.h"

tecs_assets *tecs_app_assets(const tecs_app *app)
{
    return app != NULL ? (tecs_assets *)&app->assets : NULL;
}

tecs_result tecs_app_open_assets(tecs_app *app)
{
    tecs_assets_set_current(&app->assets);
    tecs_watcher_defer_changes();
    return app->desc.watch ? tecs_watcher_install(app->desc.watch_options) : TECS_OK;
}

void tecs_app_close_assets(tecs_app *app)
{
    tecs_watcher_reset();
    tecs_assets_close(&app->assets);
}

static tecs_result handle_changes(tecs_world *world, double dt, void *user)
{
    (void)world;
    (void)dt;
    (void)user;
    return tecs_watcher_handle_changes();
}

void tecs_app_watch(tecs_app *app)
{
    if (!tecs_watcher_poll_if_due()) {
        return;
    }
    if (tecs_app_crashed(app) != NULL) {
        (void)tecs_watcher_handle_changes();
    } else if (!app->handles_changes) {
        // Added with the first change, so that a game whose files stay as they are has none.
        app->handles_changes = true;
        tecs_app_guard(app,
            tecs_system_add(app->world,
                &(tecs_system_desc){.name = "tecs.ReloadAssets",
                    .phase = TECS_PHASE_INGRESS,
                    .tick = handle_changes}));
    }
}
