/// Hands a save to Lua as tables, which lua/tecs/ecs/snapshot/write.lua gives their final shape.
#include "ecs/components/value.h"
#include "ecs/random_streams.h"
#include "ecs/schedule/schedule.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/reader.h"
#include "ecs/snapshot/saving.h"
#include "lua/snapshot/snapshots.h"

/// Pops a value onto the end of the list under it.
static void append(lua_State *L)
{
    lua_rawseti(L, -2, (int)lua_objlen(L, -2) + 1);
}

static void push_by_fields(lua_State *L, const tecs_component_type *type, const void *value)
{
    tecs_lua_push_saved_fields(L, &type->desc.layout, value);
    if (tecs_type_has(type, TECS_TRAIT_EDGE)) {
        tecs_lua_set_number(L, "target", (double)tecs_edge_target(value));
    }
}

static void push_cell(lua_State *L, const tecs_component_type *type, void *cell)
{
    if (!tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        push_by_fields(L, type, cell);
        return;
    }
    lua_newtable(L);
    const void *edge = NULL;
    for (uint32_t index = 0; (edge = tecs_cell_edge(type, cell, index)) != NULL; index++) {
        push_by_fields(L, type, edge);
        append(L);
    }
}

/// Pushes {bytes, target}.
static void push_serialized_value(
    lua_State *L, const tecs_component_type *type, tecs_reader *reader)
{
    lua_newtable(L);
    if (tecs_type_has(type, TECS_TRAIT_EDGE)) {
        tecs_lua_set_number(L, "target", (double)tecs_reader_u64(reader));
    }
    uint32_t size = tecs_reader_u32(reader);
    lua_pushlstring(L, tecs_reader_take(reader, size, 1), size);
    lua_setfield(L, -2, "bytes");
}

static void push_serialized_cell(lua_State *L, const tecs_component_type *type, tecs_reader *reader)
{
    if (!tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        push_serialized_value(L, type, reader);
        return;
    }
    lua_newtable(L);
    for (uint32_t left = tecs_reader_u32(reader); left > 0; left--) {
        push_serialized_value(L, type, reader);
        append(L);
    }
}

static void add_values(lua_State *L, const tecs_saved_group *group, uint32_t index)
{
    const tecs_column *column = &group->shape->columns[index];
    const tecs_buffer *serialized = &group->serialized[index];
    tecs_reader reader = {.bytes = (const char *)serialized->bytes, .size = serialized->size};
    for (uint32_t position = 0; position < group->runs.count; position++) {
        tecs_saved_run run = group->runs.items[position];
        const tecs_column *source =
            &run.archetype->columns[tecs_find_column(run.archetype, column->component)];
        for (uint32_t row = run.first; row < run.first + run.count; row++) {
            if (serialized->size > 0) {
                push_serialized_cell(L, column->type, &reader);
            } else {
                push_cell(L, column->type, source->size > 0 ? tecs_column_cell(source, row) : NULL);
            }
            append(L);
        }
    }
}

/// Pushes a list of values with the fields name, id, target and serialized.
static void push_column(lua_State *L, const tecs_saved_group *group, uint32_t index)
{
    tecs_component component = group->shape->columns[index].component;
    lua_createtable(L, (int)group->count, 4);
    tecs_lua_set_string(L, "name", group->shape->columns[index].type->desc.name);
    tecs_lua_set_number(L, "id", component.id);
    tecs_lua_set_number(L, "target", (double)component.target);
    tecs_lua_set_boolean(L, "serialized", group->serialized[index].size > 0);
    add_values(L, group, index);
}

/// Also fills the map from ids to spawn orders at `orders`.
static void push_ids(lua_State *L, const tecs_saved_group *group, int orders)
{
    lua_createtable(L, (int)group->count, 0);
    for (uint32_t position = 0; position < group->runs.count; position++) {
        tecs_saved_run run = group->runs.items[position];
        for (uint32_t row = run.first; row < run.first + run.count; row++) {
            tecs_entity entity = tecs_archetype_ids(run.archetype)[row];
            lua_pushnumber(L, (double)entity);
            lua_pushnumber(L, run.archetype->store->index.spawn_orders[tecs_entity_slot(entity)]);
            lua_rawset(L, orders);
            lua_pushnumber(L, (double)entity);
            append(L);
        }
    }
}

