#include "ecs/support.h"

#include "tecs/log.h"

#include <stdatomic.h>
#include <stdio.h>

enum {
    JOURNAL_SIZE = 16384,
    NAME_SIZE = 32,
};

tecs_world *world;

static tecs_registry *registry;
static char journal[JOURNAL_SIZE];

static tecs_allocator real_allocator;
static _Atomic uint64_t allocations;
static _Atomic int64_t live;
static _Atomic int64_t successes_left = -1;

static bool may_allocate(void)
{
    allocations++;
    return successes_left < 0 || successes_left-- > 0;
}

static void *count_allocate(size_t size, size_t alignment, void *user)
{
    void *memory = may_allocate() ? real_allocator.allocate(size, alignment, user) : NULL;
    live += memory != NULL;
    return memory;
}

static void *count_reallocate(void *memory, size_t size, void *user)
{
    return may_allocate() ? real_allocator.reallocate(memory, size, user) : NULL;
}

static void count_release(void *memory, void *user)
{
    live -= memory != NULL;
    real_allocator.release(memory, user);
}

uint64_t allocation_count(void)
{
    return allocations;
}

int64_t live_allocations(void)
{
    return live;
}

void fail_allocation_after(int64_t successes)
{
    successes_left = successes;
}

int world_set_up(void **state UNUSED)
{
    if (real_allocator.allocate == NULL) {
        real_allocator = tecs_allocator_get();
        tecs_allocator_set(&(tecs_allocator){
            count_allocate, count_reallocate, count_release, real_allocator.user});
    }
    journal[0] = '\0';
    registry = tecs_registry_create();
    world = tecs_world_create(NULL);
    return world == NULL || registry == NULL;
}

int world_tear_down(void **state UNUSED)
{
    fail_allocation_after(-1);
    tecs_log_set_sink(NULL, NULL);
    tecs_result result = tecs_world_destroy(world);
    tecs_registry_destroy(registry);
    world = NULL;
    registry = NULL;
    return result != TECS_OK;
}

void replace_world(tecs_world_desc desc)
{
    assert_ok(tecs_world_destroy(world));
    world = tecs_world_create(&desc);
    assert_string_equal(error_if(world == NULL), "");
}

const char *error_if(bool failed)
{
    if (!failed) {
        return "";
    }
    return tecs_last_error()[0] != '\0' ? tecs_last_error() : "a failure with no message";
}

void note(const char *format, ...)
{
    size_t used = strlen(journal);
    if (used > 0 && used + 1 < sizeof journal) {
        journal[used++] = ' ';
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(journal + used, sizeof journal - used, format, arguments);
    va_end(arguments);
}

const char *take_journal(void)
{
    static char taken[JOURNAL_SIZE];
    memcpy(taken, journal, sizeof taken);
    journal[0] = '\0';
    return taken;
}

tecs_result note_tick(tecs_world *owner UNUSED, double dt UNUSED, void *user)
{
    note_release(user);
    return TECS_OK;
}

tecs_result note_event(tecs_world *owner UNUSED, const void *payload UNUSED, void *user)
{
    note_release(user);
    return TECS_OK;
}

void note_release(void *user)
{
    note("%s", (const char *)user);
}

static tecs_result note_rows(const tecs_rows *rows, char sign)
{
    for (uint32_t row = 0; row < rows->count; row++) {
        note("%c%u", sign, tecs_entity_slot(rows->entities[row]));
    }
    return TECS_OK;
}

tecs_result note_added(tecs_rows *rows)
{
    return note_rows(rows, '+');
}

tecs_result note_removed(tecs_rows *rows)
{
    return note_rows(rows, '-');
}

tecs_result note_entity(tecs_world *owner UNUSED, const void *payload, void *user)
{
    const tecs_entity_event *event = payload;
    note("%s%u", (const char *)user, tecs_entity_slot(event->entity));
    return TECS_OK;
}

static void note_log_line(
    tecs_log_level level UNUSED, const char *logger UNUSED, const char *message, void *user UNUSED)
{
    note("%s", message);
}

void capture_log(void)
{
    tecs_log_set_sink(note_log_line, NULL);
}

void configure_health(tecs_component_desc *desc)
{
    static const Health full = {100};
    desc->layout.defaults = &full;
}

tecs_registry *test_registry(void)
{
    return registry;
}

tecs_component define(tecs_component_desc desc)
{
    static unsigned defined;
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "Defined%u", ++defined);
    desc.name = desc.name != NULL ? desc.name : name;
    desc.registry = registry;
    tecs_component component = tecs_component_register(&desc);
    assert_string_equal(error_if(component.id == 0), "");
    return component;
}

tecs_component define_relationship(tecs_relationship_options options)
{
    typedef Edge tecs_described;
    static const tecs_field fields[] = {TECS_FIELD(weight)};
    return define((tecs_component_desc){
        .layout = {"Edge", sizeof(Edge), _Alignof(Edge), fields, 1, NULL},
        .relationship = true,
        .edges = options,
    });
}

tecs_struct layout_of(tecs_component component)
{
    return tecs_component_describe(component)->layout;
}

tecs_entity checked_entity(tecs_entity entity)
{
    assert_string_equal(error_if(entity == 0), "");
    return entity;
}

tecs_query *checked_query(tecs_query *query)
{
    assert_string_equal(error_if(query == NULL), "");
    return query;
}

void commit(void)
{
    assert_ok(tecs_commit(world));
}

void update(double dt)
{
    assert_ok(tecs_world_update(world, dt));
}

void set(tecs_entity entity, tecs_value value)
{
    assert_ok(tecs_set(world, entity, value.component, value.data));
}

tecs_entity spawn_bare(void)
{
    return checked_entity(tecs_spawn(world, NULL, 0));
}

void spawn_numbered(uint32_t count, tecs_entity *ids)
{
    for (uint32_t index = 0; index < count; index++) {
        tecs_entity entity = SPAWN(POSITION((float)index, 0), HEALTH((int32_t)index));
        if (ids != NULL) {
            ids[index] = entity;
        }
    }
    commit();
}

void add_noting_system(const char *name, tecs_phase phase)
{
    ADD_SYSTEM(.name = name, .phase = phase, .tick = note_tick, .user = (void *)name);
}

int32_t health_of(tecs_entity entity)
{
    const Health *health = TECS_GET(world, entity, Health);
    return health != NULL ? health->points : -1;
}

tecs_archetype *archetype_of(tecs_entity entity)
{
    tecs_archetype *archetype = tecs_locate(world, entity, NULL);
    assert_non_null(archetype);
    return archetype;
}

uint32_t entity_count(void)
{
    return tecs_world_get_stats(world).entities;
}
