/// What the ECS tests share: a fresh world, a few components, and a journal of callbacks.
#ifndef TECS_TESTS_ECS_SUPPORT_H
#define TECS_TESTS_ECS_SUPPORT_H

#include "base/scratch.h"
#include "tecs/ecs.h"

#include <math.h>
#include <string.h>

/// Made before each test and destroyed after it.
extern tecs_world *world;

int world_set_up(void **state);
int world_tear_down(void **state);
void replace_world(tecs_world_desc desc);

#define TEST(name) static void name(void **state TECS_MAYBE_UNUSED)
#define CASE(name) cmocka_unit_test_setup_teardown(name, world_set_up, world_tear_down)

/// Defines `int run_<topic>_tests(void)` from a list of cases.
// clang-format off
#define SUITE(topic, ...) \
    int run_##topic##_tests(void); \
    int run_##topic##_tests(void) \
    { \
        const struct CMUnitTest tests[] = {__VA_ARGS__}; \
        return cmocka_run_group_tests_name(#topic, tests, NULL, NULL); \
    } \
    struct takes_a_semicolon
// clang-format on

#define UNUSED TECS_MAYBE_UNUSED

/// Returns the last error if `failed`, so that a failing assertion prints it.
const char *error_if(bool failed);

#define assert_ok(call) assert_string_equal(error_if((call) != TECS_OK), "")

/// The call returns `code`, with `text` in its message.
#define assert_fails(call, code, text)            \
    do {                                          \
        tecs_fail(TECS_OK, "no error was set");   \
        assert_int_equal(call, code);             \
        assert_contains(tecs_last_error(), text); \
    } while (0)

/// The call returns 0 or null, with `text` in its message.
#define assert_refused(call, text)                         \
    do {                                                   \
        tecs_fail(TECS_OK, "no error was set");            \
        assert_false(call);                                \
        assert_int_not_equal(tecs_last_result(), TECS_OK); \
        assert_contains(tecs_last_error(), text);          \
    } while (0)

#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-4)

/// Adds a word to the journal.
void note(const char *format, ...) TECS_PRINTF(1, 2);
/// The journal's words, separated by spaces. Reading empties it.
const char *take_journal(void);
#define assert_journal(expected) assert_string_equal(take_journal(), expected)

/// Callbacks that write their `user`, a string, in the journal.
tecs_result note_tick(tecs_world *owner, double dt, void *user);
tecs_result note_event(tecs_world *owner, const void *payload, void *user);
void note_release(void *user);
/// These write "+slot" or "-slot" for each entity.
tecs_result note_added(tecs_rows *rows);
tecs_result note_removed(tecs_rows *rows);
/// For `OnSpawn` and `OnDespawn`: writes `user` followed by the entity's slot.
tecs_result note_entity(tecs_world *owner, const void *payload, void *user);

/// Sends log lines to the journal until the test ends.
void capture_log(void);

/// Calls to the allocator so far, and blocks that are still out.
uint64_t allocation_count(void);
int64_t live_allocations(void);
/// Lets `successes` more allocations through and fails the next. A negative number disarms it.
void fail_allocation_after(int64_t successes);

typedef struct Position {
    float x, y;
} Position;
TECS_COMPONENT(Position, TECS_FIELD(x), TECS_FIELD(y));

typedef struct Velocity {
    float x, y;
} Velocity;
TECS_COMPONENT(Velocity, TECS_FIELD(x), TECS_FIELD(y));

/// Defaults to 100.
typedef struct Health {
    int32_t points;
} Health;
void configure_health(tecs_component_desc *desc);
TECS_COMPONENT_WITH(Health, configure_health, TECS_FIELD(points));

TECS_TAG(Enemy);
TECS_TAG(Frozen);

#define POSITION(x, y) TECS_VALUE(Position, {x, y})
#define HEALTH(points) TECS_VALUE(Health, {points})
#define CHILD_OF(parent) TECS_VALUE(tecs_child_of, {parent})

/// The struct of every relationship in the tests.
typedef struct Edge {
    tecs_entity target;
    int32_t weight;
} Edge;

/// A new component with no name worth knowing, in a registry that ends with the test.
tecs_component define(tecs_component_desc desc);
tecs_component define_relationship(tecs_relationship_options options);
tecs_registry *test_registry(void);
tecs_struct layout_of(tecs_component component);

#define EDGE(relationship, target, weight) tecs_value_of(relationship, &(Edge){target, weight})

/// These fail the test unless they succeed.
tecs_entity checked_entity(tecs_entity entity);
tecs_query *checked_query(tecs_query *query);
#define SPAWN(...) checked_entity(TECS_SPAWN(world, __VA_ARGS__))
#define QUERY(...) checked_query(tecs_query_create(world, &(tecs_query_desc){__VA_ARGS__}))
#define ADD_SYSTEM(...) assert_ok(tecs_system_add(world, &(tecs_system_desc){__VA_ARGS__}))
#define OBSERVE(...) assert_ok(tecs_observe(world, &(tecs_observer_desc){__VA_ARGS__}))
void commit(void);
void update(double dt);
void set(tecs_entity entity, tecs_value value);
tecs_entity spawn_bare(void);
/// Publishes `count` entities with `Position{i, 0}` and `Health{i}`, and stores their ids.
void spawn_numbered(uint32_t count, tecs_entity *ids);
/// A system that writes its name in the journal.
void add_noting_system(const char *name, tecs_phase phase);

int32_t health_of(tecs_entity entity);
tecs_archetype *archetype_of(tecs_entity entity);
uint32_t entity_count(void);

#endif
