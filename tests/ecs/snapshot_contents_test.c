/// What a save holds and what it leaves out.
#include "ecs/snapshot_support.h"

static tecs_component create_state(tecs_state_desc desc)
{
    tecs_component tag = tecs_state_create(world, &desc);
    assert_int_not_equal(tag.id, 0);
    return tag;
}

static tecs_entity spawn_on_layer(int32_t layer)
{
    tecs_transform2d transform = tecs_transform2d_at(0, 0);
    transform.layer = layer;
    return SPAWN(TECS_VALUE(tecs_transform2d, transform));
}

TEST(every_kind_of_value_and_edge_comes_back)
{
    sampler_define();
    sampler_fill();
    save();
    assert_ok(tecs_world_clear_entities(world));
    assert_ok(tecs_state_pop(world));
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_RENDER, true));
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_LAST, false));
    assert_ok(tecs_world_seed_random(world, 1));
    update(1);
    load();
    sampler_check();
    assert_true(tecs_phase_is_enabled(world, TECS_PHASE_LAST));
}

TEST(an_empty_world_saves_and_empties_another)
{
    save();
    spawn_numbered(3, NULL);
    load();
    assert_int_equal(entity_count(), 0);
    assert_int_equal(spawn_bare(), 1);
}

TEST(saving_commits_and_keeps_disabled_and_paused_entities)
{
    tecs_entity disabled = SPAWN(HEALTH(1), TECS_DEFAULT(tecs_disabled));
    tecs_entity paused = SPAWN(HEALTH(2), TECS_DEFAULT(tecs_paused));
    tecs_entity bare = spawn_bare();
    save();
    assert_true(tecs_is_alive(world, bare));
    new_world();
    tecs_snapshot_prelude prelude;
    assert_ok(tecs_snapshot_load(world, saved.bytes, saved.size, &prelude));
    assert_true(health_of(disabled) == 1 && TECS_HAS(world, disabled, tecs_disabled));
    assert_true(health_of(paused) == 2 && TECS_HAS(world, paused, tecs_paused));
    assert_true(tecs_is_alive(world, bare));

    tecs_buffer_free(&saved);
    assert_true(prelude.version == 1 && prelude.next_entity_id == 4);
    assert_true(prelude.entity_count == 3 && prelude.archetype_count == 3);
    assert_int_equal(prelude.component_count, 3);
    assert_string_equal(prelude.components[1], "Health");
}

TEST(saving_again_reuses_the_buffer)
{
    spawn_numbered(100, NULL);
    save();
    tecs_buffer first = saved;
    save();
    assert_ptr_equal(saved.bytes, first.bytes);
    assert_int_equal(saved.size, first.size);
}

TEST(a_filter_chooses_entities_and_new_ids_avoid_all_old_ones)
{
    tecs_entity left_out = SPAWN(HEALTH(1));
    tecs_entity kept = SPAWN(HEALTH(2), TECS_DEFAULT(Enemy));
    SPAWN(TECS_DEFAULT(Enemy), TECS_DEFAULT(tecs_disabled));
    SAVE_WITH(.filter = &(tecs_query_desc){.include = {TECS_ID(Enemy)}});
    new_world();
    load();
    assert_int_equal(entity_count(), 1);
    assert_int_equal(health_of(kept), 2);
    for (int count = 0; count < 4; count++) {
        tecs_entity fresh = spawn_bare();
        assert_int_not_equal(fresh, left_out);
        assert_int_not_equal(tecs_entity_slot(fresh), tecs_entity_slot(kept));
    }
}

TEST(layers_choose_entities_that_have_a_transform)
{
    tecs_entity first = spawn_on_layer(1);
    spawn_on_layer(2);
    tecs_entity last = spawn_on_layer(31);
    spawn_on_layer(33);
    tecs_entity unplaced = SPAWN(HEALTH(1));
    SAVE_WITH(.filter_layers = true, .layers = 1U << 1 | 1U << 31);
    load();
    assert_int_equal(entity_count(), 3);
    assert_true(tecs_is_alive(world, first) && tecs_is_alive(world, last));
    assert_true(tecs_is_alive(world, unplaced));
}

TEST(a_transient_entity_is_left_out_with_its_descendants)
{
    tecs_entity root = spawn_bare();
    tecs_entity effect = SPAWN(CHILD_OF(root), TECS_DEFAULT(tecs_transient));
    tecs_entity spark = SPAWN(CHILD_OF(effect));
    tecs_entity sibling = SPAWN(CHILD_OF(root));
    SPAWN(CHILD_OF(spark), HEALTH(1));
    uint64_t hash = world_hash();
    save();
    assert_int_equal(entity_count(), 5);
    load();
    assert_int_equal(entity_count(), 2);
    assert_true(tecs_is_alive(world, root) && tecs_is_alive(world, sibling));
    assert_int_equal(world_hash(), hash);
    assert_int_not_equal(spawn_bare(), effect);
}

TEST(a_transient_component_is_left_out_but_its_entity_is_saved)
{
    tecs_component cache =
        define((tecs_component_desc){.layout = layout_of(TECS_ID(Health)), .transient = true});
    tecs_entity cached = SPAWN(HEALTH(1), tecs_value_of(cache, NULL));
    tecs_entity plain = SPAWN(HEALTH(2));
    save();
    load();
    assert_false(tecs_has(world, cached, cache));
    assert_true(health_of(cached) == 1 && health_of(plain) == 2);
}

