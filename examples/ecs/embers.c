/// Batches and threads: 100,000 embers are spawned with one call and cool on every core.
#include "tecs/ecs.h"

#include <stdio.h>

typedef struct Heat {
    float degrees;
} Heat;
TECS_COMPONENT(Heat, TECS_FIELD(degrees));

static tecs_result kindle(tecs_rows *rows)
{
    Heat *heat = TECS_WRITE(rows, Heat);
    for (uint32_t row = 0; row < rows->count; row++) {
        heat[row].degrees = (float)tecs_random_range(rows->user, 100, 900);
    }
    return TECS_OK;
}

/// The despawns apply in row order afterwards, so the thread count cannot change the outcome.
static void cool(tecs_rows *rows, float dt)
{
    Heat *heat = TECS_WRITE(rows, Heat);
    for (uint32_t row = 0; row < rows->count && rows->result == TECS_OK; row++) {
        heat[row].degrees -= 500 * dt;
        if (heat[row].degrees <= 0) {
            rows->result = tecs_despawn(rows->world, rows->entities[row]);
        }
    }
}

static tecs_result play(tecs_world *world)
{
    tecs_random random = tecs_random_seeded(1);
    tecs_value values[] = {TECS_DEFAULT(Heat)};
    tecs_batch_spawn_desc embers = {
        .count = 100000,
        .values = values,
        .value_count = TECS_COUNT_OF(values),
        .fill = {.run = kindle, .user = &random},
    };
    TECS_TRY(tecs_batch_spawn(world, &embers, NULL));
    tecs_system_desc system = {
        .phase = TECS_PHASE_FIXED_UPDATE,
        .query = {.write = {TECS_ID(Heat)}},
        .run = cool,
        .parallel = true,
    };
    TECS_TRY(tecs_system_add(world, &system));
    for (int frame = 0; frame < 60; frame++) {
        TECS_TRY(tecs_world_update(world, 1.0 / 60));
    }
    printf("after a second %u embers still glow\n", tecs_world_get_stats(world).entities);
    return TECS_OK;
}

int main(void)
{
    tecs_world *world = tecs_world_create(NULL);
    bool failed = world == NULL || play(world) != TECS_OK;
    if (failed) {
        fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_world_destroy(world);
    return failed;
}
