/// Names that are numbered from 1 in the order of their arrival, and kept for the life of the
/// process. Zeroed is empty. The owner does any locking.
#ifndef TECS_BASE_NAMES_H
#define TECS_BASE_NAMES_H

#include "base/array.h"
#include "base/map.h"

typedef struct tecs_names {
    TECS_ARRAY(const char *) by_id;
    tecs_map ids; ///< By name, each stored as a pointer.
} tecs_names;

/// 0 if the name is not there.
uint32_t tecs_names_find(const tecs_names *names, const char *name);

/// Copies a name that is not there yet. Returns its id, or 0 with the error set.
uint32_t tecs_names_add(tecs_names *names, const char *name);

/// Null for an unknown id.
const char *tecs_names_get(const tecs_names *names, uint32_t id);

#endif
