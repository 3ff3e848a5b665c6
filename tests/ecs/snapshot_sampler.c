/// A small world that uses every feature of the snapshot format.
#include "ecs/snapshot_support.h"

typedef struct Extent {
    float width, height;
} Extent;

typedef struct Everything {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
    bool flag;
    tecs_entity other;
    const char *text;
    const char *no_text;
    uint32_t sound;
    uint32_t same_sound;
    uint32_t no_sound;
    uint32_t mood;
    int16_t list[3];
    Extent extent;
    uint32_t voice;
} Everything;

enum {
    DENSE_ONE,
    DENSE_MANY,
    SPARSE_ONE,
    SPARSE_MANY,
    HOOKED_MANY,
    STORAGE_COUNT
};

enum {
    HERO = 1,
    FRIEND = 2 + (1 << TECS_SLOT_BITS),
    CHILD = 3,
    NEXT = 4 + (1 << TECS_SLOT_BITS),
    SEED = 42,
};

static tecs_component everything;
static tecs_component hooked;
static tecs_component marker;
static tecs_component links[STORAGE_COUNT];

static const Everything sample = {-8, 200, -1600, 60000, -320000, 4000000000U, INT64_MIN + 1,
    UINT64_MAX - 1, 0.5F, 0.1, true, FRIEND, "h\xC3\xA9ros", NULL, 2, 2, 0, 1, {1, -2, 3}, {4, 5},
    9};

/// Saves the last field, a 32-bit number, as one byte. `user` is its offset.
static tecs_result write_byte(
    tecs_world *owner UNUSED, const void *value, tecs_buffer *out, void *user)
{
    return tecs_buffer_append(out, (const char *)value + *(const size_t *)user, 1);
}

static tecs_result read_byte(
    tecs_world *owner UNUSED, const void *bytes, size_t size, void *value, void *user)
{
    if (size != 1) {
        return tecs_fail(TECS_ERR_FORMAT, "expected one byte");
    }
    memcpy((char *)value + *(const size_t *)user, bytes, 1);
    return TECS_OK;
}

static void define_everything(void)
{
#define tecs_described Extent
    static const tecs_field extent_fields[] = {TECS_FIELD(width), TECS_FIELD(height)};
#undef tecs_described
    static const tecs_struct extent = {
        "Extent", sizeof(Extent), _Alignof(Extent), extent_fields, 2, NULL};
    static const char *const moods[] = {"calm", "angry", NULL};
    typedef Everything tecs_described;
    static const tecs_field fields[] = {TECS_FIELD(i8), TECS_FIELD(u8), TECS_FIELD(i16),
        TECS_FIELD(u16), TECS_FIELD(i32), TECS_FIELD(u32), TECS_FIELD(i64), TECS_FIELD(u64),
        TECS_FIELD(f32), TECS_FIELD(f64), TECS_FIELD(flag), TECS_ENTITY_FIELD(other),
        TECS_FIELD(text), TECS_FIELD(no_text), TECS_NAMED_FIELD(sound, "sound", &sound_names),
        TECS_NAMED_FIELD(same_sound, "same_sound", &sound_names),
        TECS_NAMED_FIELD(no_sound, "no_sound", &sound_names), TECS_ENUM_FIELD(mood, "mood", moods),
        TECS_ARRAY_FIELD(list), TECS_STRUCT_FIELD(extent, "extent", &extent),
        TECS_TRANSIENT_FIELD(voice, "voice")};
    everything =
        define((tecs_component_desc){.name = "Everything", .layout = LAYOUT(Everything, fields)});
}

static void define_links(void)
{
    static const char *const names[] = {
        "DenseOne", "DenseMany", "SparseOne", "SparseMany", "HookedMany"};
    static size_t weight_offset = offsetof(Edge, weight);
    typedef Edge tecs_described;
    static const tecs_field fields[] = {TECS_FIELD(weight)};
    for (int storage = 0; storage < STORAGE_COUNT; storage++) {
        tecs_component_desc desc = {
            .name = names[storage],
            .layout = LAYOUT(Edge, fields),
            .relationship = true,
            .edges = {.exclusive = storage == DENSE_ONE || storage == SPARSE_ONE,
                .sparse = storage >= SPARSE_ONE,
                .reverse_index = true},
        };
        if (storage == HOOKED_MANY) {
            desc.hooks = (tecs_component_hooks){
                .serialize = write_byte, .deserialize = read_byte, .user = &weight_offset};
        }
        links[storage] = define(desc);
    }
}

static tecs_result save_score(tecs_world *owner UNUSED, tecs_buffer *out, void *user UNUSED)
{
    return tecs_buffer_append(out, "1200", 4);
}

static tecs_result note_data(
    tecs_world *owner UNUSED, const tecs_snapshot_data *data, void *user UNUSED)
{
    note("%s=%.*s%s", data->key, (int)data->size, (const char *)data->bytes,
        data->lua_value ? "(lua)" : "");
    return TECS_OK;
}

