/// Fails each allocation of a scenario in turn. The call that meets the failure must report it,
/// the same call must then succeed, the scenario must end as it always does, and nothing may leak.
#include "base/checksum.h"
#include "ecs/support.h"

#include <stdio.h>

enum {
    CROWD = 20,
    NAME_SIZE = 16,
};

typedef struct Label {
    const char *text;
    uint32_t mood;
} Label;

/// What the steps of one pass share.
static struct {
    tecs_registry *registry;
    tecs_world *world;
    tecs_component label, needy, hooked, dense, sparse;
    tecs_event event;
    tecs_query *healthy, *labelled;
    tecs_bundle *bundle;
    tecs_entity hero;
    tecs_buffer snapshot;
    tecs_entity_list list;
    tecs_bus *bus;
} scene;

static uint64_t failing_allocation;
static uint32_t failures_reported;
static const char *failed_call;

static tecs_result result_of(bool succeeded)
{
    return succeeded ? TECS_OK : tecs_last_result();
}

static bool was_reported(tecs_result result, const char *call)
{
    if (result != TECS_OK && (result != TECS_ERR_MEMORY || failures_reported++ > 0)) {
        fail_msg("allocation %llu: %s gave %d: %s", (unsigned long long)failing_allocation, call,
            result, tecs_last_error());
    }
    if (result != TECS_OK) {
        failed_call = call;
        assert_contains(tecs_last_error(), "out of memory");
        tecs_fail(TECS_ERR_STATE, "the failure set no error");
    }
    return result != TECS_OK;
}

