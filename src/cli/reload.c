/// Replaces a running game when its code changes.
#include "app/app.h"
#include "app/shared_state.h"
#include "app/succession.h"
#include "assets/watched.h"
#include "assets/watcher.h"
#include "cli/game.h"
#include "io/files.h"
#include "render/renderer.h"
#include "tecs/ecs/phase.h"

/// Logs a failure, and keeps it in `failure`.
static void take_over(tecs_game *next, tecs_game *game, tecs_failure *failure)
{
    if (next == NULL) {
        tecs_failure_record(failure, tecs_last_result());
        return;
    }
    tecs_result result = tecs_game_load(next);
    if (result == TECS_OK && tecs_app_get_status(next->app).state != TECS_APP_CREATED) {
        result = tecs_fail(
            TECS_ERR_STATE, "%s no longer returns a new application", next->project.entry.text);
    }
    if (result != TECS_OK) {
        tecs_failure_record(failure, result);
    } else if (tecs_app_succeed(next->app, game->app) != TECS_OK) {
        *failure = next->app->crash;
    }
}

static void carry_on(tecs_game *game, const tecs_failure *failure)
{
    tecs_app *app = game->app;
    tecs_asset_root_set(&game->project.assets);
    tecs_files_set_default_identity(game->project.identifier, game->project.name);
    tecs_log(tecs_logger_get("tecs.reload"), TECS_LOG_ERROR,
        "the new code did not load, so the game stays as it was");
    if (app->renderer != NULL) {
        // The log has the message even if the window cannot.
        (void)tecs_renderer_show_message(app->renderer, failure->message);
    }
    app->last_update_time = 0;
}

tecs_game *tecs_game_reload_if_changed(tecs_game *game)
{
    (void)tecs_watcher_poll_if_due();
    // Half an update cannot be saved, so the change waits for the other half.
    if (tecs_world_is_parked(game->app->world) || !tecs_watched_take_code_change()) {
        return game;
    }
    tecs_failure failure = {0};
    tecs_shared_state *kept = tecs_shared_state_set_aside();
    if (kept == NULL) {
        tecs_failure_record(&failure, TECS_ERR_MEMORY);
        return game;
    }
    tecs_game *next = tecs_game_create(game->flags);
    take_over(next, game, &failure);
    if (next != NULL && failure.result == TECS_OK) {
        tecs_shared_state_drop(kept);
        tecs_game_destroy(game);
        return next;
    }
    tecs_game_destroy(next);
    tecs_shared_state_bring_back(kept);
    carry_on(game, &failure);
    return game;
}
