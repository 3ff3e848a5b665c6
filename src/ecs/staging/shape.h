/// What a spawn with one list of components becomes: its archetype, and where each column's
/// value comes from. Working that out takes time, so each store keeps the shapes it has seen.
#ifndef TECS_ECS_STAGING_SHAPE_H
#define TECS_ECS_STAGING_SHAPE_H

#include "ecs/storage/store.h"

typedef struct tecs_source {
    uint32_t column;
    uint32_t size;
    int32_t argument;    ///< Which of the caller's values it is; negative for a requirement.
    bool adds_to_set;    ///< A further edge for the cell that the previous source built.
    tecs_value required; ///< The requirement.
    const void *bytes;   ///< For a plain value, what to copy when the caller gives no data.
} tecs_source;

/// Where a plain spawn copies one of the caller's values. A tag or a repeat has size 0.
typedef struct tecs_argument {
    uint32_t component_id;
    uint32_t column;
    size_t size;
    const void *defaults;
} tecs_argument;

struct tecs_shape {
    tecs_archetype *archetype;
    uint32_t state_tag; ///< The one in force when it was made, or 0.
    uint32_t component_count;
    uint32_t source_count;
    bool plain;
    bool checked;
    bool has_required_values;
    tecs_argument *arguments;
    tecs_component *components; ///< As listed, under their columns' names.
    tecs_source *sources;       ///< In column order; tags have none.
    void **values;              ///< For `tecs_shape_spawn`, by argument.
    tecs_shape *in_state;       ///< The same list under another state tag, as last needed.
    tecs_shape *next_with_hash;
};

static inline tecs_value tecs_source_value(const tecs_source *source, const tecs_value *values)
{
    return source->argument >= 0 ? values[source->argument] : source->required;
}

/// Checks the caller's values into `store->arguments` and finds their shape. Null on failure.
tecs_shape *tecs_shape_resolve(
    tecs_store *store, const tecs_value *values, uint32_t count, uint32_t state_tag);

/// The same without bounds or validators. A game may write past those in place, such as by
/// extending a lifetime, and its save must still load.
tecs_shape *tecs_shape_of_saved(tecs_store *store, const tecs_value *values, uint32_t count);

/// A plain shape that was seen before, if the values have one under the current state tag.
/// The values themselves are not checked.
tecs_shape *tecs_shape_find_plain(
    const tecs_store *store, const tecs_value *values, uint32_t count);

/// The shape of the same components under the store's current state tag. Null on failure.
tecs_shape *tecs_shape_in_current_state(tecs_shape *shape);

/// Builds one row from resolved values. `columns` has the archetype's layout.
tecs_result tecs_shape_build_row(
    const tecs_shape *shape, const tecs_value *values, char *const *columns, uint32_t row);

/// Registers the row's key and edges; see `tecs_register_value`.
tecs_result tecs_shape_register_values(
    const tecs_shape *shape, const tecs_value *values, tecs_entity entity, tecs_key_claim **claim);

/// Drops the shapes that name dense targets, so that their archetypes can be deleted.
void tecs_shapes_forget_dense(tecs_store *store);
void tecs_shapes_destroy(tecs_store *store);

#endif
