/// Staging despawns, with the cascades and events that come with them.
#ifndef TECS_ECS_STAGING_DESPAWN_H
#define TECS_ECS_STAGING_DESPAWN_H

#include "ecs/storage/store.h"

/// Flags an entity that is not yet despawning, and lists it. The open stage's list has room.
static inline void tecs_doom(tecs_store *store, tecs_entry *entry, tecs_entity entity)
{
    entry->word |= tecs_flag_bits(TECS_ENTRY_DESPAWNING);
    tecs_array_append(&store->open->despawns, tecs_entity_slot(entity));
}

/// True if listing the entity is all that its despawn takes, `OnDespawn` at address 0 apart.
static inline bool tecs_despawn_is_simple(const tecs_entry *entry)
{
    uint32_t flags =
        TECS_ENTRY_DESPAWNING | TECS_ENTRY_KEYED | TECS_ENTRY_TARGETED | TECS_ENTRY_OBSERVED;
    return (entry->word & tecs_flag_bits(flags)) == 0;
}

#endif
