/// Each thread's stack of profiler zones.
#include "ecs/schedule/zone.h"

static _Thread_local struct {
    const char *names[TECS_MAX_ZONE_DEPTH];
    uint32_t depth;
    uint32_t floor; ///< The depth inside the engine's innermost zone.
} zones;

void tecs_zone_push(const char *name)
{
    if (zones.depth < TECS_MAX_ZONE_DEPTH) {
        zones.names[zones.depth] = name != NULL ? name : "";
    }
    zones.depth++;
}

const char *tecs_zone_pop(void)
{
    if (zones.depth == zones.floor) {
        return NULL;
    }
    const char *name = tecs_zone_at(zones.depth - 1);
    zones.depth--;
    return name;
}

uint32_t tecs_zone_depth(void)
{
    return zones.depth;
}

const char *tecs_zone_at(uint32_t index)
{
    if (index >= zones.depth) {
        return NULL;
    }
    return index < TECS_MAX_ZONE_DEPTH ? zones.names[index] : "...";
}

tecs_zone_mark tecs_zone_enter(const char *name)
{
    tecs_zone_mark mark = {zones.depth, zones.floor};
    tecs_zone_push(name);
    zones.floor = zones.depth;
    return mark;
}

void tecs_zone_leave(tecs_zone_mark mark)
{
    zones.depth = mark.depth;
    zones.floor = mark.floor;
}
