// Sorting chosen rows into saved groups. `serialize` hooks run here, because one that omits its
// component puts that entity in another group.
#include "ecs/components/value.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/saving.h"
#include "ecs/staging/signature.h"

#include "ecs/schedule/task.h"

static bool is_custom(const tecs_column *column)
{
    return (tecs_saved_form(column->type) & TECS_SAVED_CUSTOM) != 0;
}

static tecs_saved_group *find_group(
    tecs_saving *saving, tecs_map *groups, const tecs_archetype *shape)
{
    tecs_saved_group *group = tecs_map_get(groups, shape->id);
    if (group != NULL) {
        return group;
    }
    group = TECS_ARENA_NEW(&saving->memory, tecs_saved_group, 1);
    tecs_buffer *serialized = TECS_ARENA_NEW(&saving->memory, tecs_buffer, shape->column_count);
    if (group == NULL || serialized == NULL) {
        return NULL;
    }
    memset(serialized, 0, shape->column_count * sizeof *serialized);
    *group = (tecs_saved_group){.shape = shape, .serialized = serialized};
    return tecs_array_push(&saving->groups, group) && tecs_map_set(groups, shape->id, group) ? group
                                                                                             : NULL;
}

static bool continues(const tecs_saved_run *earlier, tecs_saved_run rows)
{
    return earlier->archetype == rows.archetype && earlier->first + earlier->count == rows.first;
}

static tecs_result add_run(tecs_saving *saving, tecs_saved_group *group, tecs_saved_run rows)
{
    if (group->runs.count > 0 && continues(&group->runs.items[group->runs.count - 1], rows)) {
        group->runs.items[group->runs.count - 1].count += rows.count;
    } else if (!tecs_array_push(&group->runs, rows)) {
        return TECS_ERR_MEMORY;
    }
    group->count += rows.count;
    saving->entity_count += rows.count;
    return TECS_OK;
}

/// Appends the value as it is stored, or nothing if its hook omits it.
static tecs_result serialize_value(
    tecs_world *world, const tecs_component_type *type, const void *value, tecs_buffer *out)
{
    size_t start = out->size;
    if (tecs_type_has(type, TECS_TRAIT_EDGE)) {
        TECS_TRY(tecs_buffer_append(out, value, sizeof(tecs_entity)));
    }
    TECS_TRY(tecs_buffer_append(out, &(uint32_t){0}, sizeof(uint32_t)));
    size_t payload = out->size;
    tecs_task_pin();
    tecs_result result = type->desc.hooks.serialize(world, value, out, type->desc.hooks.user);
    tecs_task_unpin();
    if (result != TECS_OK) {
        return tecs_fail(result, "cannot save '%s': %s", type->desc.name, tecs_last_error());
    }
    if (out->size < payload || out->size - payload > UINT32_MAX) {
        return tecs_fail(
            TECS_ERR_LIMIT, "cannot save '%s': its hook must append under 4 GiB", type->desc.name);
    }
    uint32_t size = (uint32_t)(out->size - payload);
    memcpy(out->bytes + payload - sizeof size, &size, sizeof size);
    out->size = size > 0 ? out->size : start;
    return TECS_OK;
}

/// Fills the empty `out`, and leaves it empty if the cell is omitted.
static tecs_result serialize_cell(
    tecs_world *world, const tecs_component_type *type, void *cell, tecs_buffer *out)
{
    if (!tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        return serialize_value(world, type, cell, out);
    }
    uint32_t count = 0;
    TECS_TRY(tecs_buffer_append(out, &count, sizeof count));
    const void *edge = NULL;
    for (uint32_t index = 0; (edge = tecs_cell_edge(type, cell, index)) != NULL; index++) {
        size_t before = out->size;
        TECS_TRY(serialize_value(world, type, edge, out));
        count += out->size > before;
    }
    memcpy(out->bytes, &count, sizeof count);
    out->size = count > 0 ? out->size : 0;
    return TECS_OK;
}

/// One row of a shape that has hooks, with a buffer for each of the shape's columns.
typedef struct custom_row {
    const tecs_archetype *shape;
    tecs_buffer *cells;
    tecs_saved_run row;
} custom_row;

static tecs_result serialize_row(tecs_world *world, const custom_row *work, bool *omits)
{
    for (uint32_t index = 1; index < work->shape->column_count; index++) {
        const tecs_column *column = &work->shape->columns[index];
        if (is_custom(column)) {
            const tecs_archetype *source = work->row.archetype;
            void *cell = tecs_column_cell(
                &source->columns[tecs_find_column(source, column->component)], work->row.first);
            work->cells[index].size = 0;
            TECS_TRY(serialize_cell(world, column->type, cell, &work->cells[index]));
            *omits |= work->cells[index].size == 0;
        }
    }
    return TECS_OK;
}

static const tecs_archetype *shape_without_omitted(const custom_row *work)
{
    tecs_signature signature = {0};
    const tecs_archetype *shape = NULL;
    if (tecs_signature_copy(&signature, work->shape) == TECS_OK) {
        for (uint32_t index = 1; index < work->shape->column_count; index++) {
            if (is_custom(&work->shape->columns[index]) && work->cells[index].size == 0) {
                tecs_signature_remove(&signature, work->shape->columns[index].component);
            }
        }
        shape = tecs_signature_finish(&signature, work->shape->store);
    }
    tecs_signature_free(&signature);
    return shape;
}

static tecs_result add_custom_row(tecs_saving *saving, tecs_map *groups, const custom_row *work)
{
    bool omits = false;
    TECS_TRY(serialize_row(saving->world, work, &omits));
    const tecs_archetype *shape = omits ? shape_without_omitted(work) : work->shape;
    tecs_saved_group *group = shape != NULL ? find_group(saving, groups, shape) : NULL;
    if (group == NULL) {
        return tecs_last_result();
    }
    for (uint32_t index = 1; index < shape->column_count; index++) {
        const tecs_buffer *cell =
            &work->cells[tecs_find_column(work->shape, shape->columns[index].component)];
        TECS_TRY(tecs_buffer_append(&group->serialized[index], cell->bytes, cell->size));
    }
    return add_run(saving, group, work->row);
}

static tecs_result add_custom_rows(
    tecs_saving *saving, tecs_map *groups, const tecs_archetype *shape, tecs_saved_run rows)
{
    tecs_buffer *cells = tecs_allocate_zeroed(shape->column_count, sizeof *cells);
    if (cells == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_result result = TECS_OK;
    for (uint32_t row = rows.first; result == TECS_OK && row < rows.first + rows.count; row++) {
        result =
            add_custom_row(saving, groups, &(custom_row){shape, cells, {rows.archetype, row, 1}});
    }
    for (uint32_t column = 0; column < shape->column_count; column++) {
        tecs_buffer_free(&cells[column]);
    }
    tecs_free(cells);
    return result;
}

tecs_result tecs_saving_add_rows(
    tecs_saving *saving, tecs_map *groups, const tecs_archetype *shape, tecs_saved_run rows)
{
    for (uint32_t column = 1; column < shape->column_count; column++) {
        if (is_custom(&shape->columns[column])) {
            return add_custom_rows(saving, groups, shape, rows);
        }
    }
    tecs_saved_group *group = find_group(saving, groups, shape);
    return group != NULL ? add_run(saving, group, rows) : TECS_ERR_MEMORY;
}
