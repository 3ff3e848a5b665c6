/// Binds random generators, and the run timers that may draw from them.
#include "lua/ecs/bindings.h"

static void free_generator(void *random)
{
    tecs_free(random);
}

static const tecs_lua_class generator_class = {"random generator", free_generator};

/// Signed or unsigned, since LuaJIT's bit operations give signed words.
static uint32_t check_word(lua_State *L, int index, const char *what)
{
    return (uint32_t)tecs_lua_check_integer(L, index, what, INT32_MIN, UINT32_MAX);
}

static tecs_random *check_generator(lua_State *L, int index)
{
    return tecs_lua_check_object(L, index, &generator_class);
}

static int new_generator(lua_State *L)
{
    uint32_t seed = lua_isnoneornil(L, 1) ? TECS_DEFAULT_SEED : check_word(L, 1, "the seed");
    tecs_random random = tecs_random_seeded(seed);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &generator_class, 0);
    handle->native = tecs_duplicate(&random, sizeof random);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int random_stream(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "randomStream: the name");
    tecs_lua_handle *handle = tecs_lua_new_object(L, &generator_class, 1);
    handle->borrowed = true;
    handle->native = tecs_world_random_stream(world, name);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int seed_random(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_world_seed_random(world, check_word(L, 2, "seedRandom: the seed")));
    return 0;
}

static int reseed(lua_State *L)
{
    tecs_random *random = check_generator(L, 1);
    *random = tecs_random_seeded(check_word(L, 2, "reseed: the seed"));
    return 0;
}

static int generator_state(lua_State *L)
{
    const tecs_random *random = check_generator(L, 1);
    lua_newtable(L);
    for (size_t index = 0; index < TECS_COUNT_OF(random->state); index++) {
        lua_pushinteger(L, (int32_t)random->state[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

static int set_generator_state(lua_State *L)
{
    tecs_random *random = check_generator(L, 1);
    uint32_t words[TECS_COUNT_OF(random->state)];
    if (!lua_istable(L, 2) || lua_objlen(L, 2) != TECS_COUNT_OF(words)) {
        tecs_lua_refuse(L, 2, "setState: the state", "a list of four words");
    }
    for (size_t index = 0; index < TECS_COUNT_OF(words); index++) {
        lua_rawgeti(L, 2, (int)index + 1);
        words[index] = check_word(L, -1, "setState: each word");
    }
    tecs_lua_check(L, tecs_random_set_state(random, words));
    return 0;
}

static void free_timer(void *timer)
{
    tecs_predicate_release(*(tecs_predicate *)timer);
    tecs_free(timer);
}

static const tecs_lua_class timer_class = {"timer", free_timer};

static tecs_predicate make_timer(uint32_t kind, double seconds, double jitter, tecs_random *random)
{
    switch (kind) {
    case 0:
        return tecs_run_if_after(seconds);
    case 1:
        return tecs_run_if_cooldown(seconds);
    default:
        return jitter != 0 ? tecs_run_if_every_jittered(seconds, jitter, random)
                           : tecs_run_if_every(seconds);
    }
}

/// newTimer(kind, seconds, jitter, generator)
static int new_timer(lua_State *L)
{
    static const char *const kinds[] = {"after", "cooldown", "every", NULL};
    lua_settop(L, 4);
    uint32_t kind = tecs_lua_check_choice(L, 1, "the kind of timer", kinds);
    double seconds = tecs_lua_check_number(L, 2, lua_pushfstring(L, "%s: the time", kinds[kind]));
    double jitter = lua_isnil(L, 3) ? 0 : tecs_lua_check_number(L, 3, "every: the jitter");
    tecs_random *random = lua_isnil(L, 4) ? NULL : check_generator(L, 4);

    tecs_lua_handle *handle = tecs_lua_new_object(L, &timer_class, 0);
    tecs_predicate timer = make_timer(kind, seconds, jitter, random);
    if (!tecs_predicate_is_valid(timer)) {
        tecs_lua_raise(L);
    }
    handle->native = tecs_duplicate(&timer, sizeof timer);
    if (handle->native == NULL) {
        tecs_predicate_release(timer);
        tecs_lua_raise(L);
    }
    return 1;
}

/// testTimer(timer, generator, dt, world, system)
static int test_timer(lua_State *L)
{
    const tecs_predicate *timer = tecs_lua_check_object(L, 1, &timer_class);
    if (!lua_isnil(L, 2)) {
        check_generator(L, 2);
    }
    double dt = tecs_lua_check_number(L, 3, "the dt of a timer");
    tecs_world *world = tecs_lua_check_world(L, 4);
    const char *system = tecs_lua_check_string(L, 5, "the name of a timer's system");
    bool pass = false;
    tecs_lua_check(L, timer->test(world, dt, system, &pass, timer->user));
    lua_pushboolean(L, pass);
    return 1;
}

const luaL_Reg tecs_lua_random_functions[] = {
    {"newGenerator", new_generator},
    {"randomStream", random_stream},
    {"seedRandom", seed_random},
    {"reseed", reseed},
    {"generatorState", generator_state},
    {"setGeneratorState", set_generator_state},
    {"newTimer", new_timer},
    {"testTimer", test_timer},
    {NULL, NULL},
};
