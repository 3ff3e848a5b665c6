/// Edges in dense and sparse storage, their indexes, and cascades.
#include "ecs/support.h"

#define RELATIONSHIP(...) define_relationship((tecs_relationship_options){__VA_ARGS__})

/// Runs the block in a fresh world for each storage, with entities 1 to 4 published.
#define FOR_EACH_STORAGE(sparse) for (int sparse = 0; sparse < 2 && start_afresh(); sparse++)

static bool start_afresh(void)
{
    replace_world((tecs_world_desc){0});
    spawn_numbered(4, NULL);
    return true;
}

/// "target:weight" for each edge.
static const char *edges_of(tecs_entity entity, tecs_component relationship)
{
    const Edge *edge = NULL;
    for (uint32_t index = 0; (edge = tecs_edge(world, entity, relationship, index)); index++) {
        note("%d:%d", (int)edge->target, edge->weight);
    }
    return take_journal();
}

static const char *sources_of(tecs_entity target, tecs_component relationship)
{
    tecs_entity_list sources = {0};
    assert_ok(tecs_sources(world, relationship, target, &sources));
    for (uint32_t index = 0; index < sources.count; index++) {
        note("%d", (int)sources.items[index]);
    }
    tecs_entity_list_free(&sources);
    return take_journal();
}

static bool note_visit(tecs_entity entity, uint32_t depth, void *last)
{
    note("%d@%u", (int)entity, depth);
    return last == NULL || entity != *(tecs_entity *)last;
}

TEST(a_bad_relationship_is_refused)
{
    tecs_component_desc desc = {.name = "Bad", .relationship = true};
    desc.edges = (tecs_relationship_options){.cascade_delete = true, .exclusive = true};
    assert_refused(tecs_component_register(&desc).id, "cascade");
    desc.edges = (tecs_relationship_options){.cascade_delete = true, .reverse_index = true};
    assert_refused(tecs_component_register(&desc).id, "cascade");
    tecs_field field = {.name = "target", .type = TECS_TYPE_INT32, .offset = 8};
    desc.edges = (tecs_relationship_options){0};
    desc.layout = (tecs_struct){"Bad", 16, 8, &field, 1, NULL};
    assert_refused(tecs_component_register(&desc).id, "target");
    assert_refused(TECS_SPAWN(world, TECS_DEFAULT(tecs_child_of)), "target");
    assert_fails(TECS_ADD(world, spawn_bare(), tecs_child_of), TECS_ERR_ARGUMENT, "target");
}

TEST(edges_are_added_replaced_and_removed_one_by_one_or_together)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component likes = RELATIONSHIP(.sparse = sparse);
        tecs_entity fan = SPAWN(EDGE(likes, 3, 30), EDGE(likes, 2, 20));
        set(fan, EDGE(likes, 4, 40));
        assert_string_equal(edges_of(fan, likes), "2:20 3:30 4:40");
        commit();
        set(fan, EDGE(likes, 3, 31));
        set(fan, tecs_value_of(tecs_targeting(likes, 1), NULL));
        assert_ok(tecs_remove(world, fan, tecs_targeting(likes, 4)));
        assert_string_equal(edges_of(fan, likes), "2:20 3:30 4:40");
        commit();
        assert_string_equal(edges_of(fan, likes), "1:0 2:20 3:31");
        assert_int_equal(((const Edge *)tecs_get(world, fan, likes))->target, 1);
        assert_true(tecs_has(world, fan, tecs_targeting(likes, 2)));
        assert_false(tecs_has(world, fan, tecs_targeting(likes, 4)));

        ((Edge *)tecs_get_mut(world, fan, tecs_targeting(likes, 2)))->weight = 22;
        assert_int_equal(
            ((const Edge *)tecs_archetype_edge(archetype_of(fan), 0, likes, 1))->weight, 22);
        assert_ok(tecs_remove(world, fan, likes));
        set(fan, EDGE(likes, 4, 44));
        commit();
        assert_string_equal(edges_of(fan, likes), "4:44");

        tecs_query *fans = QUERY(.include = {likes});
        assert_int_equal(tecs_query_count(fans), 1);
        assert_ok(tecs_remove(world, fan, tecs_targeting(likes, 4)));
        commit();
        assert_false(tecs_has(world, fan, likes));
        assert_int_equal(tecs_query_count(fans), 0);
    }
}

