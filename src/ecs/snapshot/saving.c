#include "ecs/snapshot/saving.h"

#include "ecs/snapshot/handlers.h"
#include "ecs/states.h"
#include "ecs/world.h"

#include <string.h>

static tecs_result check_open(const tecs_saving *saving)
{
    if (saving == NULL || !saving->open) {
        return tecs_fail(
            TECS_ERR_STATE, "a snapshot can only be added to while OnSnapshotSave is emitted");
    }
    return TECS_OK;
}

static tecs_result check_data(const tecs_saving *saving, const tecs_snapshot_data *data)
{
    TECS_TRY(tecs_snapshot_check_key(data->key));
    if (data->bytes == NULL && data->size > 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "the snapshot data '%s' has a size but no bytes", data->key);
    }
    for (uint32_t index = 0; index < saving->data.count; index++) {
        if (strcmp(saving->data.items[index].key, data->key) == 0) {
            return tecs_fail(
                TECS_ERR_EXISTS, "the snapshot already has data under '%s'", data->key);
        }
    }
    return TECS_OK;
}

tecs_result tecs_saving_add_data(tecs_saving *saving, const tecs_snapshot_data *data)
{
    TECS_TRY(check_open(saving));
    if (data == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the snapshot data is null");
    }
    TECS_TRY(check_data(saving, data));
    tecs_snapshot_data kept = *data;
    void *bytes = tecs_arena_take(&saving->memory, data->size, 1);
    kept.key = tecs_arena_copy_string(&saving->memory, data->key);
    kept.bytes = bytes;
    if (bytes == NULL || kept.key == NULL || !tecs_array_push(&saving->data, kept)) {
        return TECS_ERR_MEMORY;
    }
    if (data->size > 0) {
        memcpy(bytes, data->bytes, data->size);
    }
    return TECS_OK;
}

tecs_result tecs_saving_exclude(tecs_saving *saving, tecs_component component)
{
    TECS_TRY(check_open(saving));
    if (tecs_type_require(component) == NULL) {
        return tecs_last_result();
    }
    return tecs_array_push(&saving->excluded, component) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result run_handlers(tecs_saving *saving, tecs_buffer *scratch)
{
    const tecs_snapshot_state *state = saving->world->snapshots;
    for (uint32_t index = 0; index < state->handlers.count; index++) {
        tecs_snapshot_handler handler = state->handlers.items[index];
        scratch->size = 0;
        if (handler.save != NULL) {
            TECS_TRY(handler.save(saving->world, scratch, handler.user));
        }
        if (scratch->size > 0) {
            tecs_snapshot_data data = {
                handler.name, scratch->bytes, scratch->size, handler.lua_value};
            TECS_TRY(tecs_saving_add_data(saving, &data));
        }
    }
    return TECS_OK;
}

static tecs_result gather_data(tecs_saving *saving)
{
    for (uint32_t index = 0; index < saving->desc.data_count; index++) {
        TECS_TRY(tecs_saving_add_data(
            saving, saving->desc.data != NULL ? &saving->desc.data[index] : NULL));
    }
    TECS_TRY(tecs_commit(saving->world));
    TECS_TRY(tecs_emit(saving->world, 0, TECS_ON_SNAPSHOT_SAVE, &(tecs_save_event){saving}));
    tecs_buffer scratch = {0};
    tecs_result result = run_handlers(saving, &scratch);
    tecs_buffer_free(&scratch);
    TECS_TRY(result);
    // Observers and handlers may have staged work of their own.
    return tecs_commit(saving->world);
}

static tecs_result gather_states(tecs_saving *saving)
{
    const char *name = NULL;
    for (uint32_t index = 0; (name = tecs_state_at(saving->world, index)) != NULL; index++) {
        if (!tecs_state_find(saving->world, name)->transient &&
            !tecs_array_push(&saving->states, name)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

tecs_result tecs_saving_begin(tecs_saving *saving, tecs_world *world, const tecs_save_desc *desc)
{
    *saving = (tecs_saving){.desc = desc != NULL ? *desc : (tecs_save_desc){0}};
    TECS_TRY(tecs_store_check_idle(tecs_world_store(world), "save"));
    tecs_snapshot_state *state = tecs_snapshot_state_of(world);
    if (state == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (state->saving) {
        return tecs_fail(TECS_ERR_STATE, "cannot save or hash while the world is being saved");
    }
    saving->world = world;
    state->saving = true;
    state->saves_begun++;
    world->busy++;

    saving->open = true;
    tecs_result result = gather_data(saving);
    saving->open = false;
    TECS_TRY(result);

    tecs_store_hold(&world->store);
    saving->holding = true;
    TECS_TRY(gather_states(saving));
    return tecs_saving_select(saving);
}

static void free_group(tecs_saved_group *group)
{
    for (uint32_t column = 0; column < group->shape->column_count; column++) {
        tecs_buffer_free(&group->serialized[column]);
    }
    tecs_array_free(&group->runs);
}

tecs_result tecs_saving_end(tecs_saving *saving, tecs_result result)
{
    if (saving->world == NULL) {
        return result;
    }
    for (uint32_t index = 0; index < saving->groups.count; index++) {
        free_group(saving->groups.items[index]);
    }
    tecs_array_free(&saving->groups);
    tecs_array_free(&saving->states);
    tecs_array_free(&saving->excluded);
    tecs_array_free(&saving->data);
    tecs_arena_free(&saving->memory);
    saving->world->snapshots->saving = false;
    saving->world->busy--;
    return saving->holding ? tecs_store_end_hold(&saving->world->store, result) : result;
}
