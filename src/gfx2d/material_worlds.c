/// Keeps the material ids in worlds right when the numbering changes.
#include "base/array.h"
#include "base/compiler.h"
#include "base/lock.h"
#include "gfx2d/material.h"
#include "tecs/ecs.h"

#include <SDL3/SDL_thread.h>
#include <string.h>

typedef struct known_world {
    tecs_world *world;
    SDL_ThreadID thread;
} known_world;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(known_world) worlds;

static void remove_world(void *world)
{
    tecs_lock_acquire(&lock);
    for (uint32_t index = worlds.count; index-- > 0;) {
        if (worlds.items[index].world == world) {
            tecs_array_remove(&worlds, index);
        }
    }
    if (worlds.count == 0) {
        tecs_array_free(&worlds);
    }
    tecs_lock_release(&lock);
}

tecs_result tecs_material_worlds_add(tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_intern("tecs.materials");
    if (key.id == 0) {
        return tecs_last_result();
    }
    if (tecs_resource_get(world, key) != NULL) {
        return TECS_OK;
    }
    tecs_lock_acquire(&lock);
    bool is_listed = tecs_array_push(&worlds, (known_world){world, SDL_GetCurrentThreadID()});
    tecs_lock_release(&lock);
    tecs_result result =
        is_listed ? tecs_resource_set(world, key, world, remove_world) : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        remove_world(world);
    }
    return result;
}

/// Counts only this thread's worlds, since another's may be in use. Null past the last.
static tecs_world *world_at(uint32_t wanted)
{
    tecs_world *found = NULL;
    tecs_lock_acquire(&lock);
    for (uint32_t index = 0; found == NULL && index < worlds.count; index++) {
        if (worlds.items[index].thread == SDL_GetCurrentThreadID() && wanted-- == 0) {
            found = worlds.items[index].world;
        }
    }
    tecs_lock_release(&lock);
    return found;
}

tecs_result tecs_material_worlds_commit(void)
{
    tecs_world *world;
    for (uint32_t index = 0; (world = world_at(index)) != NULL; index++) {
        TECS_TRY(tecs_commit(world));
    }
    return TECS_OK;
}

static bool holds_ids(const tecs_struct *layout)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        if (field->names == &tecs_material_names ||
            (field->nested != NULL && holds_ids(field->nested))) {
            return true;
        }
    }
    return false;
}

/// An id that was wild stays so.
static void renumber_id(char *at, const uint32_t *new_ids)
{
    uint32_t id;
    memcpy(&id, at, sizeof id);
    if (id < TECS_MAX_MATERIALS) {
        memcpy(at, &new_ids[id], sizeof id);
    }
}

static void renumber_value(const tecs_struct *layout, char *value, const uint32_t *new_ids)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        for (size_t element = 0; element < TECS_MAX(field->count, 1); element++) {
            if (field->names == &tecs_material_names) {
                renumber_id(value + field->offset + element * sizeof(uint32_t), new_ids);
            } else if (field->nested != NULL) {
                renumber_value(
                    field->nested, value + field->offset + element * field->nested->size, new_ids);
            }
        }
    }
}

static void renumber_archetype(tecs_archetype *archetype, const uint32_t *new_ids)
{
    uint32_t rows = tecs_archetype_count(archetype);
    for (uint32_t index = 0; index < tecs_archetype_component_count(archetype); index++) {
        tecs_component component = tecs_archetype_component(archetype, index);
        const tecs_struct *layout = &tecs_component_describe(component)->layout;
        char *column =
            rows > 0 && holds_ids(layout) ? tecs_archetype_write(archetype, component) : NULL;
        for (size_t row = 0; column != NULL && row < rows; row++) {
            renumber_value(layout, column + row * layout->size, new_ids);
        }
    }
}

void tecs_material_worlds_renumber(const tecs_material_numbering *old)
{
    uint32_t new_ids[TECS_MAX_MATERIALS];
    for (uint32_t id = 0; id < TECS_MAX_MATERIALS; id++) {
        new_ids[id] = id < old->count ? tecs_material_find(old->names[id]) : TECS_NO_MATERIAL;
        if (id < old->count && new_ids[id] == TECS_NO_MATERIAL) {
            new_ids[id] = 0;
        }
    }
    tecs_world *world;
    for (uint32_t index = 0; (world = world_at(index)) != NULL; index++) {
        for (uint32_t at = 0; at < tecs_world_archetype_count(world); at++) {
            renumber_archetype(tecs_world_archetype_at(world, at), new_ids);
        }
    }
}