TEST(an_exclusive_edge_displaces_the_old)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component follows =
            RELATIONSHIP(.sparse = sparse, .exclusive = true, .reverse_index = true);
        tecs_entity fan = SPAWN(EDGE(follows, 2, 20), EDGE(follows, 1, 10));
        commit();
        assert_string_equal(edges_of(fan, follows), "1:10");
        set(fan, EDGE(follows, 2, 20));
        set(fan, EDGE(follows, 3, 30));
        assert_ok(tecs_remove(world, fan, tecs_targeting(follows, 1)));
        assert_string_equal(sources_of(1, follows), "5");
        commit();
        assert_string_equal(edges_of(fan, follows), "3:30");
        assert_string_equal(sources_of(1, follows), "");
        assert_string_equal(sources_of(2, follows), "");
        assert_string_equal(sources_of(3, follows), "5");
    }
}

TEST(a_dense_target_is_a_term_and_a_column)
{
    start_afresh();
    tecs_component likes = RELATIONSHIP(0);
    tecs_entity one = SPAWN(EDGE(likes, 1, 10));
    tecs_entity both = SPAWN(EDGE(likes, 1, 11), EDGE(likes, 2, 21));
    commit();
    assert_ptr_not_equal(archetype_of(one), archetype_of(both));
    tecs_component second = tecs_targeting(likes, 2);
    assert_int_equal(tecs_query_count(QUERY(.include = {tecs_targeting(likes, 1)})), 2);
    assert_int_equal(tecs_query_count(QUERY(.include = {likes}, .exclude = {second})), 1);
    ((Edge *)tecs_archetype_write(archetype_of(both), second))->weight = 99;
    assert_string_equal(edges_of(both, likes), "1:11 2:99");
    assert_ptr_equal(tecs_archetype_read(archetype_of(both), likes), tecs_get(world, both, likes));
}

TEST(retargeting_a_sparse_edge_moves_no_row)
{
    start_afresh();
    tecs_entity first = SPAWN(CHILD_OF(1));
    tecs_entity second = SPAWN(CHILD_OF(2));
    update(0);
    tecs_archetype *archetype = archetype_of(first);
    assert_ptr_equal(archetype_of(second), archetype);
    assert_ok(tecs_archetype_observe(
        archetype, &(tecs_archetype_observer){.on_added = note_added, .on_removed = note_removed}));
    set(first, CHILD_OF(3));
    commit();
    assert_journal("");
    const tecs_child_of *edges = tecs_archetype_read(archetype, TECS_ID(tecs_child_of));
    assert_int_equal(edges[0].target, 3);
    assert_true(tecs_archetype_is_dirty(archetype, TECS_ID(tecs_child_of)));
    tecs_query_desc desc = {.include = {tecs_targeting(TECS_ID(tecs_child_of), 3)}};
    assert_refused(tecs_query_create(world, &desc), "sparse");
}

TEST(sources_are_sorted_and_include_staged_spawns)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component likes = RELATIONSHIP(.sparse = sparse, .reverse_index = true);
        set(4, EDGE(likes, 1, 0));
        set(2, EDGE(likes, 1, 0));
        commit();
        set(3, EDGE(likes, 1, 0));
        SPAWN(EDGE(likes, 1, 0));
        assert_string_equal(sources_of(1, likes), "2 4 5");
        assert_ok(tecs_despawn(world, 4));
        commit();
        assert_string_equal(sources_of(1, likes), "2 3 5");

        tecs_component unindexed = RELATIONSHIP(.sparse = sparse);
        tecs_entity_list none = {0};
        assert_fails(tecs_sources(world, unindexed, 1, &none), TECS_ERR_ARGUMENT, "ndex");
        assert_fails(
            tecs_traverse(world, 1, unindexed, note_visit, NULL), TECS_ERR_ARGUMENT, "ndex");
    }
}

TEST(a_traversal_is_depth_first_and_visits_nothing_twice)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component under = RELATIONSHIP(.sparse = sparse, .reverse_index = true);
        set(2, EDGE(under, 1, 0));
        set(3, EDGE(under, 1, 0));
        set(4, EDGE(under, 2, 0));
        set(4, EDGE(under, 3, 0));
        set(1, EDGE(under, 4, 0));
        commit();
        assert_ok(tecs_traverse(world, 1, under, note_visit, NULL));
        assert_journal("2@0 4@1 3@0");
        assert_ok(tecs_traverse(world, 1, under, note_visit, &(tecs_entity){4}));
        assert_journal("2@0 4@1");
    }
}

