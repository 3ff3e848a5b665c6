// Writing the component table and the saved groups. Components go by name, never by id, so that
// the bytes do not depend on the order in which a process registered them.
#include "base/sort.h"
#include "ecs/snapshot/encode.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/reader.h"
#include "ecs/snapshot/write_entities.h"

enum {
    ORDERS_AT_ONCE = 2048
};

typedef struct saved_column {
    uint32_t number; ///< In the component table.
    uint32_t column; ///< In the group's shape.
} saved_column;

typedef struct group_writer {
    tecs_sink *sink;
    const tecs_saving *saving;
    TECS_ARRAY(tecs_encoding) table; ///< By name.
    tecs_map encodings;              ///< By component id.
    TECS_ARRAY(saved_column) columns;
    tecs_name_numbers names;
} group_writer;

static bool name_precedes(const void *first, const void *second)
{
    return strcmp(((const tecs_encoding *)first)->type->desc.name,
               ((const tecs_encoding *)second)->type->desc.name) < 0;
}

static tecs_result add_to_table(group_writer *writer, const tecs_component_type *type)
{
    if (tecs_map_get(&writer->encodings, type->id) != NULL) {
        return TECS_OK;
    }
    // The map gets its real values once the table is sorted.
    if (!tecs_map_set(&writer->encodings, type->id, writer) ||
        !tecs_array_make_room(&writer->table)) {
        return TECS_ERR_MEMORY;
    }
    return tecs_encoding_create(&writer->table.items[writer->table.count++], type);
}

static tecs_result write_table(group_writer *writer)
{
    for (uint32_t group = 0; group < writer->saving->groups.count; group++) {
        const tecs_archetype *shape = writer->saving->groups.items[group]->shape;
        for (uint32_t column = 1; column < shape->column_count; column++) {
            TECS_TRY(add_to_table(writer, shape->columns[column].type));
        }
    }
    tecs_sort(writer->table.items, writer->table.count, sizeof(tecs_encoding), name_precedes);
    tecs_sink_u32(writer->sink, writer->table.count);
    for (uint32_t number = 0; number < writer->table.count; number++) {
        tecs_encoding *encoding = &writer->table.items[number];
        if (number > 0 && !name_precedes(encoding - 1, encoding)) {
            return tecs_fail(TECS_ERR_EXISTS,
                "cannot save: the world has two components named '%s'", encoding->type->desc.name);
        }
        (void)tecs_map_set(&writer->encodings, encoding->type->id, encoding);
        tecs_encode_schema(writer->sink, encoding->type);
    }
    return writer->sink->result;
}

static bool column_precedes(const void *first, const void *second)
{
    const saved_column *left = first;
    const saved_column *right = second;
    return left->number != right->number ? left->number < right->number
                                         : left->column < right->column;
}

static tecs_result write_signature(group_writer *writer, const tecs_archetype *shape)
{
    writer->columns.count = 0;
    for (uint32_t column = 1; column < shape->column_count; column++) {
        const tecs_encoding *encoding =
            tecs_map_get(&writer->encodings, shape->columns[column].component.id);
        if (!tecs_array_push(&writer->columns,
                (saved_column){(uint32_t)(encoding - writer->table.items), column})) {
            return TECS_ERR_MEMORY;
        }
    }
    tecs_sort(writer->columns.items, writer->columns.count, sizeof(saved_column), column_precedes);
    tecs_sink_u32(writer->sink, writer->columns.count);
    for (uint32_t index = 0; index < writer->columns.count; index++) {
        saved_column saved = writer->columns.items[index];
        tecs_sink_u32(writer->sink, saved.number);
        tecs_sink_u64(writer->sink, shape->columns[saved.column].component.target);
    }
    return TECS_OK;
}

static void write_spawn_orders(tecs_sink *sink, tecs_saved_run run)
{
    const uint32_t *by_slot = run.archetype->store->index.spawn_orders;
    uint32_t gathered[ORDERS_AT_ONCE];
    for (size_t done = 0; done < run.count; done += ORDERS_AT_ONCE) {
        const tecs_entity *ids = tecs_archetype_ids(run.archetype) + run.first + done;
        size_t count = TECS_MIN(run.count - done, (size_t)ORDERS_AT_ONCE);
        const uint32_t *orders = by_slot + tecs_entity_slot(ids[0]);
        if (!tecs_ids_are_consecutive(ids, count)) {
            for (size_t index = 0; index < count; index++) {
                gathered[index] = by_slot[tecs_entity_slot(ids[index])];
            }
            orders = gathered;
        }
        tecs_sink_write_pieces(sink, orders, count * sizeof *orders);
    }
}

static void write_column(group_writer *writer, const tecs_saved_group *group, saved_column saved)
{
    const tecs_column *column = &group->shape->columns[saved.column];
    if ((tecs_saved_form(column->type) & TECS_SAVED_CUSTOM) != 0) {
        tecs_sink_write(writer->sink, group->serialized[saved.column].bytes,
            group->serialized[saved.column].size);
        return;
    }
    for (uint32_t index = 0; column->size > 0 && index < group->runs.count; index++) {
        tecs_saved_run run = group->runs.items[index];
        const tecs_column *source =
            &run.archetype->columns[tecs_find_column(run.archetype, column->component)];
        tecs_encode_cells(writer->sink, &writer->names, &writer->table.items[saved.number],
            tecs_column_cell(source, run.first), run.count);
    }
}

static tecs_result write_group(group_writer *writer, const tecs_saved_group *group)
{
    TECS_TRY(write_signature(writer, group->shape));
    tecs_sink_u32(writer->sink, group->count);
    for (uint32_t index = 0; index < group->runs.count; index++) {
        tecs_saved_run run = group->runs.items[index];
        tecs_sink_write(writer->sink, tecs_archetype_ids(run.archetype) + run.first,
            run.count * sizeof(tecs_entity));
    }
    for (uint32_t index = 0; index < group->runs.count; index++) {
        write_spawn_orders(writer->sink, group->runs.items[index]);
    }
    for (uint32_t index = 0; index < writer->columns.count; index++) {
        write_column(writer, group, writer->columns.items[index]);
    }
    return writer->sink->result;
}

static tecs_result write_all(group_writer *writer)
{
    TECS_TRY(write_table(writer));
    tecs_sink_u32(writer->sink, writer->saving->groups.count);
    for (uint32_t group = 0; group < writer->saving->groups.count; group++) {
        TECS_TRY(write_group(writer, writer->saving->groups.items[group]));
    }
    return writer->sink->result;
}

tecs_result tecs_write_groups(tecs_sink *sink, const tecs_saving *saving)
{
    group_writer writer = {.sink = sink, .saving = saving};
    tecs_result result = write_all(&writer);
    for (uint32_t number = 0; number < writer.table.count; number++) {
        tecs_array_free(&writer.table.items[number].steps);
    }
    tecs_array_free(&writer.table);
    tecs_array_free(&writer.columns);
    tecs_map_free(&writer.encodings);
    tecs_map_free(&writer.names.numbers);
    tecs_arena_free(&writer.names.memory);
    return result;
}