/// Makes the call, and again if it ran out of memory.
#define RETRY(call)                       \
    while (was_reported((call), #call)) { \
    }
#define RETRY_HANDLE(assignment) RETRY(result_of(assignment))

static tecs_result save_health(
    tecs_world *owner UNUSED, const void *value, tecs_buffer *out, void *user UNUSED)
{
    return tecs_buffer_append(out, value, sizeof(Health));
}

static tecs_result load_health(
    tecs_world *owner UNUSED, const void *bytes, size_t size, void *value, void *user UNUSED)
{
    memcpy(value, bytes, size);
    return TECS_OK;
}

static tecs_component register_component(tecs_component_desc desc)
{
    tecs_component component;
    desc.registry = scene.registry;
    RETRY_HANDLE((component = tecs_component_register(&desc)).id != 0);
    return component;
}

static void define_components(void)
{
    static const char *const moods[] = {"calm", "angry", NULL};
    typedef Label tecs_described;
    static const tecs_field fields[] = {TECS_FIELD(text), TECS_ENUM_FIELD(mood, "mood", moods)};
    RETRY_HANDLE((scene.registry = tecs_registry_create()) != NULL);
    scene.label = register_component((tecs_component_desc){.name = "Label",
        .layout = {"Label", sizeof(Label), _Alignof(Label), fields, 2, &(Label){"unnamed", 0}}});
    scene.needy = register_component((tecs_component_desc){.name = "Needy",
        .requirements = (tecs_value[]){tecs_value_of(scene.label, &(Label){"needed", 1})},
        .requirement_count = 1});
    RETRY(tecs_component_require(scene.needy, HEALTH(3)));
    scene.hooked = register_component((tecs_component_desc){.name = "Hooked",
        .layout = layout_of(TECS_ID(Health)),
        .hooks = {.serialize = save_health, .deserialize = load_health}});
    scene.dense = register_component(
        (tecs_component_desc){.name = "Dense", .relationship = true, .edges.reverse_index = true});
    scene.sparse = register_component((tecs_component_desc){
        .name = "Sparse", .relationship = true, .edges = {.sparse = true, .reverse_index = true}});
    tecs_event_desc event = {.name = "Shout", .registry = scene.registry};
    RETRY_HANDLE((scene.event = tecs_event_register(&event)).id != 0);
}

static tecs_result ignore_rows(tecs_rows *rows UNUSED)
{
    return TECS_OK;
}

static tecs_result ignore_event(
    tecs_world *owner UNUSED, const void *payload UNUSED, void *user UNUSED)
{
    return TECS_OK;
}

static tecs_result ignore_tick(tecs_world *owner UNUSED, double dt UNUSED, void *user UNUSED)
{
    return TECS_OK;
}

static tecs_result ignore_data(
    tecs_world *owner UNUSED, const tecs_snapshot_data *data UNUSED, void *user UNUSED)
{
    return TECS_OK;
}

static bool keep_visiting(tecs_entity entity UNUSED, uint32_t depth UNUSED, void *user UNUSED)
{
    return true;
}

static tecs_result install_nothing(tecs_world *owner UNUSED, const void *options UNUSED)
{
    return TECS_OK;
}

static tecs_result group_by_width(tecs_archetype *archetype, int64_t *group, void *user UNUSED)
{
    *group = tecs_archetype_component_count(archetype);
    return TECS_OK;
}

static tecs_result save_score(tecs_world *owner UNUSED, tecs_buffer *out, void *user UNUSED)
{
    return tecs_buffer_append(out, "1200", 4);
}

static tecs_result add_to_save(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    tecs_saving *saving = ((const tecs_save_event *)payload)->saving;
    TECS_TRY(tecs_saving_exclude(saving, TECS_ID(Frozen)));
    return tecs_saving_add_data(saving, &(tecs_snapshot_data){"extra", "x", 1, false});
}

static tecs_result ask_for_data(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    tecs_loading *loading = ((const tecs_load_start_event *)payload)->loading;
    return tecs_loading_on_data(loading, "extra", ignore_data, NULL, NULL);
}

static void observe(tecs_event event, tecs_observer_fn run)
{
    RETRY(tecs_observe(
        scene.world, &(tecs_observer_desc){.event = event, .run = run, .name = "named"}));
}

static tecs_result add_timed_system(void)
{
    tecs_system_desc system = {
        .name = "timed",
        .phase = TECS_PHASE_UPDATE,
        .tick = ignore_tick,
        .run_if =
            tecs_run_if_either(tecs_run_if_both(tecs_run_if_in_state("play"), tecs_run_if_every(1)),
                tecs_run_if_negate(tecs_run_if_cooldown(1))),
        .after = (const char *const[]){"other", NULL},
    };
    return tecs_system_add(scene.world, &system);
}

static void set_up_schedule(void)
{
    static const tecs_plugin plugin = {"plugin", install_nothing, NULL, sizeof(int)};
    tecs_world *own = scene.world;
    RETRY(tecs_plugin_install(own, &plugin, &(int){1}));
    RETRY(tecs_resource_set(own, tecs_resource_key_intern("allocation"), &scene, NULL));
    RETRY_HANDLE(tecs_phase_register(own, "Net", NULL, 0) != TECS_PHASE_NONE);
    RETRY(tecs_phase_set_enabled(own, TECS_PHASE_RENDER, false));
    RETRY(add_timed_system());
    RETRY(
        tecs_system_add(own, &(tecs_system_desc){.phase = TECS_PHASE_FIRST, .tick = ignore_tick}));
    RETRY(tecs_world_set_profiling(own, true));
    RETRY(tecs_system_list(own, NULL, 0, &(uint32_t){0}));
    RETRY_HANDLE(tecs_state_create(own, &(tecs_state_desc){.name = "play"}).id != 0);
    RETRY(tecs_state_push(own, "play"));
    RETRY(tecs_world_seed_random(own, 1));
    tecs_random *loot = NULL;
    RETRY_HANDLE((loot = tecs_world_random_stream(own, "loot")) != NULL);
    tecs_random_word(loot);
}

static void set_up_world(void)
{
    tecs_world_desc options = {.registry = scene.registry, .threads = 1};
    RETRY_HANDLE((scene.world = tecs_world_create(&options)) != NULL);
    tecs_query_desc healthy = {
        .name = "healthy", .include = {TECS_ID(Health)}, .group_by = group_by_width};
    RETRY_HANDLE((scene.healthy = tecs_query_create(scene.world, &healthy)) != NULL);
    tecs_query_desc labelled = {
        .include = {scene.label}, .on_added = ignore_rows, .on_removed = ignore_rows};
    RETRY_HANDLE((scene.labelled = tecs_query_create(scene.world, &labelled)) != NULL);
    tecs_bundle_desc bundle = {.name = "bundle",
        .required = &scene.hooked,
        .required_count = 1,
        .with = &(tecs_bundle_part){.component = scene.needy},
        .with_count = 1};
    RETRY_HANDLE((scene.bundle = tecs_bundle_create(scene.world, &bundle)) != NULL);
    RETRY(tecs_snapshot_add_handler(
        scene.world, &(tecs_snapshot_handler){.name = "score", .save = save_score}));
    observe(TECS_ON_DESPAWN, ignore_event);
    observe(TECS_ON_SNAPSHOT_SAVE, add_to_save);
    observe(TECS_ON_SNAPSHOT_LOAD_START, ask_for_data);

    RETRY_HANDLE((scene.bus = tecs_bus_create()) != NULL);
    RETRY(tecs_bus_observe(
        scene.bus, &(tecs_observer_desc){.address = 5, .event = scene.event, .run = ignore_event}));
    RETRY(tecs_bus_emit(scene.bus, 5, scene.event, NULL));
}

/// A failed spawn or set changes nothing, so each is simply made again.
static void stage_family(void)
{
    tecs_world *own = scene.world;
    RETRY_HANDLE((scene.hero = TECS_SPAWN(own, TECS_VALUE(tecs_entity_key, {"hero"}), HEALTH(1),
                      TECS_DEFAULT(tecs_transform2d))) != 0);
    RETRY(tecs_observe(own,
        &(tecs_observer_desc){.address = scene.hero, .event = scene.event, .run = ignore_event}));
    tecs_entity parent = scene.hero;
    for (int index = 0; index < CROWD; index++) {
        char key[NAME_SIZE];
        (void)snprintf(key, sizeof key, "child%d", index);
        tecs_entity child = 0;
        RETRY_HANDLE(
            (child = TECS_SPAWN(own, CHILD_OF(parent), TECS_DEFAULT(tecs_relative_transform2d),
                 tecs_value_of(scene.sparse, &scene.hero), tecs_value_of(scene.sparse, &parent))) !=
            0);
        RETRY(TECS_SET(own, child, tecs_entity_key, {key}));
        parent = child;
    }
    RETRY(TECS_ADD(own, parent, tecs_transient));
    RETRY_HANDLE(TECS_SPAWN(own, CHILD_OF(parent), TECS_VALUE(tecs_ttl, tecs_ttl_of(0.001))) != 0);
    RETRY_HANDLE(tecs_bundle_spawn(scene.bundle, &(tecs_value){scene.hooked, NULL}, 1) != 0);
    RETRY(tecs_spawn_at(own, 100, TECS_VALUES(tecs_value_of(scene.dense, &scene.hero))));

    tecs_entity ids[CROWD];
    tecs_batch_spawn_desc batch = {
        .count = CROWD,
        .values =
            (tecs_value[]){tecs_value_of(scene.label, &(Label){"crowd", 1}), CHILD_OF(scene.hero)},
        .value_count = 2,
        .fill = {.run = ignore_rows},
    };
    RETRY(tecs_batch_spawn(own, &batch, ids));
    RETRY(tecs_batch_spawn(own, &(tecs_batch_spawn_desc){.count = CROWD}, NULL));
    RETRY(tecs_set(own, ids[0], scene.needy, NULL));
    RETRY(tecs_set(own, ids[1], scene.label, &(Label){"later", 0}));
    RETRY(tecs_batch_spawn(
        own, &(tecs_batch_spawn_desc){.count = 2, .at = (tecs_entity[]){200, 201}}, NULL));
}

static tecs_result retitle(tecs_rows *rows)
{
    return tecs_set(rows->world, rows->entities[0], scene.label, &(Label){"parallel", 0});
}

static void stage_changes(void)
{
    tecs_world *own = scene.world;
    tecs_entity child = tecs_by_key(own, "child1");
    RETRY(tecs_archetype_observe(
        tecs_locate(own, child, NULL), &(tecs_archetype_observer){.on_added = ignore_rows}));
    RETRY(TECS_SET(own, scene.hero, tecs_entity_key, {"heroine"}));
    RETRY(TECS_SET(own, scene.hero, Position, {1, 2}));
    RETRY(tecs_set(own, scene.hero, scene.needy, NULL));
    RETRY(tecs_set(own, child, scene.sparse, &child));
    RETRY(tecs_set(own, child, scene.dense, &child));
    RETRY(tecs_remove(own, child, tecs_targeting(scene.sparse, scene.hero)));
    RETRY(tecs_query_run_parallel(scene.labelled, retitle, NULL));
    RETRY(tecs_batch_set(own, scene.labelled, TECS_VALUE(tecs_name, {"named"})));
    RETRY(tecs_batch_write(
        own, scene.labelled, TECS_ID(Velocity), (tecs_batch_callback){.run = ignore_rows}));
    RETRY(tecs_batch_remove(own, scene.healthy, scene.needy));
    RETRY(tecs_sources(own, scene.sparse, scene.hero, &scene.list));
    RETRY(tecs_traverse(own, scene.hero, TECS_ID(tecs_child_of), keep_visiting, NULL));
    RETRY(tecs_walk_up(own, child, TECS_ID(tecs_child_of), 0, keep_visiting, NULL));
}

static void stage_endings(void)
{
    RETRY(tecs_despawn(scene.world, tecs_by_key(scene.world, "child2")));
    RETRY(tecs_batch_despawn(scene.world, scene.healthy));
    RETRY(tecs_state_pop(scene.world));
}

/// A failed barrier discards work, so the scenario cannot go on. The world must still work.
static bool survives(tecs_result result)
{
    if (!was_reported(result, "a barrier")) {
        return true;
    }
    assert_ok(tecs_world_update(scene.world, 1.0 / 60));
    assert_ok(tecs_snapshot_save(scene.world, NULL, &scene.snapshot));
    assert_ok(tecs_snapshot_load(scene.world, scene.snapshot.bytes, scene.snapshot.size, NULL));
    tecs_query *all = checked_query(tecs_query_create(scene.world, NULL));
    assert_ok(tecs_batch_despawn(scene.world, all));
    checked_entity(TECS_SPAWN(scene.world, TECS_VALUE(tecs_entity_key, {"hero"})));
    assert_ok(tecs_commit(scene.world));
    assert_int_equal(tecs_query_count(all), 1);
    return false;
}

/// A load that runs out of memory before its callbacks leaves the world as it was.
static tecs_result load_file(void)
{
    uint32_t count = tecs_world_get_stats(scene.world).entities;
    tecs_result result = tecs_snapshot_load_file(scene.world, "save", NULL);
    bool replaced = tecs_by_key(scene.world, "heroine") != 0;
    assert_true(
        replaced || (result != TECS_OK && tecs_world_get_stats(scene.world).entities == count));
    return result;
}

static uint64_t digest_of(const char *text)
{
    return tecs_checksum(text, strlen(text));
}

/// Unlike the world's hash it ignores row order, which making a batch twice can change.
static uint64_t digest_entities(void)
{
    uint64_t digest = 0;
    for (uint32_t index = 0; index < tecs_world_archetype_count(scene.world); index++) {
        const tecs_archetype *archetype = tecs_world_archetype_at(scene.world, index);
        uint64_t shape = 1;
        for (uint32_t column = 0; column < tecs_archetype_component_count(archetype); column++) {
            shape += digest_of(
                tecs_component_describe(tecs_archetype_component(archetype, column))->name);
        }
        const Label *labels = tecs_archetype_read(archetype, scene.label);
        for (uint32_t row = 0; row < tecs_archetype_count(archetype); row++) {
            uint64_t label = labels != NULL ? digest_of(labels[row].text) : 0;
            digest += tecs_archetype_entities(archetype)[row] * (shape + label);
        }
    }
    return digest;
}

/// Returns a digest of the final entities, or 0 if a barrier failed.
static uint64_t play(void)
{
    tecs_world *own = scene.world;
    stage_family();
    if (!survives(tecs_world_startup(own))) {
        return 0;
    }
    stage_changes();
    if (!survives(tecs_world_update(own, 0))) {
        return 0;
    }
    tecs_save_desc filtered = {.filter = &(tecs_query_desc){.include = {scene.needy}}};
    RETRY(tecs_snapshot_save(own, &filtered, &scene.snapshot));
    RETRY(tecs_snapshot_save_file(own, NULL, "save"));
    uint64_t before = 0;
    RETRY(tecs_world_hash(own, &before));
    stage_endings();
    if (!survives(tecs_world_update(own, 1.0 / 60))) {
        return 0;
    }
    RETRY(tecs_world_compact(own, NULL));
    RETRY(tecs_snapshot_load(own, scene.snapshot.bytes, scene.snapshot.size, NULL));
    RETRY(tecs_world_clear_entities(own));
    RETRY(load_file());
    uint64_t hash = 0;
    RETRY(tecs_world_hash(own, &hash));
    assert_int_equal(hash, before);
    RETRY(tecs_world_shutdown(own));
    return digest_entities();
}

static uint64_t run_scenario(void)
{
    failures_reported = 0;
    failed_call = "no call";
    define_components();
    set_up_world();
    set_up_schedule();
    uint64_t digest = play();
    assert_ok(tecs_world_destroy(scene.world));
    assert_ok(tecs_bus_destroy(scene.bus));
    tecs_registry_destroy(scene.registry);
    tecs_buffer_free(&scene.snapshot);
    tecs_entity_list_free(&scene.list);
    return digest;
}

TEST(each_failed_allocation_is_reported_and_leaves_a_usable_world_and_no_leak)
{
    // The first pass also makes what the process keeps for good.
    uint64_t expected = run_scenario();
    int64_t blocks = live_allocations();
    uint64_t start = allocation_count();
    assert_int_equal(run_scenario(), expected);
    uint64_t total = allocation_count() - start;

    for (failing_allocation = 0; failing_allocation < total; failing_allocation++) {
        fail_allocation_after((int64_t)failing_allocation);
        uint64_t digest = run_scenario();
        if (failures_reported != 1 || (digest != 0 && digest != expected) ||
            live_allocations() != blocks) {
            fail_msg(
                "allocation %llu, in %s: %u failures reported, %lld blocks leaked, the digest %s",
                (unsigned long long)failing_allocation, failed_call, failures_reported,
                (long long)(live_allocations() - blocks),
                digest == expected ? "agrees" : "differs");
        }
    }
    print_message("failed each of %llu allocations\n", (unsigned long long)total);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_failed_allocation_is_reported_and_leaves_a_usable_world_and_no_leak)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
