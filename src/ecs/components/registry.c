#include "ecs/components/registry.h"

#include "base/lock.h"
#include "base/map.h"
#include "ecs/components/builtin_types.h"
#include "ecs/hooks.h"
#include "tecs/log.h"

#include <stdio.h>
#include <string.h>

typedef struct cleanup {
    tecs_release_fn release;
    void *user;
} cleanup;

struct tecs_registry {
    tecs_map types; ///< By name.
    TECS_ARRAY(cleanup) cleanups;
    uint32_t holders;
};

tecs_component_type *tecs_component_types[TECS_MAX_COMPONENTS];

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_registry process_registry;
static uint32_t lowest_free_id = 1;

/// Has a lock of its own, because building a builtin type takes the other.
static tecs_lock builtin_lock = TECS_LOCK_INITIALIZER;
static uint32_t builtins_registered;

/// `TECS_ID` has no way to report that its definition was refused, so the call that is given the
/// null handle does.
static _Thread_local char intern_failure[512];

tecs_result tecs_refuse_null_component(void)
{
    if (intern_failure[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "the component is null: it is not registered");
    }
    return tecs_fail(TECS_ERR_ARGUMENT,
        "the component is null: it is not registered; the last definition refused was: %s",
        intern_failure);
}

static tecs_component_type *find_locked(const tecs_registry *registry, const char *name)
{
    tecs_component_type *type = NULL;
    if (registry != NULL) {
        type = tecs_map_get_named(&registry->types, name);
    }
    return type != NULL ? type : tecs_map_get_named(&process_registry.types, name);
}

static tecs_result insert_locked(tecs_component_type *type)
{
    tecs_registry *registry = type->desc.registry;
    if (find_locked(registry, type->desc.name) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "a component named '%s' already exists", type->desc.name);
    }
    while (lowest_free_id < TECS_MAX_COMPONENTS && tecs_component_types[lowest_free_id] != NULL) {
        lowest_free_id++;
    }
    if (lowest_free_id == TECS_MAX_COMPONENTS) {
        return tecs_fail(TECS_ERR_LIMIT, "component '%s': there are already %d component types",
            type->desc.name, TECS_MAX_COMPONENTS - 1);
    }
    tecs_map *types = registry != NULL ? &registry->types : &process_registry.types;
    if (!tecs_map_set_named(types, type->desc.name, type)) {
        return TECS_ERR_MEMORY;
    }
    type->id = lowest_free_id;
    tecs_component_types[type->id] = type;
    return TECS_OK;
}

static bool same_definition(const tecs_component_type *first, const tecs_component_type *second)
{
    bool same = first->traits == second->traits && first->cell_size == second->cell_size &&
        first->leaves.count == second->leaves.count;
    for (uint32_t index = 0; same && index < first->leaves.count; index++) {
        const tecs_field *left = &first->leaves.items[index];
        const tecs_field *right = &second->leaves.items[index];
        same = strcmp(left->name, right->name) == 0 && left->type == right->type &&
            left->offset == right->offset && left->count == right->count;
    }
    return same;
}

/// Whether a game's own registry had the name before the process took it.
static bool is_shadowed_locked(const tecs_component_type *type)
{
    for (uint32_t id = 1; type->desc.registry == NULL && id < TECS_MAX_COMPONENTS; id++) {
        const tecs_component_type *other = tecs_component_types[id];
        if (other != NULL && other != type && strcmp(other->desc.name, type->desc.name) == 0) {
            return true;
        }
    }
    return false;
}

/// With `reuse`, an equal definition under the same name is the answer rather than a clash.
static tecs_component define(const tecs_component_desc *desc, uint32_t extra_traits, bool reuse)
{
    tecs_component_type *type = tecs_type_create(desc);
    if (type == NULL) {
        return tecs_component_from_id(0);
    }
    type->traits |= extra_traits;

    tecs_lock_acquire(&lock);
    const tecs_component_type *result = find_locked(desc->registry, desc->name);
    if (result == NULL || !reuse || !same_definition(result, type)) {
        result = insert_locked(type) == TECS_OK ? type : NULL;
    }
    bool is_shadowed = result == type && is_shadowed_locked(type);
    tecs_lock_release(&lock);

    if (is_shadowed) {
        tecs_log(tecs_logger_get("tecs.ecs"), TECS_LOG_WARN,
            "the game's component '%s' has the name of one in the engine; rename it, since a "
            "world that holds both cannot be saved",
            desc->name);
    }
    if (result != type) {
        tecs_type_free(type);
    }
    return tecs_component_from_id(result != NULL ? result->id : 0);
}

