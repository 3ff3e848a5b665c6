/// Checks and decodes a recording.
#include "debug/recording/reader.h"

#include "base/checksum.h"
#include "base/compiler.h"
#include "platform/events.h"

#include <string.h>

/// Far above any display's.
static const float largest_scale = 64.0F;

/// What is left of a record. After a failure it gives zeroes.
typedef struct body {
    const char *bytes;
    size_t size;
    tecs_result result;
} body;

static void require(body *rest, bool holds, const char *problem)
{
    if (!holds && rest->result == TECS_OK) {
        rest->result = tecs_fail(TECS_ERR_FORMAT, "%s", problem);
    }
}

static void take(body *rest, void *value, size_t size)
{
    require(rest, size <= rest->size, "the record ends too soon");
    if (rest->result == TECS_OK) {
        memcpy(value, rest->bytes, size);
        rest->bytes += size;
        rest->size -= size;
    }
}

static uint32_t take_u32(body *rest)
{
    uint32_t number = 0;
    take(rest, &number, sizeof number);
    return number;
}

static void take_member(body *rest, tecs_platform_event *event, tecs_event_member member)
{
    char *value = (char *)event + member.offset;
    if (member.size != 0) {
        take(rest, value, member.size);
        require(rest, member.size != 1 || *value == 1, "a flag is not 1");
        return;
    }
    size_t length = strnlen(rest->bytes, rest->size);
    require(rest, length < rest->size, "a string has no end");
    if (rest->result == TECS_OK) {
        memcpy(value, (const void *)&rest->bytes, sizeof rest->bytes);
        rest->bytes += length + 1;
        rest->size -= length + 1;
    }
}

static void take_event(body *rest, tecs_platform_event *event)
{
    uint32_t kind = take_u32(rest);
    uint32_t present = take_u32(rest);
    require(rest, kind < TECS_EVENT_KIND_COUNT, "an event is of no known kind");
    require(rest, present >> TECS_EVENT_MEMBER_COUNT == 0, "an event has an unknown member");
    *event = (tecs_platform_event){.kind = (tecs_platform_event_kind)kind};
    for (uint32_t bit = 0; bit < TECS_EVENT_MEMBER_COUNT; bit++) {
        if ((present >> bit & 1) != 0) {
            take_member(rest, event, tecs_event_members[bit]);
        }
    }
    if (rest->result == TECS_OK) {
        tecs_struct layout = tecs_platform_event_layout(event->kind);
        rest->result = tecs_struct_check(&layout, event);
    }
}

static bool is_size(tecs_window_size size)
{
    return TECS_MIN(size.width, size.height) >= 1 &&
        TECS_MAX(size.width, size.height) <= TECS_MAX_WINDOW_SIDE;
}

static bool is_scale(float scale)
{
    return scale >= 0 && scale <= largest_scale;
}

static void take_window(body *rest, tecs_window_metrics *window)
{
    take(rest, window, sizeof *window);
    require(rest,
        is_size(window->size) && is_size(window->pixel_size) && is_scale(window->pixel_density) &&
            is_scale(window->display_scale),
        "the window's size is out of range");
}

static void take_update(body *rest, tecs_recording_reader *reader, tecs_record *record)
{
    take(rest, &record->frame, sizeof record->frame);
    take(rest, &record->dt, sizeof record->dt);
    require(rest, record->dt >= 0 && record->dt <= TECS_MAX_RECORDED_DT, "dt is out of range");
    take_window(rest, &record->window);
    uint32_t count = take_u32(rest);
    require(rest, count <= TECS_MAX_RECORDED_EVENTS, "an update has too many events");
    if (rest->result == TECS_OK && !tecs_array_reserve(&reader->events, count)) {
        rest->result = TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < count && rest->result == TECS_OK; index++) {
        take_event(rest, &reader->events.items[index]);
    }
    record->events = reader->events.items;
    record->event_count = count;
}

static tecs_record_header header_at(const tecs_recording_reader *reader)
{
    tecs_record_header header;
    memcpy(&header, reader->bytes + reader->position, sizeof header);
    return header;
}

/// The record must be whole.
static body body_at(const tecs_recording_reader *reader)
{
    const char *bytes = reader->bytes + reader->position + sizeof(tecs_record_header);
    return (body){bytes, header_at(reader).size, TECS_OK};
}

static tecs_result decode(tecs_recording_reader *reader, tecs_record *record)
{
    body rest = body_at(reader);
    reader->position += sizeof(tecs_record_header) + rest.size;
    uint32_t kind = take_u32(&rest);
    *record = (tecs_record){.kind = (tecs_record_kind)kind};
    switch (kind) {
    case TECS_RECORD_START:
        record->seed = take_u32(&rest);
        take_window(&rest, &record->window);
        break;
    case TECS_RECORD_UPDATE:
        take_update(&rest, reader, record);
        break;
    case TECS_RECORD_SEED:
        record->seed = take_u32(&rest);
        break;
    case TECS_RECORD_HASH:
        take(&rest, &record->hash, sizeof record->hash);
        break;
    default:
        require(&rest, kind == TECS_RECORD_END, "the record is of no known kind");
        break;
    }
    require(&rest, rest.size == 0, "the record is too long");
    return rest.result;
}

