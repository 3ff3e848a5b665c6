/// The handlers, events and membership callbacks of saves and loads.
#include "ecs/snapshot_support.h"

#define ADD_HANDLER(...) \
    assert_ok(tecs_snapshot_add_handler(world, &(tecs_snapshot_handler){__VA_ARGS__}))

static tecs_result save_text(tecs_world *owner UNUSED, tecs_buffer *out, void *text)
{
    return tecs_buffer_append(out, text, strlen(text));
}

static tecs_result note_data(tecs_world *owner UNUSED, const tecs_snapshot_data *data, void *user)
{
    note("%s:%s=%.*s", (const char *)user, data->key, (int)data->size, (const char *)data->bytes);
    return TECS_OK;
}

static tecs_result note_validation(
    tecs_world *owner UNUSED, const tecs_snapshot_data *data, void *user UNUSED)
{
    note("validate:%s@%u", data->key, entity_count());
    return TECS_OK;
}

static tecs_result spawn_on_finish(
    tecs_world *owner UNUSED, const tecs_snapshot_prelude *prelude, void *user)
{
    note("finish:%s/%u", (const char *)user, prelude->entity_count);
    SPAWN(HEALTH(0));
    return TECS_OK;
}

static tecs_result add_data(tecs_world *owner UNUSED, const void *payload, void *key)
{
    const tecs_save_event *event = payload;
    return tecs_saving_add_data(event->saving, &(tecs_snapshot_data){key, "e", 1, false});
}

static tecs_result ask_for_data(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    tecs_loading *loading = ((const tecs_load_start_event *)payload)->loading;
    note("start:%s", tecs_state_peek(world));
    TECS_TRY(tecs_loading_on_data(loading, "event", note_data, "first", NULL));
    TECS_TRY(tecs_loading_on_data(loading, "event", note_data, "second", NULL));
    TECS_TRY(tecs_loading_on_data(loading, "custom", note_data, "asked", NULL));
    assert_fails(tecs_loading_on_data(loading, "__tecs.x", note_data, NULL, NULL),
        TECS_ERR_ARGUMENT, "reserved");
    return tecs_loading_on_data(loading, "absent", note_data, "released", note_release);
}

static tecs_result note_restored(tecs_rows *rows)
{
    note("%s%d", tecs_world_is_loading(world) ? "restored" : "added",
        TECS_READ(rows, Health)->points);
    return TECS_OK;
}

TEST(a_load_runs_its_callbacks_in_order)
{
    tecs_state_create(world, &(tecs_state_desc){.name = "play"});
    assert_ok(tecs_state_push(world, "play"));
    SPAWN(HEALTH(7));
    ADD_HANDLER(.name = "score", .save = save_text, .validate = note_validation, .load = note_data,
        .user = "12");
    ADD_HANDLER(.name = "silent", .save = save_text, .validate = note_validation, .load = note_data,
        .finish = spawn_on_finish, .user = "");
    OBSERVE(.event = TECS_ON_SNAPSHOT_SAVE, .run = add_data, .user = "event");
    tecs_snapshot_data custom[] = {{"custom", "c", 1, false}, {"unclaimed", NULL, 0, false}};
    SAVE_WITH(.data = custom, .data_count = 2);

    assert_ok(tecs_state_pop(world));
    spawn_numbered(2, NULL);
    QUERY(.include = {TECS_ID(Health)}, .on_added = note_restored, .on_removed = note_removed);
    OBSERVE(.event = TECS_ON_DESPAWN, .run = note_event, .user = "despawn");
    OBSERVE(.event = TECS_ON_SPAWN, .run = note_event, .user = "spawn");
    OBSERVE(.event = TECS_ON_SNAPSHOT_LOAD_START, .run = ask_for_data, .once = true);
    OBSERVE(.event = TECS_ON_SNAPSHOT_LOAD_FINISH, .run = note_event, .user = "finished");
    take_journal();
    load();
    assert_journal("validate:score@2 -2 -3 restored7 start:play asked:custom=c first:event=e "
                   "second:event=e 12:score=12 finished finish:/1 spawn added0 released");
    load();
    assert_null(strstr(take_journal(), "event"));
}

