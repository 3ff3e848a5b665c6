// Creating and destroying worlds.
#include "ecs/world.h"

#include "base/thread_pool.h"
#include "ecs/builtins/systems.h"
#include "ecs/events/bus.h"
#include "ecs/resources.h"
#include "ecs/schedule/schedule.h"
#include "ecs/snapshot/handlers.h"

#include <math.h>

enum {
    DEFAULT_FIXED_MAX_STEPS = 10,
    MOST_THREADS = 1024
};

#define DEFAULT_INTERVAL (1.0 / 60.0)

static tecs_result check_interval(const char *name, double seconds)
{
    if (isfinite(seconds) && seconds >= 0) {
        return TECS_OK;
    }
    return tecs_fail(
        TECS_ERR_ARGUMENT, "world: %s is %g; use a finite number above 0", name, seconds);
}

static tecs_result check_options(const tecs_world_desc *desc)
{
    TECS_TRY(check_interval("timestep", desc->timestep));
    TECS_TRY(check_interval("nominalFrameTime", desc->nominal_frame_time));
    if (desc->fixed_overload != TECS_OVERLOAD_DROP &&
        desc->fixed_overload != TECS_OVERLOAD_ACCUMULATE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "world: fixedOverload is %d; use drop or accumulate",
            (int)desc->fixed_overload);
    }
    if (desc->max_entities > TECS_MAX_ENTITIES) {
        return tecs_fail(TECS_ERR_ARGUMENT, "world: maxEntities is %u; use 1 to %u",
            desc->max_entities, TECS_MAX_ENTITIES);
    }
    if (desc->threads > MOST_THREADS) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "world: threads is %u; use 1 to %d", desc->threads, MOST_THREADS);
    }
    return TECS_OK;
}

static tecs_world_desc with_defaults(tecs_world_desc desc)
{
    desc.timestep = desc.timestep > 0 ? desc.timestep : DEFAULT_INTERVAL;
    desc.nominal_frame_time =
        desc.nominal_frame_time > 0 ? desc.nominal_frame_time : DEFAULT_INTERVAL;
    desc.fixed_max_steps =
        desc.fixed_max_steps > 0 ? desc.fixed_max_steps : DEFAULT_FIXED_MAX_STEPS;
    desc.max_entities = desc.max_entities > 0 ? desc.max_entities : TECS_DEFAULT_MAX_ENTITIES;
    desc.threads = desc.threads > 0 ? desc.threads : tecs_core_count();
    return desc;
}

static tecs_result assemble(tecs_world *world)
{
    TECS_TRY(tecs_store_create(&world->store, world->options.max_entities));
    TECS_TRY(tecs_store_use_registry(&world->store, world->options.registry));
    world->bus = tecs_bus_create_for(world);
    if (world->bus == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_schedule_create(world));
    return tecs_builtin_systems_install(world);
}

tecs_world *tecs_world_create(const tecs_world_desc *desc)
{
    tecs_world_desc given = desc != NULL ? *desc : (tecs_world_desc){0};
    tecs_world *world = check_options(&given) == TECS_OK ? TECS_NEW(tecs_world) : NULL;
    if (world == NULL) {
        return NULL;
    }
    world->options = with_defaults(given);
    if (assemble(world) != TECS_OK) {
        tecs_world_destroy(world);
        return NULL;
    }
    return world;
}

tecs_result tecs_world_destroy(tecs_world *world)
{
    if (world == NULL) {
        return TECS_OK;
    }
    if (world->belongs_to_app) {
        return tecs_fail(
            TECS_ERR_STATE, "cannot destroy an application's world; destroy the application");
    }
    TECS_TRY(tecs_world_cancel_update(world));
    if (world->busy > 0) {
        return tecs_fail(TECS_ERR_STATE, "cannot destroy a world from one of its own callbacks");
    }
    world->busy++;
    tecs_schedule_destroy(world);
    tecs_snapshot_state_free(world->snapshots);
    world->snapshots = NULL;
    tecs_resources_destroy(world);
    // Observers go before the store, whose registries their events may belong to.
    tecs_bus_free(world->bus);
    world->bus = NULL;
    tecs_store_destroy(&world->store);
    tecs_free(world);
    return TECS_OK;
}

const tecs_world_desc *tecs_world_options(const tecs_world *world)
{
    return world != NULL ? &world->options : NULL;
}

bool tecs_world_is_loading(const tecs_world *world)
{
    return world != NULL && world->store.loading;
}

tecs_world_stats tecs_world_get_stats(const tecs_world *world)
{
    tecs_world_stats stats = {0};
    if (world == NULL) {
        return stats;
    }
    bool seen[TECS_MAX_COMPONENTS] = {false};
    stats.archetypes = world->store.announced.count;
    for (uint32_t index = 0; index < stats.archetypes; index++) {
        const tecs_archetype *archetype = world->store.announced.items[index];
        stats.entities += archetype->count;
        for (uint32_t column = 1; column < archetype->column_count; column++) {
            uint32_t id = archetype->columns[column].component.id;
            stats.components += !seen[id];
            seen[id] = true;
        }
    }
    tecs_schedule_fill_stats(world, &stats);
    return stats;
}
