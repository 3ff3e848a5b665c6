// Running batch writers, once their entities have their rows.
#include "ecs/commit/notify.h"
#include "ecs/commit/wave.h"
#include "ecs/staging/view.h"
#include "tecs/ecs/dirty.h"

static tecs_result run_batch(tecs_store *store, const tecs_stage *stage, tecs_write_batch batch)
{
    tecs_row_runs runs;
    TECS_TRY(tecs_runs_begin(&runs, store, batch.count));
    for (uint32_t index = batch.first; index < batch.first + batch.count; index++) {
        tecs_entry *entry = tecs_index_find(&store->index, stage->write_targets.items[index]);
        if (entry != NULL) {
            entry->flags &= ~TECS_ENTRY_AWAITS_WRITER;
            tecs_runs_add(&runs, tecs_entry_archetype(store, entry), entry->row);
        }
    }
    const tecs_writer *writer = batch.writer;
    tecs_rows rows;
    while (writer->callback.run != NULL && tecs_runs_next(&runs, &rows)) {
        tecs_archetype_mark_rows(rows.archetype, writer->component, rows.first, rows.count);
        rows.user = writer->callback.user;
        TECS_TRY(writer->callback.run(&rows));
    }
    return TECS_OK;
}

tecs_result tecs_wave_write(tecs_store *store, const tecs_stage *stage)
{
    for (uint32_t index = 0; index < stage->writes.count; index++) {
        TECS_TRY(run_batch(store, stage, stage->writes.items[index]));
    }
    return TECS_OK;
}
