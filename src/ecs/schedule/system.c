/// Adding, removing and listing systems.
#include "ecs/schedule/internal.h"
#include "tecs/ecs/run_if.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    ANONYMOUS_NAME_SIZE = 48
};

static tecs_system *find(const tecs_world *world, const char *name)
{
    const tecs_schedule *schedule = tecs_schedule_of(world);
    if (schedule == NULL || name == NULL) {
        return NULL;
    }
    return tecs_map_get_named(&schedule->systems_by_name, name);
}

static tecs_system *require(const tecs_world *world, const char *name)
{
    tecs_system *system = find(world, name);
    if (system == NULL) {
        tecs_fail(TECS_ERR_NOT_FOUND, "no system is named '%s'", tecs_shown(name));
    }
    return system;
}

static bool has_terms(const tecs_query_desc *query)
{
    return query->read[0].id != 0 || query->write[0].id != 0 || query->include[0].id != 0 ||
        query->include_any[0].id != 0 || query->exclude[0].id != 0;
}

static tecs_result check_desc(
    const tecs_world *world, const tecs_system_desc *desc, const char *name)
{
    if (!tecs_predicate_is_valid(desc->run_if)) {
        tecs_result cause =
            tecs_last_result() == TECS_ERR_MEMORY ? TECS_ERR_MEMORY : TECS_ERR_ARGUMENT;
        return tecs_fail(
            cause, "system '%s': its predicate could not be made: %s", name, tecs_last_error());
    }
    if (name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a system's name cannot be empty");
    }
    if (find(world, name) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "a system named '%s' already exists", name);
    }
    if ((desc->run == NULL) == (desc->tick == NULL)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "system '%s' needs one body: run or tick", name);
    }
    if (desc->tick != NULL && (desc->parallel || has_terms(&desc->query))) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "system '%s': query and parallel go with run, not tick", name);
    }
    const tecs_phase_record *phase = tecs_phase_record_of(world, desc->phase);
    if (phase == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "system '%s' needs a registered phase", name);
    }
    if (phase->child_count > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "system '%s': phase %s is a group; use one of its leaves", name, phase->name);
    }
    return TECS_OK;
}

static bool copy_strings(
    tecs_system *system, const tecs_system_desc *desc, const char *phase, const char *name)
{
    size_t zone_size = strlen(phase) + strlen(name) + sizeof ":";
    char *zone = tecs_arena_take(&system->strings, zone_size, 1);
    if (zone == NULL) {
        return false;
    }
    (void)snprintf(zone, zone_size, "%s:%s", phase, name);
    system->zone = zone;
    system->name = zone + strlen(phase) + 1;
    system->before = tecs_arena_copy_strings(&system->strings, desc->before);
    system->after = tecs_arena_copy_strings(&system->strings, desc->after);
    return system->before != NULL && system->after != NULL;
}

static void free_system(tecs_system *system)
{
    if (system->query != NULL) {
        tecs_query_destroy(system->query);
    }
    tecs_predicate_release(system->run_if);
    tecs_release(system->release, system->user);
    tecs_arena_free(&system->strings);
    tecs_free(system);
}

/// A system that has its name and its place, but cannot run yet. Null if memory ran out.
static tecs_system *enrol(tecs_world *world, const tecs_system_desc *desc, const char *name)
{
    tecs_schedule *schedule = world->schedule;
    tecs_phase_record *phase = tecs_phase_record_of(world, desc->phase);
    tecs_system *system = TECS_NEW(tecs_system);
    if (system == NULL) {
        return NULL;
    }
    if (!copy_strings(system, desc, phase->name, name) || !tecs_array_make_room(&phase->systems) ||
        !tecs_map_set_named(&schedule->systems_by_name, system->name, system)) {
        free_system(system);
        return NULL;
    }
    system->phase = desc->phase;
    system->number = schedule->systems_added++;
    system->enabled = true;
    tecs_array_append(&phase->systems, system);
    phase->unordered = true;
    schedule->unordered = true;
    return system;
}

/// Makes the query, whose `on_added` may do anything, and then takes over the callbacks.
static tecs_result complete(tecs_world *world, tecs_system *system, const tecs_system_desc *desc)
{
    if (desc->run != NULL) {
        system->query = tecs_query_create(world, &desc->query);
        if (system->query == NULL) {
            return tecs_fail(
                tecs_last_result(), "system '%s': %s", system->name, tecs_last_error());
        }
    }
    system->run = desc->run;
    system->tick = desc->tick;
    system->parallel = desc->parallel;
    system->run_if = desc->run_if;
    system->commit_before = desc->commit_before;
    system->commit_after = desc->commit_after;
    system->user = desc->user;
    system->release = desc->release;
    system->live = find(world, system->name) == system;
    world->schedule->newest = system->live ? system : NULL;
    return TECS_OK;
}

/// Writes the first free default name, and returns its number.
static uint64_t choose_name(const tecs_world *world, char name[ANONYMOUS_NAME_SIZE])
{
    uint64_t number = world->schedule->anonymous_count;
    do {
        number++;
        (void)snprintf(name, ANONYMOUS_NAME_SIZE, "_anonymousSystem%" PRIu64, number);
    } while (find(world, name) != NULL);
    return number;
}