/// What the records so far add up to.
typedef struct progress {
    uint64_t checksum;
    uint64_t frame;
    bool has_started;
    bool awaits_hash;
} progress;

static bool is_in_order(const progress *so_far, const tecs_record *record)
{
    if (!so_far->has_started || record->kind == TECS_RECORD_START) {
        return !so_far->has_started && record->kind == TECS_RECORD_START;
    }
    if (record->kind == TECS_RECORD_UPDATE) {
        return !so_far->awaits_hash && record->frame > so_far->frame;
    }
    return record->kind != TECS_RECORD_HASH || so_far->awaits_hash;
}

static tecs_result check_record(tecs_recording_reader *reader, progress *so_far)
{
    tecs_record_header header = header_at(reader);
    if (header.size == ~header.inverted_size) {
        so_far->checksum += tecs_checksum(body_at(reader).bytes, header.size);
    }
    if (header.size != ~header.inverted_size || header.checksum != so_far->checksum) {
        return tecs_fail(TECS_ERR_FORMAT, "the record's checksum does not match");
    }
    tecs_record record;
    TECS_TRY(decode(reader, &record));
    if (!is_in_order(so_far, &record)) {
        return tecs_fail(TECS_ERR_FORMAT, "the record is out of order");
    }
    so_far->has_started = true;
    so_far->frame = TECS_MAX(so_far->frame, record.frame);
    if (record.kind != TECS_RECORD_SEED) {
        so_far->awaits_hash = record.kind != TECS_RECORD_HASH;
    }
    reader->updates += record.kind == TECS_RECORD_UPDATE;
    reader->is_cut_off = record.kind != TECS_RECORD_END;
    return TECS_OK;
}

static bool ends_within_record(const tecs_recording_reader *reader)
{
    size_t left = reader->size - reader->position;
    if (left < sizeof(tecs_record_header)) {
        return true;
    }
    tecs_record_header header = header_at(reader);
    return header.size == ~header.inverted_size && header.size > left - sizeof header;
}

static tecs_result check_records(tecs_recording_reader *reader)
{
    progress so_far = {0};
    while (reader->is_cut_off && !ends_within_record(reader)) {
        size_t start = reader->position;
        tecs_result result = check_record(reader, &so_far);
        if (result == TECS_ERR_MEMORY) {
            return result;
        }
        if (result != TECS_OK) {
            return tecs_fail(TECS_ERR_FORMAT, "the recording is damaged at byte %zu: %s", start,
                tecs_last_error());
        }
    }
    if (!so_far.has_started) {
        return tecs_fail(TECS_ERR_FORMAT, "the recording is cut off before its start");
    }
    if (!reader->is_cut_off && reader->position != reader->size) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the recording is damaged at byte %zu: it goes on after its end", reader->position);
    }
    return TECS_OK;
}

static tecs_result check_header(const void *bytes, size_t size)
{
    tecs_recording_header header;
    if (size < sizeof header || memcmp(bytes, TECS_RECORDING_MAGIC, sizeof header.magic) != 0) {
        return tecs_fail(TECS_ERR_FORMAT, "this is not a Tecs recording");
    }
    memcpy(&header, bytes, sizeof header);
    if (header.version == 0 || header.version > TECS_RECORDING_VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the recording has version %u, and this release reads up to version %u", header.version,
            TECS_RECORDING_VERSION);
    }
    return header.reserved == 0
        ? TECS_OK
        : tecs_fail(TECS_ERR_FORMAT, "the recording is damaged within its header");
}

tecs_result tecs_recording_open(tecs_recording_reader *reader, const void *bytes, size_t size)
{
    *reader = (tecs_recording_reader){0};
    TECS_TRY(check_header(bytes, size));
    *reader = (tecs_recording_reader){.bytes = bytes,
        .size = size,
        .position = sizeof(tecs_recording_header),
        .is_cut_off = true};
    tecs_result result = check_records(reader);
    reader->size = reader->position;
    reader->position = sizeof(tecs_recording_header);
    if (result != TECS_OK) {
        tecs_recording_close(reader);
    }
    return result;
}

void tecs_recording_close(tecs_recording_reader *reader)
{
    tecs_array_free(&reader->events);
    *reader = (tecs_recording_reader){0};
}

tecs_record_kind tecs_recording_peek(const tecs_recording_reader *reader)
{
    if (reader->position == reader->size) {
        return TECS_RECORD_END;
    }
    body rest = body_at(reader);
    return (tecs_record_kind)take_u32(&rest);
}

tecs_record tecs_recording_read(tecs_recording_reader *reader)
{
    tecs_record record = {.kind = TECS_RECORD_END};
    if (reader->position != reader->size) {
        (void)decode(reader, &record);
    }
    return record;
}
