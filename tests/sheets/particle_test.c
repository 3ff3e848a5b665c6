/// Where particles are born, how they move and how they look, against values worked out here.
#include "sheets/support.h"
#include "tecs/gfx/view.h"

static const float quarter_turn = 1.5707963F;

static tecs_range exactly(float value)
{
    return (tecs_range){value, value};
}

/// Shows the effect alone, `steps` after the step of its first burst.
static tecs_entity show(tecs_effect_desc desc, uint32_t steps)
{
    start_over();
    tecs_entity entity = spawn_emitter(desc);
    run_steps(1 + steps);
    return entity;
}

TEST(motion_follows_the_formulas)
{
    tecs_effect_desc desc = one_particle();
    desc.spawn.direction = -0.5F;
    desc.initial.speed = exactly(70);
    desc.initial.acceleration_x = exactly(-20);
    desc.initial.acceleration_y = exactly(50);
    desc.update = (tecs_effect_update){1.5F, -30, 45, NULL, NULL};
    show(desc, 0);
    double x = 0;
    double y = 0;
    double vx = 70 * cos(-0.5);
    double vy = 70 * sin(-0.5);
    for (int step = 1; step < 120; step++) {
        double distance = fmax(hypot(x, y), 1e-9);
        vx = (vx + (-20 + (-30 * x - 45 * y) / distance) * STEP) / (1 + 1.5 * STEP);
        vy = (vy + (50 + (-30 * y + 45 * x) / distance) * STEP) / (1 + 1.5 * STEP);
        x += vx * STEP;
        y += vy * STEP;
        if (step % 7 == 0) {
            run_steps(7);
            assert_lit((float)x + 63, (float)y + 47, (float)x + 65, (float)y + 49, 0.51F);
        }
    }
    run_steps(1);
    assert_int_equal(count_lit(), 0);

    // Half a step on, and after more steps than one frame simulates.
    desc = one_particle();
    desc.initial.speed = exactly(240);
    show(desc, 0);
    for (int step = 0; step < 12; step++) {
        update(STEP);
    }
    update(STEP / 2);
    draw();
    assert_lit(113, 47, 115, 49, 0);
}

TEST(particles_are_born_on_their_shape)
{
    tecs_effect_desc desc = one_particle();
    desc.capacity = desc.schedule.bursts[0].count = 8000;
    desc.spawn = (tecs_effect_spawn){TECS_SPAWN_LINE, 40, 20, .arc = 4 * quarter_turn};
    show(desc, 0);
    assert_lit(43, 47, 85, 49, 0);
    desc.spawn.shape = TECS_SPAWN_RECTANGLE_EDGE;
    show(desc, 0);
    assert_lit(43, 37, 85, 59, 0);
    assert_int_equal(count_lit(), 42 * 22 - 38 * 18);
    desc.spawn.shape = TECS_SPAWN_RECTANGLE;
    desc.spawn.rotation = quarter_turn;
    show(desc, 0);
    assert_lit(53, 27, 75, 69, 0);
    uint32_t even = count_lit();
    assert_in_range(even, 22 * 42 - 8, 22 * 42);
    desc.spawn.distribution = TECS_SPAWN_NORMAL;
    show(desc, 0);
    assert_in_range(count_lit(), even / 2, even * 5 / 6);

    desc.spawn = (tecs_effect_spawn){TECS_SPAWN_DISC, 20, .arc = 4 * quarter_turn};
    show(desc, 0);
    assert_in_range(count_lit(), 1257, 1450);
    desc.spawn.shape = TECS_SPAWN_RING;
    desc.spawn.arc = 2 * quarter_turn;
    show(desc, 0);
    assert_lit(43, 47, 85, 69, 0);
    assert_pixel(64, 58, BLACK);
    desc.spawn.outward = true;
    desc.initial.speed = exactly(60);
    show(desc, 10);
    assert_lit(33, 47, 95, 79, 0);
    assert_pixel(64, 68, BLACK);

    desc.spawn = (tecs_effect_spawn){
        TECS_SPAWN_CONE, 20, .direction = -quarter_turn, .spread = quarter_turn};
    show(desc, 10);
    assert_lit(64 - 22.2F, 17, 64 + 22.2F, 48 - 6.1F, 1.5F);
    desc.spawn.shape = TECS_SPAWN_POINT;
    desc.initial.speed = (tecs_range){60, 120};
    desc.spawn.spread = 0;
    show(desc, 10);
    assert_lit(63, 27, 65, 39, 0);
}

