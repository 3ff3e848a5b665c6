/// A pile of awake boxes and balls: a whole world update against a bare `cpSpaceStep`.
#include "tecs/physics.h"
#include "cases.h"
#include "support/bench.h"
#include "tecs/ecs.h"

#include <chipmunk/chipmunk.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROWS = 20,
    SETTLING_STEPS = 120,
    TIMED_STEPS = 20
};

static const float half_size = 8.0F;
static const float pitch = 17.0F;
static const float wall = 50.0F;
static const double timestep = 1.0 / 60.0;

typedef struct pile {
    uint32_t count;
    tecs_world *world;
    tecs_entity *entities;
    cpSpace *space;
    cpBody **bodies;
    cpShape **shapes;
} pile;

static float width_of(const pile *scene)
{
    uint32_t columns = scene->count / ROWS;
    return pitch * (float)(columns + 1);
}

/// Rows are staggered, so that the pile is not a set of separate towers.
static tecs_point place_of(uint32_t index)
{
    uint32_t row = index % ROWS;
    uint32_t column = index / ROWS;
    return (tecs_point){
        pitch * ((float)column + 0.7F + 0.4F * (float)(row % 2)), -pitch * ((float)row + 0.5F)};
}

static bool is_ball(uint32_t index)
{
    return (index + index / ROWS) % 2 == 0;
}

static tecs_bounds wall_of(const pile *scene, uint32_t side)
{
    float width = width_of(scene);
    const tecs_bounds walls[] = {{-wall, 0.0F, width + wall, wall}, {-wall, -1000.0F, 0.0F, 0.0F},
        {width, -1000.0F, width + wall, 0.0F}};
    return walls[side];
}

static tecs_entity add_ours(tecs_world *world, tecs_point at, tecs_body_kind kind, tecs_shape shape)
{
    tecs_entity entity =
        TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(at.x, at.y)));
    tecs_body body = tecs_body_of(kind);
    body.sleep_enabled = false;
    bench_ok(tecs_physics_attach(world, entity, &body, &shape));
    return entity;
}

static void build_ours(pile *scene)
{
    scene->world = tecs_world_create(NULL);
    bench_ok(tecs_physics_install(scene->world, NULL));
    for (uint32_t side = 0; side < 3; side++) {
        tecs_bounds box = wall_of(scene, side);
        add_ours(scene->world, (tecs_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2},
            TECS_BODY_STATIC,
            tecs_shape_box((box.right - box.left) / 2, (box.bottom - box.top) / 2));
    }
    for (uint32_t index = 0; index < scene->count; index++) {
        scene->entities[index] = add_ours(scene->world, place_of(index), TECS_BODY_DYNAMIC,
            is_ball(index) ? tecs_shape_circle(half_size) : tecs_shape_box(half_size, half_size));
    }
}

/// The first space prints a banner, which would spoil the JSON.
static cpSpace *new_quiet_space(void)
{
    (void)fflush(stdout);
    int output = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    bench_require(output >= 0 && nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0, "/dev/null");
    cpSpace *space = cpSpaceNew();
    (void)fflush(stdout);
    bench_require(dup2(output, STDOUT_FILENO) >= 0, "standard output");
    (void)close(output);
    (void)close(nowhere);
    return space;
}

/// Chipmunk multiplies the two frictions where Tecs takes their geometric mean.
static cpShape *add_theirs(cpSpace *space, cpShape *shape)
{
    cpShapeSetFriction(shape, sqrt(0.6));
    return cpSpaceAddShape(space, shape);
}

static void build_theirs(pile *scene)
{
    cpSpace *space = scene->space = new_quiet_space();
    cpSpaceSetGravity(space, cpv(0.0, 980.0));
    cpSpaceSetIterations(space, 10);
    cpSpaceSetCollisionBias(space, pow(0.8, 60.0));
    for (uint32_t side = 0; side < 3; side++) {
        tecs_bounds box = wall_of(scene, side);
        scene->shapes[scene->count + side] = add_theirs(space,
            cpBoxShapeNew2(cpSpaceGetStaticBody(space),
                cpBBNew(box.left, box.top, box.right, box.bottom), 0.0));
    }
    for (uint32_t index = 0; index < scene->count; index++) {
        cpBody *body = scene->bodies[index] = cpSpaceAddBody(space, cpBodyNew(0.0, 0.0));
        cpShape *shape = is_ball(index)
            ? cpCircleShapeNew(body, half_size, cpvzero)
            : cpBoxShapeNew(body, 2.0 * half_size, 2.0 * half_size, 0.0);
        cpBodySetPosition(body, cpv(place_of(index).x, place_of(index).y));
        scene->shapes[index] = add_theirs(space, shape);
        cpShapeSetDensity(shape, 1.0 / (TECS_PIXELS_PER_METER * TECS_PIXELS_PER_METER));
    }
}

static void run_ours(void *state)
{
    for (int step = 0; step < TIMED_STEPS; step++) {
        bench_ok(tecs_world_update(((pile *)state)->world, timestep));
    }
}

static void run_theirs(void *state)
{
    for (int step = 0; step < TIMED_STEPS; step++) {
        cpSpaceStep(((pile *)state)->space, timestep);
    }
}

/// The two piles cannot match body for body, but they must be as high as each other.
static void check(void *state)
{
    const pile *scene = state;
    double ours = 0.0;
    double theirs = 0.0;
    for (uint32_t index = 0; index < scene->count; index++) {
        ours += TECS_GET(scene->world, scene->entities[index], tecs_transform2d)->y;
        theirs += cpBodyGetPosition(scene->bodies[index]).y;
    }
    tecs_physics_info info = tecs_physics_get_info(scene->world);
    bench_require(info.awake_bodies == scene->count, "every body is awake");
    bench_require(info.contacts > scene->count, "the bodies lie on one another");
    bench_require(ours < 0.0 && fabs(ours / theirs - 1.0) < 0.05, "the piles are equally high");
}

static void free_pile(pile *scene)
{
    bench_ok(tecs_world_destroy(scene->world));
    cpSpaceFree(scene->space);
    for (uint32_t index = 0; index < scene->count + 3; index++) {
        cpShapeFree(scene->shapes[index]);
    }
    for (uint32_t index = 0; index < scene->count; index++) {
        cpBodyFree(scene->bodies[index]);
    }
    free(scene->entities);
    free((void *)scene->bodies);
    free((void *)scene->shapes);
}

static void compare(const char *name, uint32_t count)
{
    if (!bench_wants(name)) {
        return;
    }
    pile scene = {.count = count,
        .entities = calloc(count, sizeof(tecs_entity)),
        .bodies = (cpBody **)calloc(count, sizeof(cpBody *)),
        .shapes = (cpShape **)calloc(count + 3, sizeof(cpShape *))};
    if (scene.entities == NULL || scene.bodies == NULL || scene.shapes == NULL) {
        abort();
    }
    build_ours(&scene);
    build_theirs(&scene);
    for (int step = 0; step < SETTLING_STEPS; step += TIMED_STEPS) {
        run_ours(&scene);
        run_theirs(&scene);
    }
    bench_compare((bench_case){.name = name,
                      .against = "chipmunk",
                      .unit = "ms",
                      .items = TIMED_STEPS,
                      .target = 1.15},
        (bench_side){.run = run_ours, .check = check, .state = &scene},
        (bench_side){.run = run_theirs, .state = &scene});
    free_pile(&scene);
}

void bench_physics(void)
{
    compare("physics_1000", 1000);
    compare("physics_4000", 4000);
}
