/// Which entity holds each key.
///
/// The index follows calls rather than barriers: a key is claimed when it is set. Removal and
/// despawn only release it, which lets another entity claim it and frees it at the barrier.
#ifndef TECS_ECS_RELATIONS_KEYS_H
#define TECS_ECS_RELATIONS_KEYS_H

#include "ecs/storage/archetype.h"
#include "tecs/ecs/builtins.h"

typedef struct tecs_key_claim tecs_key_claim;

/// Zeroed is empty.
typedef struct tecs_key_index {
    tecs_map by_text;
    tecs_map by_entity;
    tecs_key_claim *released;
    bool stale;               ///< To be rebuilt from the published rows before it is next used.
    bool may_have_duplicates; ///< Evicting them ran out of memory; the next barrier tries again.
} tecs_key_index;

/// Checks that `entity` may have the key, and allocates what claiming it takes.
tecs_result tecs_keys_prepare(
    tecs_store *store, tecs_entity entity, const tecs_entity_key *key, tecs_key_claim **claim);

/// Puts a prepared claim into force in place of the entity's old one, or drops it. It may be null.
void tecs_keys_settle(tecs_store *store, tecs_key_claim *claim, bool accepted);

/// Does nothing if the entity holds no key.
void tecs_keys_release(tecs_key_index *keys, tecs_entity entity);

/// Frees the released keys, at the end of a barrier.
void tecs_keys_sweep(tecs_key_index *keys);

/// Makes the index that of the published rows, after staged work was discarded or rows replaced.
void tecs_keys_rebuild(tecs_store *store);

/// A failed barrier can publish a key's new holder and discard the old one's loss of it. The entity
/// that was spawned later keeps the key, and this stages its removal from the other.
tecs_result tecs_keys_evict_duplicates(tecs_store *store);

/// Adds a saved key to an index that is being built aside. Refuses an empty or repeated one.
tecs_result tecs_keys_add_saved(
    tecs_key_index *keys, tecs_entity entity, const tecs_entity_key *key);

/// Moves such an index into the store, whose own is empty.
void tecs_keys_adopt(tecs_store *store, tecs_key_index *keys);

void tecs_keys_destroy(tecs_key_index *keys);

#endif