static tecs_result add(tecs_world *world, const tecs_system_desc *desc)
{
    TECS_TRY(tecs_schedule_check(world, "add a system"));
    char default_name[ANONYMOUS_NAME_SIZE];
    const char *name = desc->name != NULL ? desc->name : default_name;
    uint64_t anonymous_count =
        desc->name != NULL ? world->schedule->anonymous_count : choose_name(world, default_name);
    TECS_TRY(check_desc(world, desc, name));
    tecs_system *system = enrol(world, desc, name);
    if (system == NULL) {
        return TECS_ERR_MEMORY;
    }
    world->schedule->anonymous_count = anonymous_count;
    tecs_systems_hold(world);
    tecs_result result = complete(world, system, desc);
    if (result != TECS_OK && find(world, system->name) == system) {
        tecs_system_remove(world, system->name);
    }
    tecs_systems_let_go(world);
    return result;
}

tecs_result tecs_system_add(tecs_world *world, const tecs_system_desc *desc)
{
    if (desc == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot add a system: its description is null");
    }
    tecs_result result = add(world, desc);
    if (result != TECS_OK) {
        tecs_predicate_release_ready_made(desc->run_if);
    }
    return result;
}

const char *tecs_system_newest(const tecs_world *world)
{
    const tecs_schedule *schedule = tecs_schedule_of(world);
    return schedule != NULL && schedule->newest != NULL ? schedule->newest->name : NULL;
}

void tecs_systems_hold(tecs_world *world)
{
    world->schedule->holds++;
    world->busy++;
}

void tecs_systems_let_go(tecs_world *world)
{
    tecs_schedule *schedule = world->schedule;
    while (schedule->holds == 1 && schedule->removed != NULL) {
        tecs_system *system = schedule->removed;
        schedule->removed = system->next_removed;
        free_system(system);
    }
    schedule->holds--;
    world->busy--;
}

static void drop_from(tecs_systems *systems, const tecs_system *system)
{
    for (uint32_t index = systems->count; index-- > 0;) {
        if (systems->items[index] == system) {
            tecs_array_remove(systems, index);
            return;
        }
    }
}

bool tecs_system_remove(tecs_world *world, const char *name)
{
    tecs_system *system = find(world, name);
    if (system == NULL || tecs_schedule_check(world, "remove a system") != TECS_OK) {
        return false;
    }
    tecs_schedule *schedule = world->schedule;
    tecs_phase_record *phase = tecs_phase_record_of(world, system->phase);
    tecs_map_remove_named(&schedule->systems_by_name, name);
    drop_from(&phase->systems, system);
    drop_from(&phase->order, system);
    phase->unordered = true;
    schedule->unordered = true;
    if (schedule->newest == system) {
        schedule->newest = NULL;
    }
    system->live = false;

    tecs_systems_hold(world);
    system->next_removed = schedule->removed;
    schedule->removed = system;
    tecs_systems_let_go(world);
    return true;
}

tecs_result tecs_system_set_enabled(tecs_world *world, const char *name, bool enabled)
{
    TECS_TRY(tecs_schedule_check(world, "enable or disable a system"));
    tecs_system *system = require(world, name);
    if (system == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    system->enabled = enabled;
    return TECS_OK;
}

tecs_result tecs_system_list(
    tecs_world *world, tecs_system_info *systems, uint32_t capacity, uint32_t *count)
{
    TECS_TRY(tecs_schedule_check(world, "list the systems"));
    if (count == NULL || (systems == NULL && capacity > 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot list the systems: an output is null");
    }
    TECS_TRY(tecs_systems_order(world));
    uint32_t total = 0;
    for (tecs_phase leaf = tecs_schedule_next_leaf(world, TECS_PHASE_NONE); leaf != TECS_PHASE_NONE;
         leaf = tecs_schedule_next_leaf(world, leaf)) {
        const tecs_systems *order = &tecs_phase_record_of(world, leaf)->order;
        for (uint32_t index = 0; index < order->count && total < capacity; index++) {
            const tecs_system *system = order->items[index];
            systems[total++] = (tecs_system_info){
                system->name, leaf, index + 1, system->enabled, system->run_if.test != NULL};
        }
    }
    *count = world->schedule->systems_by_name.count;
    return TECS_OK;
}

tecs_result tecs_world_set_profiling(tecs_world *world, bool enabled)
{
    TECS_TRY(tecs_schedule_check(world, "switch profiling"));
    tecs_schedule *schedule = world->schedule;
    if (enabled && !schedule->profiling) {
        uint32_t cursor = 0;
        tecs_system *system = NULL;
        while ((system = tecs_map_next(&schedule->systems_by_name, &cursor)) != NULL) {
            system->timing = (tecs_system_timing){0};
        }
    }
    schedule->profiling = enabled;
    return TECS_OK;
}

tecs_result tecs_system_get_timing(
    const tecs_world *world, const char *name, tecs_system_timing *timing)
{
    if (world == NULL || timing == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot read a timing: the world or output is null");
    }
    const tecs_system *system = require(world, name);
    if (system == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    *timing = system->timing;
    return TECS_OK;
}
