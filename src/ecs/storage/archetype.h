/// The columns of the entities that share one set of components.
///
/// Staging creates archetypes freely, as the shapes that entities are heading for. One becomes
/// visible, to queries and to the game, when the barrier announces it before its first row.
#ifndef TECS_ECS_STORAGE_ARCHETYPE_H
#define TECS_ECS_STORAGE_ARCHETYPE_H

#include "base/map.h"
#include "ecs/components/type.h"
#include "tecs/ecs/archetype.h"

typedef struct tecs_store tecs_store;
typedef struct tecs_chunk tecs_chunk;
typedef struct tecs_match tecs_match;
typedef struct tecs_transition tecs_transition;

#define TECS_MAX_COLUMNS 16384U

/// Column 0 holds the entity ids. Its write counters record rows arriving and moving.
#define TECS_ID_COLUMN 0U

typedef struct tecs_column {
    char *data; ///< Null for a tag.
    uint32_t size;
    uint32_t traits;
    uint64_t last_write;
    uint64_t last_whole_write;
    uint64_t *block_writes;
    const tecs_component_type *type;
    tecs_component component; ///< With a target only for a dense relationship.
    uint64_t writer_barrier;  ///< The barrier for which a batch writer was last staged on it.
    uint64_t arriving_writer_barrier; ///< The same, for rows that are on their way here.
    uint64_t audit_hash;
    uint64_t audit_culprit; ///< A hash of the name of the system last reported for it.
} tecs_column;

#define TECS_SHORTCUTS 16U

/// All that it takes to reach a value, a single load away from its archetype.
typedef struct tecs_shortcut {
    char *data;
    uint32_t size;
    uint16_t component_id; ///< One that does not belong in this slot, if it is unused.
    uint16_t column;
} tecs_shortcut;

struct tecs_archetype {
    /// By component id, modulo their number, for columns that hold their values directly. Where
    /// two ids share a slot, one goes the long way.
    tecs_shortcut shortcuts[TECS_SHORTCUTS];
    /// From a component id to its first column, or 0.
    uint16_t *column_of;
    uint32_t column_of_count;
    uint32_t count;
    tecs_store *store;
    uint64_t last_write; ///< Of any column.
    uint32_t id;
    uint32_t capacity;
    uint32_t column_count;
    uint32_t traits;

    tecs_chunk *open_chunk; ///< Where the next staged spawn goes.
    tecs_transition *recent_transition;
    tecs_map transitions;

    bool despawning; ///< All its entities are, though their entries do not say so yet.
    bool announced;
    bool ready;          ///< Announced, and offered to every query.
    uint64_t activation; ///< Orders the non-empty archetypes by when they became so; else 0.
    TECS_ARRAY(tecs_match *) matches;
    TECS_ARRAY(tecs_archetype_observer) observers;
    uint32_t listener_count; ///< Observers and matching queries with membership callbacks.

    uint32_t leaving;       ///< Scratch, while the barrier groups despawns.
    uint32_t *leaving_rows; ///< Likewise.
    uint32_t run_index;     ///< Scratch, while rows are sorted into runs for callbacks.

    uint64_t signature_hash;
    tecs_archetype *next_with_hash;
    tecs_column columns[]; ///< After the ids, by component id and then target.
};

static inline tecs_entity *tecs_archetype_ids(const tecs_archetype *archetype)
{
    return (tecs_entity *)archetype->columns[TECS_ID_COLUMN].data;
}

static inline uint32_t tecs_first_column(const tecs_archetype *archetype, uint32_t component_id)
{
    return component_id < archetype->column_of_count ? archetype->column_of[component_id] : 0;
}

uint32_t tecs_find_targeted_column(const tecs_archetype *archetype, tecs_component component);

/// The column that holds `component`, or 0. A target picks among a dense relationship's columns;
/// for a sparse one it is the cell that must be asked.
static inline uint32_t tecs_find_column(const tecs_archetype *archetype, tecs_component component)
{
    if (component.target != 0) {
        return tecs_find_targeted_column(archetype, component);
    }
    return tecs_first_column(archetype, component.id);
}

static inline void *tecs_column_cell(const tecs_column *column, uint32_t row)
{
    return column->size > 0 ? column->data + (size_t)row * column->size : NULL;
}

/// Null sends the caller the long way, which it must also take for a component with a target.
static inline const tecs_shortcut *tecs_find_shortcut(
    const tecs_archetype *archetype, uint32_t component_id)
{
    const tecs_shortcut *shortcut = &archetype->shortcuts[component_id % TECS_SHORTCUTS];
    return TECS_LIKELY(shortcut->component_id == component_id) ? shortcut : NULL;
}

/// Call it whenever a column's memory has changed.
void tecs_archetype_update_shortcuts(tecs_archetype *archetype);

/// Finds or creates the archetype with these components, which are in column order.
tecs_archetype *tecs_archetype_intern(
    tecs_store *store, const tecs_component *components, uint32_t count);

/// The capacity that `count` rows call for.
uint32_t tecs_capacity_for(uint32_t count);

/// Makes room for `count` rows in all.
tecs_result tecs_archetype_reserve(tecs_archetype *archetype, uint32_t count);

/// Sets the capacity, which is at least the row count.
tecs_result tecs_archetype_resize(tecs_archetype *archetype, uint32_t capacity);

/// Destroys the values in a run of a column's rows.
void tecs_column_destroy_values(const tecs_column *column, uint32_t first, uint32_t count);

/// Destroys the values in every row, and leaves the count as it is.
void tecs_archetype_destroy_values(const tecs_archetype *archetype);

/// Frees an archetype that no query or transition refers to.
void tecs_archetype_delete(tecs_archetype *archetype);

#endif
