#include "fixtures.h"

#include "tecs/ecs.h"

#include <stdlib.h>
#include <string.h>

static const char *const pictures[] = {"none", "ship", "rock"};

static const char *picture_name(uint32_t id)
{
    return id < TECS_COUNT_OF(pictures) ? pictures[id] : NULL;
}

static tecs_result picture_id(const char *name, uint32_t *id)
{
    for (*id = 0; *id < TECS_COUNT_OF(pictures); ++*id) {
        if (strcmp(pictures[*id], name) == 0) {
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_NOT_FOUND, "no picture is named '%s'", name);
}

static const tecs_name_table picture_names = {"picture", picture_name, picture_id};
static const tecs_name_table loaded_names = {"loaded", picture_name, picture_id};

/// Stands for loading a path: the id is the path's length.
static int load_picture(lua_State *L)
{
    lua_pushnumber(L, (double)strlen(tecs_lua_check_string(L, 1, "the path")));
    return 1;
}

typedef struct Colour {
    float r, g, b;
} Colour;

#define tecs_described Colour
static const tecs_field colour_fields[] = {
    TECS_RANGE_FIELD(r, "r", 0, 1),
    TECS_FIELD(g),
    TECS_FIELD(b),
};
#undef tecs_described

static const tecs_struct colour_layout = {
    "Colour", sizeof(Colour), _Alignof(Colour), colour_fields, TECS_COUNT_OF(colour_fields), NULL};

/// One field of each sort, described out of order and around a member that is left out.
typedef struct Banner {
    uint8_t level;
    int32_t secret;
    const char *text;
    uint32_t align;
    uint32_t picture;
    Colour colour;
    float corners[2];
    tecs_entity owner;
    bool visible;
} Banner;

static const char *const alignments[] = {"left", "centre", "right", NULL};
static const Banner default_banner = {
    .level = 1, .secret = 42, .text = "hello", .colour = {1, 1, 1}};

static void configure_banner(tecs_component_desc *desc)
{
    desc->layout.defaults = &default_banner;
}

TECS_COMPONENT_WITH(Banner, configure_banner, TECS_FIELD(text),
    TECS_RANGE_FIELD(level, "level", 1, 9), TECS_ENUM_FIELD(align, "align", alignments),
    TECS_NAMED_FIELD(picture, "picture", &picture_names),
    TECS_STRUCT_FIELD(colour, "colour", &colour_layout), TECS_ARRAY_FIELD(corners),
    TECS_ENTITY_FIELD(owner), TECS_FIELD(visible));

typedef struct Counter {
    int32_t secret;
    int32_t count;
} Counter;

static void configure_counter(tecs_component_desc *desc)
{
    static const Counter defaults = {.secret = 42};
    desc->layout.defaults = &defaults;
}

TECS_COMPONENT_WITH(Counter, configure_counter, TECS_FIELD(count));

/// Its hooks own its text.
typedef struct Note {
    char *text;
} Note;

static tecs_result copy_note(void *to, const void *from, void *user)
{
    (void)user;
    const char *text = ((const Note *)from)->text;
    ((Note *)to)->text = strdup(text != NULL ? text : "");
    return TECS_OK;
}

static void destroy_note(void *value, void *user)
{
    (void)user;
    free(((Note *)value)->text);
}

static void configure_note(tecs_component_desc *desc)
{
    desc->hooks = (tecs_component_hooks){.copy = copy_note, .destroy = destroy_note};
}

TECS_COMPONENT_WITH(Note, configure_note, TECS_FIELD(text));

static const tecs_struct *banner_layout(void)
{
    return &tecs_component_describe(TECS_ID(Banner))->layout;
}

/// decode(options) passes a table through a `Banner`.
static int decode(lua_State *L)
{
    static const char *const others[] = {"onDone", NULL};
    Banner banner;
    tecs_lua_check_struct(L, 1, banner_layout(), &banner, others);
    tecs_lua_push_struct(L, banner_layout(), &banner);
    return 1;
}

/// secrets(world, entity) reads the members that Lua cannot see.
static int secrets(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "the entity");
    lua_pushnumber(L, TECS_GET(world, entity, Banner)->secret);
    lua_pushnumber(L, TECS_GET(world, entity, Counter)->secret);
    return 2;
}

