/// Generators, and the streams that a world owns.
#include "ecs/random_streams.h"
#include "ecs/support.h"

static void assert_words(tecs_random *random, uint32_t first, uint32_t second, uint32_t third)
{
    assert_int_equal(tecs_random_word(random), first);
    assert_int_equal(tecs_random_word(random), second);
    assert_int_equal(tecs_random_word(random), third);
}

TEST(the_first_words_are_the_documented_ones)
{
    tecs_random random = tecs_random_seeded(1);
    assert_words(&random, 393288148, 2174103013, 3814759091);
    random = tecs_random_seeded(0xCE6E4509);
    assert_words(&random, 36362409, 185205124, 1576035639);
    assert_ok(tecs_world_seed_random(world, 42));
    assert_words(tecs_world_random_stream(world, "game.loot"), 36362409, 185205124, 1576035639);
}

TEST(seeding_restarts_streams_in_place)
{
    assert_int_equal(tecs_world_random_seed(world), 0x5EED1234);
    tecs_random *loot = tecs_world_random_stream(world, "game.loot");
    tecs_random_word(loot);
    assert_ok(tecs_world_seed_random(world, 42));
    for (char name[] = "a"; name[0] <= 'z'; name[0]++) {
        tecs_random_word(tecs_world_random_stream(world, name));
    }
    assert_ptr_equal(tecs_world_random_stream(world, "game.loot"), loot);
    assert_words(loot, 36362409, 185205124, 1576035639);
    assert_refused(tecs_world_random_stream(world, ""), "name");
}

TEST(numbers_are_derived_from_one_word_each)
{
    tecs_random random = tecs_random_seeded(1);
    int64_t value = 0;
    assert_true(tecs_random_next(&random) == 393288148 / 4294967296.0);
    assert_fails(tecs_random_integer(&random, 2, 1, &value), TECS_ERR_ARGUMENT, "empty");
    assert_ok(tecs_random_integer(&random, -10, 89, &value));
    assert_int_equal(value, 40);
    assert_near(tecs_random_range(&random, 10, 20), 18.88193);

    random = tecs_random_seeded(1);
    assert_ok(tecs_random_integer(&random, INT64_MIN, INT64_MAX, &value));
    assert_true(value == INT64_MIN + ((int64_t)393288148 << 32));
}

TEST(a_shuffle_swaps_from_the_end)
{
    // The draws 0.09, 0.51 and 0.89 pick the first of four, the second of three and of two.
    tecs_random random = tecs_random_seeded(1);
    int32_t items[] = {1, 2, 3, 4};
    tecs_random_shuffle(&random, items, 4, sizeof items[0]);
    assert_memory_equal(items, ((int32_t[]){4, 3, 2, 1}), sizeof items);
}

TEST(a_state_can_be_put_back_unless_it_is_zero)
{
    tecs_random start = tecs_random_seeded(1);
    tecs_random random = tecs_random_seeded(2);
    assert_ok(tecs_random_set_state(&random, start.state));
    assert_fails(tecs_random_set_state(&random, (uint32_t[4]){0}), TECS_ERR_ARGUMENT, "zero");
    assert_words(&random, 393288148, 2174103013, 3814759091);
}

TEST(restoring_keeps_creates_and_restarts_streams)
{
    tecs_saved_stream saved[] = {{"kept", tecs_random_seeded(1)}, {"absent", {{0}}}};
    assert_fails(tecs_random_streams_prepare(world, 42, saved, 2), TECS_ERR_FORMAT, "'absent'");
    assert_false(tecs_random_streams_in_use(world));

    tecs_random *kept = tecs_world_random_stream(world, "kept");
    tecs_random *unsaved = tecs_world_random_stream(world, "game.loot");
    saved[1].generator = saved[0].generator;
    assert_ok(tecs_random_streams_prepare(world, 42, saved, 2));
    assert_int_equal(tecs_world_random_seed(world), TECS_DEFAULT_SEED);
    tecs_random_streams_restore(world);

    tecs_saved_stream listed;
    for (uint32_t cursor = 0; tecs_random_streams_next(world, &cursor, &listed);) {
        note("%s", listed.name);
    }
    assert_journal("absent kept");
    assert_words(kept, 393288148, 2174103013, 3814759091);
    assert_words(tecs_world_random_stream(world, "absent"), 393288148, 2174103013, 3814759091);
    assert_words(unsaved, 36362409, 185205124, 1576035639);
}

// clang-format off
SUITE(random,
    CASE(the_first_words_are_the_documented_ones),
    CASE(seeding_restarts_streams_in_place),
    CASE(numbers_are_derived_from_one_word_each),
    CASE(a_shuffle_swaps_from_the_end),
    CASE(a_state_can_be_put_back_unless_it_is_zero),
    CASE(restoring_keeps_creates_and_restarts_streams));
// clang-format on