TEST(a_transient_state_is_saved_as_if_it_had_been_popped)
{
    create_state((tecs_state_desc){.name = "play",
        .on_blur = {.apply = TECS_STATE_PAUSE},
        .on_focus = {.apply = TECS_STATE_RESUME}});
    create_state((tecs_state_desc){.name = "menu", .transient = true});
    assert_ok(tecs_state_push(world, "play"));
    tecs_entity player = SPAWN(HEALTH(5));
    assert_ok(tecs_state_push(world, "menu"));
    tecs_entity button = spawn_bare();
    SPAWN(CHILD_OF(button), TECS_DEFAULT(tecs_stateless));
    save();
    assert_true(TECS_HAS(world, player, tecs_paused));
    assert_string_equal(tecs_state_peek(world), "menu");

    load();
    assert_string_equal(tecs_state_peek(world), "play");
    assert_int_equal(entity_count(), 1);
    assert_int_equal(health_of(player), 5);
    assert_false(TECS_HAS(world, player, tecs_paused));
}

TEST(the_state_stack_returns_without_hooks_events_or_tags)
{
    tecs_entity early = spawn_bare();
    tecs_component play = create_state((tecs_state_desc){.name = "play"});
    create_state((tecs_state_desc){.name = "title"});
    assert_ok(tecs_state_push(world, "play"));
    save();
    assert_ok(tecs_state_push(world, "title"));
    OBSERVE(.event = TECS_ON_STATE_ENTER, .run = note_event, .user = "enter");
    OBSERVE(.event = TECS_ON_STATE_EXIT, .run = note_event, .user = "exit");
    load();
    assert_journal("");
    assert_string_equal(tecs_state_at(world, 0), "play");
    assert_null(tecs_state_at(world, 1));
    assert_false(tecs_has(world, early, play));
    assert_true(tecs_has(world, spawn_bare(), play));
}

TEST(a_load_clears_staged_work_keys_and_entity_observers_and_keeps_the_rest)
{
    tecs_entity hero = SPAWN(HEALTH(1), TECS_VALUE(tecs_entity_key, {"hero"}));
    save();
    tecs_resource_key key = tecs_resource_key_intern("snapshot.kept");
    assert_ok(tecs_resource_set(world, key, &saved, NULL));
    add_noting_system("kept", TECS_PHASE_UPDATE);
    OBSERVE(.address = hero, .event = TECS_ON_DESPAWN, .run = note_event, .user = "gone");
    tecs_entity staged = SPAWN(TECS_VALUE(tecs_entity_key, {"later"}));
    set(hero, POSITION(1, 1));
    load();
    assert_false(tecs_is_alive(world, staged) || TECS_HAS(world, hero, Position));
    assert_int_equal(tecs_by_key(world, "later"), 0);
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_entity_key, {"hero"})), "already held");
    assert_ptr_equal(tecs_resource_get(world, key), &saved);
    assert_ok(tecs_despawn(world, hero));
    update(0);
    assert_journal("kept");
}

TEST(random_streams_are_restored_in_place_created_or_restarted)
{
    assert_ok(tecs_world_seed_random(world, 42));
    tecs_random_word(tecs_world_random_stream(world, "game.loot"));
    tecs_random *weather = tecs_world_random_stream(world, "weather");
    tecs_random_word(weather);
    tecs_random weather_then = *weather;
    tecs_random unused_then = *tecs_world_random_stream(world, "unused");
    save();

    new_world();
    weather = tecs_world_random_stream(world, "weather");
    tecs_random *unused = tecs_world_random_stream(world, "unused");
    tecs_random_word(unused);
    load();
    assert_memory_equal(weather, &weather_then, sizeof weather_then);
    assert_memory_equal(unused, &unused_then, sizeof unused_then);
    assert_int_equal(tecs_random_word(tecs_world_random_stream(world, "game.loot")), 185205124);
}

TEST(a_save_without_randomness_leaves_the_streams_alone)
{
    save();
    assert_ok(tecs_world_seed_random(world, 42));
    tecs_random *loot = tecs_world_random_stream(world, "game.loot");
    tecs_random_word(loot);
    load();
    assert_int_equal(tecs_world_random_seed(world), 42);
    assert_int_equal(tecs_random_word(loot), 185205124);
}

TEST(a_custom_phase_stays_disabled)
{
    assert_ok(tecs_phase_set_enabled(world, tecs_phase_register(world, "Net", NULL, 0), false));
    save();
    new_world();
    load();
    tecs_phase other = tecs_phase_register(world, "Other", NULL, 0);
    tecs_phase net = tecs_phase_register(world, "Net", NULL, 0);
    load();
    assert_true(tecs_phase_is_enabled(world, other));
    assert_false(tecs_phase_is_enabled(world, net));
}

SUITE(snapshot_contents, CASE(every_kind_of_value_and_edge_comes_back),
    CASE(an_empty_world_saves_and_empties_another),
    CASE(saving_commits_and_keeps_disabled_and_paused_entities),
    CASE(saving_again_reuses_the_buffer),
    CASE(a_filter_chooses_entities_and_new_ids_avoid_all_old_ones),
    CASE(layers_choose_entities_that_have_a_transform),
    CASE(a_transient_entity_is_left_out_with_its_descendants),
    CASE(a_transient_component_is_left_out_but_its_entity_is_saved),
    CASE(a_transient_state_is_saved_as_if_it_had_been_popped),
    CASE(the_state_stack_returns_without_hooks_events_or_tags),
    CASE(a_load_clears_staged_work_keys_and_entity_observers_and_keeps_the_rest),
    CASE(random_streams_are_restored_in_place_created_or_restarted),
    CASE(a_save_without_randomness_leaves_the_streams_alone), CASE(a_custom_phase_stays_disabled));
