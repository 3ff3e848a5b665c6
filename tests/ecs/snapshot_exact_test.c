/// A loaded world goes on exactly as the saved one did. The model test checks this at random too.
#include "ecs/snapshot_support.h"

#include <pthread.h>

enum {
    LAST_SPAWN_ORDER_OFFSET = 64, ///< With no disabled phase and no state.
};

static void note_iteration_order(void)
{
    tecs_query *query = QUERY(.type = TECS_QUERY_UNFILTERED);
    tecs_rows rows = tecs_query_rows(query);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            note("%llu", (unsigned long long)rows.entities[row]);
        }
    }
    tecs_query_destroy(query);
}

/// Runs `carry_on` after a save, and again after loading into the world that `make_other` builds.
static void assert_goes_on_alike(void (*carry_on)(void), void (*make_other)(void))
{
    static char expected[4096];
    save();
    uint64_t saved_hash = world_hash();
    carry_on();
    uint64_t final_hash = world_hash();
    note_iteration_order();
    strncpy(expected, take_journal(), sizeof expected - 1);

    make_other();
    load();
    assert_int_equal(world_hash(), saved_hash);
    carry_on();
    assert_int_equal(world_hash(), final_hash);
    note_iteration_order();
    assert_journal(expected);
}

static tecs_result leave_a_trace(tecs_rows *rows)
{
    for (uint32_t row = 0; row < rows->count; row++) {
        SPAWN(POSITION((float)rows->entities[row], 0));
    }
    return TECS_OK;
}

static void despawn_all_and_respawn(void)
{
    tecs_query *query = QUERY(.include = {TECS_ID(Health)}, .on_removed = leave_a_trace);
    assert_ok(tecs_batch_despawn(world, query));
    commit();
    spawn_numbered(12, NULL);
    update(0.02);
}

static void make_world_with_another_history(void)
{
    new_world();
    SPAWN(POSITION(0, 0), HEALTH(0), TECS_DEFAULT(Frozen));
    SPAWN(POSITION(0, 0), HEALTH(0), TECS_DEFAULT(Enemy));
    spawn_numbered(40, NULL);
    update(0.05);
}

TEST(ids_order_and_hash_do_not_depend_on_the_history_of_the_loading_world)
{
    tecs_entity ids[9];
    spawn_numbered(9, ids);
    set(ids[7], TECS_DEFAULT(Enemy));
    set(ids[2], TECS_DEFAULT(Frozen));
    assert_ok(tecs_despawn(world, ids[4]));
    assert_ok(tecs_despawn(world, ids[0]));
    update(0.03);
    assert_ok(tecs_spawn_at(world, 14, NULL, 0));
    assert_goes_on_alike(despawn_all_and_respawn, make_world_with_another_history);
}

static tecs_component owners[2];

static void define_owners(int first)
{
    static const char *const names[] = {"OwnedBy", "HeldBy"};
    tecs_registry *registry = tecs_registry_create();
    for (int index = first; index < first + 2; index++) {
        owners[index % 2] = tecs_component_register(&(tecs_component_desc){
            .name = names[index % 2],
            .relationship = true,
            .edges = {.exclusive = true, .reverse_index = true, .cascade_delete = true},
            .registry = registry,
        });
    }
    replace_world((tecs_world_desc){.registry = registry});
    tecs_registry_destroy(registry);
}

static void define_owners_backwards(void)
{
    define_owners(1);
}

static void despawn_the_owner_and_respawn(void)
{
    assert_ok(tecs_despawn(world, 1));
    commit();
    spawn_numbered(3, NULL);
}

TEST(ids_order_and_hash_do_not_depend_on_the_order_of_registration)
{
    define_owners(0);
    tecs_entity owner = spawn_bare();
    SPAWN(tecs_value_of(owners[0], &owner));
    SPAWN(tecs_value_of(owners[1], &owner));
    assert_goes_on_alike(despawn_the_owner_and_respawn, define_owners_backwards);
}

TEST(the_hash_ignores_padding_addresses_and_transient_fields)
{
    typedef struct Padded {
        uint8_t small;
        const char *text;
        uint32_t voice;
    } Padded;
    typedef Padded tecs_described;
    const tecs_field fields[] = {
        TECS_FIELD(small), TECS_FIELD(text), TECS_TRANSIENT_FIELD(voice, "voice")};
    tecs_component padded = define((tecs_component_desc){.layout = LAYOUT(Padded, fields)});
    tecs_entity entity = SPAWN(tecs_value_of(padded, &(Padded){1, "same", 2}));
    uint64_t hash = world_hash();

    Padded value;
    memset(&value, 0xAB, sizeof value);
    value.small = 1;
    value.text = "same";
    set(entity, tecs_value_of(padded, &value));
    assert_int_equal(world_hash(), hash);
    value.text = "other";
    set(entity, tecs_value_of(padded, &value));
    assert_int_not_equal(world_hash(), hash);
}

static void assert_hash_changed(uint64_t *hash)
{
    assert_int_not_equal(world_hash(), *hash);
    *hash = world_hash();
}