static tecs_result refuse_data(
    tecs_world *owner UNUSED, const tecs_snapshot_data *data UNUSED, void *user UNUSED)
{
    return tecs_fail(TECS_ERR_FORMAT, "too old");
}

TEST(a_handler_can_refuse_a_load_which_leaves_staged_work_too)
{
    ADD_HANDLER(.name = "score", .save = save_text, .validate = refuse_data, .user = "12");
    save();
    spawn_numbered(2, NULL);
    assert_load_refused(TECS_ERR_FORMAT, "'score' was refused: too old");
    tecs_entity staged = spawn_bare();
    assert_int_equal(try_load(), TECS_ERR_FORMAT);
    commit();
    assert_true(tecs_is_alive(world, staged));
}

TEST(a_failing_data_callback_leaves_the_entities_loaded)
{
    ADD_HANDLER(.name = "score", .save = save_text, .load = refuse_data, .user = "12");
    tecs_entity hero = SPAWN(HEALTH(7));
    save();
    set(hero, HEALTH(8));
    assert_fails(try_load(), TECS_ERR_FORMAT, "too old");
    assert_int_equal(health_of(hero), 7);
    save();
}

TEST(empty_repeated_and_reserved_keys_are_refused)
{
    const char *bad_keys[] = {"", NULL, "tecs.random", "__tecs.mine"};
    for (size_t index = 0; index < TECS_COUNT_OF(bad_keys); index++) {
        tecs_snapshot_handler handler = {.name = bad_keys[index]};
        assert_fails(tecs_snapshot_add_handler(world, &handler), TECS_ERR_ARGUMENT, "key");
        tecs_save_desc desc = {
            .data = &(tecs_snapshot_data){.key = bad_keys[index]}, .data_count = 1};
        assert_fails(tecs_snapshot_save(world, &desc, &saved), TECS_ERR_ARGUMENT, "key");
        OBSERVE(.event = TECS_ON_SNAPSHOT_SAVE, .run = add_data, .user = (void *)bad_keys[index],
            .once = true);
        assert_fails(tecs_snapshot_save(world, NULL, &saved), TECS_ERR_ARGUMENT, "key");
    }
    ADD_HANDLER(.name = "score", .save = save_text, .user = "12", .release = note_release);
    assert_fails(tecs_snapshot_add_handler(world, &(tecs_snapshot_handler){.name = "score"}),
        TECS_ERR_EXISTS, "score");
    OBSERVE(.event = TECS_ON_SNAPSHOT_SAVE, .run = add_data, .user = "score");
    assert_fails(tecs_snapshot_save(world, NULL, &saved), TECS_ERR_EXISTS, "score");
    new_world();
    assert_journal("12");
}

static tecs_result mark_and_exclude(tecs_world *owner UNUSED, const void *payload, void *entity)
{
    set(*(const tecs_entity *)entity, TECS_DEFAULT(Enemy));
    return tecs_saving_exclude(((const tecs_save_event *)payload)->saving, TECS_ID(Enemy));
}

TEST(the_save_event_comes_before_entities_are_chosen_and_can_exclude)
{
    tecs_entity kept = SPAWN(HEALTH(1));
    tecs_entity marked = SPAWN(HEALTH(2));
    SPAWN(TECS_DEFAULT(Enemy));
    OBSERVE(.event = TECS_ON_SNAPSHOT_SAVE, .run = mark_and_exclude, .user = &marked);
    save();
    load();
    assert_int_equal(entity_count(), 1);
    assert_int_equal(health_of(kept), 1);
}

