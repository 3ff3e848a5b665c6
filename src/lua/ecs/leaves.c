/// The functions that compiled Lua calls through the FFI.
///
/// None may reach a Lua callback, since a trace cannot be re-entered. Ids and addresses travel as
/// doubles, which the interpreter need not box. A negative result is a fault for Lua to explain.
#include "ecs/hooks.h"
#include "lua/ecs/bindings.h"

#include <math.h>
#include <string.h>

enum {
    REFUSED = -1, ///< The object is gone, or an id is not one.
    FAILED = -2,  ///< See `tecs_last_error`.
};

static bool is_id(double number)
{
    return number >= 0 && number < 0x1p53 && (double)(int64_t)number == number;
}

static tecs_entity to_id(double number)
{
    return (tecs_entity)(int64_t)number;
}

static tecs_component term(uint32_t id, double target)
{
    return (tecs_component){id, to_id(target)};
}

static double address_of(const void *memory)
{
    return (double)(intptr_t)memory;
}

static int32_t outcome(tecs_result result)
{
    return result == TECS_OK ? 0 : FAILED;
}

static bool can_use(const tecs_lua_handle *world, double entity)
{
    return world->native != NULL && is_id(entity);
}

// Entities

static double get(const tecs_lua_handle *world, double entity, uint32_t id, double target)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    return address_of(tecs_get(world->native, to_id(entity), term(id, target)));
}

static double get_mut(const tecs_lua_handle *world, double entity, uint32_t id, double target)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    return address_of(tecs_get_mut(world->native, to_id(entity), term(id, target)));
}

static double edge(const tecs_lua_handle *world, double entity, uint32_t id, uint32_t index)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    return address_of(tecs_edge(world->native, to_id(entity), term(id, 0), index));
}

static int32_t has(const tecs_lua_handle *world, double entity, uint32_t id, double target)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    return tecs_has(world->native, to_id(entity), term(id, target));
}

static int32_t is_alive(const tecs_lua_handle *world, double entity)
{
    return can_use(world, entity) ? tecs_is_alive(world->native, to_id(entity)) : REFUSED;
}

static int32_t is_despawning(const tecs_lua_handle *world, double entity)
{
    return can_use(world, entity) ? tecs_is_despawning(world->native, to_id(entity)) : REFUSED;
}

static int32_t mark_dirty(const tecs_lua_handle *world, double entity, uint32_t id, double target)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    tecs_mark_dirty(world->native, to_id(entity), term(id, target));
    return 0;
}

static int32_t set(
    const tecs_lua_handle *world, double entity, uint32_t id, double target, const void *data)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    return outcome(tecs_set(world->native, to_id(entity), term(id, target), data));
}

static int32_t take_off(const tecs_lua_handle *world, double entity, uint32_t id, double target)
{
    if (!can_use(world, entity)) {
        return REFUSED;
    }
    return outcome(tecs_remove(world->native, to_id(entity), term(id, target)));
}

static int32_t validate(uint32_t id, const void *value)
{
    const tecs_component_hooks *hooks = &tecs_component_describe(term(id, 0))->hooks;
    return outcome(hooks->validate(value, hooks->user));
}

static void *find_shape(const tecs_lua_handle *world, const void *components, uint32_t count)
{
    return world->native != NULL ? tecs_shape_find(world->native, components, count) : NULL;
}

static void *const *shape_values(const void *shape)
{
    return tecs_shape_values(shape);
}

static double spawn_shape(const tecs_lua_handle *world, void *shape)
{
    return world->native != NULL ? tecs_shape_spawn(shape) : 0;
}

/// 0 if the spawn must be made through the classic API.
static double spawn(const tecs_lua_handle *world, const tecs_value *values, uint32_t count)
{
    if (world->native == NULL ||
        tecs_bus_has_observers(tecs_world_bus(world->native), 0, TECS_ON_SPAWN)) {
        return 0;
    }
    tecs_entity entity = tecs_spawn(world->native, values, count);
    return entity != 0 ? (double)(int64_t)entity : FAILED;
}

/// False if the despawn must be made through the classic API.
static int32_t despawn(const tecs_lua_handle *world, double entity)
{
    return can_use(world, entity) && tecs_despawn_is_silent(world->native, to_id(entity)) &&
        tecs_despawn(world->native, to_id(entity)) == TECS_OK;
}

/// Returns the index at which Lua must now store the table.
static double keep_table(const tecs_lua_handle *world, bool pattern)
{
    if (world->native == NULL) {
        return REFUSED;
    }
    tecs_lua_ref *ref = tecs_lua_take_ref(world->keeper->host, world->keeper);
    if (ref == NULL) {
        return FAILED;
    }
    ref->pattern = pattern;
    return ref->index;
}

