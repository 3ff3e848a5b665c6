/// Turns records into the bytes of a recording.
#ifndef TECS_DEBUG_RECORDING_WRITER_H
#define TECS_DEBUG_RECORDING_WRITER_H

#include "debug/recording/format.h"
#include "tecs/buffer.h"

/// Start it zeroed, and free `bytes`.
typedef struct tecs_recording_writer {
    tecs_buffer bytes; ///< May be emptied between records.
    uint64_t checksum; ///< Of the last record.
    tecs_result result;
} tecs_recording_writer;

/// Appends a record, and before the start record the file's header. A failure is final.
tecs_result tecs_recording_write(tecs_recording_writer *writer, const tecs_record *record);

#endif