void sampler_define(void)
{
    static size_t points_offset = offsetof(Health, points);
    replace_world((tecs_world_desc){.registry = test_registry(), .timestep = 0.25});
    define_everything();
    define_links();
    marker = define((tecs_component_desc){.name = "Marker"});
    hooked = define((tecs_component_desc){
        .name = "Hooked",
        .layout = layout_of(TECS_ID(Health)),
        .hooks = {.serialize = write_byte, .deserialize = read_byte, .user = &points_offset},
    });
    assert_int_not_equal(tecs_state_create(world, &(tecs_state_desc){.name = "level"}).id, 0);
    tecs_snapshot_handler score = {.name = "score", .save = save_score, .load = note_data};
    assert_ok(tecs_snapshot_add_handler(world, &score));
    score.name = "script";
    score.lua_value = true;
    assert_ok(tecs_snapshot_add_handler(world, &score));
}

void sampler_fill(void)
{
    SPAWN(tecs_value_of(everything, &sample), tecs_value_of(hooked, &(Health){77}),
        TECS_VALUE(tecs_entity_key, {"hero"}),
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(10, 20)));
    assert_ok(tecs_despawn(world, spawn_bare()));
    SPAWN(
        CHILD_OF(HERO), TECS_VALUE(tecs_relative_transform2d, tecs_relative_transform2d_at(1, 2)));
    tecs_entity freed = spawn_bare();
    commit();
    assert_ok(tecs_state_push(world, "level"));
    assert_int_equal(SPAWN(tecs_value_of(marker, NULL), TECS_VALUE(tecs_name, {"friend"})), FRIEND);
    for (int storage = 0; storage < STORAGE_COUNT; storage++) {
        set(FRIEND, EDGE(links[storage], CHILD, storage + 10));
        set(FRIEND, EDGE(links[storage], HERO, storage));
    }
    assert_ok(tecs_despawn(world, freed));
    update(0.625);
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_RENDER, false));
    assert_ok(tecs_world_seed_random(world, SEED));
    tecs_random_word(tecs_world_random_stream(world, "game.loot"));
}

static void check_everything(const Everything *value)
{
    assert_non_null(value);
    assert_true(value->i8 == sample.i8 && value->u8 == sample.u8);
    assert_true(value->i16 == sample.i16 && value->u16 == sample.u16);
    assert_true(value->i32 == sample.i32 && value->u32 == sample.u32);
    assert_true(value->i64 == sample.i64 && value->u64 == sample.u64);
    assert_true(value->f32 == sample.f32 && value->f64 == sample.f64);
    assert_true(value->flag && value->other == FRIEND);
    assert_string_equal(value->text, sample.text);
    assert_null(value->no_text);
    assert_true(value->sound == 2 && value->same_sound == 2 && value->no_sound == 0);
    assert_int_equal(value->mood, 1);
    assert_memory_equal(value->list, sample.list, sizeof sample.list);
    assert_true(value->extent.width == 4 && value->extent.height == 5);
    assert_int_equal(value->voice, 0);
}

static void check_links(int storage)
{
    const Edge *first = tecs_edge(world, FRIEND, links[storage], 0);
    const Edge *second = tecs_edge(world, FRIEND, links[storage], 1);
    assert_true(first != NULL && first->target == HERO && first->weight == storage);
    if (storage == DENSE_ONE || storage == SPARSE_ONE) {
        assert_null(second);
    } else {
        assert_true(second != NULL && second->target == CHILD && second->weight == storage + 10);
    }
    tecs_entity_list sources = {0};
    assert_ok(tecs_sources(world, links[storage], HERO, &sources));
    assert_true(sources.count == 1 && sources.items[0] == FRIEND);
    tecs_entity_list_free(&sources);
}

void sampler_check(void)
{
    assert_journal("score=1200 script=1200(lua)");
    assert_int_equal(entity_count(), 3);
    assert_int_equal(tecs_by_key(world, "hero"), HERO);
    check_everything(tecs_get(world, HERO, everything));
    assert_int_equal(((const Health *)tecs_get(world, HERO, hooked))->points, 77);
    assert_int_equal(TECS_GET(world, CHILD, tecs_child_of)->target, HERO);
    assert_near(TECS_GET(world, CHILD, tecs_transform2d)->y, 22);
    assert_string_equal(TECS_GET(world, FRIEND, tecs_name)->value, "friend");
    assert_true(tecs_has(world, FRIEND, marker));
    assert_true(tecs_has(world, FRIEND, tecs_component_find(NULL, "levelState")));
    for (int storage = 0; storage < STORAGE_COUNT; storage++) {
        check_links(storage);
    }
    assert_true(tecs_spawn_order(world, FRIEND) > tecs_spawn_order(world, CHILD));

    assert_string_equal(tecs_state_peek(world), "level");
    assert_int_equal(tecs_world_fixed_timing(world).steps, 2);
    assert_true(tecs_world_fixed_timing(world).accumulator == 0.125);
    assert_false(tecs_phase_is_enabled(world, TECS_PHASE_RENDER));
    assert_int_equal(tecs_world_random_seed(world), SEED);
    assert_int_equal(tecs_random_word(tecs_world_random_stream(world, "game.loot")), 185205124);
    assert_int_equal(spawn_bare(), NEXT);
}
