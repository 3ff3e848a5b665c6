/// The typed macros, as C and as C++. Each MISTAKE must fail to compile.
#include "tecs/ecs.h"

#include <string.h>

#ifndef MISTAKE
#define MISTAKE 0
#endif

typedef struct Speed {
    float x, y;
} Speed;
TECS_COMPONENT(Speed, TECS_FIELD(x), TECS_FIELD(y));

typedef struct Score {
    uint16_t points;
    const char *player;
} Score;
TECS_COMPONENT(Score, TECS_FIELD(points), TECS_FIELD(player));

TECS_TAG(Racer);

static void accelerate(tecs_rows *rows, float dt)
{
#if MISTAKE == 1
    Speed *speed = TECS_WRITE(rows, Score);
#elif MISTAKE == 2
    Speed *speed = TECS_WRITE(rows, Speed);
    TECS_READ(rows, Speed)[0].x = 1;
#else
    Speed *speed = TECS_WRITE(rows, Speed);
#endif
    for (uint32_t row = 0; row < rows->count; row++) {
        speed[row].x += dt;
    }
}

static tecs_result race(tecs_world *world, tecs_entity racer)
{
    Score score = {7, "Ada"};
#if MISTAKE == 3
    TECS_TRY(TECS_SET(world, racer, Speed, score));
#elif MISTAKE == 4
    TECS_TRY(tecs_remove(world, TECS_ID(Speed), racer));
#elif MISTAKE == 5
    TECS_TRY(tecs_emit(world, racer, TECS_ID(Score), &score));
#endif
    TECS_TRY(TECS_SET(world, racer, Score, score));
    tecs_system_desc system;
    memset(&system, 0, sizeof system);
    system.phase = TECS_PHASE_UPDATE;
    system.query.write[0] = TECS_ID(Speed);
    system.run = accelerate;
    TECS_TRY(tecs_system_add(world, &system));
    return tecs_world_update(world, 0.125);
}

int main(void)
{
    tecs_world *world = tecs_world_create(NULL);
    tecs_entity racer = TECS_SPAWN(world, TECS_VALUE(Speed, {1, 2}), TECS_DEFAULT(Racer));
    const tecs_field *fields = tecs_component_describe(TECS_ID(Score))->layout.fields;
    bool right = race(world, racer) == TECS_OK && TECS_HAS(world, racer, Racer) &&
        TECS_GET(world, racer, Speed)->x == 1.125F && TECS_GET(world, racer, Score)->points == 7 &&
        fields[0].type == TECS_TYPE_UINT16 && fields[1].type == TECS_TYPE_STRING;
    tecs_world_destroy(world);
    return right ? 0 : 1;
}
