// Reading a whole binary snapshot.
#include "base/checksum.h"
#include "base/file.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/read_groups.h"

#include <inttypes.h>

/// The least that each takes in a snapshot.
enum {
    LEAST_STRING_SIZE = 5,
    LEAST_DATA_SIZE = LEAST_STRING_SIZE + 12,
    LEAST_STREAM_SIZE = LEAST_STRING_SIZE + 16
};

#define LARGEST_FILE ((size_t)16 << 30)

static tecs_result check_header(const char *bytes, size_t size, uint32_t *version)
{
    tecs_snapshot_header header = {0};
    if (bytes == NULL || size == 0 ||
        memcmp(bytes, TECS_SNAPSHOT_MAGIC, TECS_MIN(size, sizeof header.magic)) != 0) {
        return tecs_fail(TECS_ERR_FORMAT, "this is not a Tecs snapshot");
    }
    if (size < sizeof header) {
        return tecs_fail(TECS_ERR_FORMAT, "the snapshot is cut off within its header");
    }
    memcpy(&header, bytes, sizeof header);
    if (header.version == 0 || header.version > TECS_SNAPSHOT_VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot has version %u, and this release reads up to version %u", header.version,
            TECS_SNAPSHOT_VERSION);
    }
    if (header.size != size) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot is %s: it has %zu bytes instead of %" PRIu64,
            size < header.size ? "cut off" : "too long", size, header.size);
    }
    if (header.reserved != 0 ||
        tecs_checksum(bytes + sizeof header, size - sizeof header) != header.checksum) {
        return tecs_fail(TECS_ERR_FORMAT, "the snapshot is damaged: its checksum does not match");
    }
    *version = header.version;
    return TECS_OK;
}

static tecs_result read_names(tecs_reader *reader, tecs_name_list *names)
{
    uint32_t count = tecs_reader_count(reader, LEAST_STRING_SIZE);
    for (uint32_t index = 0; index < count; index++) {
        if (!tecs_array_push(names, tecs_reader_string(reader))) {
            return TECS_ERR_MEMORY;
        }
    }
    return tecs_reader_result(reader);
}

static tecs_result read_schedule(tecs_reader *reader, tecs_loading *loading)
{
    uint64_t accumulator_bits = tecs_reader_u64(reader);
    memcpy(&loading->accumulator, &accumulator_bits, sizeof loading->accumulator);
    loading->steps = tecs_reader_u64(reader);
    TECS_TRY(read_names(reader, &loading->disabled_phases));
    return read_names(reader, &loading->states);
}

static tecs_result read_slots(tecs_reader *reader, tecs_loading *loading)
{
    loading->slot_count = tecs_reader_u32(reader);
    loading->last_spawn_order = tecs_reader_u32(reader);
    loading->fresh_generation = tecs_reader_u32(reader);
    loading->free_count = tecs_reader_count(reader, sizeof(tecs_entity));
    loading->free_ids = tecs_reader_take(reader, loading->free_count, sizeof(tecs_entity));
    return tecs_reader_result(reader);
}

static tecs_result read_random_streams(tecs_reader reader, tecs_loading *loading)
{
    loading->has_random = true;
    loading->random_seed = tecs_reader_u32(&reader);
    uint32_t count = tecs_reader_count(&reader, LEAST_STREAM_SIZE);
    for (uint32_t index = 0; index < count; index++) {
        tecs_saved_stream stream = {.name = tecs_reader_string(&reader)};
        const char *state = tecs_reader_take(&reader, 1, sizeof stream.generator);
        TECS_TRY(tecs_reader_result(&reader));
        memcpy(&stream.generator, state, sizeof stream.generator);
        if (!tecs_array_push(&loading->streams, stream)) {
            return TECS_ERR_MEMORY;
        }
    }
    return tecs_reader_result(&reader);
}

static tecs_result read_data(tecs_reader *reader, tecs_loading *loading)
{
    uint32_t count = tecs_reader_count(reader, LEAST_DATA_SIZE);
    for (uint32_t index = 0; index < count; index++) {
        tecs_snapshot_data data = {.key = tecs_reader_string(reader)};
        data.lua_value = tecs_reader_u32(reader) != 0;
        data.size = tecs_reader_u64(reader);
        size_t start = reader->position;
        data.bytes = tecs_reader_take(reader, data.size, 1);
        TECS_TRY(tecs_reader_result(reader));
        if (strcmp(data.key, TECS_RANDOM_DATA_KEY) == 0) {
            TECS_TRY(read_random_streams(
                (tecs_reader){reader->bytes, reader->position, start, false}, loading));
        } else if (!tecs_array_push(&loading->data, data)) {
            return TECS_ERR_MEMORY;
        }
    }
    return tecs_reader_result(reader);
}

static tecs_result read_snapshot(tecs_decoder *decoder)
{
    tecs_reader *reader = &decoder->reader;
    tecs_loading *loading = decoder->loading;
    TECS_TRY(check_header(reader->bytes, reader->size, &loading->version));
    reader->position = sizeof(tecs_snapshot_header);
    uint32_t flags = tecs_reader_u32(reader);
    if ((flags & ~(uint32_t)TECS_SNAPSHOT_EXACT) != 0) {
        return tecs_reader_fail(reader, "it has unknown flags");
    }
    loading->exact = flags != 0;
    TECS_TRY(read_schedule(reader, loading));
    TECS_TRY(read_slots(reader, loading));
    TECS_TRY(tecs_read_groups(decoder));
    TECS_TRY(read_data(reader, loading));
    return reader->position == reader->size ? TECS_OK
                                            : tecs_reader_fail(reader, "it goes on after its end");
}

tecs_result tecs_snapshot_load(
    tecs_world *world, const void *bytes, size_t size, tecs_snapshot_prelude *prelude)
{
    tecs_loading loading;
    tecs_result result = tecs_loading_begin(&loading, world);
    if (result == TECS_OK) {
        tecs_decoder decoder = {.reader = {.bytes = bytes, .size = size}, .loading = &loading};
        result = read_snapshot(&decoder);
        tecs_array_free(&decoder.names);
    }
    return tecs_loading_finish(&loading, result, prelude);
}

tecs_result tecs_snapshot_load_file(
    tecs_world *world, const char *path, tecs_snapshot_prelude *prelude)
{
    if (path == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "loading a file needs a path");
    }
    tecs_file_contents file;
    TECS_TRY(tecs_file_read(path, LARGEST_FILE, &file));
    tecs_result result = tecs_snapshot_load(world, file.bytes, file.size, prelude);
    tecs_free(file.bytes);
    return result == TECS_OK ? result : tecs_fail(result, "%s: %s", path, tecs_last_error());
}
