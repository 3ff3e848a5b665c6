/// Converts Lua arguments for file dialogs.
#include "lua/engine.h"

#include "base/memory.h"
#include "lua/io.h"
#include "tecs/platform/desktop.h"

#define tecs_described tecs_dialog_options
static const tecs_field option_fields[] = {
    TECS_FIELD(title), TECS_FIELD(location), TECS_FIELD(many)};
#undef tecs_described

#define tecs_described tecs_file_filter
static const tecs_field filter_fields[] = {TECS_FIELD(name), TECS_FIELD(pattern)};
#undef tecs_described

static const tecs_struct options_layout = {"dialog", sizeof(tecs_dialog_options),
    TECS_ALIGNOF(tecs_dialog_options), option_fields, TECS_COUNT_OF(option_fields), NULL};
static const tecs_struct filter_layout = {"filter", sizeof(tecs_file_filter),
    TECS_ALIGNOF(tecs_file_filter), filter_fields, TECS_COUNT_OF(filter_fields), NULL};

static void free_list(void *list)
{
    tecs_file_list_free(list);
    tecs_free(list);
}

static const tecs_lua_class list_class = {"list of paths", free_list};

/// From the options at index 1. Returns how many there are.
static uint32_t check_filters(lua_State *L, tecs_file_filter *filters)
{
    if (lua_isnil(L, 1)) {
        return 0;
    }
    lua_getfield(L, 1, "filters");
    int list = lua_gettop(L);
    if (!lua_isnil(L, list) &&
        (!lua_istable(L, list) || lua_objlen(L, list) > TECS_MAX_FILE_FILTERS)) {
        tecs_lua_refuse(L, list, "dialog: filters", "a list of at most 64");
    }
    uint32_t count = lua_isnil(L, list) ? 0 : (uint32_t)lua_objlen(L, list);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (int)i + 1);
        tecs_lua_check_struct(L, list + 1, &filter_layout, &filters[i], NULL);
        lua_settop(L, list);
    }
    return count;
}

typedef tecs_result (*dialog_fn)(const tecs_dialog_options *options, tecs_file_list *chosen);

/// Gives a path, or with `many` a list of them.
static int ask(lua_State *L, dialog_fn show)
{
    static const char *const others[] = {"filters", NULL};
    lua_settop(L, 1);
    tecs_dialog_options options;
    tecs_file_filter filters[TECS_MAX_FILE_FILTERS];
    tecs_lua_check_struct(L, 1, &options_layout, &options, others);
    options.filter_count = check_filters(L, filters);
    options.filters = filters;

    tecs_lua_handle *holder = tecs_lua_new_object(L, &list_class, 0);
    tecs_file_list *chosen = holder->native = TECS_NEW(tecs_file_list);
    tecs_result result = chosen != NULL ? show(&options, chosen) : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    if (chosen->count == 0) {
        lua_pushnil(L);
    } else if (!options.many || show == tecs_dialog_save_file) {
        lua_pushstring(L, chosen->names[0]);
    } else {
        lua_newtable(L);
        for (size_t i = 0; i < chosen->count; i++) {
            lua_pushstring(L, chosen->names[i]);
            lua_rawseti(L, -2, (int)i + 1);
        }
    }
    return 1;
}

static int open_file(lua_State *L)
{
    return ask(L, tecs_dialog_open_file);
}

static int save_file(lua_State *L)
{
    return ask(L, tecs_dialog_save_file);
}

static int open_folder(lua_State *L)
{
    return ask(L, tecs_dialog_open_folder);
}

int tecs_lua_open_dialogs(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"openFile", open_file},
        {"saveFile", save_file},
        {"openFolder", open_folder},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
