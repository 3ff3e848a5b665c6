#include "ecs/relations/keys.h"

#include "ecs/storage/store.h"
#include "tecs/ecs/entity.h"

#include <inttypes.h>
#include <string.h>

struct tecs_key_claim {
    tecs_entity entity; ///< 0 once it is out of the maps, and only waits to be freed.
    bool released;      ///< And so on the list of released claims.
    tecs_key_claim *next_released;
    char text[];
};

static void withdraw(tecs_key_index *keys, tecs_key_claim *claim)
{
    if (claim == NULL || claim->entity == 0) {
        return;
    }
    tecs_map_remove_named(&keys->by_text, claim->text);
    tecs_map_remove(&keys->by_entity, claim->entity);
    claim->entity = 0;
    if (!claim->released) {
        tecs_free(claim);
    }
}

static tecs_key_claim *create_claim(tecs_key_index *keys, tecs_entity entity, const char *text)
{
    if (!tecs_map_reserve(&keys->by_text, keys->by_text.count + 1) ||
        !tecs_map_reserve(&keys->by_entity, keys->by_entity.count + 1)) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    tecs_key_claim *claim = tecs_allocate_zeroed(1, sizeof *claim + size);
    if (claim != NULL) {
        claim->entity = entity;
        memcpy(claim->text, text, size);
    }
    return claim;
}

/// The maps have room.
static void enter_claim(tecs_key_index *keys, tecs_key_claim *claim)
{
    withdraw(keys, tecs_map_get(&keys->by_entity, claim->entity));
    withdraw(keys, tecs_map_get_named(&keys->by_text, claim->text));
    (void)tecs_map_set_named(&keys->by_text, claim->text, claim);
    (void)tecs_map_set(&keys->by_entity, claim->entity, claim);
}

tecs_result tecs_keys_add_saved(
    tecs_key_index *keys, tecs_entity entity, const tecs_entity_key *key)
{
    if (key->value == NULL || key->value[0] == '\0') {
        return tecs_fail(
            TECS_ERR_FORMAT, "the snapshot gives entity %" PRIu64 " an empty key", entity);
    }
    if (tecs_map_get_named(&keys->by_text, key->value) != NULL) {
        return tecs_fail(TECS_ERR_FORMAT, "the snapshot has a duplicate key, '%s'", key->value);
    }
    tecs_key_claim *claim = create_claim(keys, entity, key->value);
    if (claim == NULL) {
        return TECS_ERR_MEMORY;
    }
    enter_claim(keys, claim);
    return TECS_OK;
}

void tecs_keys_adopt(tecs_store *store, tecs_key_index *keys)
{
    store->keys = *keys;
    *keys = (tecs_key_index){0};
    uint32_t cursor = 0;
    const tecs_key_claim *claim = NULL;
    while ((claim = tecs_map_next(&store->keys.by_entity, &cursor)) != NULL) {
        tecs_index_entry(&store->index, claim->entity)->flags |= TECS_ENTRY_KEYED;
    }
}

void tecs_keys_settle(tecs_store *store, tecs_key_claim *claim, bool accepted)
{
    if (claim == NULL || !accepted) {
        tecs_free(claim);
        return;
    }
    enter_claim(&store->keys, claim);
    tecs_index_entry(&store->index, claim->entity)->flags |= TECS_ENTRY_KEYED;
}

static const char *text_of(tecs_entity_key key)
{
    return key.value != NULL ? key.value : "";
}

/// True if the key's holder was spawned after `entity`.
static bool has_newer_holder(const tecs_store *store, const char *text, tecs_entity entity)
{
    const tecs_key_claim *held = tecs_map_get_named(&store->keys.by_text, text);
    const tecs_world *world = tecs_store_world(store);
    return held != NULL && tecs_spawn_order(world, held->entity) > tecs_spawn_order(world, entity);
}

static tecs_result claim_published(tecs_store *store, const tecs_archetype *archetype)
{
    const tecs_entity_key *column = tecs_archetype_read(archetype, TECS_ID(tecs_entity_key));
    for (uint32_t row = 0; column != NULL && row < archetype->count; row++) {
        tecs_entity entity = tecs_archetype_ids(archetype)[row];
        if (has_newer_holder(store, text_of(column[row]), entity)) {
            continue;
        }
        tecs_key_claim *claim = create_claim(&store->keys, entity, text_of(column[row]));
        if (claim == NULL) {
            return TECS_ERR_MEMORY;
        }
        tecs_keys_settle(store, claim, true);
    }
    return TECS_OK;
}