static void set_groups(lua_State *L, const tecs_saving *saving)
{
    lua_newtable(L);
    int orders = lua_gettop(L);
    lua_newtable(L);
    for (uint32_t position = 0; position < saving->groups.count; position++) {
        const tecs_saved_group *group = saving->groups.items[position];
        lua_newtable(L);
        push_ids(L, group, orders);
        lua_setfield(L, -2, "ids");
        for (uint32_t column = 1; column < group->shape->column_count; column++) {
            push_column(L, group, column);
            append(L);
        }
        append(L);
    }
    lua_setfield(L, orders - 1, "groups");
    lua_setfield(L, orders - 1, "spawnOrders");
}

/// The generation is one that no id has had, saved or not, since an entity may be edited out.
static void set_slots(lua_State *L, const tecs_entity_index *index)
{
    uint32_t generation = 0;
    for (uint32_t slot = 1; slot < index->slot_count; slot++) {
        generation = TECS_MAX(generation, tecs_entry_next_generation(&index->entries[slot]));
    }
    tecs_lua_set_number(L, "nextEntityId", index->slot_count);
    tecs_lua_set_number(L, "generation", generation);
}

static void set_schedule(lua_State *L, const tecs_saving *saving)
{
    const tecs_world *world = saving->world;
    tecs_lua_set_number(L, "accumulator", tecs_world_fixed_timing(world).accumulator);
    tecs_lua_set_number(L, "steps", (double)tecs_world_fixed_timing(world).steps);
    lua_newtable(L);
    for (tecs_phase leaf = tecs_schedule_next_leaf(world, TECS_PHASE_NONE); leaf != TECS_PHASE_NONE;
         leaf = tecs_schedule_next_leaf(world, leaf)) {
        if (!tecs_phase_is_enabled(world, leaf)) {
            lua_pushstring(L, tecs_phase_name(world, leaf));
            append(L);
        }
    }
    lua_setfield(L, -2, "disabledPhases");
    lua_newtable(L);
    for (uint32_t index = 0; index < saving->states.count; index++) {
        lua_pushstring(L, saving->states.items[index]);
        append(L);
    }
    lua_setfield(L, -2, "states");
}

static void set_random(lua_State *L, const tecs_world *world)
{
    lua_newtable(L);
    tecs_lua_set_number(L, "seed", tecs_world_random_seed(world));
    lua_newtable(L);
    tecs_saved_stream stream;
    for (uint32_t cursor = 0; tecs_random_streams_next(world, &cursor, &stream);) {
        lua_newtable(L);
        for (size_t index = 0; index < TECS_COUNT_OF(stream.generator.state); index++) {
            lua_pushinteger(L, (int32_t)stream.generator.state[index]);
            append(L);
        }
        lua_setfield(L, -2, stream.name);
    }
    lua_setfield(L, -2, "streams");
    lua_setfield(L, -2, "random");
}

static void set_data(lua_State *L, const tecs_saving *saving)
{
    lua_newtable(L);
    for (uint32_t index = 0; index < saving->data.count; index++) {
        const tecs_snapshot_data *data = &saving->data.items[index];
        lua_newtable(L);
        tecs_lua_set_string(L, "key", data->key);
        tecs_lua_set_boolean(L, "isLuaValue", data->lua_value);
        lua_pushlstring(L, data->bytes, data->size);
        lua_setfield(L, -2, "bytes");
        append(L);
    }
    lua_setfield(L, -2, "data");
}

static int push_contents(lua_State *L)
{
    const tecs_saving *saving = lua_touserdata(L, 1);
    lua_newtable(L);
    set_slots(L, &tecs_world_store(saving->world)->index);
    set_schedule(L, saving);
    set_groups(L, saving);
    set_data(L, saving);
    if (tecs_random_streams_in_use(saving->world)) {
        set_random(L, saving->world);
    }
    return 1;
}

int tecs_lua_save_table(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_save_desc desc = tecs_lua_read_save_options(L, 2);
    tecs_saving saving;
    tecs_result result = tecs_saving_begin(&saving, world, &desc);
    bool raised = result == TECS_OK && !tecs_lua_try(L, push_contents, &saving, 1);
    result = tecs_saving_end(&saving, result);
    if (raised) {
        tecs_lua_throw(L);
    }
    tecs_lua_check(L, result);
    return 1;
}
