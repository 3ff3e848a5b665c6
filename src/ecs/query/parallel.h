/// Running a query on several threads.
///
/// While it runs nothing in the store changes: each range of rows logs its calls and its marks,
/// and the calling thread applies the logs afterwards, in row order.
#ifndef TECS_ECS_QUERY_PARALLEL_H
#define TECS_ECS_QUERY_PARALLEL_H

#include "ecs/storage/store.h"

/// Logs a call made by the range that this thread is running.
tecs_result tecs_parallel_log(const tecs_command *command);
void tecs_parallel_log_mark(
    tecs_archetype *archetype, tecs_column *column, uint32_t first, uint32_t count);

/// Stops the threads. The next parallel query starts them again.
void tecs_parallel_destroy(tecs_store *store);

#endif
