/// Converts the options of widgets, and themes.
#include "lua/ui/bindings.h"
#include "scene/describe.h"

/// Reads the world and the options, apart from those that Lua's side sees to. Returns the style.
static const tecs_ui_style *read_options(
    lua_State *L, const tecs_struct *layout, void *desc, tecs_ui_style *style)
{
    static const char *const others[] = {"style", "onActivate", "onChange", "onSubmit", NULL};
    tecs_lua_check_world(L, 1);
    tecs_lua_check_struct(L, 2, layout, desc, others);
    lua_settop(L, 3);
    if (lua_isnil(L, 3)) {
        return NULL;
    }
    *style = tecs_lua_check_ui_style(L, 3);
    return style;
}

/// Defines `name(world, options, style)`. The rest of the arguments are the fields.
#define DEFINE_SPAWNER(name, lua_name, ...)                                                    \
    static int name(lua_State *L)                                                              \
    {                                                                                          \
        typedef tecs_ui_##name##_desc tecs_described;                                          \
        static const tecs_field fields[] = {TECS_ENTITY_FIELD(parent), __VA_ARGS__};           \
        static const tecs_struct layout = TECS_LAYOUT(tecs_described, lua_name, fields, NULL); \
        tecs_described desc;                                                                   \
        tecs_ui_style style;                                                                   \
        desc.style = read_options(L, &layout, &desc, &style);                                  \
        return return_entity(L, tecs_ui_spawn_##name(tecs_lua_check_world(L, 1), &desc));      \
    }                                                                                          \
    struct tecs_takes_a_semicolon_

static int return_entity(lua_State *L, tecs_entity entity)
{
    if (entity == 0) {
        tecs_lua_raise(L);
    }
    tecs_lua_push_entity(L, entity);
    return 1;
}

DEFINE_SPAWNER(label, "ui.label", TECS_FIELD(text), TECS_FINITE_FIELD(size, "size"),
    TECS_FIELD(muted), TECS_FIELD(wrap));
DEFINE_SPAWNER(button, "ui.button", TECS_FIELD(label), TECS_FIELD(primary));
DEFINE_SPAWNER(checkbox, "ui.checkbox", TECS_FIELD(label), TECS_FIELD(checked));
DEFINE_SPAWNER(slider, "ui.slider", TECS_FINITE_FIELD(value, "value"),
    TECS_FINITE_FIELD(minimum, "min"), TECS_FINITE_FIELD(maximum, "max"),
    TECS_FINITE_FIELD(step, "step"));
DEFINE_SPAWNER(text_field, "ui.textField", TECS_FIELD(text), TECS_FIELD(placeholder),
    TECS_FIELD_AS(max_length, "maxLength"));

static int get_theme(lua_State *L)
{
    tecs_ui_theme theme = tecs_ui_get_theme(tecs_lua_check_world(L, 1));
    tecs_lua_push_struct(L, &tecs_ui_theme_layout, &theme);
    return 1;
}

static int set_theme(lua_State *L)
{
    tecs_ui_theme theme = tecs_ui_get_theme(tecs_lua_check_world(L, 1));
    // That module says how a font is given.
    lua_settop(L, 2);
    tecs_lua_require(L, "tecs.gfx.text");
    tecs_lua_update_struct(L, 2, &tecs_ui_theme_layout, &theme, NULL);
    tecs_lua_check(
        L, tecs_ui_set_theme(tecs_lua_check_world(L, 1), lua_isnil(L, 2) ? NULL : &theme));
    return 0;
}

int tecs_lua_open_widgets(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"label", label},
        {"button", button},
        {"checkbox", checkbox},
        {"slider", slider},
        {"textField", text_field},
        {"theme", get_theme},
        {"setTheme", set_theme},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