tecs_result tecs_builtin_types_ensure(void)
{
    tecs_result result = TECS_OK;
    tecs_lock_acquire(&builtin_lock);
    while (result == TECS_OK && builtins_registered < tecs_builtin_type_count) {
        const tecs_builtin_type *builtin = &tecs_builtin_types[builtins_registered];
        if (define(&builtin->desc, builtin->traits, false).id == 0) {
            result = tecs_last_result();
        } else {
            builtins_registered++;
        }
    }
    tecs_lock_release(&builtin_lock);
    return result;
}

static tecs_component define_after_builtins(
    const tecs_component_desc *desc, uint32_t extra_traits, bool reuse)
{
    if (tecs_builtin_types_ensure() != TECS_OK) {
        return tecs_component_from_id(0);
    }
    return define(desc, extra_traits, reuse);
}

tecs_component tecs_component_register(const tecs_component_desc *desc)
{
    return define_after_builtins(desc, 0, false);
}

tecs_component tecs_component_intern(uint32_t *cache, const tecs_component_desc *desc)
{
    tecs_component component = define_after_builtins(desc, 0, true);
    if (component.id == 0) {
        (void)snprintf(intern_failure, sizeof intern_failure, "%s", tecs_last_error());
    }
    if (cache != NULL) {
        __atomic_store_n(cache, component.id, __ATOMIC_RELEASE);
    }
    return component;
}

tecs_component tecs_state_tag_intern(const char *name)
{
    return define_after_builtins(&(tecs_component_desc){.name = name}, TECS_TRAIT_STATE, true);
}

tecs_component tecs_component_find(const tecs_registry *registry, const char *name)
{
    if (name == NULL || tecs_builtin_types_ensure() != TECS_OK) {
        return tecs_component_from_id(0);
    }
    tecs_lock_acquire(&lock);
    const tecs_component_type *type = find_locked(registry, name);
    tecs_lock_release(&lock);
    return tecs_component_from_id(type != NULL ? type->id : 0);
}

const tecs_component_desc *tecs_component_describe(tecs_component component)
{
    if (tecs_builtin_types_ensure() != TECS_OK) {
        return NULL;
    }
    const tecs_component_type *type = tecs_type_with_id(component.id);
    return type != NULL ? &type->desc : NULL;
}

tecs_result tecs_component_require(tecs_component component, tecs_value requirement)
{
    TECS_TRY(tecs_builtin_types_ensure());
    if (tecs_type_require(component) == NULL) {
        return TECS_ERR_ARGUMENT;
    }
    tecs_component_type *type = tecs_component_types[component.id];
    if (__atomic_load_n(&type->used, __ATOMIC_RELAXED)) {
        return tecs_fail(TECS_ERR_STATE,
            "component '%s' is in use, so its requirements cannot change", type->desc.name);
    }
    return tecs_type_add_requirement(type, requirement);
}

void tecs_type_note_used(const tecs_component_type *type)
{
    __atomic_store_n(&tecs_component_types[type->id]->used, true, __ATOMIC_RELAXED);
}

tecs_registry *tecs_registry_create(void)
{
    tecs_registry *registry = TECS_NEW(tecs_registry);
    if (registry != NULL) {
        registry->holders = 1;
    }
    return registry;
}

void tecs_registry_retain(tecs_registry *registry)
{
    tecs_lock_acquire(&lock);
    registry->holders++;
    tecs_lock_release(&lock);
}

tecs_result tecs_registry_on_free(tecs_registry *registry, tecs_release_fn release, void *user)
{
    tecs_lock_acquire(&lock);
    bool added = tecs_array_push(&registry->cleanups, (cleanup){release, user});
    tecs_lock_release(&lock);
    return added ? TECS_OK : TECS_ERR_MEMORY;
}

static void free_types(tecs_registry *registry)
{
    // A requirement's value is destroyed through its own type, so no type may go before all have.
    uint32_t cursor = 0;
    tecs_component_type *type = NULL;
    while ((type = tecs_map_next(&registry->types, &cursor)) != NULL) {
        tecs_type_drop_requirements(type);
    }
    cursor = 0;
    tecs_lock_acquire(&lock);
    while ((type = tecs_map_next(&registry->types, &cursor)) != NULL) {
        tecs_component_types[type->id] = NULL;
        lowest_free_id = TECS_MIN(lowest_free_id, type->id);
        tecs_type_free(type);
    }
    tecs_lock_release(&lock);
    tecs_map_free(&registry->types);
}

void tecs_registry_destroy(tecs_registry *registry)
{
    if (registry == NULL) {
        return;
    }
    tecs_lock_acquire(&lock);
    registry->holders--;
    bool last = registry->holders == 0;
    tecs_lock_release(&lock);
    if (!last) {
        return;
    }
    free_types(registry);
    for (uint32_t index = 0; index < registry->cleanups.count; index++) {
        registry->cleanups.items[index].release(registry->cleanups.items[index].user);
    }
    tecs_array_free(&registry->cleanups);
    tecs_free(registry);
}
