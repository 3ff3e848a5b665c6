/// Spawning, changing and reading single entities.
///
/// Spawns, despawns, additions, removals and edge changes are staged: rows and queries change only
/// at a barrier, with the result of applying the calls in order. Until then a published entity
/// reads as published, and a staged spawn reads as it will be.
///
/// A pointer to a value lasts until the next barrier, clear, compaction or load.
#ifndef TECS_ECS_ENTITY_H
#define TECS_ECS_ENTITY_H

#include "tecs/ecs/component.h"

TECS_BEGIN_DECLARATIONS

/// Reserves an id and stages an entity with these values and whatever they require.
/// Returns 0 on failure. If only an `OnSpawn` observer failed, the entity is still staged.
TECS_API tecs_entity tecs_spawn(tecs_world *world, const tecs_value *values, uint32_t count);

/// As `tecs_spawn` with a given id, whose slot must be free. Adds no state tag.
TECS_API tecs_result tecs_spawn_at(
    tecs_world *world, tecs_entity entity, const tecs_value *values, uint32_t count);

/// Stages the entity's end and cancels its other staged work. Does nothing to a dead id.
TECS_API tecs_result tecs_despawn(tecs_world *world, tecs_entity entity);

/// Adds or replaces a component or an edge; null `data` means the default. Replacing a published
/// value takes effect at once, unless other work on that component is staged. Fails for a dead id.
TECS_API tecs_result tecs_set(
    tecs_world *world, tecs_entity entity, tecs_component component, const void *data);

/// Stages a removal: of one edge with `tecs_targeting`, else of the component with all its edges.
/// Does nothing if the component is absent or the id is dead.
TECS_API tecs_result tecs_remove(tecs_world *world, tecs_entity entity, tecs_component component);

/// Null if absent, or for a tag. For a bare relationship, the edge with the lowest target.
TECS_API const void *tecs_get(
    const tecs_world *world, tecs_entity entity, tecs_component component);

/// As `tecs_get`, and marks the value dirty. Change an edge's target, a key or a string field
/// with `tecs_set` instead.
TECS_API void *tecs_get_mut(tecs_world *world, tecs_entity entity, tecs_component component);

/// `tecs_get` for each of `entities`, into `values`. It overlaps the cache misses, which makes it
/// the fast way to read scattered entities.
TECS_API void tecs_get_many(const tecs_world *world, const tecs_entity *entities, uint32_t count,
    tecs_component component, const void **values);

TECS_API bool tecs_has(const tecs_world *world, tecs_entity entity, tecs_component component);

/// True from the barrier that publishes the entity to the one that removes it.
TECS_API bool tecs_is_alive(const tecs_world *world, tecs_entity entity);

TECS_API bool tecs_is_despawning(const tecs_world *world, tecs_entity entity);

/// Records a write made through a pointer from `tecs_get`.
TECS_API void tecs_mark_dirty(tecs_world *world, tecs_entity entity, tecs_component component);

/// The archetype of a published entity, or null. Stores its row in `*row`, if that is given.
TECS_API tecs_archetype *tecs_locate(const tecs_world *world, tecs_entity entity, uint32_t *row);

/// A number that is higher for an entity spawned later, and that snapshots keep. 0 for a dead id.
/// When the numbers run out they are reassigned in the same order and every row counts as changed.
TECS_API uint32_t tecs_spawn_order(const tecs_world *world, tecs_entity entity);

TECS_END_DECLARATIONS

// clang-format off

/// `TECS_SPAWN(world, TECS_VALUE(Velocity, {1, 2}), TECS_DEFAULT(Enemy))`
#ifdef __cplusplus
inline tecs_entity tecs_spawn_list_(tecs_world *world, std::initializer_list<tecs_value> values)
{
    return tecs_spawn(world, values.begin(), static_cast<uint32_t>(values.size()));
}
#define TECS_SPAWN(world, ...) tecs_spawn_list_(world, {__VA_ARGS__})
#else
#define TECS_SPAWN(world, ...) tecs_spawn(world, TECS_VALUES(__VA_ARGS__))

/// An array of values followed by its length, as two arguments.
#define TECS_VALUES(...) \
    (const tecs_value[]){__VA_ARGS__}, \
    (uint32_t)(sizeof((const tecs_value[]){__VA_ARGS__}) / sizeof(tecs_value))
#endif

#define TECS_SET(world, entity, Type, ...) \
    tecs_set(world, entity, TECS_ID(Type), TECS_ADDRESS_(Type, __VA_ARGS__))
/// Sets a tag, or a component's default value.
#define TECS_ADD(world, entity, Type) tecs_set(world, entity, TECS_ID(Type), NULL)
#define TECS_REMOVE(world, entity, Type) tecs_remove(world, entity, TECS_ID(Type))
#define TECS_HAS(world, entity, Type) tecs_has(world, entity, TECS_ID(Type))
#define TECS_GET(world, entity, Type) ((const Type *)tecs_get(world, entity, TECS_ID(Type)))
#define TECS_GET_MUT(world, entity, Type) ((Type *)tecs_get_mut(world, entity, TECS_ID(Type)))
// clang-format on

#endif
