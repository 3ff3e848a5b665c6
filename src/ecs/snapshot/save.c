// Writing a whole snapshot, or only its checksum, which is the world's hash.
#include "base/file.h"
#include "ecs/random_streams.h"
#include "ecs/schedule/schedule.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/write_entities.h"

/// Room for what is not rows, in most snapshots.
enum {
    USUAL_OVERHEAD = 4096
};

static void write_clock(tecs_sink *sink, const tecs_world *world)
{
    tecs_fixed_timing timing = tecs_world_fixed_timing(world);
    tecs_sink_write(sink, &timing.accumulator, sizeof timing.accumulator);
    tecs_sink_u64(sink, timing.steps);
}

/// Returns how many there are, and writes their names if given a sink.
static uint32_t visit_disabled_phases(tecs_sink *sink, const tecs_world *world)
{
    uint32_t count = 0;
    for (tecs_phase leaf = tecs_schedule_next_leaf(world, TECS_PHASE_NONE); leaf != TECS_PHASE_NONE;
         leaf = tecs_schedule_next_leaf(world, leaf)) {
        bool disabled = !tecs_phase_is_enabled(world, leaf);
        count += disabled;
        if (disabled && sink != NULL) {
            tecs_sink_string(sink, tecs_phase_name(world, leaf));
        }
    }
    return count;
}

static void write_states(tecs_sink *sink, const tecs_saving *saving)
{
    tecs_sink_u32(sink, saving->states.count);
    for (uint32_t index = 0; index < saving->states.count; index++) {
        tecs_sink_string(sink, saving->states.items[index]);
    }
}

static void write_data_header(tecs_sink *sink, const char *key, bool lua_value, size_t size)
{
    tecs_sink_string(sink, key);
    tecs_sink_u32(sink, lua_value);
    tecs_sink_u64(sink, size);
}

static void write_random_streams(tecs_sink *sink, const tecs_world *world)
{
    tecs_saved_stream stream;
    uint32_t count = 0;
    size_t size = 2 * sizeof(uint32_t);
    for (uint32_t cursor = 0; tecs_random_streams_next(world, &cursor, &stream); count++) {
        size += sizeof(uint32_t) + strlen(stream.name) + 1 + sizeof stream.generator;
    }
    write_data_header(sink, TECS_RANDOM_DATA_KEY, false, size);
    tecs_sink_u32(sink, tecs_world_random_seed(world));
    tecs_sink_u32(sink, count);
    for (uint32_t cursor = 0; tecs_random_streams_next(world, &cursor, &stream);) {
        tecs_sink_string(sink, stream.name);
        tecs_sink_write(sink, &stream.generator, sizeof stream.generator);
    }
}

static void write_data(tecs_sink *sink, const tecs_saving *saving)
{
    bool has_random = tecs_random_streams_in_use(saving->world);
    tecs_sink_u32(sink, saving->data.count + has_random);
    if (has_random) {
        write_random_streams(sink, saving->world);
    }
    for (uint32_t index = 0; index < saving->data.count; index++) {
        const tecs_snapshot_data *data = &saving->data.items[index];
        write_data_header(sink, data->key, data->lua_value, data->size);
        tecs_sink_write(sink, data->bytes, data->size);
    }
}

static tecs_result write_body(
    const tecs_saving *saving, tecs_buffer *out, bool discards, uint64_t *checksum)
{
    tecs_sink sink;
    tecs_sink_start(&sink, out, discards);
    tecs_sink_u32(&sink, tecs_saving_is_exact(saving) ? TECS_SNAPSHOT_EXACT : 0);
    write_clock(&sink, saving->world);
    tecs_sink_u32(&sink, visit_disabled_phases(NULL, saving->world));
    visit_disabled_phases(&sink, saving->world);
    write_states(&sink, saving);
    TECS_TRY(tecs_write_slots(&sink, saving));
    TECS_TRY(tecs_write_groups(&sink, saving));
    write_data(&sink, saving);
    *checksum = tecs_sink_finish(&sink);
    return sink.result;
}

static size_t estimate_size(const tecs_saving *saving)
{
    size_t size =
        USUAL_OVERHEAD + tecs_world_store(saving->world)->index.free_count * sizeof(tecs_entity);
    for (uint32_t index = 0; index < saving->groups.count; index++) {
        const tecs_saved_group *group = saving->groups.items[index];
        size += group->count * sizeof(uint32_t);
        for (uint32_t column = 0; column < group->shape->column_count; column++) {
            size += (size_t)group->count * group->shape->columns[column].size;
        }
    }
    return size;
}

static tecs_result write_snapshot(const tecs_saving *saving, tecs_buffer *out)
{
    tecs_snapshot_header header = {.version = TECS_SNAPSHOT_VERSION};
    memcpy(header.magic, TECS_SNAPSHOT_MAGIC, sizeof header.magic);
    out->size = 0;
    TECS_TRY(tecs_buffer_reserve(out, estimate_size(saving)));
    out->size = sizeof header;
    tecs_result result = write_body(saving, out, false, &header.checksum);
    header.size = out->size;
    memcpy(out->bytes, &header, sizeof header);
    out->size = result == TECS_OK ? out->size : 0;
    return result;
}

tecs_result tecs_snapshot_save(tecs_world *world, const tecs_save_desc *desc, tecs_buffer *out)
{
    if (out == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "saving needs a buffer to fill");
    }
    tecs_saving saving;
    tecs_result result = tecs_saving_begin(&saving, world, desc);
    if (result == TECS_OK) {
        result = write_snapshot(&saving, out);
    }
    return tecs_saving_end(&saving, result);
}

tecs_result tecs_snapshot_save_file(tecs_world *world, const tecs_save_desc *desc, const char *path)
{
    if (path == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "saving to a file needs a path");
    }
    tecs_buffer snapshot = {0};
    tecs_result result = tecs_snapshot_save(world, desc, &snapshot);
    if (result == TECS_OK) {
        result = tecs_file_write_atomic(path, snapshot.bytes, snapshot.size);
    }
    tecs_buffer_free(&snapshot);
    return result;
}

tecs_result tecs_world_hash(tecs_world *world, uint64_t *hash)
{
    if (hash == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "hashing needs somewhere to put the hash");
    }
    tecs_saving saving;
    tecs_buffer piece = {0};
    tecs_result result = tecs_saving_begin(&saving, world, NULL);
    if (result == TECS_OK) {
        result = write_body(&saving, &piece, true, hash);
    }
    tecs_buffer_free(&piece);
    return tecs_saving_end(&saving, result);
}