TEST(the_emitter_carries_only_local_particles)
{
    tecs_effect_desc desc = one_particle();
    desc.initial.speed = exactly(60);
    for (int is_local = 0; is_local <= 1; is_local++) {
        desc.spawn.space = is_local ? TECS_PARTICLES_LOCAL : TECS_PARTICLES_WORLD;
        tecs_entity entity = show(desc, 10);
        *transform_of(entity) = (tecs_transform2d){20, 20, 0, 1, quarter_turn, 1, 1};
        draw();
        assert_pixel(is_local ? 20 : 74, is_local ? 30 : 48, WHITE);
    }

    desc = one_particle();
    desc.schedule.bursts[0].count = 0;
    desc.spawn.inherit_velocity = 0.5F;
    tecs_entity entity = show(desc, 0);
    transform_of(entity)->y += 2;
    tecs_emitter_burst(emitter_of(entity), 1);
    run_steps(11);
    assert_lit(63, 59, 65, 61, 0);
}

TEST(looks_follow_age)
{
    tecs_curve curve;
    tecs_gradient gradient;
    assert_ok(tecs_curve_bake((tecs_curve_key[]){{1, 3}, {0, 1}}, 2, &curve));
    assert_ok(tecs_gradient_bake(
        (tecs_gradient_key[]){{0, {1, 0, 0, 1}}, {1, {0, 1, 0, 0}}}, 2, &gradient));
    tecs_effect_desc desc = one_particle();
    desc.initial.lifetime = exactly(0.4F);
    desc.initial.size = exactly(8);
    desc.update.size = &curve;
    desc.update.color = &gradient;
    desc.render.blend = TECS_PARTICLES_ALPHA;
    tecs_entity entity = show(desc, 6);
    // A quarter of its life: 1.5 times the size, and 0.75, 0.25, 0 at an alpha of 0.75.
    assert_box(0x8F3000, 58, 42, 70, 54);
    emitter_of(entity)->size_scale = 2;
    emitter_of(entity)->tint.g = 0;
    draw();
    assert_box(0x8F0000, 52, 36, 76, 60);

    desc = one_particle();
    desc.initial.color = (tecs_tint){0.2F, 0, 0.1F, 1};
    desc.schedule.bursts[0].count = 3;
    desc.render.blend = TECS_PARTICLES_ADDITIVE;
    show(desc, 0);
    assert_pixel(64, 48, 0x99004D);

    const tecs_sheet_tag back = {"back", 2, 4, TECS_TAG_REVERSE};
    desc = one_particle();
    desc.initial.lifetime = exactly(0.1F);
    desc.render.sheet = make_stripes((tecs_sheet_desc){.tags = &back, .tag_count = 1});
    desc.render.tag = "back";
    show(desc, 0);
    for (int step = 0; step < 6; step++) {
        assert_box(stripe_colors[3 - step / 2], 63, 47, 65, 49);
        run_steps(1);
    }
    assert_int_equal(count_lit(), 0);
}

TEST(a_trimmed_frame_keeps_its_place_as_a_still_sprite)
{
    const tecs_sheet_frame frame = {1, 0, 1, 1, 0, 3, 1, 4, 2};
    tecs_sheet sheet =
        make_stripes((tecs_sheet_desc){.name = "corner", .frames = &frame, .frame_count = 1});
    tecs_effect_desc desc = one_particle();
    desc.initial.size = exactly(16);
    desc.render.sprite = tecs_sheet_sprite(sheet, 1);
    show(desc, 0);
    assert_box(GREEN, 68, 48, 72, 52);
}

