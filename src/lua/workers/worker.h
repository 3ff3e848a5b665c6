/// A thread that exchanges messages with the one that started it, its parent.
#ifndef TECS_LUA_WORKERS_WORKER_H
#define TECS_LUA_WORKERS_WORKER_H

#include "lua/workers/channel.h"

typedef struct tecs_worker tecs_worker;

typedef enum tecs_worker_side {
    TECS_SIDE_PARENT,
    TECS_SIDE_WORKER,
} tecs_worker_side;

/// Runs on the worker's thread. A failure is logged.
typedef tecs_result (*tecs_worker_body)(tecs_worker *worker, const tecs_message *script);

/// `script` is for `body`, and is taken even on failure.
/// When the parent's loop closes, the worker's waits are cancelled and it is joined.
tecs_worker *tecs_worker_start(tecs_worker_body body, tecs_message *script);

/// The parent has no more use for it. Its inbox closes, and it is freed once it has ended.
void tecs_worker_release(tecs_worker *worker);

/// Takes the message even on failure. From the worker, one with a `call` is the answer to it, and
/// is dropped if nobody waits for that any more.
tecs_result tecs_worker_send(tecs_worker *worker, tecs_worker_side from, tecs_message *message);

/// Waits until `deadline`, and then fails with `TECS_ERR_TIMEOUT`. `*message` is null if no more
/// can come.
tecs_result tecs_worker_receive(
    tecs_worker *worker, tecs_worker_side side, double deadline, tecs_message **message);

/// Sends `request` as `tecs_worker_send` does, and waits for the answer to it.
tecs_result tecs_worker_call(tecs_worker *worker, tecs_message *request, tecs_message **answer);

/// Closes the inbox and waits for the worker to end. `*failure`, which lasts as long as the worker,
/// is its error or null.
tecs_result tecs_worker_stop(tecs_worker *worker, const char **failure);

/// The same, but a caller that is cancelled cannot wait: the worker's own waits are then cancelled
/// and it is joined, which is no failure.
tecs_result tecs_worker_close(tecs_worker *worker, const char **failure);

#endif