static tecs_result refresh(tecs_store *store)
{
    if (!store->keys.stale) {
        return TECS_OK;
    }
    for (uint32_t index = 0; index < store->announced.count; index++) {
        TECS_TRY(claim_published(store, store->announced.items[index]));
    }
    store->keys.stale = false;
    return TECS_OK;
}

void tecs_keys_rebuild(tecs_store *store)
{
    tecs_keys_destroy(&store->keys);
    store->keys.stale = true;
    // If memory is short, the next use tries again and reports it.
    (void)refresh(store);
}

static tecs_result evict_from(tecs_store *store, const tecs_archetype *archetype)
{
    const tecs_entity_key *column = tecs_archetype_read(archetype, TECS_ID(tecs_entity_key));
    for (uint32_t row = 0; column != NULL && row < archetype->count; row++) {
        tecs_entity entity = tecs_archetype_ids(archetype)[row];
        bool has_claim = tecs_map_get(&store->keys.by_entity, entity) != NULL;
        if (!has_claim && has_newer_holder(store, text_of(column[row]), entity)) {
            TECS_TRY(TECS_REMOVE(tecs_store_world(store), entity, tecs_entity_key));
        }
    }
    return TECS_OK;
}

tecs_result tecs_keys_evict_duplicates(tecs_store *store)
{
    store->keys.may_have_duplicates = true;
    TECS_TRY(refresh(store));
    for (uint32_t index = 0; index < store->announced.count; index++) {
        TECS_TRY(evict_from(store, store->announced.items[index]));
    }
    store->keys.may_have_duplicates = false;
    return TECS_OK;
}

tecs_result tecs_keys_prepare(
    tecs_store *store, tecs_entity entity, const tecs_entity_key *key, tecs_key_claim **claim)
{
    if (key == NULL || key->value == NULL || key->value[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "an EntityKey cannot be empty");
    }
    TECS_TRY(refresh(store));
    const tecs_key_claim *held = tecs_map_get_named(&store->keys.by_text, key->value);
    if (held != NULL && held->entity != entity && !held->released &&
        !tecs_is_despawning(tecs_store_world(store), held->entity) &&
        tecs_index_find(&store->index, held->entity) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "key '%s' is already held by entity %" PRIu64, key->value,
            held->entity);
    }
    *claim = create_claim(&store->keys, entity, key->value);
    return *claim != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

void tecs_keys_release(tecs_key_index *keys, tecs_entity entity)
{
    tecs_key_claim *claim = tecs_map_get(&keys->by_entity, entity);
    if (claim != NULL && !claim->released) {
        claim->released = true;
        claim->next_released = keys->released;
        keys->released = claim;
    }
}

void tecs_keys_sweep(tecs_key_index *keys)
{
    while (keys->released != NULL) {
        tecs_key_claim *claim = keys->released;
        keys->released = claim->next_released;
        withdraw(keys, claim);
        tecs_free(claim);
    }
}

void tecs_keys_destroy(tecs_key_index *keys)
{
    tecs_keys_sweep(keys);
    uint32_t cursor = 0;
    tecs_key_claim *claim = NULL;
    while ((claim = tecs_map_next(&keys->by_entity, &cursor)) != NULL) {
        tecs_free(claim);
    }
    tecs_map_free(&keys->by_text);
    tecs_map_free(&keys->by_entity);
    keys->stale = false;
}

tecs_entity tecs_by_key(const tecs_world *world, const char *key)
{
    tecs_store *store = tecs_world_store(world);
    if (store == NULL || key == NULL || (!store->in_parallel && refresh(store) != TECS_OK)) {
        return 0;
    }
    const tecs_key_claim *claim = tecs_map_get_named(&store->keys.by_text, key);
    if (claim == NULL || tecs_index_find(&store->index, claim->entity) == NULL) {
        return 0;
    }
    return !claim->released || TECS_HAS(world, claim->entity, tecs_entity_key) ? claim->entity : 0;
}

tecs_entity tecs_require_key(const tecs_world *world, const char *key)
{
    tecs_entity entity = tecs_by_key(world, key);
    if (entity == 0) {
        tecs_fail(TECS_ERR_NOT_FOUND, "no entity has the key '%s'", key != NULL ? key : "(null)");
    }
    return entity;
}
