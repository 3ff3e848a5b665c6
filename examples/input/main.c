/// Keys, the mouse and input layers: arrows or WASD steer the square, a click puts it under the
/// pointer, the wheel resizes it and P pauses.
#include <tecs/tecs.h>

#include <math.h>

static const float speed = 400.0F;

typedef struct Game {
    tecs_entity square;
    tecs_input_layer pause; ///< The base while the game is playing.
} Game;

static float either_down(const tecs_input *input, tecs_key first, tecs_key second)
{
    bool down = tecs_key_down(input, first, TECS_INPUT_BASE) ||
        tecs_key_down(input, second, TECS_INPUT_BASE);
    return down ? 1.0F : 0.0F;
}

// While paused, the base layer reads every key and button as up.
static tecs_result steer(tecs_world *world, double dt, void *user)
{
    const Game *game = user;
    const tecs_input *input = tecs_input_of(world);
    tecs_transform2d *at = TECS_GET_MUT(world, game->square, tecs_transform2d);
    float distance = speed * (float)dt;
    at->x += distance * either_down(input, TECS_KEY_RIGHT, TECS_KEY_D);
    at->x -= distance * either_down(input, TECS_KEY_LEFT, TECS_KEY_A);
    at->y += distance * either_down(input, TECS_KEY_DOWN, TECS_KEY_S);
    at->y -= distance * either_down(input, TECS_KEY_UP, TECS_KEY_W);

    if (tecs_mouse_pressed(input, TECS_MOUSE_LEFT, TECS_INPUT_BASE)) {
        tecs_point pointer = tecs_app_pointer_world(tecs_app_of(world));
        at->x = pointer.x;
        at->y = pointer.y;
    }
    if (tecs_input_can_read(input, TECS_INPUT_BASE)) {
        at->scale_x = fmaxf(8.0F, at->scale_x + 8.0F * tecs_input_mouse(input).wheel_y);
        at->scale_y = at->scale_x;
    }
    return TECS_OK;
}

static tecs_result toggle_pause(tecs_world *world, double dt, void *user)
{
    (void)dt;
    Game *game = user;
    tecs_input *input = tecs_input_of(world);
    if (!tecs_key_pressed(input, TECS_KEY_P, game->pause)) {
        return TECS_OK;
    }
    bool was_paused = tecs_input_pop_layer(input);
    game->pause = was_paused ? TECS_INPUT_BASE : tecs_input_push_layer(input, "pause", true);
    return tecs_window_set_title(
        tecs_app_window(tecs_app_of(world)), was_paused ? "Input" : "Paused");
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    Game *game = user;
    tecs_extent size = tecs_app_target_size(app);
    tecs_transform2d at = tecs_transform2d_at((float)size.width / 2, (float)size.height / 2);
    at.scale_x = 64.0F;
    at.scale_y = 64.0F;
    game->square = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, at),
        TECS_VALUE(tecs_tint, {1.0F, 0.7F, 0.2F, 1.0F}),
        TECS_VALUE(tecs_material, {tecs_material_id("rounded"), 0.25F}));
    if (game->square == 0) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_system_add(world,
        &(tecs_system_desc){.name = "game.Pause",
            .phase = TECS_PHASE_PRE_UPDATE,
            .tick = toggle_pause,
            .user = game}));
    return tecs_system_add(world,
        &(tecs_system_desc){
            .name = "game.Steer", .phase = TECS_PHASE_UPDATE, .tick = steer, .user = game});
}

int main(int argc, char **argv)
{
    Game game = {0};
    return tecs_app_main(
        argc, argv, &(tecs_app_desc){.plugin = install, .user = &game, .window.title = "Input"});
}
