// Finding columns that a system changed without marking them, in a checked world.
#include "base/checksum.h"
#include "ecs/hooks.h"
#include "ecs/world.h"
#include "tecs/ecs/dirty.h"
#include "tecs/log.h"

#include <string.h>

static uint64_t hash_column(const tecs_archetype *archetype, const tecs_column *column)
{
    return tecs_checksum(column->data, (size_t)column->size * archetype->count);
}

void tecs_audit_begin(tecs_world *world)
{
    if (!world->options.checked) {
        return;
    }
    tecs_store *store = &world->store;
    store->audit_counter = store->write_counter;
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        for (uint32_t column = 1; archetype->count > 0 && column < archetype->column_count;
             column++) {
            archetype->columns[column].audit_hash =
                hash_column(archetype, &archetype->columns[column]);
        }
    }
}

static void audit_column(const tecs_archetype *archetype, tecs_column *column, const char *system)
{
    if (tecs_archetype_last_write(archetype, column->component) > archetype->store->audit_counter ||
        hash_column(archetype, column) == column->audit_hash) {
        return;
    }
    // Once for each system, rather than every frame.
    uint64_t culprit = tecs_checksum(system, strlen(system));
    if (column->audit_culprit != culprit) {
        column->audit_culprit = culprit;
        tecs_log(tecs_logger_get("tecs.ecs"), TECS_LOG_WARN,
            "system '%s' changed %s without marking it; write through getMut, or call "
            "markComponentDirty",
            system, column->type->desc.name);
    }
}

void tecs_audit_end(tecs_world *world, const char *system)
{
    if (!world->options.checked) {
        return;
    }
    for (uint32_t index = 0; index < world->store.announced.count; index++) {
        tecs_archetype *archetype = world->store.announced.items[index];
        for (uint32_t column = 1; archetype->count > 0 && column < archetype->column_count;
             column++) {
            audit_column(archetype, &archetype->columns[column], system);
        }
    }
}
