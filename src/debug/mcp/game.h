/// What an application shows the debug server in each turn.
#ifndef TECS_DEBUG_MCP_GAME_H
#define TECS_DEBUG_MCP_GAME_H

#include "tecs/debug/mcp.h"
#include "tecs/gfx/renderer.h"

/// Tools set it and the frame loop obeys it. Zeroed, the game runs.
typedef struct tecs_debug_clock {
    bool paused;
    uint32_t steps_left; ///< Updates to start in spite of the pause.
    uint32_t steps_taken;
    double step_dt;
} tecs_debug_clock;

/// Without an application, only `world` is set.
typedef struct tecs_debug_game {
    tecs_world *world;
    const char *name;
    const char *mode; ///< "windowed", "offscreen" or "headless".
    bool debug;
    bool suspended;
    uint64_t frame;
    double elapsed;
    const char *crash;
    tecs_renderer *renderer;
    tecs_extent target_size;
    tecs_debug_clock *clock;
    tecs_result (*clear_crash)(void *app);
    void *app;
} tecs_debug_game;

/// `tecs_mcp_poll` for an application. Nothing of `game` is kept.
void tecs_mcp_serve(const tecs_debug_game *game);

/// The game that a tool's call is for.
const tecs_debug_game *tecs_mcp_game_of(const tecs_mcp_call *call);

#endif
