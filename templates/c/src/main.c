// Steer with the arrows, WASD or a gamepad, and collect the stars.
#include <tecs/tecs.h>

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SPEED = 420,
    REACH = 44,
    STARS = 8,
};

TECS_TAG(Star);

typedef struct Game {
    tecs_entity player;
    tecs_entity label;
    unsigned score;
} Game;

static tecs_result spawn_star(tecs_world *world)
{
    tecs_random *random = tecs_world_random_stream(world, "stars");
    if (random == NULL) {
        return tecs_last_result();
    }
    float x = (float)tecs_random_range(random, 60, WIDTH - 60);
    float y = (float)tecs_random_range(random, 110, HEIGHT - 60);
    tecs_entity star = TECS_SPAWN(world, TECS_DEFAULT(Star),
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(x, y)), TECS_VALUE(tecs_size2d, {44, 44}),
        TECS_VALUE(tecs_material, {tecs_material_id("star"), 0.45F}),
        TECS_VALUE(tecs_tint, {1, 0.8F, 0.2F, 1}), TECS_DEFAULT(tecs_blend));
    return star != 0 ? TECS_OK : tecs_last_result();
}

static tecs_result steer(tecs_world *world, double dt, void *user)
{
    const Game *game = user;
    tecs_direction way =
        tecs_action_vector(tecs_input_of(world), "left", "right", "up", "down", TECS_INPUT_BASE);
    tecs_transform2d *at = TECS_GET_MUT(world, game->player, tecs_transform2d);
    at->x = fminf(fmaxf(at->x + way.x * SPEED * (float)dt, 0), WIDTH);
    at->y = fminf(fmaxf(at->y + way.y * SPEED * (float)dt, 0), HEIGHT);
    return TECS_OK;
}

static tecs_result take_star(tecs_world *world, Game *game, tecs_entity star)
{
    char text[32];
    snprintf(text, sizeof text, "Stars: %u", ++game->score);
    TECS_TRY(TECS_SET(world, game->label, tecs_text, tecs_text_of(text, 40)));
    TECS_TRY(tecs_despawn(world, star));
    return spawn_star(world);
}

static void collect(tecs_rows *rows, float dt)
{
    (void)dt;
    Game *game = rows->user;
    const tecs_transform2d *hero = TECS_GET(rows->world, game->player, tecs_transform2d);
    const tecs_transform2d *at = TECS_READ(rows, tecs_transform2d);
    for (uint32_t i = 0; i < rows->count && rows->result == TECS_OK; i++) {
        if (hypotf(at[i].x - hero->x, at[i].y - hero->y) < REACH) {
            rows->result = take_star(rows->world, game, rows->entities[i]);
        }
    }
}

static tecs_result bind_actions(tecs_input *input)
{
    static const char *const actions[][5] = {
        {"left", "key:Left", "key:A", "axis:leftX-", NULL},
        {"right", "key:Right", "key:D", "axis:leftX+", NULL},
        {"up", "key:Up", "key:W", "axis:leftY-", NULL},
        {"down", "key:Down", "key:S", "axis:leftY+", NULL},
    };
    for (size_t i = 0; i < TECS_COUNT_OF(actions); i++) {
        TECS_TRY(tecs_action_bind(input, actions[i][0], &actions[i][1]));
    }
    return TECS_OK;
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    Game *game = user;
    TECS_TRY(bind_actions(tecs_input_of(world)));
    game->player = TECS_SPAWN(world,
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(WIDTH / 2.0F, HEIGHT / 2.0F)),
        TECS_VALUE(tecs_size2d, {56, 56}),
        TECS_VALUE(tecs_material, {tecs_material_id("rounded"), 0.3F}),
        TECS_VALUE(tecs_tint, {0.3F, 0.8F, 1, 1}), TECS_DEFAULT(tecs_blend));
    game->label = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(24, 16)),
        TECS_VALUE(tecs_text, tecs_text_of("Stars: 0", 40)));
    if (game->player == 0 || game->label == 0) {
        return tecs_last_result();
    }
    for (int i = 0; i < STARS; i++) {
        TECS_TRY(spawn_star(world));
    }
    tecs_system_desc steering = {
        .name = "Steer", .phase = TECS_PHASE_UPDATE, .tick = steer, .user = game};
    tecs_system_desc collecting = {.name = "Collect",
        .phase = TECS_PHASE_UPDATE,
        .query = {.read = {TECS_ID(tecs_transform2d)}, .include = {TECS_ID(Star)}},
        .run = collect,
        .user = game};
    TECS_TRY(tecs_system_add(world, &steering));
    return tecs_system_add(world, &collecting);
}

int main(int argc, char **argv)
{
    Game game = {0};
    tecs_app_desc desc = {
        .plugin = install,
        .user = &game,
        .window.title = "@NAME@",
        .renderer.resolution = {.width = WIDTH, .height = HEIGHT, .fit = TECS_FIT_LETTERBOX},
    };
    return tecs_app_main(argc, argv, &desc);
}