TEST(the_hash_sees_all_that_a_snapshot_holds)
{
    enum {
        SEVERAL_PIECES = 20000
    };
    spawn_numbered(SEVERAL_PIECES, NULL);
    uint64_t hash = world_hash();
    set(SEVERAL_PIECES, HEALTH(0));
    assert_hash_changed(&hash);
    assert_ok(tecs_despawn(world, spawn_bare()));
    assert_hash_changed(&hash);
    update(0.001);
    assert_hash_changed(&hash);
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_LAST, false));
    assert_hash_changed(&hash);
    tecs_random_word(tecs_world_random_stream(world, "loot"));
    assert_hash_changed(&hash);
    save();
    assert_memory_equal(saved.bytes + 24, &hash, sizeof hash);
}

static void assert_spawned_in_order(const tecs_entity *ids, size_t count)
{
    for (size_t index = 1; index < count; index++) {
        assert_true(tecs_spawn_order(world, ids[index - 1]) < tecs_spawn_order(world, ids[index]));
    }
}

/// Three entities whose slots, rows and archetypes all run against their spawn order.
static void spawn_against_the_slots(tecs_entity *ids)
{
    spawn_numbered(3, ids);
    for (int index = 0; index < 3; index++) {
        assert_ok(tecs_despawn(world, ids[index]));
    }
    commit();
    ids[0] = SPAWN(HEALTH(0));
    ids[1] = SPAWN(POSITION(0, 0));
    ids[2] = SPAWN(HEALTH(0));
    commit();
    set(ids[0], POSITION(0, 0));
}

TEST(spawn_order_survives_a_load_filtered_or_not)
{
    for (int filtered = 0; filtered < 2; filtered++) {
        tecs_entity ids[4];
        spawn_against_the_slots(ids);
        SAVE_WITH(.filter_layers = filtered);
        new_world();
        load();
        ids[3] = spawn_bare();
        assert_spawned_in_order(ids, 4);
    }
}

TEST(spawn_order_survives_the_counter_running_out)
{
    tecs_entity ids[9];
    spawn_against_the_slots(ids);
    save();
    memcpy(saved.bytes + LAST_SPAWN_ORDER_OFFSET, &(uint32_t){UINT32_MAX - 2}, sizeof(uint32_t));
    reseal();
    for (int batched = 0; batched < 2; batched++) {
        load();
        uint64_t since = tecs_world_write_counter(world);
        ids[3] = SPAWN(TECS_DEFAULT(Enemy));
        assert_int_equal(tecs_spawn_order(world, ids[3]), UINT32_MAX - 1);
        if (batched) {
            assert_ok(tecs_batch_spawn(world, &(tecs_batch_spawn_desc){.count = 4}, &ids[4]));
        }
        for (int index = batched ? 8 : 4; index < 9; index++) {
            ids[index] = SPAWN(TECS_DEFAULT(Enemy));
        }
        commit();
        assert_spawned_in_order(ids, 9);
        assert_true(tecs_archetype_next_change(
            archetype_of(ids[1]), tecs_component_from_id(0), since, &(tecs_row_range){0}));
    }
}

enum {
    CHAIN_LENGTH = 100000,
    SMALL_STACK = 256 * 1024,
};

/// It reports instead of asserting, since it runs on a thread of its own.
static tecs_result run_chain(float *leaf_x)
{
    tecs_entity root = TECS_SPAWN(world, TECS_DEFAULT(tecs_transform2d));
    tecs_entity leaf = root;
    for (int link = 0; link < CHAIN_LENGTH; link++) {
        leaf = TECS_SPAWN(world, CHILD_OF(leaf),
            TECS_VALUE(tecs_relative_transform2d, tecs_relative_transform2d_at(1, 0)));
    }
    TECS_TRY(tecs_world_update(world, 0));
    TECS_TRY(tecs_snapshot_save(world, NULL, &saved));
    TECS_TRY(TECS_ADD(world, root, tecs_transient));
    TECS_TRY(tecs_world_hash(world, &(uint64_t){0}));
    TECS_TRY(try_load());
    TECS_TRY(TECS_SET(world, root, tecs_transform2d, tecs_transform2d_at(5, 0)));
    TECS_TRY(tecs_world_update(world, 0));
    *leaf_x = TECS_GET(world, leaf, tecs_transform2d)->x;
    TECS_TRY(tecs_despawn(world, root));
    return tecs_commit(world);
}

static void *chain_thread(void *leaf_x)
{
    note("%s", error_if(run_chain(leaf_x) != TECS_OK));
    return NULL;
}

TEST(a_long_chain_composes_saves_loads_and_despawns_on_a_small_stack)
{
    pthread_attr_t attributes;
    pthread_t thread;
    float leaf_x = 0;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    assert_int_equal(pthread_create(&thread, &attributes, chain_thread, &leaf_x), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_journal("");
    assert_true(leaf_x == CHAIN_LENGTH + 5);
    assert_int_equal(entity_count(), 0);
}

SUITE(snapshot_exact, CASE(ids_order_and_hash_do_not_depend_on_the_history_of_the_loading_world),
    CASE(ids_order_and_hash_do_not_depend_on_the_order_of_registration),
    CASE(the_hash_ignores_padding_addresses_and_transient_fields),
    CASE(the_hash_sees_all_that_a_snapshot_holds),
    CASE(spawn_order_survives_a_load_filtered_or_not),
    CASE(spawn_order_survives_the_counter_running_out),
    CASE(a_long_chain_composes_saves_loads_and_despawns_on_a_small_stack));
