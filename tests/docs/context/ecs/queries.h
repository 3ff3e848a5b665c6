#include "game.h"

static tecs_archetype *archetype;
static uint64_t since;

static tecs_result set_up(tecs_world *world)
{
    TECS_SPAWN(world, TECS_VALUE(Health, {1}));
    TECS_SPAWN(world, TECS_VALUE(Health, {1}), TECS_DEFAULT(Enemy));
    TECS_TRY(tecs_commit(world));
    tecs_query *enemies = tecs_query_create(world, &(tecs_query_desc){.read = {TECS_ID(Enemy)}});
    tecs_rows rows = tecs_query_rows(enemies);
    while (tecs_rows_next(&rows)) {
        archetype = rows.archetype;
    }
    return TECS_OK;
}
