/// Notes the seeds that a game chooses, and the entities that it starts with.
#include "app/app.h"

#include "base/checksum.h"
#include "ecs/random_streams.h"
#include "tecs/ecs/archetype.h"
#include "tecs/ecs/component.h"

#include <string.h>

static uint32_t choose_seed(uint32_t seed, void *user)
{
    tecs_app *app = user;
    tecs_app_setup *setup = &app->setup;
    seed = tecs_app_record_seed(app, seed);
    if (setup->is_complete || setup->seeds_used == TECS_MAX_SETUP_SEEDS) {
        return seed;
    }
    if (setup->seeds_used == setup->seed_count) {
        setup->seeds[setup->seed_count++] = seed;
    }
    return setup->seeds[setup->seeds_used++];
}

tecs_result tecs_app_begin_setup(tecs_app *app, const tecs_app_setup *earlier)
{
    tecs_app_setup *setup = &app->setup;
    setup->first_seed = tecs_world_random_seed(app->world);
    if (earlier != NULL && earlier->is_complete) {
        if (earlier->first_seed != setup->first_seed) {
            TECS_TRY(tecs_world_seed_random(app->world, earlier->first_seed));
        }
        *setup = *earlier;
        setup->is_complete = false;
        setup->seeds_used = 0;
    }
    bool is_needed = app->desc.watch || app->desc.record != NULL || app->desc.replay != NULL;
    return is_needed ? tecs_random_streams_filter_seeds(app->world, choose_seed, app) : TECS_OK;
}

/// Sums, since neither components nor archetypes keep their order from one Lua state to the next.
static uint64_t digest_archetype(const tecs_archetype *archetype)
{
    uint64_t shape = 0;
    for (uint32_t index = 0; index < tecs_archetype_component_count(archetype); index++) {
        const char *name =
            tecs_component_describe(tecs_archetype_component(archetype, index))->name;
        shape += tecs_checksum(name, strlen(name));
    }
    uint64_t digest = 0;
    const tecs_entity *entities = tecs_archetype_entities(archetype);
    for (uint32_t row = 0; row < tecs_archetype_count(archetype); row++) {
        const uint64_t entry[] = {entities[row], shape};
        digest += tecs_checksum(entry, sizeof entry);
    }
    return digest;
}

void tecs_app_end_setup(tecs_app *app)
{
    app->setup.is_complete = true;
    app->setup.roster = 0;
    uint32_t count = app->desc.watch ? tecs_world_archetype_count(app->world) : 0;
    for (uint32_t index = 0; index < count; index++) {
        app->setup.roster += digest_archetype(tecs_world_archetype_at(app->world, index));
    }
}
