/// Random numbers that are the same on every machine, and that snapshots keep.
#ifndef TECS_ECS_RANDOM_H
#define TECS_ECS_RANDOM_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

#define TECS_DEFAULT_SEED 0x5EED1234U

/// A xoshiro128** generator. A copy goes on from the same point.
typedef struct tecs_random {
    uint32_t state[4]; ///< Never all zero.
} tecs_random;

/// A generator that no world owns. Assign it to another to restart that one.
TECS_API tecs_random tecs_random_seeded(uint32_t seed);

/// Fails if all four words are zero.
TECS_API tecs_result tecs_random_set_state(tecs_random *random, const uint32_t words[4]);

/// The next 32 bits. Each call below draws one word for each number it needs.
TECS_API uint32_t tecs_random_word(tecs_random *random);

/// From 0 up to, but not including, 1.
TECS_API double tecs_random_next(tecs_random *random);

/// From `low` up to, but not including, `high`.
TECS_API double tecs_random_range(tecs_random *random, double low, double high);

/// From `low` to `high`, both included. Fails if `high` is below `low`.
TECS_API tecs_result tecs_random_integer(
    tecs_random *random, int64_t low, int64_t high, int64_t *value);

TECS_API void tecs_random_shuffle(tecs_random *random, void *items, size_t count, size_t item_size);

/// The world's generator of that name, at one address for the world's life. It starts from the
/// world's seed and the name alone, so drawing from one stream never disturbs another.
/// Returns null on failure.
TECS_API tecs_random *tecs_world_random_stream(tecs_world *world, const char *name);

/// Sets the world's seed, initially `TECS_DEFAULT_SEED`, and restarts its streams in place.
TECS_API tecs_result tecs_world_seed_random(tecs_world *world, uint32_t seed);
TECS_API uint32_t tecs_world_random_seed(const tecs_world *world);

TECS_END_DECLARATIONS

#endif
