/// Reading a snapshot's bytes within their bounds.
///
/// After a failure reads give zeroes and empty strings, so callers check `failed` once a step.
#ifndef TECS_ECS_SNAPSHOT_READER_H
#define TECS_ECS_SNAPSHOT_READER_H

#include "tecs/error.h"

#include <string.h>

typedef struct tecs_reader {
    const char *bytes;
    size_t size;
    size_t position;
    bool failed;
} tecs_reader;

/// Sets the error, with the position, unless there already is one. Returns `TECS_ERR_FORMAT`.
tecs_result tecs_reader_fail(tecs_reader *reader, const char *problem);

static inline tecs_result tecs_reader_result(const tecs_reader *reader)
{
    return reader->failed ? TECS_ERR_FORMAT : TECS_OK;
}

/// The next `count` items, at any alignment. Null if they are not all there.
static inline const char *tecs_reader_take(tecs_reader *reader, uint64_t count, size_t item_size)
{
    uint64_t size = 0;
    if (reader->failed || __builtin_mul_overflow(count, item_size, &size) ||
        size > reader->size - reader->position) {
        tecs_reader_fail(reader, "it ends too soon");
        return NULL;
    }
    const char *items = reader->bytes + reader->position;
    reader->position += size;
    return items;
}

static inline uint32_t tecs_load_u32(const void *numbers, size_t index)
{
    uint32_t number = 0;
    memcpy(&number, (const char *)numbers + index * sizeof number, sizeof number);
    return number;
}

static inline uint64_t tecs_load_u64(const void *numbers, size_t index)
{
    uint64_t number = 0;
    memcpy(&number, (const char *)numbers + index * sizeof number, sizeof number);
    return number;
}

/// Entities that were spawned together have consecutive ids, which can be dealt with as a run.
static inline bool tecs_ids_are_consecutive(const void *ids, size_t count)
{
    uint64_t first = tecs_load_u64(ids, 0);
    uint64_t strays = 0;
    for (size_t index = 0; index < count; index++) {
        strays |= tecs_load_u64(ids, index) ^ (first + index);
    }
    return strays == 0;
}

static inline uint32_t tecs_reader_u32(tecs_reader *reader)
{
    const char *bytes = tecs_reader_take(reader, 1, sizeof(uint32_t));
    return bytes != NULL ? tecs_load_u32(bytes, 0) : 0;
}

static inline uint64_t tecs_reader_u64(tecs_reader *reader)
{
    const char *bytes = tecs_reader_take(reader, 1, sizeof(uint64_t));
    return bytes != NULL ? tecs_load_u64(bytes, 0) : 0;
}

/// A count of items that each take at least `least_size` bytes, and so one that the rest of the
/// snapshot justifies allocating for.
uint32_t tecs_reader_count(tecs_reader *reader, size_t least_size);

/// Points into the snapshot. It may be null.
const char *tecs_reader_optional_string(tecs_reader *reader);
const char *tecs_reader_string(tecs_reader *reader);

#endif
