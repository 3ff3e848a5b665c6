/// The steps that publish one closed stage, in the order in which they run.
///
/// Callbacks may run between the steps and between a step's queues, where they see a consistent
/// world. What they stage goes to the other stage, or to the command log.
#ifndef TECS_ECS_COMMIT_WAVE_H
#define TECS_ECS_COMMIT_WAVE_H

#include "ecs/storage/store.h"

/// Cancels the staged work of despawning entities, sorts edit records into queues, and counts
/// every queue.
tecs_result tecs_wave_plan(tecs_store *store, tecs_stage *stage);

tecs_result tecs_wave_despawn(tecs_store *store, tecs_stage *stage);

/// Gives staged spawns their rows, and runs each batch's `fill`.
tecs_result tecs_wave_spawn(tecs_store *store, const tecs_stage *stage);
tecs_result tecs_wave_notify_spawned(const tecs_stage *stage);

/// Moves rows and stores their staged values, then runs batch writers.
tecs_result tecs_wave_move(tecs_store *store, const tecs_stage *stage);
tecs_result tecs_wave_write(tecs_store *store, const tecs_stage *stage);
tecs_result tecs_wave_notify_moved(tecs_store *store, const tecs_stage *stage);

/// Moves an edit's values into a row of its destination, in place of any that `source` gave it.
void tecs_edit_store_values(tecs_edit *edit, uint32_t row);

#endif
