/// The layout of a recording, which docs/recording-format.md describes.
#ifndef TECS_DEBUG_RECORDING_FORMAT_H
#define TECS_DEBUG_RECORDING_FORMAT_H

#include "platform/window.h"
#include "tecs/platform/events.h"

#define TECS_RECORDING_MAGIC "TECSPLAY"
#define TECS_RECORDING_VERSION 1U
#define TECS_MAX_RECORDING_SIZE ((size_t)1 << 30)
/// Twice the limit of the event queue, which also has a reserve.
#define TECS_MAX_RECORDED_EVENTS 8192U
#define TECS_MAX_RECORDED_DT 3600.0

typedef struct tecs_recording_header {
    char magic[8];
    uint32_t version;
    uint32_t reserved;
} tecs_recording_header;

/// Comes before each record's body.
typedef struct tecs_record_header {
    uint32_t size;
    /// Tells a damaged size from a file that ends within the body.
    uint32_t inverted_size;
    /// Of the body, plus the previous record's, so that no record can go missing unseen.
    uint64_t checksum;
} tecs_record_header;

typedef enum tecs_record_kind {
    TECS_RECORD_START = 1,
    TECS_RECORD_UPDATE,
    TECS_RECORD_SEED,
    TECS_RECORD_HASH,
    TECS_RECORD_END,
} tecs_record_kind;

/// Only the members that its kind has are set.
typedef struct tecs_record {
    tecs_record_kind kind;
    uint32_t seed;              ///< Start and seed.
    tecs_window_metrics window; ///< Start and update.
    uint64_t frame;             ///< Update. The first is 1.
    double dt;                  ///< Update.
    const tecs_platform_event *events;
    uint32_t event_count;
    uint64_t hash;
} tecs_record;

/// A member of an event, which is stored only if it is not zero.
typedef struct tecs_event_member {
    uint8_t offset;
    uint8_t size; ///< 1 for a bool, and 0 for a string.
} tecs_event_member;

#define TECS_EVENT_MEMBER_COUNT 30U

/// In the order of their bits, which never changes.
extern const tecs_event_member tecs_event_members[TECS_EVENT_MEMBER_COUNT];

#endif
