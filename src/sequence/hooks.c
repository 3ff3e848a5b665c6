/// The code that is registered for programs: by a world, or by a registry.
#include "ecs/hooks.h"
#include "base/lock.h"
#include "sequence/sequencer.h"
#include "tecs/ecs/world.h"

static const char *const kind_names[] = {"action", "query", "awaitable", "evaluator"};

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_map hooks_by_registry;

static const tecs_hook *find_shared(
    const tecs_registry *registry, tecs_hook_kind kind, const char *name)
{
    tecs_lock_acquire(&lock);
    const tecs_hooks *hooks = tecs_map_get(&hooks_by_registry, (uintptr_t)registry);
    const tecs_hook *hook = hooks != NULL ? tecs_map_get_named(&hooks->by_kind[kind], name) : NULL;
    tecs_lock_release(&lock);
    return hook;
}

const tecs_hook *tecs_hook_find(const tecs_sequencer *self, tecs_hook_kind kind, const char *name)
{
    const tecs_hook *hook = tecs_map_get_named(&self->hooks.by_kind[kind], name);
    if (hook == NULL) {
        hook = find_shared(tecs_world_options(self->world)->registry, kind, name);
    }
    if (hook == NULL) {
        hook = find_shared(NULL, kind, name);
    }
    if (hook == NULL) {
        tecs_fail(TECS_ERR_NOT_FOUND, "no %s '%s' is registered", kind_names[kind], name);
    }
    return hook;
}

static void release_hook(const tecs_hook *hook)
{
    if (hook->release != NULL) {
        hook->release(hook->user);
    }
}

void tecs_hooks_free(tecs_hooks *hooks)
{
    for (uint32_t kind = 0; kind < TECS_HOOK_KIND_COUNT; kind++) {
        uint32_t cursor = 0;
        for (tecs_hook *hook; (hook = tecs_map_next(&hooks->by_kind[kind], &cursor)) != NULL;) {
            release_hook(hook);
            tecs_free(hook->name);
            tecs_free(hook);
        }
        tecs_map_free(&hooks->by_kind[kind]);
    }
}

/// Leaves in `*hook` the one that it replaced, or zeroes.
static tecs_result exchange_hook(tecs_map *hooks, const char *name, tecs_hook *hook)
{
    tecs_hook *known = tecs_map_get_named(hooks, name);
    if (known == NULL) {
        known = TECS_NEW(tecs_hook);
        char *copy = known != NULL ? tecs_duplicate_string(name) : NULL;
        if (copy == NULL || !tecs_map_set_named(hooks, copy, known)) {
            tecs_free(copy);
            tecs_free(known);
            return TECS_ERR_MEMORY;
        }
        known->name = copy;
    }
    tecs_hook replaced = *known;
    *known = *hook;
    known->name = replaced.name;
    *hook = replaced;
    return TECS_OK;
}

static tecs_result check_hook(tecs_hook_kind kind, const char *name, bool has_code)
{
    if (name == NULL || name[0] == '\0' || !has_code) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a sequence's %s needs a name and its code", kind_names[kind]);
    }
    return TECS_OK;
}

static tecs_result set_own(tecs_world *world, tecs_hook_kind kind, const char *name, tecs_hook hook)
{
    tecs_sequencer *self = tecs_sequencer_require(world);
    if (self == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(exchange_hook(&self->hooks.by_kind[kind], name, &hook));
    release_hook(&hook);
    return TECS_OK;
}

static void forget_registry(void *registry)
{
    tecs_lock_acquire(&lock);
    tecs_hooks *hooks = tecs_map_remove(&hooks_by_registry, (uintptr_t)registry);
    tecs_lock_release(&lock);
    if (hooks != NULL) {
        tecs_hooks_free(hooks);
        tecs_free(hooks);
    }
}

static tecs_hooks *require_shared(tecs_registry *registry)
{
    tecs_hooks *hooks = tecs_map_get(&hooks_by_registry, (uintptr_t)registry);
    if (hooks == NULL && tecs_map_reserve(&hooks_by_registry, hooks_by_registry.count + 1)) {
        hooks = TECS_NEW(tecs_hooks);
        if (hooks != NULL) {
            tecs_map_set(&hooks_by_registry, (uintptr_t)registry, hooks);
        }
    }
    return hooks;
}

static tecs_result set_shared(
    tecs_registry *registry, tecs_hook_kind kind, const char *name, tecs_hook hook)
{
    if (registry != NULL) {
        TECS_TRY(tecs_registry_on_free(registry, forget_registry, registry));
    }
    tecs_lock_acquire(&lock);
    tecs_hooks *hooks = require_shared(registry);
    tecs_result result =
        hooks != NULL ? exchange_hook(&hooks->by_kind[kind], name, &hook) : TECS_ERR_MEMORY;
    tecs_lock_release(&lock);
    if (result == TECS_OK) {
        release_hook(&hook);
    }
    return result;
}

tecs_result tecs_sequence_register_action(tecs_world *world, const tecs_sequence_action *action)
{
    tecs_sequence_action given = action != NULL ? *action : (tecs_sequence_action){0};
    TECS_TRY(check_hook(TECS_HOOK_ACTION, given.name, given.run != NULL));
    return set_own(world, TECS_HOOK_ACTION, given.name,
        (tecs_hook){.action = given, .user = given.user, .release = given.release});
}

tecs_result tecs_sequence_register_awaitable(
    tecs_registry *registry, const tecs_awaitable *awaitable)
{
    tecs_awaitable given = awaitable != NULL ? *awaitable : (tecs_awaitable){0};
    TECS_TRY(check_hook(TECS_HOOK_AWAITABLE, given.name, given.is_pending != NULL));
    return set_shared(registry, TECS_HOOK_AWAITABLE, given.name,
        (tecs_hook){.awaitable = given, .user = given.user, .release = given.release});
}

tecs_result tecs_sequence_register_evaluator(
    tecs_registry *registry, const tecs_evaluator *evaluator)
{
    tecs_evaluator given = evaluator != NULL ? *evaluator : (tecs_evaluator){0};
    TECS_TRY(check_hook(TECS_HOOK_EVALUATOR, given.name, given.step != NULL));
    if ((given.save == NULL) != (given.load == NULL)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "an evaluator needs both save and load, or neither");
    }
    return set_shared(registry, TECS_HOOK_EVALUATOR, given.name,
        (tecs_hook){.evaluator = given, .user = given.user, .release = given.release});
}

static void destroy_query(void *query)
{
    tecs_query_destroy(query);
}

tecs_result tecs_sequence_register_query(
    tecs_world *world, const char *name, const tecs_query_desc *desc)
{
    TECS_TRY(check_hook(TECS_HOOK_QUERY, name, desc != NULL));
    tecs_query *query = tecs_query_create(world, desc);
    if (query == NULL) {
        return tecs_last_result();
    }
    tecs_result result = set_own(world, TECS_HOOK_QUERY, name,
        (tecs_hook){.query = query, .user = query, .release = destroy_query});
    if (result != TECS_OK) {
        tecs_query_destroy(query);
    }
    return result;
}
