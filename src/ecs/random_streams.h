/// What snapshots need of a world's random streams.
#ifndef TECS_ECS_RANDOM_STREAMS_H
#define TECS_ECS_RANDOM_STREAMS_H

#include "tecs/ecs/random.h"

typedef struct tecs_saved_stream {
    const char *name;
    tecs_random generator;
} tecs_saved_stream;

/// Where the stream of that name starts.
tecs_random tecs_random_stream_start(uint32_t world_seed, const char *name);

/// True once the world was seeded, gave out a stream or restored some.
bool tecs_random_streams_in_use(const tecs_world *world);

/// Steps through the streams by ascending name, from `*cursor` = 0. One that stands at its start
/// is left out: a load restarts it anyway, and merely naming a stream must not change the hash.
bool tecs_random_streams_next(const tecs_world *world, uint32_t *cursor, tecs_saved_stream *saved);

/// Checks and remembers a saved state. It changes nothing visible, and needs no undoing.
/// An empty or repeated name, or a state of all zeroes, fails with `TECS_ERR_FORMAT`.
tecs_result tecs_random_streams_prepare(
    tecs_world *world, uint32_t seed, const tecs_saved_stream *saved, uint32_t count);

/// Applies what was prepared, in place, and restarts the other streams from its seed.
void tecs_random_streams_restore(tecs_world *world);

/// Gives the seed to use in place of the one that a game chose.
typedef uint32_t (*tecs_seed_filter)(uint32_t seed, void *user);

/// Passes each later `tecs_world_seed_random` through `filter`, which may be null.
tecs_result tecs_random_streams_filter_seeds(
    tecs_world *world, tecs_seed_filter filter, void *user);

#endif
