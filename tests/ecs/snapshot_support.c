#include "ecs/snapshot_support.h"

#include "base/checksum.h"

enum {
    SIZE_OFFSET = 16,
    CHECKSUM_OFFSET = 24,
    HEADER_SIZE = 32,
    SOUND_COUNT = 3,
};

tecs_buffer saved;

void save(void)
{
    assert_ok(tecs_snapshot_save(world, NULL, &saved));
}

tecs_result try_load(void)
{
    return tecs_snapshot_load(world, saved.bytes, saved.size, NULL);
}

void load(void)
{
    assert_ok(try_load());
}

uint64_t world_hash(void)
{
    uint64_t hash = 0;
    assert_ok(tecs_world_hash(world, &hash));
    return hash;
}

void new_world(void)
{
    replace_world((tecs_world_desc){.registry = test_registry()});
}

uint8_t *find_in_saved(const void *part, size_t size)
{
    for (size_t at = HEADER_SIZE; at + size <= saved.size; at++) {
        if (memcmp(saved.bytes + at, part, size) == 0) {
            return saved.bytes + at;
        }
    }
    fail_msg("the snapshot does not hold those bytes");
    return saved.bytes;
}

void reseal(void)
{
    uint64_t size = saved.size;
    uint64_t checksum = tecs_checksum(saved.bytes + HEADER_SIZE, saved.size - HEADER_SIZE);
    memcpy(saved.bytes + SIZE_OFFSET, &size, sizeof size);
    memcpy(saved.bytes + CHECKSUM_OFFSET, &checksum, sizeof checksum);
}

static const char *sound_name(uint32_t id)
{
    static const char *const names[SOUND_COUNT + 1] = {NULL, "horn", "bell", "drum"};
    return id <= SOUND_COUNT ? names[id] : NULL;
}

static tecs_result sound_id(const char *name, uint32_t *id)
{
    for (*id = 1; *id <= SOUND_COUNT; *id += 1) {
        if (strcmp(sound_name(*id), name) == 0) {
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_NOT_FOUND, "unknown sound '%s'", name);
}

static const char *reversed_sound_name(uint32_t id)
{
    return sound_name(SOUND_COUNT + 1 - id);
}

static tecs_result reversed_sound_id(const char *name, uint32_t *id)
{
    TECS_TRY(sound_id(name, id));
    *id = SOUND_COUNT + 1 - *id;
    return TECS_OK;
}

const tecs_name_table sound_names = {"sound", sound_name, sound_id};
const tecs_name_table reversed_sound_names = {"sound", reversed_sound_name, reversed_sound_id};
