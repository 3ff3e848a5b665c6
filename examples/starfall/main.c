/// Starfall: steer with the arrows or WASD, and shoot the rocks. The ship fires by itself.
/// Each hit is a gold dot and every tenth a star; a crash loses them. main.lua is the same game.
#include <tecs/tecs.h>

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 960,
    HEIGHT = 720,
    MARGIN = 32,
    COLUMNS = 29
};
enum {
    SHIP_SPEED = 480,
    SHIP_RADIUS = 16,
    BOLT_SPEED = 800,
    SPARKS = 28
};
enum {
    SKY = 1,
    FIELD,
    SCORE
}; ///< Layers.

typedef struct Velocity {
    float x, y, spin;
} Velocity;
TECS_COMPONENT(Velocity, TECS_FIELD(x), TECS_FIELD(y), TECS_FIELD(spin));
TECS_TAG(Rock);
TECS_TAG(Bolt);
TECS_TAG(Mark);

typedef struct Game {
    tecs_world *world;
    tecs_random *random;
    tecs_entity ship;
    tecs_query *rocks, *bolts, *marks;
    int score, best;
} Game;

typedef struct Mover {
    tecs_transform2d at;
    Velocity velocity;
    double seconds;
    tecs_material shape;
    tecs_tint tint;
} Mover;

static const tecs_tint mint = {0.5F, 1, 0.9F, 1};

static float between(const Game *game, double low, double high)
{
    return (float)tecs_random_range(game->random, low, high);
}

static tecs_transform2d placed(float x, float y, int layer, float size)
{
    return (tecs_transform2d){.x = x, .y = y, .layer = layer, .scale_x = size, .scale_y = size};
}

static tecs_result spawned(tecs_entity entity)
{
    return entity != 0 ? TECS_OK : tecs_last_result();
}

/// What moves in fixed steps has `PreviousTransform2D`, and so is drawn smoothly between them.
static tecs_entity spawn_mover(const Game *game, Mover mover)
{
    return TECS_SPAWN(game->world, TECS_VALUE(tecs_transform2d, mover.at),
        TECS_VALUE(Velocity, mover.velocity), TECS_VALUE(tecs_ttl, tecs_ttl_of(mover.seconds)),
        TECS_VALUE(tecs_material, mover.shape), TECS_VALUE(tecs_tint, mover.tint),
        TECS_VALUE(tecs_blend, {TECS_BLEND_ADD}), TECS_DEFAULT(tecs_previous_transform2d));
}

static tecs_result spawn_star(const Game *game, float y)
{
    float x = between(game, 0, WIDTH);
    float nearness = between(game, 0.2, 1);
    return spawned(spawn_mover(game,
        (Mover){placed(x, y, SKY, 3.5F * nearness), {0, 200 * nearness, 0},
            HEIGHT / 160.0 / nearness, {tecs_material_id("circle"), 0},
            {0.6F, 0.7F, 1, nearness}}));
}

static tecs_result add_star(tecs_world *world, double dt, void *game)
{
    (void)world;
    (void)dt;
    return spawn_star(game, -4);
}

static tecs_result add_rock(tecs_world *world, double dt, void *game)
{
    (void)dt;
    static const char *const shapes[] = {"ring", "frame", "triangle"};
    static const float params[] = {0.78F, 0.22F, 0};
    static const tecs_tint colors[] = {
        {1, 0.35F, 0.55F, 1}, {0.7F, 0.45F, 1, 1}, {1, 0.55F, 0.25F, 1}};
    int kind = (int)between(game, 0, 3) % 3;
    float x = between(game, 0, WIDTH);
    float size = between(game, 36, 84);
    float speed = between(game, 110, 200);
    tecs_entity rock = spawn_mover(game,
        (Mover){placed(x, -size, FIELD, size),
            {(WIDTH / 2.0F - x) / 8, speed, between(game, -2, 2)}, 9,
            {tecs_material_id(shapes[kind]), params[kind]}, colors[kind]});
    TECS_TRY(spawned(rock));
    return TECS_ADD(world, rock, Rock);
}