TEST(quads_turn_stretch_and_take_shapes)
{
    tecs_effect_desc desc = one_particle();
    desc.render.stretch = 5;
    desc.render.pivot_x = 0;
    desc.initial.angular_velocity = exactly(6 * quarter_turn);
    desc.initial.rotation = exactly(quarter_turn);
    show(desc, 10);
    assert_lit(54, 47, 64, 49, 0);

    desc = one_particle();
    desc.render.stretch = 5;
    desc.render.alignment = TECS_PARTICLES_VELOCITY;
    desc.spawn.direction = quarter_turn;
    desc.initial.speed = exactly(60);
    show(desc, 10);
    assert_lit(63, 53, 65, 63, 0);

    desc = one_particle();
    desc.initial.size = exactly(40);
    desc.render.material = "circle";
    desc.render.clip = 3;
    assert_ok(tecs_clip_set_region(3, (tecs_rect){0, 0, 64, HEIGHT}));
    show(desc, 0);
    assert_in_range(count_lit(), 620, 636);
}

TEST(an_effect_has_the_depth_of_its_emitter)
{
    tecs_effect_desc desc = one_particle();
    desc.spawn.direction = quarter_turn;
    desc.initial.speed = exactly(120);
    for (int is_blended = 0; is_blended <= 1; is_blended++) {
        desc.render.blend = is_blended ? TECS_PARTICLES_ALPHA : TECS_PARTICLES_OPAQUE;
        show(desc, 10);
        tecs_entity box = spawn_box(64, 55, 8, 60, RED);
        if (is_blended) {
            assert_ok(TECS_ADD(world, box, tecs_blend));
        }
        draw();
        assert_pixel(64, 68, RED);
        transform_of(box)->y = 45;
        draw();
        assert_pixel(64, 68, WHITE);
    }
    desc.render.layer = 2;
    show(desc, 10);
    spawn_box(64, 55, 8, 60, RED);
    draw();
    assert_pixel(64, 68, WHITE);
}

TEST(particles_move_in_whichever_view_shows_them)
{
    open_renderer((tecs_renderer_desc){.options.max_views = 2});
    tecs_view flat = tecs_view_of(tecs_camera2d_at(64, 48));
    flat.order = 1;
    SPAWN(TECS_VALUE(tecs_view, tecs_view_of_camera3d(tecs_camera3d_at(0, 0, 5))));
    tecs_entity view = SPAWN(TECS_VALUE(tecs_view, flat));
    tecs_effect_desc desc = one_particle();
    desc.initial.speed = exactly(60);
    spawn_emitter(desc);
    run_steps(11);
    assert_lit(73, 47, 75, 49, 0);

    // With no view to run in, they are dropped, however often their buffer is outgrown.
    TECS_GET_MUT(world, view, tecs_view)->enabled = false;
    for (desc.capacity = 1U << 15; desc.capacity <= 1U << 18; desc.capacity *= 2) {
        spawn_emitter(desc);
        run_steps(1);
    }
    TECS_GET_MUT(world, view, tecs_view)->enabled = true;
    spawn_emitter(desc);
    run_steps(21);
    assert_lit(83, 47, 85, 49, 0);
}

SUITE(particle, GFX_CASE(motion_follows_the_formulas), GFX_CASE(particles_are_born_on_their_shape),
    GFX_CASE(the_emitter_carries_only_local_particles), GFX_CASE(looks_follow_age),
    GFX_CASE(a_trimmed_frame_keeps_its_place_as_a_still_sprite),
    GFX_CASE(quads_turn_stretch_and_take_shapes), GFX_CASE(an_effect_has_the_depth_of_its_emitter),
    GFX_CASE(particles_move_in_whichever_view_shows_them));
