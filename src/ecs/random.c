/// The xoshiro128** generator.
#include "ecs/random_streams.h"

#include <string.h>

#define GOLDEN_RATIO 0x9E3779B9U
#define FNV_OFFSET_BASIS 0x811C9DC5U
#define FNV_PRIME 0x01000193U

static uint32_t mix(uint32_t word)
{
    word = (word ^ (word >> 16)) * 0x21F0AAADU;
    word = (word ^ (word >> 15)) * 0x735A2D97U;
    return word ^ (word >> 15);
}

static uint32_t rotate_left(uint32_t word, int bits)
{
    return (word << bits) | (word >> (32 - bits));
}

tecs_random tecs_random_seeded(uint32_t seed)
{
    tecs_random random;
    for (uint32_t index = 0; index < TECS_COUNT_OF(random.state); index++) {
        random.state[index] = mix(seed + (index + 1) * GOLDEN_RATIO);
    }
    return random;
}

tecs_random tecs_random_stream_start(uint32_t world_seed, const char *name)
{
    uint32_t hash = FNV_OFFSET_BASIS;
    for (const char *letter = name; *letter != '\0'; letter++) {
        hash = (hash ^ (unsigned char)*letter) * FNV_PRIME;
    }
    return tecs_random_seeded(mix(hash ^ mix(world_seed)));
}

tecs_result tecs_random_set_state(tecs_random *random, const uint32_t words[4])
{
    if (random == NULL || words == NULL || (words[0] | words[1] | words[2] | words[3]) == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a generator's state is four words, not all zero");
    }
    memmove(random->state, words, sizeof random->state);
    return TECS_OK;
}

uint32_t tecs_random_word(tecs_random *random)
{
    if (random == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot draw a number: the generator is null");
        return 0;
    }
    uint32_t *state = random->state;
    uint32_t word = rotate_left(state[1] * 5, 7) * 9;
    uint32_t shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_left(state[3], 11);
    return word;
}

double tecs_random_next(tecs_random *random)
{
    return tecs_random_word(random) * 0x1p-32;
}

double tecs_random_range(tecs_random *random, double low, double high)
{
    // Two statements, which a compiler may not fuse into one differently rounded instruction.
    double offset = tecs_random_next(random) * (high - low);
    return low + offset;
}

tecs_result tecs_random_integer(tecs_random *random, int64_t low, int64_t high, int64_t *value)
{
    if (random == NULL || value == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot draw: the generator or the output is null");
    }
    if (high < low) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the range from %lld to %lld is empty", (long long)low,
            (long long)high);
    }
    double choices = (double)((uint64_t)high - (uint64_t)low) + 1.0;
    *value = (int64_t)((uint64_t)low + (uint64_t)(tecs_random_next(random) * choices));
    return TECS_OK;
}

static void swap_bytes(unsigned char *first, unsigned char *second, size_t size)
{
    for (size_t index = 0; index < size; index++) {
        unsigned char byte = first[index];
        first[index] = second[index];
        second[index] = byte;
    }
}

void tecs_random_shuffle(tecs_random *random, void *items, size_t count, size_t item_size)
{
    unsigned char *bytes = items;
    for (size_t left = count; left > 1 && bytes != NULL && random != NULL; left--) {
        size_t chosen = (size_t)(tecs_random_next(random) * (double)left);
        swap_bytes(bytes + (left - 1) * item_size, bytes + chosen * item_size, item_size);
    }
}