static tecs_result fire(tecs_world *world, double dt, void *user)
{
    (void)dt;
    const Game *game = user;
    const tecs_transform2d *at = TECS_GET(world, game->ship, tecs_transform2d);
    tecs_entity bolt = spawn_mover(game,
        (Mover){placed(at->x, at->y - 30, FIELD, 1), {0, -BOLT_SPEED, 0},
            (double)at->y / BOLT_SPEED, {tecs_material_id("rounded"), 0.5F}, mint});
    TECS_TRY(spawned(bolt));
    TECS_TRY(TECS_SET(world, bolt, tecs_size2d, {5, 26}));
    return TECS_ADD(world, bolt, Bolt);
}

static tecs_result explode(const Game *game, tecs_entity rock, tecs_transform2d at)
{
    for (int spark = 0; spark < SPARKS; spark++) {
        float angle = between(game, 0, 2 * M_PI);
        float speed = between(game, 40, 320);
        TECS_TRY(spawned(spawn_mover(game,
            (Mover){placed(at.x, at.y, FIELD, 18 - speed / 25),
                {speed * cosf(angle), speed * sinf(angle), 9}, between(game, 0.4, 1),
                {tecs_material_id("triangle"), 0}, *TECS_GET(game->world, rock, tecs_tint)})));
    }
    return tecs_despawn(game->world, rock);
}

static tecs_result set_score(Game *game, int score)
{
    game->score = score;
    game->best = score > game->best ? score : game->best;
    TECS_TRY(tecs_batch_despawn(game->world, game->marks));
    int stars = score / 10;
    for (int index = 0; index < stars + score % 10; index++) {
        bool is_star = index < stars;
        int x = MARGIN * (1 + index % COLUMNS);
        int y = MARGIN * (1 + index / COLUMNS);
        TECS_TRY(spawned(TECS_SPAWN(game->world,
            TECS_VALUE(tecs_transform2d, placed((float)x, (float)y, SCORE, is_star ? 30 : 12)),
            TECS_VALUE(tecs_material, {tecs_material_id(is_star ? "star" : "circle"), 0.45F}),
            TECS_VALUE(tecs_tint, {1, 0.85F, 0.3F, 1}), TECS_DEFAULT(tecs_blend),
            TECS_DEFAULT(Mark))));
    }
    return TECS_OK;
}

static float held(const tecs_world *world, tecs_key letter, tecs_key arrow)
{
    const tecs_input *input = tecs_input_of(world);
    return (float)(tecs_key_down(input, letter, TECS_INPUT_BASE) ||
        tecs_key_down(input, arrow, TECS_INPUT_BASE));
}

static tecs_result steer(tecs_world *world, double dt, void *user)
{
    const Game *game = user;
    tecs_transform2d *at = TECS_GET_MUT(world, game->ship, tecs_transform2d);
    float dx = held(world, TECS_KEY_D, TECS_KEY_RIGHT) - held(world, TECS_KEY_A, TECS_KEY_LEFT);
    float dy = held(world, TECS_KEY_S, TECS_KEY_DOWN) - held(world, TECS_KEY_W, TECS_KEY_UP);
    at->x = fminf(fmaxf(at->x + dx * SHIP_SPEED * (float)dt, MARGIN), WIDTH - MARGIN);
    at->y = fminf(fmaxf(at->y + dy * SHIP_SPEED * (float)dt, MARGIN), HEIGHT - MARGIN);
    at->rotation = 0.25F * dx;
    return TECS_OK;
}

static bool touches(const tecs_transform2d *rock, const tecs_transform2d *at, float radius)
{
    return hypotf(rock->x - at->x, rock->y - at->y) < rock->scale_x / 2 + radius;
}

static tecs_entity bolt_that_hits(const Game *game, const tecs_transform2d *rock)
{
    for (tecs_rows rows = tecs_query_rows(game->bolts); tecs_rows_next(&rows);) {
        const tecs_transform2d *at = TECS_READ(&rows, tecs_transform2d);
        for (uint32_t i = 0; i < rows.count; i++) {
            if (touches(rock, &at[i], 0)) {
                return rows.entities[i];
            }
        }
    }
    return 0;
}