static void release_table(const tecs_lua_handle *world, uint32_t index)
{
    tecs_lua_release_table(world->keeper->host, index);
}

// Worlds. An archetype is named by its id, and 0 is none.

static double id_of(const tecs_archetype *archetype)
{
    return archetype != NULL ? tecs_archetype_id(archetype) : 0;
}

static double epoch(const tecs_lua_handle *world)
{
    return world->native != NULL ? (double)*tecs_world_epoch(world->native) : REFUSED;
}

static double archetype_at(const tecs_lua_handle *world, uint32_t index)
{
    return world->native != NULL ? id_of(tecs_world_archetype_at(world->native, index)) : REFUSED;
}

static double dirty_archetype(const tecs_lua_handle *world, uint32_t index)
{
    return world->native != NULL ? id_of(tecs_world_dirty_archetype(world->native, index))
                                 : REFUSED;
}

static int32_t has_observers(const tecs_lua_handle *owner, double address, uint32_t event)
{
    if (!can_use(owner, address)) {
        return REFUSED;
    }
    tecs_bus *bus =
        owner->type == &tecs_lua_world_class ? tecs_world_bus(owner->native) : owner->native;
    return tecs_bus_has_observers(bus, to_id(address), tecs_event_from_id(event));
}

static double next_random(const tecs_lua_handle *generator)
{
    tecs_random *random = tecs_lua_native(generator);
    return random != NULL ? tecs_random_next(random) : REFUSED;
}

// Archetypes. Lua calls `row_count` first, which tells it whether the rest may be called.

static double row_count(const tecs_lua_view *view)
{
    return view->archetype != NULL ? (double)*view->count : REFUSED;
}

static int32_t holds(const tecs_lua_view *view, uint32_t id, double target)
{
    return tecs_archetype_has(view->archetype, term(id, target));
}

/// 0 if the component is absent, and 1 if it is present with no memory.
static double column(const tecs_lua_view *view, uint32_t id, double target, bool write)
{
    if (view->archetype == NULL) {
        return REFUSED;
    }
    const void *memory = write ? tecs_archetype_write(view->archetype, term(id, target))
                               : tecs_archetype_read(view->archetype, term(id, target));
    return memory != NULL ? address_of(memory) : holds(view, id, target);
}

/// The first row from `row` on whose table is still to be built, or -1.
static int32_t next_owed_row(
    const tecs_lua_handle *world, const tecs_lua_view *view, uint32_t id, uint32_t row)
{
    if (view->archetype == NULL || world->native == NULL) {
        return -1;
    }
    const tecs_lua *host = world->keeper->host;
    const uint32_t *indices = tecs_archetype_read(view->archetype, term(id, 0));
    for (; host->empty_refs > 0 && row < *view->count; row++) {
        const tecs_lua_ref *ref = tecs_lua_find_ref(host, indices[row]);
        if (ref != NULL && ref->keeper == NULL) {
            return (int32_t)row;
        }
    }
    return -1;
}

static double row_edge(const tecs_lua_view *view, uint32_t row, uint32_t id, uint32_t index)
{
    return address_of(tecs_archetype_edge(view->archetype, row, term(id, 0), index));
}

static int32_t set_row(const tecs_lua_view *view, uint32_t row, uint32_t id, const void *data)
{
    return outcome(tecs_archetype_set(view->archetype, row, tecs_value_of(term(id, 0), data)));
}

/// Id 0 means every column, here and in the next.
static void mark_column(const tecs_lua_view *view, uint32_t id, double target)
{
    if (id == 0) {
        tecs_archetype_mark_all_dirty(view->archetype);
    } else {
        tecs_archetype_mark_dirty(view->archetype, term(id, target));
    }
}

static int32_t is_dirty(const tecs_lua_view *view, uint32_t id, double target)
{
    return id == 0 ? tecs_archetype_any_dirty(view->archetype)
                   : tecs_archetype_is_dirty(view->archetype, term(id, target));
}

// Queries. Lua calls `query_is_open` before those that deal in groups, for which NaN is none.

static int32_t query_is_open(const tecs_lua_handle *query)
{
    return tecs_lua_native(query) != NULL;
}

static double query_count(const tecs_lua_handle *query)
{
    return query_is_open(query) ? (double)tecs_query_count(query->native) : REFUSED;
}

static double query_archetype(const tecs_lua_handle *query, uint32_t index)
{
    return query_is_open(query) ? id_of(tecs_query_archetype(query->native, index)) : REFUSED;
}

static double next_group(const tecs_lua_handle *query, double from)
{
    int64_t group = 0;
    return tecs_query_next_group(query->native, (int64_t)from, &group) ? (double)group
                                                                       : (double)NAN;
}

