/// Binds the definition of programs, timelines and easings.
#include "lua/sequence/bindings.h"
#include "sequence/program.h"

#include <string.h>

static const char *const clock_names[] = {"fixed", "frame", "presentation", NULL};
static const char *const kind_names[] = {"steps", "data", "timeline", NULL};

static tecs_program_kind check_kind(lua_State *L, int index)
{
    return (tecs_program_kind)tecs_lua_check_choice(L, index, "the kind", kind_names);
}

/// define(kind, name, rows, clock) returns the program's handle and version. For bad data it
/// returns nil, the path and the reason.
static int define(lua_State *L)
{
    lua_settop(L, 4);
    tecs_program_kind kind = check_kind(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "the name");
    tecs_clock clock = lua_isnil(L, 4)
        ? TECS_CLOCK_DEFAULT
        : TECS_CLOCK_FIXED + tecs_lua_check_choice(L, 4, "the clock", clock_names);
    tecs_datum rows = tecs_lua_check_datum(L, 3, name);
    const tecs_program *program = tecs_program_define(name, kind, clock, &rows);
    if (program == NULL && kind != TECS_PROGRAM_DATA) {
        tecs_lua_raise(L);
    }
    if (program == NULL) {
        lua_pushnil(L);
        lua_pushstring(L, tecs_compile_failure_path());
        lua_pushstring(L, tecs_last_error());
        return 3;
    }
    lua_pushlightuserdata(L, (void *)program);
    lua_pushnumber(L, program->version);
    return 2;
}

/// check(kind, row) returns the row, or raises as defining it would.
static int check(lua_State *L)
{
    lua_getfield(L, 2, "op");
    const char *op = tecs_lua_check_string(L, -1, "op");
    tecs_datum row = tecs_lua_check_datum(L, 2, op);
    tecs_datum rows = {.kind = TECS_DATUM_TABLE, .count = 1, .items = &row};
    tecs_program *program = tecs_program_compile(op, check_kind(L, 1), TECS_CLOCK_DEFAULT, &rows);
    if (program == NULL) {
        // The row is the first of a list that the game never wrote.
        const char *position = strstr(tecs_last_error(), "[1]");
        if (position != NULL) {
            tecs_fail(tecs_last_result(), "%s%s", op, position + strlen("[1]"));
        }
        tecs_lua_raise(L);
    }
    tecs_program_free(program);
    lua_settop(L, 2);
    return 1;
}

static int check_plain(lua_State *L)
{
    tecs_lua_check_datum(L, 1, "a row's value");
    return 0;
}

static int easing_names(lua_State *L)
{
    lua_newtable(L);
    for (uint32_t index = 0; tecs_easing_name_at(index) != NULL; index++) {
        lua_pushstring(L, tecs_easing_name_at(index));
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

static int ease(lua_State *L)
{
    const tecs_easing *easing = tecs_easing_find(tecs_lua_check_string(L, 1, "the easing"));
    if (easing == NULL) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, tecs_ease(easing, tecs_lua_check_number(L, 2, "an easing's argument")));
    return 1;
}

static double sample_at(double progress, void *samples)
{
    return ((const double *)samples)[(int)(progress * TECS_EASING_PIECES)];
}

/// The function is sampled first, so that no error of its own passes through the engine.
static int register_easing(lua_State *L)
{
    const char *name = tecs_lua_check_string(L, 1, "register: the name");
    tecs_lua_check_function(L, 2, "register: the curve");
    double *samples = lua_newuserdata(L, (TECS_EASING_PIECES + 1) * sizeof *samples);
    for (int index = 0; index <= TECS_EASING_PIECES; index++) {
        lua_pushvalue(L, 2);
        lua_pushnumber(L, (double)index / TECS_EASING_PIECES);
        lua_call(L, 1, 1);
        samples[index] = tecs_lua_check_number(L, -1, "register: the curve's result");
        lua_pop(L, 1);
    }
    tecs_lua_check(L, tecs_easing_register(name, sample_at, samples));
    return 0;
}

/// Takes a component's type, and returns its name.
static int component_name(lua_State *L)
{
    lua_pushstring(
        L, tecs_component_describe(tecs_lua_check_component(L, 1, "the component"))->name);
    return 1;
}

int tecs_lua_open_sequence_programs(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"define", define},
        {"check", check},
        {"checkPlain", check_plain},
        {"easingNames", easing_names},
        {"ease", ease},
        {"registerEasing", register_easing},
        {"componentName", component_name},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
