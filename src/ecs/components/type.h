/// A registered component type, as storage sees it.
#ifndef TECS_ECS_COMPONENTS_TYPE_H
#define TECS_ECS_COMPONENTS_TYPE_H

#include "base/arena.h"
#include "base/array.h"
#include "ecs/components/bounds.h"
#include "tecs/ecs/component.h"

/// What sets a type apart from plain bytes. An archetype has the traits of all its types.
enum {
    TECS_TRAIT_OWNS = 1 << 0,     ///< Values need copying and destroying.
    TECS_TRAIT_INITS = 1 << 1,    ///< A default value needs a hook.
    TECS_TRAIT_CHECKED = 1 << 2,  ///< Values have bounds or a `validate` hook.
    TECS_TRAIT_EDGE = 1 << 3,     ///< A relationship.
    TECS_TRAIT_DENSE = 1 << 4,    ///< A relationship with a column for each target.
    TECS_TRAIT_EDGE_SET = 1 << 5, ///< A relationship whose column holds `tecs_edge_set`s.
    TECS_TRAIT_INDEXED = 1 << 6,  ///< A relationship with a reverse index.
    TECS_TRAIT_KEY = 1 << 7,
    TECS_TRAIT_STATE = 1 << 8, ///< A state's tag, or `Stateless`.

    /// Without these, storing a value is copying its bytes.
    TECS_TRAITS_NOT_PLAIN = TECS_TRAIT_OWNS | TECS_TRAIT_INITS | TECS_TRAIT_EDGE | TECS_TRAIT_KEY,
};

typedef struct tecs_component_type {
    uint32_t id;
    uint32_t traits;
    uint32_t cell_size; ///< Of a column element: the value, unless that is kept in an edge set.
    uint32_t cell_alignment;
    /// Owns its strings and requirements. The layout always has defaults.
    tecs_component_desc desc;
    /// The fields with nested structs flattened, under names such as "size.x".
    TECS_ARRAY(tecs_field) leaves;
    tecs_bound_checks bounds;
    TECS_ARRAY(tecs_value) requirements;
    bool used; ///< By a world, which may have cached what the type requires.
    tecs_arena memory;
} tecs_component_type;

/// By id. An entry is written before its id is handed out, so reading takes no lock.
extern tecs_component_type *tecs_component_types[TECS_MAX_COMPONENTS];

static inline const tecs_component_type *tecs_type_with_id(uint32_t id)
{
    return id < TECS_MAX_COMPONENTS ? tecs_component_types[id] : NULL;
}

/// As `tecs_type_with_id`, with the error set if there is none or a target makes no sense.
const tecs_component_type *tecs_type_require(tecs_component component);

static inline bool tecs_type_has(const tecs_component_type *type, uint32_t traits)
{
    return (type->traits & traits) != 0;
}

static inline bool tecs_same_component(tecs_component first, tecs_component second)
{
    return first.id == second.id && first.target == second.target;
}

typedef TECS_ARRAY(const tecs_component_type *) tecs_type_list;

/// Adds the type unless it is listed.
tecs_result tecs_type_list_add(tecs_type_list *list, const tecs_component_type *type);

/// Lists the type and then all that it requires, directly or not.
tecs_result tecs_type_closure(const tecs_component_type *type, tecs_type_list *closure);

/// Checks `desc` and builds an unregistered type from it. Null on failure.
tecs_component_type *tecs_type_create(const tecs_component_desc *desc);
tecs_result tecs_type_add_requirement(tecs_component_type *type, tecs_value requirement);
/// Destroys the values of its requirements, whose types must still exist.
void tecs_type_drop_requirements(tecs_component_type *type);
void tecs_type_free(tecs_component_type *type);

#endif
