/// Finding a game's files from what the user named.
#ifndef TECS_CLI_PROJECT_H
#define TECS_CLI_PROJECT_H

#include "base/path.h"
#include "lua/host.h"
#include "tecs/platform/window.h"

typedef struct tecs_project {
    tecs_path manifest; ///< Empty if there is none.
    tecs_path entry;
    tecs_path assets;
    tecs_path folder; ///< Absolute: the manifest's, or without one the entry's.

    // These last as long as the Lua state and this struct.
    const char *name;
    const char *identifier; ///< May be null.
    tecs_window_options window;
    bool hides_ecs_global;
} tecs_project;

/// `target` is a Lua file or a folder; null is the working directory. The manifest runs in `host`.
tecs_result tecs_project_open(tecs_project *project, tecs_lua *host, const char *target);

/// As `tecs_lua_load_file`, and has the watcher look for changes to the file.
void tecs_project_load_code(lua_State *L, const char *path);

/// Makes `require` look beside the entry before it looks anywhere else on disk.
void tecs_project_add_searcher(lua_State *L, const tecs_project *project);

#endif
