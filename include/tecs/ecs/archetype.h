/// Reading and writing columns.
///
/// Columns are contiguous and 64-byte aligned. Pointers into them last until the next barrier,
/// clear, compaction or load. An archetype lasts until a compaction deletes it.
#ifndef TECS_ECS_ARCHETYPE_H
#define TECS_ECS_ARCHETYPE_H

#include "tecs/ecs/component.h"

TECS_BEGIN_DECLARATIONS

/// Every archetype that has held a row, empty and disabled ones included, oldest first.
TECS_API uint32_t tecs_world_archetype_count(const tecs_world *world);
/// Null past the end, as with every call here that takes an index.
TECS_API tecs_archetype *tecs_world_archetype_at(const tecs_world *world, uint32_t index);
/// Null if there is no such archetype, or no longer.
TECS_API tecs_archetype *tecs_world_find_archetype(const tecs_world *world, uint32_t id);

/// Above 0, and never reused within a world.
TECS_API uint32_t tecs_archetype_id(const tecs_archetype *archetype);
TECS_API uint32_t tecs_archetype_count(const tecs_archetype *archetype);
TECS_API const tecs_entity *tecs_archetype_entities(const tecs_archetype *archetype);

/// A dense relationship is listed once for each target.
TECS_API uint32_t tecs_archetype_component_count(const tecs_archetype *archetype);
TECS_API tecs_component tecs_archetype_component(const tecs_archetype *archetype, uint32_t index);
TECS_API bool tecs_archetype_has(const tecs_archetype *archetype, tecs_component component);

/// The column, or null if it is absent or a tag. A bare dense relationship gives the column of its
/// lowest target. A sparse one has a column only if it is exclusive; see `tecs_archetype_edge`.
TECS_API const void *tecs_archetype_read(const tecs_archetype *archetype, tecs_component component);

/// As `tecs_archetype_read`, and marks the whole column dirty.
TECS_API void *tecs_archetype_write(tecs_archetype *archetype, tecs_component component);

/// Overwrites one value in place. Fails for an absent component or a relationship.
TECS_API tecs_result tecs_archetype_set(tecs_archetype *archetype, uint32_t row, tecs_value value);

/// The part of a column that `rows` covers: element 0 belongs to `rows->entities[0]`.
TECS_API const void *tecs_rows_read(const tecs_rows *rows, tecs_component component);

/// As `tecs_rows_read`, and marks those rows dirty.
TECS_API void *tecs_rows_write(tecs_rows *rows, tecs_component component);

#define TECS_READ(rows, Type) ((const Type *)tecs_rows_read(rows, TECS_ID(Type)))
#define TECS_WRITE(rows, Type) ((Type *)tecs_rows_write(rows, TECS_ID(Type)))

/// Every callback is optional, and runs during a barrier, clear, compaction or load.
typedef struct tecs_archetype_observer {
    tecs_rows_fn on_added;
    tecs_rows_fn on_removed; ///< The rows are still readable.
    /// An entity that stays was moved to fill a gap.
    tecs_result (*on_move)(tecs_archetype *archetype, tecs_entity entity, uint32_t from_row,
        uint32_t to_row, void *user);
    tecs_result (*on_activated)(tecs_archetype *archetype, void *user);   ///< No longer empty.
    tecs_result (*on_deactivated)(tecs_archetype *archetype, void *user); ///< Now empty.
    tecs_result (*on_destroyed)(tecs_archetype *archetype, void *user);   ///< By a compaction.
    void *user;
    tecs_release_fn release;
} tecs_archetype_observer;

/// Attaches the observer for the rest of the archetype's life.
TECS_API tecs_result tecs_archetype_observe(
    tecs_archetype *archetype, const tecs_archetype_observer *observer);

TECS_END_DECLARATIONS

#endif
