/// Seeded random operations on the ECS and on a plain model, compared after every barrier.
///
/// TECS_MODEL_SEED sets the first seed, and TECS_MODEL_OPERATIONS how many operations to make.
#include "ecs/model_run.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    RUN_LENGTH = 1500,
    DEFAULT_OPERATIONS = 60000,
    MOST_REACTIONS = 8,
    PLAIN_KINDS = (1U << KIND_NEEDY) - 1,
};

typedef enum run_mode {
    RUN_ALONE,   ///< Allocations fail too, which no twin would share.
    RUN_STAYING, ///< The twin that keeps its world.
    RUN_MOVING,  ///< The twin that keeps loading itself into a new world.
} run_mode;

typedef struct saved_entity {
    uint64_t id;
    model_status status;
    model_row row;
} saved_entity;

model_run run;

static tecs_buffer snapshot;
static saved_entity saved_entities[MODEL_SLOTS + 1];

void run_fail(const char *condition, const char *file, int line)
{
    print_error("TECS_MODEL_SEED=%u, operation %" PRIu64 ": expected %s (last error: %s)\n",
        run.seed, run.operations, condition, tecs_last_error());
    _fail(file, line);
}

static tecs_result track_members(tecs_rows *rows, bool added)
{
    run_query *query = rows->user;
    for (uint32_t row = 0; row < rows->count; row++) {
        tecs_entity id = rows->entities[row];
        expect(query->members[tecs_entity_slot(id)] == (added ? 0 : id));
        query->members[tecs_entity_slot(id)] = added ? id : 0;
    }
    real_row(rows->entities[0]);
    return react();
}

static tecs_result on_added(tecs_rows *rows)
{
    return track_members(rows, true);
}

static tecs_result on_removed(tecs_rows *rows)
{
    return track_members(rows, false);
}

static void list_terms(tecs_component *terms, uint32_t kinds)
{
    for (model_kind kind = 0; kind < KIND_COUNT; kind++) {
        if ((kinds >> kind & 1U) != 0) {
            *terms++ = real_kinds[kind];
        }
    }
}

static void create_queries(void)
{
    for (run_query *query = run.queries; query < run.queries + RUN_QUERIES; query++) {
        tecs_query_desc desc = {
            .type = query->unfiltered ? TECS_QUERY_UNFILTERED : TECS_QUERY_RENDER,
            .on_added = query->listens ? on_added : NULL,
            .on_removed = query->listens ? on_removed : NULL,
            .user = query,
        };
        list_terms(desc.include, query->all);
        list_terms(desc.include_any, query->any);
        list_terms(desc.exclude, query->none);
        tecs_query_destroy(query->real);
        memset(query->members, 0, sizeof query->members);
        query->real = checked_query(tecs_query_create(world, &desc));
    }
}

static void create_world(uint32_t first_kind)
{
    tecs_registry *registry = register_kinds(first_kind);
    replace_world((tecs_world_desc){.max_entities = model.slot_limit, .registry = registry});
    tecs_registry_destroy(registry);
    for (uint32_t index = 0; index < RUN_QUERIES; index++) {
        run.queries[index].real = NULL;
    }
    create_queries();
    observe_lifecycle();
    forget_rows();
}

static uint32_t random_kinds(uint32_t most)
{
    uint32_t kinds = 0;
    for (uint32_t count = random_below(most + 1); count > 0; count--) {
        kinds |= 1U << random_kind();
    }
    return kinds;
}

