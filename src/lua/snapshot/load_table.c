/// Loads a table snapshot, once lua/tecs/ecs/snapshot/read.lua has checked its shape.
#include "ecs/components/value.h"
#include "ecs/snapshot/loading.h"
#include "lua/snapshot/snapshots.h"

#include <inttypes.h>

enum {
    CONTENTS = 2, ///< The argument that holds them.
    LABEL_CAPACITY = 192,
};

/// All but `loading` is for the entity being read.
typedef struct table_reader {
    tecs_loading loading;
    TECS_ARRAY(tecs_value) values;
    TECS_ARRAY(tecs_value) owned;
    tecs_arena memory;
} table_reader;

static void check_memory(lua_State *L, bool allocated)
{
    tecs_lua_check(L, allocated ? TECS_OK : TECS_ERR_MEMORY);
}

static double number_field(lua_State *L, int table, const char *name)
{
    lua_getfield(L, table, name);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

/// Pushes a list, and returns its length.
static int push_list(lua_State *L, const char *name)
{
    lua_getfield(L, CONTENTS, name);
    return (int)lua_objlen(L, -1);
}

static void read_names(lua_State *L, const char *list, tecs_name_list *names)
{
    int count = push_list(L, list);
    for (int index = 1; index <= count; index++) {
        lua_rawgeti(L, -1, index);
        check_memory(L, tecs_array_push(names, lua_tostring(L, -1)));
        lua_pop(L, 1);
    }
}

static void read_data(lua_State *L, tecs_loading *loading)
{
    int count = push_list(L, "data");
    for (int index = 1; index <= count; index++) {
        lua_rawgeti(L, -1, index);
        tecs_snapshot_data data = tecs_lua_read_data(L);
        check_memory(L, tecs_array_push(&loading->data, data));
        lua_pop(L, 1);
    }
}

/// Each is a list of four signed words, with a name.
static void read_streams(lua_State *L, tecs_loading *loading)
{
    loading->has_random = tecs_lua_has_field(L, CONTENTS, "seed");
    loading->random_seed = (uint32_t)(int64_t)number_field(L, CONTENTS, "seed");
    int count = push_list(L, "streams");
    for (int index = 1; index <= count; index++) {
        lua_rawgeti(L, -1, index);
        lua_getfield(L, -1, "name");
        tecs_saved_stream stream = {.name = lua_tostring(L, -1)};
        for (size_t word = 0; word < TECS_COUNT_OF(stream.generator.state); word++) {
            lua_rawgeti(L, -2, (int)word + 1);
            stream.generator.state[word] = (uint32_t)(int64_t)lua_tonumber(L, -1);
            lua_pop(L, 1);
        }
        check_memory(L, tecs_array_push(&loading->streams, stream));
        lua_pop(L, 2);
    }
}

static void *copy_bytes(
    lua_State *L, table_reader *reader, const tecs_struct *layout, const void *source)
{
    void *copy = tecs_arena_take(&reader->memory, layout->size, layout->alignment);
    check_memory(L, copy != NULL);
    return memcpy(copy, source, layout->size);
}

/// Runs `deserialize` on the bytes on top of the stack.
static tecs_result build_with_hook(
    lua_State *L, tecs_world *world, tecs_component component, void *value)
{
    const tecs_component_type *type = tecs_type_with_id(component.id);
    const tecs_component_hooks *hooks = &type->desc.hooks;
    size_t size = 0;
    const char *bytes = lua_tolstring(L, -1, &size);
    if (component.target != 0) {
        memcpy(value, &component.target, sizeof component.target);
    }
    TECS_TRY(hooks->deserialize(world, bytes, size, value, hooks->user));
    return hooks->copy == NULL ? tecs_value_own_strings(type, value) : TECS_OK;
}

/// Builds a value from the bytes or the table of fields on top of the stack.
static const void *build_value(
    lua_State *L, table_reader *reader, const char *what, tecs_component component)
{
    const tecs_component_type *type = tecs_type_with_id(component.id);
    const tecs_struct *layout = &type->desc.layout;
    check_memory(L, tecs_array_make_room(&reader->owned));
    void *value = copy_bytes(L, reader, layout, layout->defaults);
    bool by_fields = lua_istable(L, -1);
    tecs_result result = by_fields ? tecs_value_build(type, value, (tecs_value){0})
                                   : build_with_hook(L, reader->loading.world, component, value);
    if (result != TECS_OK) {
        tecs_lua_check(L, tecs_fail(result, "%s: %s", what, tecs_last_error()));
    }
    tecs_array_append(&reader->owned, tecs_value_of(component, value));
    if (by_fields) {
        value = copy_bytes(L, reader, layout, value);
        tecs_lua_read_saved_fields(L, what, layout, value);
    }
    return value;
}

static void drop_values(table_reader *reader)
{
    for (uint32_t index = 0; index < reader->owned.count; index++) {
        tecs_value_drop(reader->owned.items[index]);
    }
    reader->owned.count = 0;
    reader->values.count = 0;
    tecs_arena_reset(&reader->memory);
}

/// An entity has an id and an order, and lists a component id, a target and a value for each part.
static void read_entity(lua_State *L, table_reader *reader)
{
    int source = lua_gettop(L);
    tecs_entity entity = (tecs_entity)number_field(L, source, "id");
    int length = (int)lua_objlen(L, source);
    for (int index = 1; index <= length; index += 3) {
        lua_rawgeti(L, source, index);
        lua_rawgeti(L, source, index + 1);
        lua_rawgeti(L, source, index + 2);
        tecs_value value = {.component = tecs_lua_to_component(L, source + 1)};
        const tecs_component_type *type = tecs_type_with_id(value.component.id);
        if (type->cell_size > 0) {
            char what[LABEL_CAPACITY];
            (void)snprintf(
                what, sizeof what, "loadSnapshot: entity %" PRIu64 ": %s", entity, type->desc.name);
            value.data = build_value(L, reader, what, value.component);
        }
        check_memory(L, tecs_array_push(&reader->values, value));
        lua_settop(L, source);
    }
    uint32_t order = (uint32_t)number_field(L, source, "order");
    if (tecs_loading_add_entity(&reader->loading, entity, order, reader->values.items,
            reader->values.count) != TECS_OK) {
        tecs_lua_error(L, "loadSnapshot: entity %" PRIu64 ": %s", entity, tecs_last_error());
    }
    drop_values(reader);
}

static int read_contents(lua_State *L)
{
    table_reader *reader = lua_touserdata(L, 1);
    tecs_loading *loading = &reader->loading;
    loading->version = (uint32_t)number_field(L, CONTENTS, "version");
    loading->slot_count = (uint32_t)number_field(L, CONTENTS, "nextEntityId");
    loading->last_spawn_order = (uint32_t)number_field(L, CONTENTS, "lastOrder");
    loading->fresh_generation = (uint32_t)number_field(L, CONTENTS, "generation");
    loading->archetype_count = (uint32_t)number_field(L, CONTENTS, "archetypeCount");
    loading->accumulator = number_field(L, CONTENTS, "accumulator");
    loading->steps = (uint64_t)number_field(L, CONTENTS, "steps");
    read_names(L, "components", &loading->components);
    read_names(L, "disabledPhases", &loading->disabled_phases);
    read_names(L, "states", &loading->states);
    read_data(L, loading);
    read_streams(L, loading);

    int count = push_list(L, "entities");
    for (int index = 1; index <= count; index++) {
        lua_rawgeti(L, -1, index);
        read_entity(L, reader);
        lua_pop(L, 1);
    }
    return 0;
}

int tecs_lua_load_table(lua_State *L)
{
    table_reader reader = {0};
    tecs_result result = tecs_loading_begin(&reader.loading, tecs_lua_check_world(L, 1));
    bool raised = result == TECS_OK && !tecs_lua_try(L, read_contents, &reader, CONTENTS);
    drop_values(&reader);
    tecs_array_free(&reader.values);
    tecs_array_free(&reader.owned);
    tecs_arena_free(&reader.memory);

    tecs_snapshot_prelude prelude;
    result = tecs_loading_finish(&reader.loading, raised ? TECS_ERR_FORMAT : result, &prelude);
    if (raised) {
        tecs_lua_throw(L);
    }
    tecs_lua_check(L, result);
    tecs_lua_push_prelude(L, &prelude);
    return 1;
}
