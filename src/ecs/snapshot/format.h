/// The constants of the binary snapshot format, which docs/snapshot-format.md describes.
#ifndef TECS_ECS_SNAPSHOT_FORMAT_H
#define TECS_ECS_SNAPSHOT_FORMAT_H

#include "ecs/components/type.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Snapshots copy columns as they lie, which needs a little-endian machine."
#endif

#define TECS_SNAPSHOT_MAGIC "TECSSNAP"

typedef struct tecs_snapshot_header {
    char magic[8];
    uint32_t version;
    uint32_t reserved; ///< 0.
    uint64_t size;     ///< Of the whole snapshot.
    uint64_t checksum; ///< Of all that follows the header.
} tecs_snapshot_header;

/// Stands for a null string, or for an id that has no name.
#define TECS_SNAPSHOT_NONE UINT32_MAX

#define TECS_RANDOM_DATA_KEY "tecs.random"

enum {
    TECS_SNAPSHOT_EXACT = 1 << 0
};

/// How a component is stored.
enum {
    TECS_SAVED_CUSTOM = 1 << 0, ///< As the bytes that its hook wrote, rather than as fields.
    TECS_SAVED_EDGE = 1 << 1,
    TECS_SAVED_DENSE = 1 << 2,
    TECS_SAVED_EDGE_SET = 1 << 3,
    TECS_SAVED_EDGE_BITS = TECS_SAVED_EDGE | TECS_SAVED_DENSE | TECS_SAVED_EDGE_SET,
};

static inline uint32_t tecs_saved_form(const tecs_component_type *type)
{
    return (type->desc.hooks.serialize != NULL && type->cell_size > 0 ? TECS_SAVED_CUSTOM : 0) |
        (tecs_type_has(type, TECS_TRAIT_EDGE) ? TECS_SAVED_EDGE : 0) |
        (tecs_type_has(type, TECS_TRAIT_DENSE) ? TECS_SAVED_DENSE : 0) |
        (tecs_type_has(type, TECS_TRAIT_EDGE_SET) ? TECS_SAVED_EDGE_SET : 0);
}

static inline bool tecs_leaf_is_saved(const tecs_field *leaf)
{
    return !leaf->transient && leaf->type != TECS_TYPE_POINTER;
}

static inline bool tecs_type_is_text(tecs_type type)
{
    return type == TECS_TYPE_STRING || type == TECS_TYPE_NAMED || type == TECS_TYPE_ENUM;
}

#endif
