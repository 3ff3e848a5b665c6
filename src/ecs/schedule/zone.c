/// Each thread's stack of profiler zones.
#include "ecs/schedule/zone.h"

static _Thread_local tecs_zones own;
static _Thread_local tecs_zones *borrowed;

static tecs_zones *in_use(void)
{
    return borrowed != NULL ? borrowed : &own;
}

tecs_zones *tecs_zones_swap(tecs_zones *zones)
{
    tecs_zones *before = borrowed;
    borrowed = zones;
    return before;
}

void tecs_zones_inherit(tecs_zones *zones)
{
    const tecs_zones *outer = in_use();
    zones->depth = outer->depth;
    zones->floor = outer->depth;
    for (uint32_t index = 0; index < outer->depth && index < TECS_MAX_ZONE_DEPTH; index++) {
        zones->names[index] = outer->names[index];
    }
}

void tecs_zone_push(const char *name)
{
    tecs_zones *zones = in_use();
    if (zones->depth < TECS_MAX_ZONE_DEPTH) {
        zones->names[zones->depth] = name != NULL ? name : "";
    }
    zones->depth++;
}

const char *tecs_zone_pop(void)
{
    tecs_zones *zones = in_use();
    if (zones->depth == zones->floor) {
        return NULL;
    }
    const char *name = tecs_zone_at(zones->depth - 1);
    zones->depth--;
    return name;
}

uint32_t tecs_zone_depth(void)
{
    return in_use()->depth;
}

const char *tecs_zone_at(uint32_t index)
{
    tecs_zones *zones = in_use();
    if (index >= zones->depth) {
        return NULL;
    }
    return index < TECS_MAX_ZONE_DEPTH ? zones->names[index] : "...";
}

tecs_zone_mark tecs_zone_enter(const char *name)
{
    tecs_zones *zones = in_use();
    tecs_zone_mark mark = {zones->depth, zones->floor};
    tecs_zone_push(name);
    zones->floor = zones->depth;
    return mark;
}

void tecs_zone_leave(tecs_zone_mark mark)
{
    tecs_zones *zones = in_use();
    zones->depth = mark.depth;
    zones->floor = mark.floor;
}
