/// One loading of a game's code, in a Lua state of its own.
#ifndef TECS_CLI_GAME_H
#define TECS_CLI_GAME_H

#include "cli/project.h"
#include "lua/engine.h"

typedef struct tecs_game {
    const tecs_run_flags *flags;
    tecs_lua *host;
    tecs_project project;
    tecs_lua_launch launch;
    tecs_app *app; ///< What the entry returned; null for a plain script.
} tecs_game;

/// `flags` must outlive it. Null on failure.
tecs_game *tecs_game_create(const tecs_run_flags *flags);
/// `game` may be null.
void tecs_game_destroy(tecs_game *game);

/// Runs the manifest and the entry.
tecs_result tecs_game_load(tecs_game *game);

/// Between turns of a game that watches its files. If its code has changed and the new code loads,
/// returns the game that has taken its place, having destroyed it. Otherwise returns `game`.
tecs_game *tecs_game_reload_if_changed(tecs_game *game);

#endif
