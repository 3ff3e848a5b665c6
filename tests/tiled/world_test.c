/// Maps through the C calls.
#include "ecs/support.h"
#include "tecs/gfx.h"
#include "tecs/io/wait.h"
#include "tecs/physics.h"
#include "tecs/tiled.h"

#define MEADOW TECS_EXAMPLES_FOLDER "/tiled/meadow.tmx"

static tecs_result spawn_hero(const tecs_tiled_spawning *spawning, tecs_entity *entity, void *user)
{
    (void)user;
    *entity =
        TECS_SPAWN(spawning->world, TECS_VALUE(tecs_entity_key, {spawning->object->class_name}));
    return *entity != 0 ? TECS_OK : tecs_last_result();
}

static tecs_entity spawn_solid(tecs_world *into, tecs_tiled_map map)
{
    tecs_tilemap tilemap = tecs_tilemap_of(map);
    tilemap.collision = true;
    return tecs_tiled_spawn(into, &tilemap, NULL);
}

static void a_map_lasts_as_long_as_something_holds_it(void **state UNUSED)
{
    assert_ok(tecs_tiled_register_object(
        &(tecs_tiled_factory){.class_name = "hero", .spawn = spawn_hero}));
    tecs_tiled_map map = tecs_tiled_load(MEADOW);
    tecs_entity level = spawn_solid(world, map);
    tecs_tiled_forget_factories(NULL);
    tecs_tiled_release(map);
    assert_ok(tecs_world_update(world, 0.1));
    const tecs_transform2d *hero = TECS_GET(world, tecs_by_key(world, "hero"), tecs_transform2d);
    assert_true(hero->x == 72 && hero->y == 216);
    assert_ok(
        tecs_tiled_set_tile(map, tecs_tiled_find_layer(map, "ground"), 5, 5, (tecs_tile){1, 4, 0}));

    assert_ok(tecs_despawn(world, level));
    assert_ok(tecs_commit(world));
    assert_int_equal(tecs_world_get_stats(world).entities, 0);
    assert_int_equal(tecs_tiled_set_tile(map, 1, 0, 0, (tecs_tile){0}), TECS_ERR_NOT_FOUND);
    assert_int_equal(spawn_solid(world, map), 0);
}

static void a_steady_frame_does_not_allocate(void **state UNUSED)
{
    tecs_tiled_map map = tecs_tiled_load(MEADOW);
    assert_int_not_equal(spawn_solid(world, map), 0);
    tecs_tiled_release(map);
    uint64_t before = 0;
    for (int frame = 0; frame < 80; frame++) {
        before = frame == 20 ? allocation_count() : before;
        assert_ok(tecs_world_update(world, 1.0 / 60));
    }
    assert_int_equal(allocation_count(), before);
}

static void a_spawn_that_runs_out_of_memory_lets_go_of_the_map(void **state UNUSED)
{
    tecs_tiled_map map = tecs_tiled_load(MEADOW);
    uint64_t before = allocation_count();
    assert_int_not_equal(spawn_solid(world, map), 0);
    int64_t needed = (int64_t)(allocation_count() - before);
    assert_ok(tecs_world_clear_entities(world));
    assert_ok(tecs_world_update(world, 0));
    uint32_t failures = 0;
    for (int64_t successes = 0; successes < needed; successes++) {
        tecs_world *scratch = tecs_world_create(NULL);
        assert_ok(tecs_tiled_install(scratch));
        assert_ok(tecs_physics_install(scratch, NULL));
        fail_allocation_after(successes);
        tecs_entity level = spawn_solid(scratch, map);
        failures += level == 0;
        fail_allocation_after(-1);
        assert_ok(tecs_world_update(scratch, 0.02));
        assert_int_equal(tecs_world_get_stats(scratch).entities > 0, level != 0);
        assert_ok(tecs_world_destroy(scratch));
    }
    assert_true(failures > 100);
    tecs_tiled_release(map);
    assert_int_equal(tecs_tiled_revision(map), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_map_lasts_as_long_as_something_holds_it),
        CASE(a_spawn_that_runs_out_of_memory_lets_go_of_the_map),
        CASE(a_steady_frame_does_not_allocate),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tecs_io_shutdown();
    return failures;
}
