/// Reads the records in a recording's bytes. It touches no file and no world.
#ifndef TECS_DEBUG_RECORDING_READER_H
#define TECS_DEBUG_RECORDING_READER_H

#include "base/array.h"
#include "debug/recording/format.h"

typedef struct tecs_recording_reader {
    const char *bytes;
    size_t size;     ///< Up to the end of the last whole record.
    size_t position; ///< Of the next record.
    uint64_t updates;
    bool is_cut_off; ///< It has no end record.
    TECS_ARRAY(tecs_platform_event) events;
} tecs_recording_reader;

/// Checks every record, so that nothing after this can fail. `bytes` is borrowed.
tecs_result tecs_recording_open(tecs_recording_reader *reader, const void *bytes, size_t size);
void tecs_recording_close(tecs_recording_reader *reader);

/// The kind of the next record. Past the last it is the end record's, as for the call below.
tecs_record_kind tecs_recording_peek(const tecs_recording_reader *reader);

/// Its events last until the next update is read, and their text as long as the bytes.
tecs_record tecs_recording_read(tecs_recording_reader *reader);

#endif