static double group_of(const tecs_lua_handle *query, const tecs_lua_view *view)
{
    int64_t group = 0;
    bool found =
        view->archetype != NULL && tecs_query_group_of(query->native, view->archetype, &group);
    return found ? (double)group : (double)NAN;
}

/// The index, for `query_archetype`, at which the group starts.
static double group_start(const tecs_lua_handle *query, double group)
{
    return tecs_query_group_rows(query->native, (int64_t)group).cursor.next;
}

static double group_count(const tecs_lua_handle *query, double group)
{
    return tecs_query_group_count(query->native, (int64_t)group);
}

typedef struct leaf {
    const char *name;
    const char *signature;
    void (*function)(void);
} leaf;

#define LEAF(name, function, signature)             \
    {                                               \
        name, signature, (void (*)(void))(function) \
    }

static const leaf leaves[] = {
    LEAF("get", get, "double (*)(void *, double, int32_t, double)"),
    LEAF("getMut", get_mut, "double (*)(void *, double, int32_t, double)"),
    LEAF("edge", edge, "double (*)(void *, double, int32_t, int32_t)"),
    LEAF("has", has, "int32_t (*)(void *, double, int32_t, double)"),
    LEAF("isAlive", is_alive, "int32_t (*)(void *, double)"),
    LEAF("isDespawning", is_despawning, "int32_t (*)(void *, double)"),
    LEAF("markDirty", mark_dirty, "int32_t (*)(void *, double, int32_t, double)"),
    LEAF("set", set, "int32_t (*)(void *, double, int32_t, double, const void *)"),
    LEAF("remove", take_off, "int32_t (*)(void *, double, int32_t, double)"),
    LEAF("validate", validate, "int32_t (*)(int32_t, const void *)"),
    LEAF("findShape", find_shape, "void *(*)(void *, const void *, int32_t)"),
    LEAF("shapeValues", shape_values, "void *const *(*)(void *)"),
    LEAF("spawnShape", spawn_shape, "double (*)(void *, void *)"),
    LEAF("spawn", spawn, "double (*)(void *, const void *, int32_t)"),
    LEAF("despawn", despawn, "int32_t (*)(void *, double)"),
    LEAF("keepTable", keep_table, "double (*)(void *, bool)"),
    LEAF("releaseTable", release_table, "void (*)(void *, int32_t)"),
    LEAF("epoch", epoch, "double (*)(void *)"),
    LEAF("archetypeAt", archetype_at, "double (*)(void *, int32_t)"),
    LEAF("dirtyArchetype", dirty_archetype, "double (*)(void *, int32_t)"),
    LEAF("hasObservers", has_observers, "int32_t (*)(void *, double, int32_t)"),
    LEAF("nextRandom", next_random, "double (*)(void *)"),
    LEAF("rowCount", row_count, "double (*)(void *)"),
    LEAF("holds", holds, "int32_t (*)(void *, int32_t, double)"),
    LEAF("column", column, "double (*)(void *, int32_t, double, bool)"),
    LEAF("nextOwedRow", next_owed_row, "int32_t (*)(void *, void *, int32_t, int32_t)"),
    LEAF("rowEdge", row_edge, "double (*)(void *, int32_t, int32_t, int32_t)"),
    LEAF("setRow", set_row, "int32_t (*)(void *, int32_t, int32_t, const void *)"),
    LEAF("markColumn", mark_column, "void (*)(void *, int32_t, double)"),
    LEAF("isDirty", is_dirty, "int32_t (*)(void *, int32_t, double)"),
    LEAF("queryIsOpen", query_is_open, "int32_t (*)(void *)"),
    LEAF("queryCount", query_count, "double (*)(void *)"),
    LEAF("queryArchetype", query_archetype, "double (*)(void *, int32_t)"),
    LEAF("nextGroup", next_group, "double (*)(void *, double)"),
    LEAF("groupOf", group_of, "double (*)(void *, void *)"),
    LEAF("groupStart", group_start, "double (*)(void *, double)"),
    LEAF("groupCount", group_count, "double (*)(void *, double)"),
};

void tecs_lua_push_leaves(lua_State *L)
{
    lua_newtable(L);
    for (size_t index = 0; index < TECS_COUNT_OF(leaves); index++) {
        void *address = NULL;
        memcpy((void *)&address, (const void *)&leaves[index].function, sizeof address);
        lua_newtable(L);
        tecs_lua_set_string(L, "signature", leaves[index].signature);
        lua_pushlightuserdata(L, address);
        lua_setfield(L, -2, "address");
        lua_setfield(L, -2, leaves[index].name);
    }
}