static tecs_result try_from_a_barrier(tecs_rows *rows UNUSED)
{
    tecs_buffer other = {0};
    assert_fails(tecs_snapshot_save(world, NULL, &other), TECS_ERR_STATE, "during publication");
    assert_fails(try_load(), TECS_ERR_STATE, "during publication");
    note("tried");
    return TECS_OK;
}

static tecs_result try_from_a_save(tecs_world *owner, const void *payload UNUSED, void *user UNUSED)
{
    assert_fails(tecs_world_hash(owner, &(uint64_t){0}), TECS_ERR_STATE, "being saved");
    assert_fails(try_load(), TECS_ERR_STATE, "being saved");
    assert_fails(tecs_world_destroy(owner), TECS_ERR_STATE, "callbacks");
    note("nested");
    return TECS_OK;
}

TEST(saving_and_loading_are_refused_during_a_barrier_or_a_save)
{
    QUERY(.on_added = try_from_a_barrier);
    OBSERVE(.event = TECS_ON_SNAPSHOT_SAVE, .run = try_from_a_save);
    spawn_bare();
    save();
    load();
    assert_journal("tried nested tried");
}

TEST(null_arguments_are_refused)
{
    assert_fails(tecs_snapshot_save(NULL, NULL, &saved), TECS_ERR_ARGUMENT, "null");
    assert_fails(tecs_snapshot_save(world, NULL, NULL), TECS_ERR_ARGUMENT, "buffer");
    assert_fails(tecs_snapshot_save_file(world, NULL, NULL), TECS_ERR_ARGUMENT, "path");
    assert_fails(tecs_snapshot_load(NULL, "", 0, NULL), TECS_ERR_ARGUMENT, "null");
    assert_fails(tecs_snapshot_load(world, NULL, 64, NULL), TECS_ERR_FORMAT, "not a Tecs snapshot");
    assert_fails(tecs_snapshot_load_file(world, NULL, NULL), TECS_ERR_ARGUMENT, "path");
    assert_fails(tecs_world_hash(world, NULL), TECS_ERR_ARGUMENT, "hash");
    assert_fails(tecs_saving_exclude(NULL, TECS_ID(Enemy)), TECS_ERR_STATE, "OnSnapshotSave");
}

static tecs_result note_activity(tecs_archetype *archetype, void *user UNUSED)
{
    note(tecs_archetype_count(archetype) > 0 ? "activated" : "deactivated");
    return TECS_OK;
}

TEST(an_archetype_is_activated_and_deactivated_in_turn_across_loads)
{
    tecs_entity entity = SPAWN(HEALTH(1));
    save();
    tecs_archetype_observer observer = {
        .on_activated = note_activity, .on_deactivated = note_activity};
    assert_ok(tecs_archetype_observe(archetype_of(entity), &observer));
    load();
    assert_journal("");
    assert_ok(tecs_despawn(world, entity));
    commit();
    load();
    assert_journal("deactivated activated");
}

static tecs_result load_in_a_system(tecs_world *owner UNUSED, double dt UNUSED, void *user UNUSED)
{
    return try_load();
}

TEST(a_system_can_load)
{
    tecs_entity hero = SPAWN(HEALTH(7));
    save();
    set(hero, HEALTH(8));
    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_UPDATE, .tick = load_in_a_system);
    update(1);
    assert_int_equal(health_of(hero), 7);
    save();
    load();
}

SUITE(snapshot_callback, CASE(a_load_runs_its_callbacks_in_order),
    CASE(a_handler_can_refuse_a_load_which_leaves_staged_work_too),
    CASE(a_failing_data_callback_leaves_the_entities_loaded),
    CASE(empty_repeated_and_reserved_keys_are_refused),
    CASE(the_save_event_comes_before_entities_are_chosen_and_can_exclude),
    CASE(saving_and_loading_are_refused_during_a_barrier_or_a_save),
    CASE(null_arguments_are_refused),
    CASE(an_archetype_is_activated_and_deactivated_in_turn_across_loads), CASE(a_system_can_load));
