/// Scopes, which close what they own however their body ends.
#ifndef TECS_IO_SCOPE_H
#define TECS_IO_SCOPE_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_scope tecs_scope;

typedef tecs_result (*tecs_close_fn)(void *value);

/// Runs `body` in a profiler zone called `name`, then closes the scope's values, newest first.
/// Every close is tried. The result is the first failure, and the message lists them all, the
/// body's first. The scope lasts until this returns.
TECS_API tecs_result tecs_scoped(
    const char *name, tecs_result (*body)(tecs_scope *scope, void *user), void *user);

/// Hands `value` to the scope. A null `value` fails with the thread's last error, so the result of
/// a call that opens something can go straight in. On any other failure it is closed at once.
TECS_API tecs_result tecs_scope_own(tecs_scope *scope, void *value, tecs_close_fn close);

TECS_END_DECLARATIONS

#endif
