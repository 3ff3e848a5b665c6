/// Turns records into the bytes of a recording.
#include "debug/recording/writer.h"

#include "base/checksum.h"

#include <string.h>

static void put(tecs_recording_writer *writer, const void *bytes, size_t size)
{
    if (writer->result == TECS_OK) {
        writer->result = tecs_buffer_append(&writer->bytes, bytes, size);
    }
}

static void put_u32(tecs_recording_writer *writer, uint32_t number)
{
    put(writer, &number, sizeof number);
}

static bool is_set(const tecs_platform_event *event, tecs_event_member member)
{
    static const uint64_t zero = 0;

    const char *value = (const char *)event + member.offset;
    return memcmp(value, &zero, member.size != 0 ? member.size : sizeof(char *)) != 0;
}

static void put_member(
    tecs_recording_writer *writer, const tecs_platform_event *event, tecs_event_member member)
{
    const char *value = (const char *)event + member.offset;
    if (member.size != 0) {
        put(writer, value, member.size);
        return;
    }
    const char *text = NULL;
    memcpy((void *)&text, value, sizeof text);
    put(writer, text, strlen(text) + 1);
}

static void put_event(tecs_recording_writer *writer, const tecs_platform_event *event)
{
    uint32_t present = 0;
    for (uint32_t bit = 0; bit < TECS_EVENT_MEMBER_COUNT; bit++) {
        present |= (uint32_t)is_set(event, tecs_event_members[bit]) << bit;
    }
    put_u32(writer, event->kind);
    put_u32(writer, present);
    for (uint32_t bit = 0; bit < TECS_EVENT_MEMBER_COUNT; bit++) {
        if ((present >> bit & 1) != 0) {
            put_member(writer, event, tecs_event_members[bit]);
        }
    }
}

static void put_body(tecs_recording_writer *writer, const tecs_record *record)
{
    put_u32(writer, record->kind);
    switch (record->kind) {
    case TECS_RECORD_START:
        put_u32(writer, record->seed);
        put(writer, &record->window, sizeof record->window);
        break;
    case TECS_RECORD_UPDATE:
        put(writer, &record->frame, sizeof record->frame);
        put(writer, &record->dt, sizeof record->dt);
        put(writer, &record->window, sizeof record->window);
        put_u32(writer, record->event_count);
        for (uint32_t index = 0; index < record->event_count; index++) {
            put_event(writer, &record->events[index]);
        }
        break;
    case TECS_RECORD_SEED:
        put_u32(writer, record->seed);
        break;
    case TECS_RECORD_HASH:
        put(writer, &record->hash, sizeof record->hash);
        break;
    case TECS_RECORD_END:
        break;
    }
}

tecs_result tecs_recording_write(tecs_recording_writer *writer, const tecs_record *record)
{
    if (record->kind == TECS_RECORD_START) {
        tecs_recording_header first = {.version = TECS_RECORDING_VERSION};
        memcpy(first.magic, TECS_RECORDING_MAGIC, sizeof first.magic);
        put(writer, &first, sizeof first);
    }
    tecs_record_header header = {0};
    put(writer, &header, sizeof header);
    size_t body = writer->bytes.size;
    put_body(writer, record);
    TECS_TRY(writer->result);

    header.size = (uint32_t)(writer->bytes.size - body);
    header.inverted_size = ~header.size;
    writer->checksum += tecs_checksum(writer->bytes.bytes + body, header.size);
    header.checksum = writer->checksum;
    memcpy(writer->bytes.bytes + body - sizeof header, &header, sizeof header);
    return TECS_OK;
}
