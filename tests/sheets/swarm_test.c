/// How emitters are controlled, and how they share the GPU's slots.
#include "base/memory.h"
#include "sheets/support.h"

/// A particle in each step, 4 pixels behind the one before.
static tecs_effect_desc stream(void)
{
    tecs_effect_desc desc = one_particle();
    desc.schedule = (tecs_effect_schedule){.rate = 60};
    desc.initial.speed = (tecs_range){240, 240};
    desc.initial.lifetime = (tecs_range){0.2F, 0.2F};
    return desc;
}

static tecs_effect_desc cloud(void)
{
    tecs_effect_desc desc = tecs_effect_defaults();
    desc.schedule.rate = 500;
    desc.spawn.outward = true;
    desc.initial.speed = (tecs_range){20, 200};
    return desc;
}

static bool picture_is(const uint8_t *rgba)
{
    return memcmp(picture.rgba, rgba, (size_t)4 * WIDTH * HEIGHT) == 0;
}

static uint8_t *copy_picture(void)
{
    return tecs_duplicate(picture.rgba, (size_t)4 * WIDTH * HEIGHT);
}

TEST(a_full_emitter_replaces_the_oldest_or_drops_the_newest)
{
    tecs_effect_desc desc = stream();
    desc.capacity = 5;
    spawn_emitter(desc);
    run_steps(9);
    assert_lit(63, 47, 81, 49, 0);
    start_over();
    desc.overflow = TECS_PARTICLES_DROP;
    spawn_emitter(desc);
    run_steps(9);
    assert_lit(79, 47, 97, 49, 0);
    for (int round = 0; round < 8; round++) {
        run_steps(3);
        assert_int_equal(count_lit(), 5 * 4);
    }
}

TEST(the_controls_show)
{
    tecs_entity entity = spawn_emitter(stream());
    run_steps(20);
    assert_int_equal(count_lit(), 4 * tecs_emitter_estimated_count(emitter_of(entity)));
    assert_lit(63, 47, 109, 49, 0);
    tecs_emitter_clear(emitter_of(entity));
    draw();
    assert_int_equal(count_lit(), 0);
    run_steps(3);
    tecs_emitter_pause(emitter_of(entity));
    run_steps(20);
    assert_lit(63, 47, 73, 49, 0);
    tecs_emitter_play(emitter_of(entity));
    assert_ok(TECS_ADD(world, entity, tecs_disabled));
    run_steps(2);
    assert_int_equal(count_lit(), 0);
    assert_ok(TECS_REMOVE(world, entity, tecs_disabled));
    tecs_emitter_stop(emitter_of(entity));
    run_steps(2);
    assert_lit(71, 47, 81, 49, 0);
    assert_ok(tecs_despawn(world, entity));
    run_steps(2);
    assert_lit(79, 47, 89, 49, 0);
    run_steps(8);
    assert_int_equal(count_lit(), 0);

    assert_ok(tecs_particles_emit_at(world, make_effect(stream()), 10, 10, 3));
    run_steps(3);
    assert_lit(17, 9, 19, 11, 0);
}

TEST(a_seed_gives_the_same_particles_at_any_frame_rate)
{
    tecs_entity entity = spawn_emitter(cloud());
    run_steps(16);
    assert_true(count_lit() > 80);
    uint8_t *first = copy_picture();
    tecs_emitter_restart(emitter_of(entity));
    for (int step = 0; step < 16; step++) {
        run_steps(1);
    }
    assert_true(picture_is(first));
    emitter_of(entity)->seed = 2;
    tecs_emitter_restart(emitter_of(entity));
    run_steps(16);
    assert_false(picture_is(first));
    tecs_free(first);

    uint64_t allocations = allocation_count();
    update(STEP);
    (void)render();
    assert_int_equal(allocation_count(), allocations);
}

TEST(particles_survive_growth_and_refill_after_a_load)
{
    assert_ok(tecs_particles_install(world, &(tecs_particles_options){.capacity = 1}));
    tecs_entity entity = spawn_emitter(cloud());
    run_steps(16);
    uint8_t *before = copy_picture();
    tecs_emitter_pause(emitter_of(entity));
    tecs_effect_desc large = one_particle();
    large.capacity = 100000;
    large.initial.lifetime = (tecs_range){0.05F, 0.05F};
    for (uint32_t round = 0; round < 12; round++) {
        assert_ok(tecs_particles_emit_at(world, make_effect(large), -9, -9, 300 + round % 5 * 700));
        run_steps(1);
        assert_true(picture_is(before));
    }
    tecs_free(before);

    tecs_emitter_play(emitter_of(entity));
    tecs_buffer saved = {0};
    assert_ok(tecs_snapshot_save(world, NULL, &saved));
    assert_ok(tecs_snapshot_load(world, saved.bytes, saved.size, NULL));
    tecs_buffer_free(&saved);
    draw();
    assert_int_equal(count_lit(), 0);
    run_steps(8);
    assert_true(count_lit() > 30);
    open_renderer((tecs_renderer_desc){0});
    run_steps(0);
    assert_int_equal(count_lit(), 0);
    run_steps(8);
    assert_true(count_lit() > 30);
}

TEST(an_emitter_that_does_not_fit_logs_once_and_waits)
{
    tecs_effect_desc desc = stream();
    desc.capacity = TECS_MAX_PARTICLES;
    tecs_entity hog = spawn_emitter(desc);
    run_steps(1);
    capture_log();
    transform_of(spawn_emitter(stream()))->y = 10;
    run_steps(2);
    assert_contains(take_journal(), "does not fit");
    assert_lit(63, 47, 73, 49, 0);
    assert_ok(tecs_despawn(world, hog));
    run_steps(16);
    assert_pixel(64, 10, WHITE);
    assert_journal("");
}

TEST(wild_values_harm_no_other_emitter)
{
    const float wild[] = {NAN, INFINITY, -1, FLT_MAX};
    transform_of(spawn_emitter(stream()))->y = 10;
    for (size_t index = 0; index < TECS_COUNT_OF(wild); index++) {
        float value = wild[index];
        tecs_entity entity = spawn_emitter(stream());
        transform_of(entity)->x = value;
        tecs_particle_emitter *emitter = emitter_of(entity);
        emitter->rate_scale = emitter->time_scale = value;
        emitter->progress = (tecs_emitter_progress){value, value, value, value, value, value,
            UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
        emitter_of(spawn_emitter(stream()))->effect.id = UINT32_MAX;
        run_steps(3);
        assert_true(tecs_emitter_estimated_count(emitter_of(entity)) <= 256);
        assert_pixel(64, 10, WHITE);
    }
}

SUITE(swarm, GFX_CASE(a_full_emitter_replaces_the_oldest_or_drops_the_newest),
    GFX_CASE(the_controls_show), GFX_CASE(a_seed_gives_the_same_particles_at_any_frame_rate),
    GFX_CASE(particles_survive_growth_and_refill_after_a_load),
    GFX_CASE(an_emitter_that_does_not_fit_logs_once_and_waits),
    GFX_CASE(wild_values_harm_no_other_emitter));