TEST(a_walk_up_stops_on_request_and_fails_on_a_cycle_or_its_limit)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component under = RELATIONSHIP(.sparse = sparse);
        set(4, EDGE(under, 3, 0));
        set(3, EDGE(under, 2, 0));
        set(2, EDGE(under, 1, 0));
        commit();
        assert_ok(tecs_walk_up(world, 4, under, 3, note_visit, NULL));
        assert_journal("3@1 2@2 1@3");
        assert_ok(tecs_walk_up(world, 4, under, 0, note_visit, &(tecs_entity){2}));
        assert_journal("3@1 2@2");
        assert_fails(tecs_walk_up(world, 4, under, 2, note_visit, NULL), TECS_ERR_LIMIT, "2");
        set(1, EDGE(under, 3, 0));
        commit();
        assert_int_not_equal(tecs_walk_up(world, 4, under, 0, note_visit, NULL), TECS_OK);
        assert_contains(tecs_last_error(), "cycle");
        take_journal();
    }
}

static tecs_component cascading(bool sparse)
{
    return RELATIONSHIP(.sparse = sparse, .exclusive = true, .reverse_index = true,
        .cascade_delete = true);
}

TEST(a_cascade_takes_sources_first_and_each_once)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component part_of = cascading(sparse);
        set(2, EDGE(part_of, 1, 0));
        set(3, EDGE(part_of, 2, 0));
        set(3, CHILD_OF(2));
        set(1, EDGE(part_of, 3, 0));
        commit();
        OBSERVE(.event = TECS_ON_DESPAWN, .run = note_entity, .user = "x");
        assert_ok(tecs_despawn(world, 1));
        commit();
        assert_journal("x3 x2 x1");
        assert_int_equal(entity_count(), 1);
    }
}

TEST(a_cascade_follows_staged_edges)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component part_of = cascading(sparse);
        tecs_entity moved = SPAWN(EDGE(part_of, 1, 0));
        tecs_entity freed = SPAWN(EDGE(part_of, 1, 0));
        commit();
        set(moved, EDGE(part_of, 2, 0));
        assert_ok(tecs_remove(world, freed, part_of));
        set(3, EDGE(part_of, 1, 0));
        SPAWN(EDGE(part_of, 3, 0));
        assert_ok(tecs_despawn(world, 1));
        set(4, EDGE(part_of, 1, 0));
        SPAWN(EDGE(part_of, 1, 0));
        tecs_value values[] = {EDGE(part_of, 4, 0)};
        assert_ok(tecs_batch_spawn(
            world, &(tecs_batch_spawn_desc){.count = 2, .values = values, .value_count = 1}, NULL));
        commit();
        assert_true(tecs_is_alive(world, moved) && tecs_is_alive(world, freed));
        assert_int_equal(entity_count(), 3);
    }
}

TEST(only_dense_indexed_edges_leave_with_their_target)
{
    FOR_EACH_STORAGE(sparse)
    {
        tecs_component indexed = RELATIONSHIP(.sparse = sparse, .reverse_index = true);
        tecs_component plain = RELATIONSHIP(.sparse = sparse);
        tecs_entity fan = SPAWN(EDGE(indexed, 1, 10), EDGE(indexed, 2, 20), EDGE(plain, 1, 10));
        commit();
        assert_ok(tecs_despawn(world, 1));
        commit();
        assert_string_equal(edges_of(fan, indexed), sparse ? "1:10 2:20" : "2:20");
        assert_string_equal(edges_of(fan, plain), "1:10");
        assert_string_equal(sources_of(spawn_bare(), indexed), "");
    }
}

// clang-format off
SUITE(relationship,
    CASE(a_bad_relationship_is_refused),
    CASE(edges_are_added_replaced_and_removed_one_by_one_or_together),
    CASE(an_exclusive_edge_displaces_the_old),
    CASE(a_dense_target_is_a_term_and_a_column),
    CASE(retargeting_a_sparse_edge_moves_no_row),
    CASE(sources_are_sorted_and_include_staged_spawns),
    CASE(a_traversal_is_depth_first_and_visits_nothing_twice),
    CASE(a_walk_up_stops_on_request_and_fails_on_a_cycle_or_its_limit),
    CASE(a_cascade_takes_sources_first_and_each_once),
    CASE(a_cascade_follows_staged_edges),
    CASE(only_dense_indexed_edges_leave_with_their_target));
// clang-format on
