#include "ecs/staging/command_log.h"

#include "ecs/components/value.h"
#include "ecs/staging/edit.h"
#include "ecs/staging/view.h"

enum {
    LARGE_MAP = 16384,
    SPARSE_MAP_RATIO = 256
};

static void link_command(tecs_command_log *log, tecs_command *command)
{
    command->next = NULL;
    *(log->last != NULL ? &log->last->next : &log->first) = command;
    log->last = command;
}

static void drop_command(const tecs_command *command)
{
    tecs_value_drop(command->value);
    if (command->writer != NULL) {
        tecs_writer_release(command->writer);
    }
}

tecs_command *tecs_command_log_append(tecs_command_log *log, const tecs_command *model)
{
    tecs_command *command = TECS_ARENA_NEW(&log->arena, tecs_command, 1);
    if (command == NULL) {
        return NULL;
    }
    *command = *model;
    const tecs_component_type *type = tecs_type_with_id(model->value.component.id);
    if (tecs_value_keep(type, &command->value, &log->arena) != TECS_OK) {
        return NULL;
    }
    if (command->writer != NULL) {
        command->writer->holders++;
    }
    link_command(log, command);
    return command;
}

void tecs_command_log_clear(tecs_command_log *log)
{
    for (const tecs_command *command = log->first; command != NULL; command = command->next) {
        drop_command(command);
    }
    log->first = NULL;
    log->last = NULL;
    tecs_map_clear(&log->latest_by_entity);
    tecs_arena_reset(&log->arena);
}

void tecs_command_log_free(tecs_command_log *log)
{
    tecs_command_log_clear(log);
    tecs_map_free(&log->latest_by_entity);
    tecs_arena_free(&log->arena);
}

/// The map has room for the command's entity.
static void note_waiting(tecs_store *store, tecs_command *command)
{
    tecs_map *latest = &store->deferred.latest_by_entity;
    command->previous_for_entity = tecs_map_get(latest, command->entity);
    (void)tecs_map_set(latest, command->entity, command);
    tecs_index_entry(&store->index, command->entity)->flags |= TECS_ENTRY_DEFERRED;
}

tecs_result tecs_defer(tecs_store *store, tecs_command command)
{
    tecs_command_log *log = &store->deferred;
    TECS_TRY(tecs_store_use_type(store, tecs_type_with_id(command.value.component.id)));
    if (!tecs_map_reserve(&log->latest_by_entity, log->latest_by_entity.count + 1)) {
        return TECS_ERR_MEMORY;
    }
    command.from_callback = store->publishing;
    tecs_command *logged = tecs_command_log_append(log, &command);
    if (logged == NULL) {
        return tecs_last_result();
    }
    note_waiting(store, logged);
    return TECS_OK;
}

const tecs_command *tecs_deferred_latest(
    const tecs_store *store, tecs_entity entity, uint32_t component_id)
{
    const tecs_command *command = tecs_map_get(&store->deferred.latest_by_entity, entity);
    while (command != NULL && command->value.component.id != component_id) {
        command = command->previous_for_entity;
    }
    return command;
}

static void clear_waiting_flags(tecs_store *store)
{
    for (const tecs_command *command = store->deferred.first; command != NULL;
         command = command->next) {
        tecs_entry *entry = tecs_index_find(&store->index, command->entity);
        if (entry != NULL) {
            entry->flags &= ~TECS_ENTRY_DEFERRED;
        }
    }
}

static tecs_result stage_command(tecs_store *store, const tecs_command *command)
{
    switch (command->kind) {
    case TECS_COMMAND_SET:
        return tecs_edit_set(store, command->entity, command->value, TECS_WRITE_AT_ONCE);
    case TECS_COMMAND_REMOVE:
        return tecs_edit_remove(store, command->entity, command->value.component);
    default:
        return tecs_edit_await_writer(store, command->entity, command->writer);
    }
}

tecs_result tecs_deferred_replay(tecs_store *store, bool *progressed)
{
    tecs_command_log *log = &store->deferred;
    tecs_command *next = log->first;
    if (next == NULL) {
        return TECS_OK;
    }
    // A map that one large batch grew must not make every later barrier pay for clearing it.
    bool oversized = log->latest_by_entity.capacity > LARGE_MAP &&
        log->latest_by_entity.count < log->latest_by_entity.capacity / SPARSE_MAP_RATIO;
    clear_waiting_flags(store);
    tecs_map_clear(&log->latest_by_entity);
    log->first = NULL;
    log->last = NULL;

    tecs_result result = TECS_OK;
    while (next != NULL) {
        tecs_command *command = next;
        next = command->next;
        const tecs_entry *entry = tecs_index_find(&store->index, command->entity);
        bool wanted =
            result == TECS_OK && entry != NULL && (entry->flags & TECS_ENTRY_DESPAWNING) == 0;
        if (wanted && tecs_entry_must_wait(store, entry)) {
            link_command(log, command);
            note_waiting(store, command);
            continue;
        }
        if (wanted) {
            result = stage_command(store, command);
            *progressed |= !command->from_callback;
        }
        drop_command(command);
    }
    if (log->first == NULL) {
        (oversized ? tecs_command_log_free : tecs_command_log_clear)(log);
    }
    return result;
}

void tecs_deferred_discard(tecs_store *store)
{
    clear_waiting_flags(store);
    tecs_command_log_clear(&store->deferred);
}
