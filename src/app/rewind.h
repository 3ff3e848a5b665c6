/// An application's ring of snapshots, and the tools that use it.
#ifndef TECS_APP_REWIND_H
#define TECS_APP_REWIND_H

#include "debug/rewind/ring.h"
#include "tecs/app.h"

#define TECS_REWIND_PROBLEM_CAPACITY 512

typedef struct tecs_app_rewind {
    tecs_rewind_ring ring;                      ///< Its capacity is 0 without `debug`.
    char problem[TECS_REWIND_PROBLEM_CAPACITY]; ///< Why the latest snapshot was not kept, or empty.
} tecs_app_rewind;

tecs_result tecs_app_open_rewind(tecs_app *app);
void tecs_app_close_rewind(tecs_app *app);

/// After the start, as frame 0, and after each update.
void tecs_app_keep_frame(tecs_app *app, uint64_t frame);

#endif
