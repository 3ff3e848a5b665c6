/// What the snapshot tests share: a buffer to save into, and a world that uses the whole format.
#ifndef TECS_TESTS_ECS_SNAPSHOT_SUPPORT_H
#define TECS_TESTS_ECS_SNAPSHOT_SUPPORT_H

#include "ecs/support.h"

/// Where `save` writes and `load` reads.
extern tecs_buffer saved;

void save(void);
#define SAVE_WITH(...) assert_ok(tecs_snapshot_save(world, &(tecs_save_desc){__VA_ARGS__}, &saved))
tecs_result try_load(void);
void load(void);
uint64_t world_hash(void);

/// Replaces the world with an empty one that looks names up in the test's registry.
void new_world(void);

/// The load of `saved` fails, and the world hashes as before.
#define assert_load_refused(code, text)              \
    do {                                             \
        uint64_t hash_before = world_hash();         \
        assert_fails(try_load(), code, text);        \
        assert_int_equal(world_hash(), hash_before); \
    } while (0)

/// Where `part` first occurs in `saved`.
uint8_t *find_in_saved(const void *part, size_t size);
/// Makes the header's size and checksum fit what `saved` now holds.
void reseal(void);

/// The description of a struct, from its `tecs_field` array.
#define LAYOUT(Type, fields) \
    ((tecs_struct){#Type, sizeof(Type), _Alignof(Type), fields, TECS_COUNT_OF(fields), NULL})

/// Ids 1 to 3 are "horn", "bell" and "drum", or the reverse.
extern const tecs_name_table sound_names;
extern const tecs_name_table reversed_sound_names;

/// Makes a new world with the sampler's components, states and handler. The files in
/// tests/fixtures were saved from the sampler, so what it defines and checks must never change.
void sampler_define(void);
void sampler_fill(void);
/// Checks a world into which the filled sampler was loaded.
void sampler_check(void);

#endif