/// firstFloat(world, entity, C) reads a component that Lua may have defined.
static int first_float(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "the entity");
    const float *value = tecs_get(world, entity, tecs_lua_check_component(L, 3, "the component"));
    lua_pushnumber(L, *value);
    return 1;
}

static void count_up(tecs_rows *rows, float dt)
{
    (void)dt;
    Counter *counters = TECS_WRITE(rows, Counter);
    for (uint32_t row = 0; row < rows->count; row++) {
        counters[row].count++;
    }
}

/// A world that C owns, with a system that counts updates.
static int new_world(lua_State *L)
{
    tecs_world *world = tecs_world_create(NULL);
    tecs_system_desc desc = {
        .phase = TECS_PHASE_UPDATE, .query.write = {TECS_ID(Counter)}, .run = count_up};
    tecs_lua_check(L, tecs_system_add(world, &desc));
    tecs_lua_push_world(L, world);
    return 1;
}

static int destroy_world(lua_State *L)
{
    tecs_lua_check(L, tecs_world_destroy(tecs_lua_check_world(L, 1)));
    return 0;
}

static int compact_world(lua_State *L)
{
    tecs_lua_check(L, tecs_world_compact(tecs_lua_check_world(L, 1), NULL));
    return 0;
}

static int same_world(lua_State *L)
{
    tecs_lua_push_world(L, tecs_lua_check_world(L, 1));
    return 1;
}

static tecs_event painted(void)
{
    tecs_event event = tecs_event_find(NULL, "Painted");
    tecs_event_desc desc = {.name = "Painted", .layout = colour_layout};
    return event.id != 0 ? event : tecs_event_register(&desc);
}

/// paint(world, name) emits the event of that name with three floats.
static int paint(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "the name");
    tecs_event event = tecs_event_find(tecs_lua_registry(tecs_lua_host(L)), name);
    tecs_lua_check(L, tecs_emit(world, 0, event, &(Colour){0.5F, 2, 3}));
    return 0;
}

static tecs_result spawn_for_paint(tecs_world *world, const void *payload, void *user)
{
    (void)user;
    int32_t green = (int32_t)((const Colour *)payload)->g;
    return TECS_SPAWN(world, TECS_VALUE(Counter, {.count = green})) != 0 ? TECS_OK
                                                                         : tecs_last_result();
}

/// observePaint(world) adds a C observer that spawns a `Counter` of each payload's green.
static int observe_paint(lua_State *L)
{
    tecs_observer_desc desc = {.event = painted(), .run = spawn_for_paint};
    tecs_lua_check(L, tecs_observe(tecs_lua_check_world(L, 1), &desc));
    return 0;
}

static char logged[1024];

static void record_line(tecs_log_level level, const char *logger, const char *message, void *user)
{
    (void)level;
    (void)logger;
    (void)user;
    (void)snprintf(logged, sizeof logged, "%s", message);
}

/// Returns the line logged since the last call.
static int take_log(lua_State *L)
{
    tecs_log_set_sink(record_line, NULL);
    lua_pushstring(L, logged);
    logged[0] = '\0';
    return 1;
}

int fixtures_open(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"decode", decode},
        {"secrets", secrets},
        {"firstFloat", first_float},
        {"newWorld", new_world},
        {"destroyWorld", destroy_world},
        {"compactWorld", compact_world},
        {"sameWorld", same_world},
        {"paint", paint},
        {"observePaint", observe_paint},
        {"takeLog", take_log},
        {NULL, NULL},
    };
    tecs_lua_add_names(L, &picture_names, NULL);
    tecs_lua_add_names(L, &loaded_names, load_picture);
    luaL_newlib(L, functions);
    tecs_lua_push_component(L, TECS_ID(Banner));
    lua_setfield(L, -2, "Banner");
    tecs_lua_push_component(L, TECS_ID(Counter));
    lua_setfield(L, -2, "Counter");
    tecs_lua_push_component(L, TECS_ID(Note));
    lua_setfield(L, -2, "Note");
    tecs_lua_push_event(L, painted(), NULL);
    lua_setfield(L, -2, "Painted");
    return 1;
}
