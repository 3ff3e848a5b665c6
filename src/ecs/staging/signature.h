/// Works out which components an entity ends up with, and where each new value comes from.
#ifndef TECS_ECS_STAGING_SIGNATURE_H
#define TECS_ECS_STAGING_SIGNATURE_H

#include "ecs/storage/archetype.h"

/// Origins other than the index of a caller's value.
enum {
    TECS_ORIGIN_KEPT = -1,
    TECS_ORIGIN_REQUIRED = -2
};

typedef struct tecs_part {
    tecs_component component; ///< As its column is named.
    int32_t origin;
    tecs_value required; ///< The requirement, for `TECS_ORIGIN_REQUIRED`.
} tecs_part;

/// Zeroed is empty.
typedef struct tecs_signature {
    TECS_ARRAY(tecs_part) parts;
    /// Types whose requirements apply, in breadth-first order.
    tecs_type_list joining;
} tecs_signature;

/// The name of the column for a resolved value: only a dense relationship keeps its target.
static inline tecs_component tecs_column_name(
    const tecs_component_type *type, tecs_component component)
{
    return tecs_type_has(type, TECS_TRAIT_DENSE) ? component : tecs_component_from_id(type->id);
}

tecs_result tecs_signature_copy(tecs_signature *signature, const tecs_archetype *archetype);

/// Adds a column, in place of the same one or of the edge that an exclusive one displaces.
tecs_result tecs_signature_add(tecs_signature *signature, tecs_component column, int32_t origin);

/// Removes a column, or without a target all the columns of that type.
void tecs_signature_remove(tecs_signature *signature, tecs_component column);

/// Adds what the newly joined types require.
tecs_result tecs_signature_expand(tecs_signature *signature);

/// Expands the signature, and returns its archetype or null on failure.
/// Part `i` is then column `i + 1`.
tecs_archetype *tecs_signature_finish(tecs_signature *signature, tecs_store *store);

void tecs_signature_free(tecs_signature *signature);

#endif
