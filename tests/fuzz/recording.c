/// Reads every record of a recording.
#include "base/checksum.h"
#include "debug/recording/reader.h"
#include "fuzz/target.h"

#include <string.h>

/// Otherwise nearly every input would stop at a checksum.
static void mend_records(char *bytes, size_t size)
{
    tecs_record_header header;
    uint64_t checksum = 0;
    for (size_t at = sizeof(tecs_recording_header); at + sizeof header <= size;) {
        memcpy(&header, bytes + at, sizeof header);
        if (header.size > size - at - sizeof header) {
            return;
        }
        checksum += tecs_checksum(bytes + at + sizeof header, header.size);
        header.inverted_size = ~header.size;
        header.checksum = checksum;
        memcpy(bytes + at, &header, sizeof header);
        at += sizeof header + header.size;
    }
}

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    char *mended = fuzz_copy(bytes, size);
    mend_records(mended, size);
    tecs_recording_reader reader = {0};
    bool is_open = tecs_recording_open(&reader, mended, size) == TECS_OK;
    while (is_open && tecs_recording_peek(&reader) != TECS_RECORD_END) {
        tecs_record record = tecs_recording_read(&reader);
        for (uint32_t index = 0; index < record.event_count; index++) {
            const char *text = record.events[index].text;
            fuzz_require(text == NULL || strlen(text) < size, "an event's text is in the file");
        }
    }
    tecs_recording_close(&reader);
    tecs_free(mended);
    return is_open;
}
