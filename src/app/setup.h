/// What a game's plugin and startup phases did, for telling whether new code does the same.
#ifndef TECS_APP_SETUP_H
#define TECS_APP_SETUP_H

#include "tecs/app.h"

#define TECS_MAX_SETUP_SEEDS 16U

typedef struct tecs_app_setup {
    bool is_complete;
    /// With `watch`: a digest of each entity's id and the names of its components.
    uint64_t roster;
    uint32_t first_seed; ///< The world's, before the plugin.
    uint32_t seeds[TECS_MAX_SETUP_SEEDS];
    uint32_t seed_count;
    uint32_t seeds_used;
} tecs_app_setup;

/// Given an `earlier` set-up, this one gets the same seeds, whatever it asks for.
tecs_result tecs_app_begin_setup(tecs_app *app, const tecs_app_setup *earlier);
void tecs_app_end_setup(tecs_app *app);

#endif
