/// Converts Lua arguments for the log.
#include "lua/engine.h"

#include "base/log.h"

static const tecs_lua_class logger_class = {"logger", NULL};

tecs_log_level tecs_lua_check_log_level(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *const *names = &tecs_log_level_choices[TECS_LOG_TRACE];
        return (tecs_log_level)(TECS_LOG_TRACE + tecs_lua_check_choice(L, index, what, names));
    }
    return (tecs_log_level)tecs_lua_check_integer(
        L, index, what, TECS_LOG_TRACE, TECS_LOG_CRITICAL);
}

static int get(lua_State *L)
{
    tecs_logger *logger = tecs_logger_get(tecs_lua_check_string(L, 1, "log.get: the name"));
    if (logger == NULL) {
        tecs_lua_raise(L);
    }
    tecs_lua_new_object(L, &logger_class, 0)->native = logger;
    return 1;
}

static int enabled(lua_State *L)
{
    const tecs_logger *logger = tecs_lua_check_object(L, 1, &logger_class);
    tecs_log_level level = tecs_lua_check_log_level(L, 2, "enabled: the level");
    lua_pushboolean(L, tecs_logger_enabled(logger, level));
    return 1;
}

static int set_logger_level(lua_State *L)
{
    tecs_logger *logger = tecs_lua_check_object(L, 1, &logger_class);
    tecs_log_level level = tecs_lua_check_log_level(L, 2, "setLevel: the level");
    tecs_lua_check(L, tecs_logger_set_level(logger, level));
    return 0;
}

static int write_line(lua_State *L)
{
    const tecs_logger *logger = tecs_lua_check_object(L, 1, &logger_class);
    tecs_log_level level = tecs_lua_check_log_level(L, 2, "the level");
    // Logging any bytes is no error, and a zero among them must not hide the rest.
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 3, &size);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (size_t i = 0; i < size; i++) {
        luaL_addlstring(&line, bytes[i] != '\0' ? &bytes[i] : "\\0", bytes[i] != '\0' ? 1 : 2);
    }
    luaL_pushresult(&line);
    tecs_log(logger, level, "%s", lua_tostring(L, -1));
    return 0;
}

static int set_level(lua_State *L)
{
    tecs_lua_check(L, tecs_log_set_level(tecs_lua_check_log_level(L, 1, "setLevel: the level")));
    return 0;
}

static int open_file(lua_State *L)
{
    const char *path = tecs_lua_check_string(L, 1, "openFile: the path");
    return tecs_lua_return_outcome(L, tecs_log_open_file(path));
}

static int close_file(lua_State *L)
{
    (void)L;
    tecs_log_close_file();
    return 0;
}

int tecs_lua_open_log(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"get", get},
        {"enabled", enabled},
        {"setLoggerLevel", set_logger_level},
        {"write", write_line},
        {"setLevel", set_level},
        {"openFile", open_file},
        {"closeFile", close_file},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