static void start_run(uint32_t seed)
{
    run = (model_run){.seed = seed, .random = tecs_random_seeded(seed)};
    bool large = one_in(16);
    model_reset(large ? MODEL_SLOTS : 4U << random_below(5));
    run.kinds = tecs_random_word(&run.random);
    run.kinds &= one_in(2) ? tecs_random_word(&run.random) : UINT32_MAX;
    run.kinds = (run.kinds & (large || one_in(4) ? PLAIN_KINDS : UINT32_MAX)) | 1U << KIND_NUMBER;
    run.observes = one_in(2);
    run.mutates = !one_in(3);
    run.batches = large || !one_in(4);
    bool listens = !one_in(3);
    for (run_query *query = run.queries; query < run.queries + RUN_QUERIES; query++) {
        query->all = random_kinds(1);
        query->any = random_kinds(2);
        query->none = random_kinds(1);
        query->unfiltered = one_in(2);
        query->listens = listens && !one_in(4);
    }
    snapshot.size = 0;
    create_world(0);
}

/// After a failed barrier, each value is one that the entity had after some of its calls, and it
/// lacks nothing that it had after all of them. Only a key may be lost, to another claimant.
static void check_is_partway(const model_entity *entity, const model_row *real)
{
    bool explained[MODEL_ITEMS] = {false};
    model_row row = entity->base;
    model_row always = entity->base;
    for (uint32_t done = 0; done <= entity->call_count; done++) {
        if (done > 0) {
            model_row_apply(&row, entity->calls[done - 1]);
        }
        for (uint32_t index = 0; index < real->count; index++) {
            const model_item *held =
                model_row_find(&row, real->items[index].kind, real->items[index].target);
            explained[index] |= held != NULL && held->value == real->items[index].value;
        }
        for (uint32_t index = always.count; index > 0; index--) {
            model_item item = always.items[index - 1];
            if (item.kind == KIND_KEY || model_row_find(&row, item.kind, item.target) == NULL) {
                model_row_apply(&always, (model_call){CALL_REMOVE, item});
            }
        }
    }
    for (uint32_t index = 0; index < real->count; index++) {
        expect(explained[index]);
    }
    for (uint32_t index = 0; index < always.count; index++) {
        expect(model_row_find(real, always.items[index].kind, always.items[index].target) != NULL);
    }
}

static void follow_failed_barrier(void)
{
    model.promised = 0;
    create_queries();
    commit();
    EACH_SLOT(entity)
    {
        if (tecs_is_alive(world, entity->id)) {
            expect(entity->status != STATUS_FREE);
            model_row real = real_row(entity->id);
            check_is_partway(entity, &real);
            model_publish(entity, &real);
        } else {
            expect(entity->status != STATUS_PUBLISHED || entity->despawning);
            model_free(entity);
        }
    }
}

static void follow_barrier(void)
{
    expect(model.promised == 0);
    EACH_SLOT(entity)
    {
        if (entity->despawning) {
            retire(entity);
        } else if (entity->status != STATUS_FREE &&
            (entity->status != STATUS_PUBLISHED || entity->call_count > 0)) {
            model_publish(entity, &entity->next);
        }
    }
}

static void run_barrier(run_mode mode)
{
    run.reactions = run.mutates ? MOST_REACTIONS : 0;
    run.callbacks_until_failure = one_in(12) ? 1 + random_below(6) : 0;
    bool starves = mode == RUN_ALONE && one_in(12);
    if (starves) {
        run.reactions = 0;
        fail_allocation_after(random_below(6));
    }
    model.in_barrier = true;
    model_cascade();
    // An update can run out of memory before its barrier, and then discards nothing.
    tecs_result result = one_in(4) && !starves ? tecs_world_update(world, 0) : tecs_commit(world);
    fail_allocation_after(-1);
    model.in_barrier = false;
    run.reactions = 0;
    run.callbacks_until_failure = 0;
    if (result == TECS_OK) {
        follow_barrier();
    } else {
        expect(result == TECS_ERR_CALLBACK || (starves && result == TECS_ERR_MEMORY));
        follow_failed_barrier();
    }
    compare_everything();
}

static void save_both(void)
{
    assert_ok(tecs_snapshot_save(world, NULL, &snapshot));
    EACH_SLOT(entity)
    {
        saved_entities[entity - model.slots] =
            (saved_entity){entity->id, entity->status, entity->base};
    }
}

