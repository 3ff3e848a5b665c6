/// Turns SIGINT and SIGTERM into a request that the frame loop can honour.
#ifndef TECS_BASE_INTERRUPT_H
#define TECS_BASE_INTERRUPT_H

#include "tecs/api.h"

/// Leaves alone a signal that the program ignores or handles itself. If the request is not
/// honoured, as when a game is stuck in a loop, another signal a second later ends the process.
void tecs_interrupt_listen(void);
void tecs_interrupt_stop_listening(void);

/// True once for each request.
bool tecs_interrupt_take(void);

/// Whether `tecs_interrupt_take` would be true.
bool tecs_interrupt_is_pending(void);

#endif
