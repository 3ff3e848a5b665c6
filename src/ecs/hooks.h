/// What entity storage offers to the rest of the ECS and to language bindings.
#ifndef TECS_ECS_HOOKS_H
#define TECS_ECS_HOOKS_H

#include "tecs/ecs/query.h"

/// True whenever rows must stay as they are, so that callbacks may only stage.
bool tecs_world_is_publishing(const tecs_world *world);

/// True during a barrier, clear or load, but not in callbacks that merely hold a barrier back,
/// such as those of a despawn.
bool tecs_world_is_in_barrier(const tecs_world *world);

/// Fails, naming `action`, inside a parallel query.
tecs_result tecs_world_check_serial(const tecs_world *world, const char *action);

/// Fails, naming `action`, while a system is parked, since it may be in the middle of a query.
tecs_result tecs_world_check_not_parked(const tecs_world *world, const char *action);

/// The address of a counter that advances with each barrier, clear, compaction or load, and so
/// whenever pointers into columns expire.
const uint32_t *tecs_world_epoch(const tecs_world *world);

/// Where an archetype keeps the pointer to its entities, and their count, for as long as it lasts.
const void *tecs_archetype_entities_address(const tecs_archetype *archetype);
const uint32_t *tecs_archetype_count_address(const tecs_archetype *archetype);

/// Clears dirty marks, at the end of an update.
void tecs_world_clear_dirty(tecs_world *world);

/// In a checked world, these bracket a system's turn: the second logs each column that changed
/// without being marked. Both do nothing in other worlds.
void tecs_audit_begin(tecs_world *world);
void tecs_audit_end(tecs_world *world, const char *system);

/// The bus calls this as an entity's address gains its first observer, so that despawning an
/// entity that has none need not ask the bus.
void tecs_world_note_observed(tecs_world *world, tecs_entity entity);

/// The bus calls this when address 0 gains its first or loses its last observer of `OnSpawn` or
/// `OnDespawn`.
void tecs_world_set_lifecycle_observed(tecs_world *world, bool spawns, bool despawns);

/// True if despawning the entity now is sure to run no observer.
bool tecs_despawn_is_silent(const tecs_world *world, tecs_entity entity);

/// Registers or finds the process-wide tag `name` as a state tag. A spawn that lists any state
/// tag does not get the current one.
tecs_component tecs_state_tag_intern(const char *name);

/// Sets the tag that spawns receive; a null handle for none.
void tecs_world_set_state_tag(tecs_world *world, tecs_component tag);

/// Fills `list` with every entity that will have `component` after the next barrier: paused,
/// disabled, staged and batch-reserved ones included.
tecs_result tecs_collect_holders(
    tecs_world *world, tecs_component component, tecs_entity_list *list);

/// `registry` calls `release(user)` when it is freed. Event definitions end this way.
tecs_result tecs_registry_on_free(tecs_registry *registry, tecs_release_fn release, void *user);

/// A list of components to spawn with, resolved once. It lasts as long as its world.
typedef struct tecs_shape tecs_shape;

/// Null if a component is repeated, a relationship or a key, or has hooks other than `validate`
/// or strings, itself or among its requirements. Such spawns go through `tecs_spawn`.
tecs_shape *tecs_shape_find(tecs_world *world, const tecs_component *components, uint32_t count);

/// Where the latest `tecs_shape_spawn` wants each listed component's value, in list order. The
/// array itself never moves.
void *const *tecs_shape_values(const tecs_shape *shape);

/// Stages a spawn whose listed values the caller then writes in full, unchecked. It calls no
/// callback, so compiled Lua may call it. Returns the id, or 0 with nothing done when the spawn
/// must go through `tecs_spawn`: `OnSpawn` is observed, or there is a failure to report.
double tecs_shape_spawn(tecs_shape *shape);

#endif