static void load_both(void)
{
    model.promised = 0;
    assert_ok(tecs_snapshot_load(world, snapshot.bytes, snapshot.size, NULL));
    EACH_SLOT(entity)
    {
        const saved_entity *saved = &saved_entities[entity - model.slots];
        model_publish(entity, &saved->row);
        entity->id = saved->id;
        entity->status = saved->status;
    }
    compare_everything();
}

static void clear_both(void)
{
    model.promised = 0;
    assert_ok(tecs_world_clear_entities(world));
    EACH_SLOT(entity)
    {
        model_free(entity);
    }
    compare_everything();
}

static uint64_t world_hash(void)
{
    uint64_t hash = 0;
    assert_ok(tecs_world_hash(world, &hash));
    return hash;
}

/// Returns the hash, which twins share.
static uint64_t run_checkpoint(run_mode mode)
{
    uint32_t first_kind = random_below(KIND_COUNT);
    if (one_in(2)) {
        assert_ok(tecs_world_compact(world, NULL));
        compare_everything();
    }
    save_both();
    uint64_t hash = world_hash();
    if (mode == RUN_MOVING) {
        create_world(first_kind);
        load_both();
        expect(world_hash() == hash);
    }
    return hash;
}

/// Returns a digest of the world's hashes along the way.
static uint64_t run_once(uint32_t seed, run_mode mode)
{
    start_run(seed);
    uint32_t calls_a_barrier = 2U << random_below(5);
    uint64_t digest = 0;
    while (run.operations < RUN_LENGTH) {
        run.reactions = run.mutates ? MOST_REACTIONS : 0;
        make_random_call();
        run.reactions = 0;
        if (one_in(calls_a_barrier)) {
            run.operations++;
            run_barrier(mode);
            digest = one_in(12) ? digest * 31 + run_checkpoint(mode) : digest;
        } else if (one_in(400)) {
            clear_both();
        } else if (one_in(400) && snapshot.size > 0) {
            load_both();
        } else if (one_in(200)) {
            create_queries();
        }
    }
    // Whatever is still staged goes with the world.
    replace_world((tecs_world_desc){0});
    expect(live_boxes == 0);
    return digest;
}

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *text = getenv(name);
    return text != NULL ? strtoull(text, NULL, 0) : fallback;
}

TEST(the_world_agrees_with_the_model_and_with_a_twin_that_keeps_reloading)
{
    uint32_t first_seed = (uint32_t)setting("TECS_MODEL_SEED", 1);
    uint64_t wanted = setting("TECS_MODEL_OPERATIONS", DEFAULT_OPERATIONS);
    int64_t blocks = live_allocations();
    uint64_t operations = 0;
    uint32_t seed = first_seed;
    for (; operations < wanted; seed++) {
        if (seed % 2 == 0) {
            run_once(seed, RUN_ALONE);
        } else {
            uint64_t digest = run_once(seed, RUN_STAYING);
            expect(run_once(seed, RUN_MOVING) == digest);
        }
        operations += run.operations;
        tecs_buffer_free(&snapshot);
        expect(live_allocations() == blocks);
    }
    print_message("%" PRIu64 " operations with seeds %u to %u\n", operations, first_seed, seed - 1);
}

/// This seed has a barrier fail over a spawn with two kinds of edge to despawning targets.
TEST(a_failed_cascade_frees_ids_alike_whatever_order_types_were_registered_in)
{
    const uint32_t seed = 1160039;
    uint64_t digest = run_once(seed, RUN_STAYING);
    expect(run_once(seed, RUN_MOVING) == digest);
    tecs_buffer_free(&snapshot);
}

int run_model_case_tests(void);

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_world_agrees_with_the_model_and_with_a_twin_that_keeps_reloading),
        CASE(a_failed_cascade_frees_ids_alike_whatever_order_types_were_registered_in)};
    return run_model_case_tests() + cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
