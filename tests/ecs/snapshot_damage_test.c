/// Snapshots that are damaged, or that do not fit the world.
#include "ecs/snapshot_support.h"

#include <stdlib.h>

enum {
    VERSION_OFFSET = 8,
    HEADER_SIZE = 32,
};

static tecs_allocator inner_allocator;
static size_t bytes_requested;

static void *measure_allocate(size_t size, size_t alignment, void *user)
{
    bytes_requested += size;
    return inner_allocator.allocate(size, alignment, user);
}

static void *measure_reallocate(void *memory, size_t size, void *user)
{
    bytes_requested += size;
    return inner_allocator.reallocate(memory, size, user);
}

/// Loads from a block of exactly `size` bytes, so that a sanitizer sees any read past the end.
static tecs_result load_prefix(size_t size)
{
    void *copy = memcpy(malloc(size > 0 ? size : 1), saved.bytes, size);
    inner_allocator = tecs_allocator_get();
    assert_ok(tecs_allocator_set(&(tecs_allocator){
        measure_allocate, measure_reallocate, inner_allocator.release, inner_allocator.user}));
    bytes_requested = 0;
    tecs_result result = tecs_snapshot_load(world, copy, size, NULL);
    assert_ok(tecs_allocator_set(&inner_allocator));
    free(copy);
    return result;
}

/// Saves the sampler, and then makes the world differ from it. Returns the world's hash.
static uint64_t save_sampler(void)
{
    sampler_define();
    sampler_fill();
    save();
    spawn_numbered(3, NULL);
    tecs_random_word(tecs_world_random_stream(world, "game.loot"));
    update(0.3);
    return world_hash();
}

TEST(every_truncation_is_refused_with_or_without_a_fitting_header)
{
    uint64_t hash = save_sampler();
    for (size_t size = 0; size < saved.size; size++) {
        assert_int_equal(load_prefix(size), TECS_ERR_FORMAT);
    }
    assert_ok(tecs_buffer_append(&saved, "", 1));
    assert_load_refused(TECS_ERR_FORMAT, "too long");
    reseal();
    assert_load_refused(TECS_ERR_FORMAT, "after its end");
    for (saved.size -= 2; saved.size >= HEADER_SIZE; saved.size--) {
        reseal();
        assert_int_equal(load_prefix(saved.size), TECS_ERR_FORMAT);
        assert_int_equal(world_hash(), hash);
    }
    assert_journal("");
}

TEST(every_change_of_one_byte_is_refused)
{
    uint64_t hash = save_sampler();
    for (size_t at = 0; at < saved.size; at++) {
        for (int change = 1; change <= UINT8_MAX; change++) {
            saved.bytes[at] ^= (uint8_t)change;
            assert_int_equal(try_load(), TECS_ERR_FORMAT);
            saved.bytes[at] ^= (uint8_t)change;
        }
        assert_int_equal(world_hash(), hash);
    }
    load();
    sampler_check();
}

/// Saves, loads, changes and empties whatever was loaded.
static void use_the_world(void)
{
    tecs_buffer again = {0};
    assert_ok(tecs_snapshot_save(world, NULL, &again));
    uint64_t hash = world_hash();
    assert_ok(tecs_snapshot_load(world, again.bytes, again.size, NULL));
    assert_int_equal(world_hash(), hash);
    tecs_buffer_free(&again);

    tecs_query *all = QUERY(.type = TECS_QUERY_UNFILTERED);
    tecs_entity newest = spawn_bare();
    tecs_rows rows = tecs_query_rows(all);
    while (tecs_rows_next(&rows)) {
        assert_ptr_equal(archetype_of(rows.entities[0]), rows.archetype);
        assert_true(tecs_spawn_order(world, rows.entities[0]) < tecs_spawn_order(world, newest));
    }
    assert_ok(tecs_batch_set(world, all, HEALTH(1)));
    tecs_result updated = tecs_world_update(world, 0);
    assert_true(updated == TECS_OK || strstr(tecs_last_error(), "cycle") != NULL);
    assert_ok(tecs_batch_despawn(world, all));
    commit();
    assert_int_equal(entity_count(), 0);
    tecs_query_destroy(all);
}

static void assert_refused_or_usable(size_t most_bytes)
{
    uint64_t hash = world_hash();
    reseal();
    tecs_result result = load_prefix(saved.size);
    assert_in_range(bytes_requested, 0, most_bytes);
    if (result == TECS_OK) {
        use_the_world();
    } else {
        assert_int_not_equal(result, TECS_ERR_MEMORY);
        assert_int_equal(world_hash(), hash);
    }
    take_journal();
}

static void change_each_byte_under_a_fitting_checksum(size_t most_bytes)
{
    static const uint8_t changes[] = {0x01, 0x02, 0x04, 0x10, 0x80, 0xFF};
    for (size_t at = HEADER_SIZE; at < saved.size; at++) {
        uint8_t original = saved.bytes[at];
        for (size_t index = 0; index <= sizeof changes; index++) {
            saved.bytes[at] = index < sizeof changes ? original ^ changes[index] : 0;
            assert_refused_or_usable(most_bytes);
        }
        saved.bytes[at] = original;
    }
}

enum {
    /// The first blocks of the arenas and pools, which any load may need.
    MOST_BYTES = 512 * 1024
};

TEST(a_changed_byte_under_a_fitting_checksum_is_refused_or_gives_a_usable_world)
{
    capture_log();
    save_sampler();
    change_each_byte_under_a_fitting_checksum(MOST_BYTES);
}

