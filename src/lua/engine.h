/// The bindings of the engine, on top of those of the ECS in host.h.
#ifndef TECS_LUA_ENGINE_H
#define TECS_LUA_ENGINE_H

#include "app/flags.h"
#include "lua/host.h"

/// For `tecs_lua_create`. The build lists each `tecs_lua_open_NAME` here, as `tecs.internal.NAME`.
extern const luaL_Reg tecs_lua_engine_modules[];

/// What the project and the command line say about the applications that a state makes.
typedef struct tecs_lua_launch {
    const char *name;
    const char *identifier;
    tecs_window_options window;  ///< Under the game's own options.
    const tecs_run_flags *flags; ///< Over them.
} tecs_lua_launch;

/// `launch` must outlive the state.
void tecs_lua_set_launch(lua_State *L, const tecs_lua_launch *launch);

/// From the table at index 1, all but its plugin. The result may point to `watch`, and to what this
/// leaves on the stack.
tecs_app_desc tecs_lua_check_app_config(lua_State *L, tecs_watch_options *watch);

/// Null for any other value. An application lasts as long as its state.
tecs_app *tecs_lua_to_app(lua_State *L, int index);
tecs_app *tecs_lua_check_app(lua_State *L, int index);

/// The parts of an application. The `native` of each is the application.
extern const tecs_lua_class tecs_lua_window_class;
extern const tecs_lua_class tecs_lua_input_class;
extern const tecs_lua_class tecs_lua_renderer_class;
extern const tecs_lua_class tecs_lua_assets_class;

/// What `tecs_lua_update_window_options` starts from.
tecs_window_options tecs_lua_default_window_options(void);
/// Lays the table at `index`, which may be nil, over `options`.
void tecs_lua_update_window_options(lua_State *L, int index, tecs_window_options *options);

/// Takes a number or a name.
tecs_log_level tecs_lua_check_log_level(lua_State *L, int index, const char *what);

/// Raises "`function`: `name` must be `expected`, got ...", as the next two do.
_Noreturn void tecs_lua_refuse_in(
    lua_State *L, int index, const char *function, const char *name, const char *expected);

/// Refuses what is not finite as a `float`.
float tecs_lua_check_float(lua_State *L, int index, const char *function, const char *name);

/// Raises unless the argument is a table with each of `keys`, which ends with null.
void tecs_lua_check_required(
    lua_State *L, int index, const char *function, const char *const *keys);

/// The length of a list, which may be nil, and may have no other keys. `index` counts from 1.
size_t tecs_lua_check_list(lua_State *L, int index, const char *what);

/// Takes an id or a name.
uint32_t tecs_lua_check_named(
    lua_State *L, int index, const char *what, const tecs_name_table *names, uint32_t highest);

/// Returns true to Lua, or false and the reason. A bad argument raises.
int tecs_lua_return_outcome(lua_State *L, tecs_result result);

/// Returns two numbers to Lua.
int tecs_lua_return_pair(lua_State *L, double first, double second);

/// Returns a new table of the functions to Lua.
int tecs_lua_return_module(lua_State *L, const luaL_Reg *functions);

int tecs_lua_open_app(lua_State *L);
int tecs_lua_open_window(lua_State *L);
int tecs_lua_open_input(lua_State *L);
int tecs_lua_open_renderer(lua_State *L);
int tecs_lua_open_platform(lua_State *L);
int tecs_lua_open_log(lua_State *L);
int tecs_lua_open_assets(lua_State *L);
int tecs_lua_open_dialogs(lua_State *L);
int tecs_lua_open_json(lua_State *L);
int tecs_lua_open_sources(lua_State *L);
int tecs_lua_open_text(lua_State *L);
int tecs_lua_open_watcher(lua_State *L);
int tecs_lua_open_workers(lua_State *L);

#endif
