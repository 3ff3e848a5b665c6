#include "ecs/snapshot/read_groups.h"

#include "ecs/components/value.h"
#include "ecs/staging/signature.h"

/// The least that each takes in a snapshot.
enum {
    LEAST_COMPONENT_SIZE = 17,
    LEAST_GROUP_SIZE = 20,
    COLUMN_ENTRY_SIZE = 12,
    LEAST_ROW_SIZE = 12
};

typedef struct saved_column {
    const tecs_decoding *decoding;
    tecs_component name;
} saved_column;

typedef struct group_reader {
    tecs_decoder *decoder;
    tecs_decoding *table;
    uint32_t table_count;
    TECS_ARRAY(saved_column) columns;
    tecs_signature signature;
} group_reader;

static tecs_result read_table(group_reader *groups)
{
    tecs_decoder *decoder = groups->decoder;
    groups->table_count = tecs_reader_count(&decoder->reader, LEAST_COMPONENT_SIZE);
    groups->table = TECS_ARENA_NEW(&decoder->loading->memory, tecs_decoding, groups->table_count);
    if (groups->table == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t number = 0; number < groups->table_count; number++) {
        tecs_decoding *decoding = &groups->table[number];
        TECS_TRY(tecs_decode_schema(decoder, decoding));
        if (number > 0 && strcmp(decoding[-1].type->desc.name, decoding->type->desc.name) >= 0) {
            return tecs_reader_fail(&decoder->reader, "components are repeated or out of order");
        }
    }
    return tecs_reader_result(&decoder->reader);
}

static bool may_follow(const saved_column *previous, const saved_column *column)
{
    if (previous == NULL || previous->decoding < column->decoding) {
        return true;
    }
    return previous->decoding == column->decoding && previous->name.target < column->name.target &&
        !column->decoding->type->desc.edges.exclusive;
}

static tecs_result read_column_entry(group_reader *groups)
{
    tecs_reader *reader = &groups->decoder->reader;
    uint32_t number = tecs_reader_u32(reader);
    tecs_entity target = tecs_reader_u64(reader);
    if (number >= groups->table_count) {
        return tecs_reader_fail(reader, "a column names no component");
    }
    saved_column column = {&groups->table[number], {groups->table[number].type->id, target}};
    const saved_column *previous =
        groups->columns.count > 0 ? &groups->columns.items[groups->columns.count - 1] : NULL;
    if (tecs_type_has(column.decoding->type, TECS_TRAIT_DENSE) != (target != 0) ||
        !may_follow(previous, &column)) {
        return tecs_reader_fail(reader, "columns are repeated, out of order or have bad targets");
    }
    if (!tecs_array_push(&groups->columns, column)) {
        return TECS_ERR_MEMORY;
    }
    return tecs_signature_add(&groups->signature, column.name, (int32_t)groups->columns.count - 1);
}

static bool was_required(const group_reader *groups, const char *name)
{
    for (uint32_t index = 0; index < groups->columns.count; index++) {
        const tecs_decoding *decoding = groups->columns.items[index].decoding;
        for (uint32_t position = 0; position < decoding->requirement_count; position++) {
            if (strcmp(decoding->requirements[position], name) == 0) {
                return true;
            }
        }
    }
    return false;
}

/// If an exact snapshot lacks something that was already required, and could have been saved, the
/// game had removed it. Adding it back would not be exact.
static void honour_removed_requirements(group_reader *groups)
{
    tecs_signature *signature = &groups->signature;
    for (uint32_t index = signature->parts.count; index > 0; index--) {
        const tecs_part *part = &signature->parts.items[index - 1];
        const tecs_component_desc *desc = &tecs_type_with_id(part->component.id)->desc;
        if (part->origin == TECS_ORIGIN_REQUIRED && !desc->transient &&
            was_required(groups, desc->name)) {
            tecs_array_remove(&signature->parts, index - 1);
        }
    }
}

static tecs_result read_signature(group_reader *groups)
{
    tecs_reader *reader = &groups->decoder->reader;
    uint32_t count = tecs_reader_count(reader, COLUMN_ENTRY_SIZE);
    if (count >= TECS_MAX_COLUMNS) {
        return tecs_reader_fail(reader, "a group has too many columns");
    }
    groups->columns.count = 0;
    groups->signature.parts.count = 0;
    groups->signature.joining.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(read_column_entry(groups));
    }
    TECS_TRY(tecs_signature_expand(&groups->signature));
    if (groups->decoder->loading->exact) {
        honour_removed_requirements(groups);
    }
    return tecs_reader_result(reader);
}

static tecs_result build_required_cells(
    tecs_loading *loading, tecs_value required, uint32_t count, tecs_loaded_column *column)
{
    const tecs_component_type *type = tecs_type_with_id(required.component.id);
    char *cells =
        tecs_arena_take(&loading->memory, (size_t)count * type->cell_size, type->cell_alignment);
    if (cells == NULL) {
        return TECS_ERR_MEMORY;
    }
    column->cells = cells;
    for (; column->built < count; column->built++) {
        TECS_TRY(tecs_cell_build(type, cells + (size_t)column->built * type->cell_size, required));
    }
    return TECS_OK;
}

static tecs_result read_cells(group_reader *groups, tecs_loaded_group *group)
{
    for (uint32_t index = 0; index < groups->columns.count; index++) {
        saved_column saved = groups->columns.items[index];
        tecs_loaded_column *column =
            &group->columns[tecs_find_column(group->archetype, saved.name)];
        TECS_TRY(tecs_decode_column(groups->decoder, saved.decoding, group->count, column));
    }
    for (uint32_t index = 0; index < groups->signature.parts.count; index++) {
        const tecs_part *part = &groups->signature.parts.items[index];
        if (part->origin == TECS_ORIGIN_REQUIRED) {
            TECS_TRY(build_required_cells(groups->decoder->loading, part->required, group->count,
                &group->columns[index + 1]));
        }
    }
    return TECS_OK;
}

static tecs_result read_group(group_reader *groups)
{
    tecs_reader *reader = &groups->decoder->reader;
    tecs_loading *loading = groups->decoder->loading;
    TECS_TRY(read_signature(groups));
    uint32_t count = tecs_reader_count(reader, LEAST_ROW_SIZE);
    if (count == 0) {
        return tecs_reader_fail(reader, "a group is empty");
    }
    tecs_archetype *archetype =
        tecs_signature_finish(&groups->signature, tecs_world_store(loading->world));
    tecs_loaded_group *group =
        archetype != NULL ? tecs_loading_add_group(loading, archetype, count) : NULL;
    if (group == NULL) {
        return tecs_last_result();
    }
    group->columns[TECS_ID_COLUMN].cells = tecs_reader_take(reader, count, sizeof(tecs_entity));
    group->spawn_orders = tecs_reader_take(reader, count, sizeof(uint32_t));
    return read_cells(groups, group);
}

static tecs_result read_all(group_reader *groups)
{
    TECS_TRY(read_table(groups));
    tecs_loading *loading = groups->decoder->loading;
    loading->archetype_count = tecs_reader_count(&groups->decoder->reader, LEAST_GROUP_SIZE);
    for (uint32_t index = 0; index < loading->archetype_count; index++) {
        TECS_TRY(read_group(groups));
    }
    return tecs_reader_result(&groups->decoder->reader);
}

tecs_result tecs_read_groups(tecs_decoder *decoder)
{
    group_reader groups = {.decoder = decoder};
    tecs_result result = read_all(&groups);
    tecs_array_free(&groups.columns);
    tecs_signature_free(&groups.signature);
    return result;
}
