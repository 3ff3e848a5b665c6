/// Converts Lua arguments for the pass graph.
#include "lua/gfx/bindings.h"
#include "lua/gfx/frame.h"
#include "scene/describe.h"
#include "tecs/gfx/passes.h"

#include <stdio.h>

enum {
    LABEL_CAPACITY = 64
};

static const char *const format_names[] = {"rgba8", "rgba16f", "r8", "r16f", NULL};
static const char *const depth_names[] = {"none", "test", "testWrite", NULL};
static const char *const required[] = {"name", NULL};

#define tecs_described tecs_tint
static const tecs_field color_fields[] = {TECS_FINITE_FIELD(r, "r"), TECS_FINITE_FIELD(g, "g"),
    TECS_FINITE_FIELD(b, "b"), TECS_FINITE_FIELD(a, "a")};
#undef tecs_described
static const tecs_struct color_layout = TECS_LAYOUT(tecs_tint, "clear", color_fields, NULL);

/// A description, and the values that its pointers lead to.
typedef struct target_spec {
    tecs_target_desc desc;
    tecs_tint clear;
} target_spec;

typedef struct pass_spec {
    tecs_pass_desc desc;
    tecs_tint clear;
    float depth_clear;
    float parameters[TECS_MAX_PASS_PARAMETERS];
} pass_spec;

#define tecs_described target_spec
static const tecs_field target_fields[] = {
    TECS_FIELD_AS(desc.name, "name"),
    TECS_ENUM_FIELD(desc.format, "format", format_names),
    TECS_RANGE_FIELD(desc.scale, "scale", FLT_MIN, 1),
    TECS_STRUCT_FIELD(clear, "clear", &color_layout),
};
#undef tecs_described

#define tecs_described pass_spec
static const tecs_field pass_fields[] = {
    TECS_FIELD_AS(desc.name, "name"),
    TECS_ENUM_FIELD(desc.depth, "depth", depth_names),
    TECS_RANGE_FIELD(depth_clear, "depthClear", 0, 1),
    TECS_FIELD_AS(desc.load, "load"),
    TECS_STRUCT_FIELD(clear, "clear", &color_layout),
    TECS_FIELD_AS(desc.shader, "shader"),
};
#undef tecs_described

static bool has_field(lua_State *L, int table, const char *name)
{
    lua_getfield(L, table, name);
    bool has = !lua_isnil(L, -1);
    lua_pop(L, 1);
    return has;
}

static uint32_t check_list(lua_State *L, int index, const char *what, uint32_t limit)
{
    size_t keys = tecs_lua_check_list(L, index, what);
    if (keys > limit) {
        tecs_lua_error(L, "%s has %zu entries; the most is %u", what, keys, limit);
    }
    return (uint32_t)keys;
}

/// The names are borrowed from the spec.
static void check_names(lua_State *L, int spec, const char *key, const char **names, uint32_t limit)
{
    char what[LABEL_CAPACITY];
    (void)snprintf(what, sizeof what, "pass: %s", key);
    lua_getfield(L, spec, key);
    uint32_t count = check_list(L, lua_gettop(L), what, limit);
    (void)snprintf(what, sizeof what, "pass: each of %s", key);
    for (uint32_t index = 0; index < count; index++) {
        lua_rawgeti(L, -1, (int)index + 1);
        names[index] = tecs_lua_check_string(L, -1, what);
        lua_pop(L, 1);
    }
}

static uint32_t check_parameters(lua_State *L, int list, float *values)
{
    uint32_t count = check_list(L, list, "pass: parameters", TECS_MAX_PASS_PARAMETERS);
    for (uint32_t index = 0; index < count; index++) {
        lua_rawgeti(L, list, (int)index + 1);
        values[index] = tecs_lua_check_float(L, lua_gettop(L), "pass", "each parameter");
        lua_pop(L, 1);
    }
    return count;
}

static const tecs_pass_desc *check_pass(lua_State *L, int index, pass_spec *spec)
{
    static const char *const lists[] = {"inputs", "outputs", "parameters", NULL};
    static const pass_spec defaults = {.clear.a = 1.0F};
    static const tecs_struct layout = TECS_LAYOUT(pass_spec, "pass", pass_fields, &defaults);
    tecs_lua_check_required(L, index, "pass", required);
    tecs_lua_check_struct(L, index, &layout, spec, lists);
    tecs_pass_desc *desc = &spec->desc;
    check_names(L, index, "inputs", desc->inputs, TECS_MAX_PASS_INPUTS);
    check_names(L, index, "outputs", desc->outputs, TECS_MAX_PASS_OUTPUTS);
    lua_getfield(L, index, "parameters");
    desc->parameter_count = check_parameters(L, lua_gettop(L), spec->parameters);
    desc->parameters = spec->parameters;
    desc->clear = has_field(L, index, "clear") ? &spec->clear : NULL;
    desc->depth_clear = has_field(L, index, "depthClear") ? &spec->depth_clear : NULL;
    return desc;
}

static int declare_target(lua_State *L)
{
    static const target_spec defaults = {.clear.a = 1.0F};
    static const tecs_struct layout = TECS_LAYOUT(target_spec, "target", target_fields, &defaults);
    target_spec spec;
    tecs_lua_check_required(L, 1, "target", required);
    tecs_lua_check_struct(L, 1, &layout, &spec, NULL);
    spec.desc.clear = has_field(L, 1, "clear") ? &spec.clear : NULL;
    tecs_lua_check(L, tecs_passes_declare_target(&spec.desc));
    return 0;
}

static int declare_pass(lua_State *L)
{
    pass_spec spec;
    tecs_lua_check(L, tecs_passes_declare(check_pass(L, 1, &spec)));
    return 0;
}

static int insert_pass_before(lua_State *L)
{
    const char *anchor = tecs_lua_check_string(L, 1, "insertPassBefore: the name");
    pass_spec spec;
    tecs_lua_check(L, tecs_passes_insert_before(anchor, check_pass(L, 2, &spec)));
    return 0;
}

static int set_shader(lua_State *L)
{
    const char *pass = tecs_lua_check_string(L, 1, "setShader: the name");
    const char *shader = tecs_lua_optional_string(L, 2, "setShader: the source");
    tecs_lua_check(L, tecs_passes_set_shader(pass, shader));
    return 0;
}

static int set_parameters(lua_State *L)
{
    const char *pass = tecs_lua_check_string(L, 1, "setParameters: the name");
    float values[TECS_MAX_PASS_PARAMETERS];
    tecs_lua_check(L, tecs_passes_set_parameters(pass, values, check_parameters(L, 2, values)));
    return 0;
}

static int return_names(lua_State *L, const tecs_pass_name *names, uint32_t count)
{
    lua_createtable(L, (int)count, 0);
    for (uint32_t index = 0; index < count; index++) {
        lua_pushstring(L, names[index].text);
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

static int passes(lua_State *L)
{
    tecs_pass_name names[TECS_MAX_PASSES];
    return return_names(L, names, tecs_passes_list(names));
}

static int targets(lua_State *L)
{
    tecs_pass_name names[TECS_MAX_TARGETS];
    return return_names(L, names, tecs_passes_list_targets(names));
}

static int reset(lua_State *L)
{
    (void)L;
    tecs_passes_reset();
    return 0;
}

int tecs_lua_open_passes(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"declareTarget", declare_target},
        {"declarePass", declare_pass},
        {"insertPassBefore", insert_pass_before},
        {"setShader", set_shader},
        {"setParameters", set_parameters},
        {"passes", passes},
        {"targets", targets},
        {"reset", reset},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
