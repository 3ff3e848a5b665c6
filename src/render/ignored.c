/// Looks for an ignored component in each archetype, as it gets its first row.
#include "render/ignored.h"

#include "scene/describe.h"
#include "tecs/ecs.h"
#include "tecs/log.h"

static void inspect(tecs_ignored *ignored, const tecs_archetype *archetype)
{
    if (!ignored->has_warned && tecs_archetype_has(archetype, ignored->component)) {
        ignored->has_warned = true;
        tecs_log(tecs_logger_get("tecs.gfx"), TECS_LOG_WARN, "%s", ignored->warning);
    }
}

static tecs_result inspect_created(tecs_world *world, const void *payload, void *user)
{
    (void)world;
    const tecs_archetype_event *event = payload;
    inspect(user, event->archetype);
    return TECS_OK;
}

static tecs_observer_desc observer_of(tecs_ignored *ignored)
{
    return (tecs_observer_desc){
        .event = TECS_ON_ARCHETYPE_CREATED, .run = inspect_created, .user = ignored};
}

tecs_result tecs_ignored_watch(
    tecs_ignored *ignored, tecs_world *world, tecs_component component, const char *warning)
{
    TECS_TRY(tecs_check_registered(&component, 1));
    tecs_observer_desc observer = observer_of(ignored);
    TECS_TRY(tecs_observe(world, &observer));
    *ignored = (tecs_ignored){.component = component, .warning = warning, .world = world};
    for (uint32_t index = 0; index < tecs_world_archetype_count(world); index++) {
        inspect(ignored, tecs_world_archetype_at(world, index));
    }
    return TECS_OK;
}

void tecs_ignored_stop(tecs_ignored *ignored)
{
    if (ignored->world != NULL) {
        tecs_observer_desc observer = observer_of(ignored);
        tecs_bus_stop_observing(tecs_world_bus(ignored->world), &observer);
        ignored->world = NULL;
    }
}
