/// Putting an application with new code in the place of the one that is running.
#ifndef TECS_APP_SUCCESSION_H
#define TECS_APP_SUCCESSION_H

#include "tecs/app.h"

/// Starts `next` in the window of `running`, between two of its updates, and gives it the world by
/// snapshot. If that world would not fit, `next` keeps the one that it set up, and the log says
/// why. `running` is then stopped, without its shutdown phases. After a failure `next` is, and
/// `running` goes on, and the failure has been logged and is the crash of `next`.
tecs_result tecs_app_succeed(tecs_app *next, tecs_app *running);

#endif
