/// The components of entities, to and from JSON.
#ifndef TECS_DEBUG_TOOLS_COMPONENTS_H
#define TECS_DEBUG_TOOLS_COMPONENTS_H

#include "base/arena.h"
#include "tecs/debug/mcp.h"
#include "tecs/ecs/component.h"

/// Reaches the components whose values are a script's own, and so have no description.
typedef struct tecs_table_access {
    bool (*is_table)(const tecs_component_desc *desc);
    /// These two return null on failure. The first lists the fields as a layout is listed.
    tecs_json *(*fields)(tecs_component component);
    tecs_json *(*read)(tecs_world *world, tecs_entity entity, tecs_component component);
    /// Builds a value in memory that holds none, which the component's `destroy` hook ends.
    tecs_result (*build)(
        tecs_world *world, tecs_component component, const tecs_json *values, void *value);
    tecs_result (*modify)(
        tecs_world *world, tecs_entity entity, tecs_component component, const tecs_json *values);
} tecs_table_access;

/// `access` is static.
void tecs_set_table_access(const tecs_table_access *access);

/// Null unless the component is one of those.
const tecs_table_access *tecs_table_access_for(const tecs_component_desc *desc);

/// Finds a component among those that `world` can use.
tecs_result tecs_find_component(const tecs_world *world, const char *name, tecs_component *found);

/// Sets a member of `object` for each component of a live entity. Returns their size in bytes.
size_t tecs_put_components(tecs_mcp_call *call, tecs_json *object, tecs_entity entity);

/// One of those members, under `key` of the call's result.
void tecs_put_component(
    tecs_mcp_call *call, const char *key, tecs_entity entity, tecs_component component);

/// Appends the names of the archetype's components to `list`.
void tecs_put_type_names(tecs_mcp_call *call, tecs_json *list, const tecs_archetype *archetype);

/// A value on its way from JSON to a spawn or a set.
typedef struct tecs_draft {
    tecs_value value;
    tecs_value owned; ///< What `value` borrows from, besides the JSON.
} tecs_draft;

/// Lays `values`, which may be null, over `base`, or with none over the defaults.
/// Whatever the result, end it with `tecs_draft_drop`.
tecs_result tecs_draft_make(tecs_draft *draft, tecs_world *world, tecs_value base,
    const tecs_json *values, tecs_arena *arena);
void tecs_draft_drop(tecs_draft *draft);

/// Gives a relationship the `target` that `values` names, if it names one.
tecs_result tecs_take_target(const tecs_json *values, tecs_component *component);

#endif
