/// The system that despawns entities whose time has run out.
#include "base/array.h"
#include "ecs/builtins/systems.h"
#include "tecs/ecs.h"

typedef struct ttl_system {
    tecs_query *query;
    tecs_entity_list expired;
} ttl_system;

double tecs_ttl_percent_complete(const tecs_ttl *ttl)
{
    if (ttl == NULL) {
        return 0.0;
    }
    double fraction = 1.0 - ttl->remaining / ttl->starting_time;
    if (fraction < 0.0) {
        return 0.0;
    }
    return fraction < 1.0 ? fraction : 1.0;
}

static tecs_result count_down(ttl_system *system, double dt)
{
    system->expired.count = 0;
    tecs_rows rows = tecs_query_rows(system->query);
    while (tecs_rows_next(&rows)) {
        tecs_ttl *ttl = TECS_WRITE(&rows, tecs_ttl);
        for (uint32_t row = 0; row < rows.count; row++) {
            ttl[row].remaining -= dt;
            if (ttl[row].remaining <= 0.0 &&
                !tecs_array_push(&system->expired, rows.entities[row])) {
                return TECS_ERR_MEMORY;
            }
        }
    }
    return TECS_OK;
}

/// Despawning comes after the loop, because its observers may commit.
static tecs_result run(tecs_world *world, double dt, void *user)
{
    ttl_system *system = user;
    TECS_TRY(count_down(system, dt));
    for (uint32_t index = 0; index < system->expired.count; index++) {
        TECS_TRY(tecs_despawn(world, system->expired.items[index]));
    }
    return TECS_OK;
}

static void release(void *user)
{
    ttl_system *system = user;
    tecs_query_destroy(system->query);
    tecs_entity_list_free(&system->expired);
    tecs_free(system);
}

tecs_result tecs_ttl_install(tecs_world *world)
{
    ttl_system *system = TECS_NEW(ttl_system);
    if (system == NULL) {
        return TECS_ERR_MEMORY;
    }
    system->query = tecs_query_create(world,
        &(tecs_query_desc){.name = "ttl", .write = {TECS_ID(tecs_ttl)}, .type = TECS_QUERY_LOGIC});
    tecs_system_desc desc = {
        .name = "ttl",
        .phase = TECS_PHASE_FIXED_UPDATE,
        .tick = run,
        .user = system,
        .release = release,
    };
    tecs_result result = system->query != NULL ? tecs_system_add(world, &desc) : tecs_last_result();
    if (result != TECS_OK) {
        release(system);
    }
    return result;
}
