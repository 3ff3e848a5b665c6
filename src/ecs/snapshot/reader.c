#include "ecs/snapshot/reader.h"

#include "ecs/snapshot/format.h"

tecs_result tecs_reader_fail(tecs_reader *reader, const char *problem)
{
    if (!reader->failed) {
        tecs_fail(
            TECS_ERR_FORMAT, "the snapshot is damaged at byte %zu: %s", reader->position, problem);
    }
    reader->failed = true;
    return TECS_ERR_FORMAT;
}

uint32_t tecs_reader_count(tecs_reader *reader, size_t least_size)
{
    uint32_t count = tecs_reader_u32(reader);
    if ((uint64_t)count * least_size > reader->size - reader->position) {
        tecs_reader_fail(reader, "a count is larger than what follows it");
        return 0;
    }
    return count;
}

const char *tecs_reader_optional_string(tecs_reader *reader)
{
    uint32_t length = tecs_reader_u32(reader);
    if (length == TECS_SNAPSHOT_NONE) {
        return NULL;
    }
    const char *text = tecs_reader_take(reader, (uint64_t)length + 1, 1);
    if (text == NULL || memchr(text, '\0', (size_t)length + 1) != text + length) {
        tecs_reader_fail(reader, "a string does not end where it should");
        return "";
    }
    return text;
}

const char *tecs_reader_string(tecs_reader *reader)
{
    const char *text = tecs_reader_optional_string(reader);
    if (text == NULL) {
        tecs_reader_fail(reader, "a name is missing");
        return "";
    }
    return text;
}