TEST(a_changed_filtered_save_takes_no_more_than_the_entity_limit_allows)
{
    enum {
        SLOTS = 5000,
        BYTES_A_SLOT = 32
    };
    replace_world((tecs_world_desc){.max_entities = SLOTS});
    SPAWN(CHILD_OF(SPAWN(HEALTH(1))), TECS_VALUE(tecs_entity_key, {"child"}));
    SAVE_WITH(.filter_layers = true);
    change_each_byte_under_a_fitting_checksum(MOST_BYTES + SLOTS * BYTES_A_SLOT);
}

TEST(several_changed_bytes_are_refused_or_give_a_usable_world)
{
    enum {
        ROUNDS = 3000,
        CHANGES = 3
    };
    capture_log();
    save_sampler();
    tecs_buffer whole = {0};
    assert_ok(tecs_buffer_append(&whole, saved.bytes, saved.size));
    tecs_random random = tecs_random_seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(saved.bytes, whole.bytes, whole.size);
        for (int change = 0; change < CHANGES; change++) {
            size_t at = HEADER_SIZE + tecs_random_word(&random) % (saved.size - HEADER_SIZE);
            saved.bytes[at] = whole.bytes[tecs_random_word(&random) % whole.size];
        }
        assert_refused_or_usable(MOST_BYTES);
    }
    tecs_buffer_free(&whole);
}

TEST(an_unknown_version_component_or_state_is_refused)
{
    new_world();
    SPAWN(tecs_value_of(define((tecs_component_desc){.name = "Private"}), NULL));
    tecs_state_create(world, &(tecs_state_desc){.name = "level"});
    assert_ok(tecs_state_push(world, "level"));
    save();
    replace_world((tecs_world_desc){0});
    assert_load_refused(TECS_ERR_NOT_FOUND, "unknown component, 'Private'");
    new_world();
    assert_load_refused(TECS_ERR_NOT_FOUND, "no state is named 'level'");
    saved.bytes[VERSION_OFFSET] = TECS_SNAPSHOT_VERSION + 1;
    assert_load_refused(TECS_ERR_FORMAT, "this release reads up to version");
}

TEST(duplicate_ids_and_keys_are_refused)
{
    SPAWN(TECS_VALUE(tecs_entity_key, {"key1"}));
    SPAWN(TECS_VALUE(tecs_entity_key, {"key2"}));
    save();
    find_in_saved("key2", 4)[3] = '1';
    reseal();
    assert_load_refused(TECS_ERR_FORMAT, "duplicate key, 'key1'");
    save();
    find_in_saved((const tecs_entity[]){1, 2}, 2 * sizeof(tecs_entity))[0] = 2;
    reseal();
    assert_load_refused(TECS_ERR_FORMAT, "duplicate entity id");
}

TEST(too_many_slots_and_a_zero_random_state_are_refused)
{
    spawn_numbered(5, NULL);
    tecs_random *loot = tecs_world_random_stream(world, "loot");
    tecs_random_word(loot);
    save();
    uint8_t *words = find_in_saved(loot, sizeof *loot);
    replace_world((tecs_world_desc){.max_entities = 4});
    assert_load_refused(TECS_ERR_LIMIT, "maxEntities is 4");
    replace_world((tecs_world_desc){.max_entities = 5});
    load();
    memset(words, 0, sizeof(tecs_random));
    reseal();
    new_world();
    assert_load_refused(TECS_ERR_FORMAT, "random stream 'loot'");
}

TEST(a_nan_with_a_made_up_payload_loads_as_the_ordinary_one)
{
    tecs_entity entity = SPAWN(POSITION(1234.5F, NAN), TECS_VALUE(tecs_ttl, {6.25, 7}));
    save();
    memcpy(find_in_saved(&(float){1234.5F}, 4), &(uint32_t){0xFFFD1234U}, 4);
    memcpy(find_in_saved(&(double){6.25}, 8), &(uint64_t){0xFFFD800012345678U}, 8);
    reseal();
    load();
    const Position *position = TECS_GET(world, entity, Position);
    assert_memory_equal(&position->x, &(uint32_t){0xFFC00000U}, 4);
    assert_memory_equal(&position->y, &(float){NAN}, 4);
    assert_memory_equal(TECS_GET(world, entity, tecs_ttl), &(uint64_t){0xFFF8000000000000U}, 8);
}

TEST(a_run_of_ids_that_overlaps_an_earlier_one_is_refused)
{
    enum {
        RUN = 64,
        FIRST_OF_SECOND_RUN = RUN + 1
    };
    spawn_numbered(3 * RUN, NULL);
    save();
    uint8_t *ids =
        find_in_saved((const tecs_entity[]){FIRST_OF_SECOND_RUN, RUN + 2}, 2 * sizeof(tecs_entity));
    for (tecs_entity index = 0; index < RUN; index++) {
        memcpy(ids + index * sizeof index, &(tecs_entity){RUN + index}, sizeof index);
    }
    reseal();
    assert_load_refused(TECS_ERR_FORMAT, "slot 64 is used twice");
}

SUITE(snapshot_damage, CASE(a_run_of_ids_that_overlaps_an_earlier_one_is_refused),
    CASE(a_nan_with_a_made_up_payload_loads_as_the_ordinary_one),
    CASE(every_truncation_is_refused_with_or_without_a_fitting_header),
    CASE(every_change_of_one_byte_is_refused),
    CASE(a_changed_byte_under_a_fitting_checksum_is_refused_or_gives_a_usable_world),
    CASE(a_changed_filtered_save_takes_no_more_than_the_entity_limit_allows),
    CASE(several_changed_bytes_are_refused_or_give_a_usable_world),
    CASE(an_unknown_version_component_or_state_is_refused),
    CASE(duplicate_ids_and_keys_are_refused),
    CASE(too_many_slots_and_a_zero_random_state_are_refused));