static tecs_result collide(tecs_world *world, double dt, void *user)
{
    (void)dt;
    Game *game = user;
    const tecs_transform2d *ship = TECS_GET(world, game->ship, tecs_transform2d);
    for (tecs_rows rows = tecs_query_rows(game->rocks); tecs_rows_next(&rows);) {
        const tecs_transform2d *at = TECS_READ(&rows, tecs_transform2d);
        for (uint32_t i = 0; i < rows.count; i++) {
            tecs_entity bolt = bolt_that_hits(game, &at[i]);
            if (bolt != 0 || touches(&at[i], ship, SHIP_RADIUS)) {
                TECS_TRY(explode(game, rows.entities[i], at[i]));
                TECS_TRY(set_score(game, bolt != 0 ? game->score + 1 : 0));
                // One a step, since what was despawned stays in its query until the phase ends.
                return bolt != 0 ? tecs_despawn(world, bolt) : TECS_OK;
            }
        }
    }
    return TECS_OK;
}

static void drift(tecs_rows *rows, float dt)
{
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    const Velocity *velocity = TECS_READ(rows, Velocity);
    for (uint32_t i = 0; i < rows->count; i++) {
        at[i].x += velocity[i].x * dt;
        at[i].y += velocity[i].y * dt;
        at[i].rotation += velocity[i].spin * dt;
    }
}

static tecs_result report(tecs_world *world, double dt, void *user)
{
    (void)world;
    (void)dt;
    printf("best score: %d\n", ((const Game *)user)->best);
    return TECS_OK;
}

static tecs_result each_step(Game *game, tecs_system_desc system)
{
    system.phase = TECS_PHASE_FIXED_UPDATE;
    system.user = game;
    return tecs_system_add(game->world, &system);
}

static tecs_result add_systems(Game *game)
{
    TECS_TRY(each_step(game, (tecs_system_desc){.tick = steer}));
    TECS_TRY(each_step(game,
        (tecs_system_desc){.run = drift,
            .query = {.write = {TECS_ID(tecs_transform2d)}, .read = {TECS_ID(Velocity)}}}));
    TECS_TRY(each_step(game, (tecs_system_desc){.tick = collide}));
    TECS_TRY(each_step(game, (tecs_system_desc){.tick = fire, .run_if = tecs_run_if_every(0.16)}));
    TECS_TRY(
        each_step(game, (tecs_system_desc){.tick = add_rock, .run_if = tecs_run_if_every(0.22)}));
    TECS_TRY(
        each_step(game, (tecs_system_desc){.tick = add_star, .run_if = tecs_run_if_every(0.04)}));
    return tecs_system_add(game->world,
        &(tecs_system_desc){.phase = TECS_PHASE_SHUTDOWN, .tick = report, .user = game});
}

static tecs_query *tagged(tecs_world *world, tecs_component tag)
{
    return tecs_query_create(
        world, &(tecs_query_desc){.read = {TECS_ID(tecs_transform2d)}, .include = {tag}});
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    if (tecs_app_renderer(app) != NULL) {
        TECS_TRY(tecs_renderer_set_background(tecs_app_renderer(app), 0.04F, 0.035F, 0.11F));
    }
    Game *game = user;
    game->world = world;
    game->random = tecs_world_random_stream(world, "starfall");
    game->rocks = tagged(world, TECS_ID(Rock));
    game->bolts = tagged(world, TECS_ID(Bolt));
    game->marks = tagged(world, TECS_ID(Mark));
    game->ship = TECS_SPAWN(world,
        TECS_VALUE(tecs_transform2d, {WIDTH / 2.0F, HEIGHT - 80, 0, FIELD, 0, 40, 48}),
        TECS_VALUE(tecs_material, {tecs_material_id("triangle"), 0}), TECS_VALUE(tecs_tint, mint),
        TECS_DEFAULT(tecs_blend), TECS_DEFAULT(tecs_previous_transform2d));
    if (game->random == NULL || game->rocks == NULL || game->bolts == NULL || game->marks == NULL ||
        game->ship == 0) {
        return tecs_last_result();
    }
    for (int y = 0; y < HEIGHT; y += 4) {
        TECS_TRY(spawn_star(game, (float)y));
    }
    return add_systems(game);
}

int main(int argc, char **argv)
{
    Game game = {0};
    return tecs_app_main(argc, argv,
        &(tecs_app_desc){
            .plugin = install,
            .user = &game,
            .window = {.title = "Starfall", .width = WIDTH, .height = HEIGHT},
            .renderer.resolution = {.width = WIDTH, .height = HEIGHT, .fit = TECS_FIT_LETTERBOX},
        });
}
