/// The process's bounded queue of platform events, and the batches that updates take from it.
#ifndef TECS_PLATFORM_EVENT_QUEUE_H
#define TECS_PLATFORM_EVENT_QUEUE_H

#include "base/arena.h"
#include "base/array.h"
#include "tecs/platform/events.h"

/// Zeroed is empty.
typedef struct tecs_event_batch {
    TECS_ARRAY(tecs_platform_event) events;
    tecs_arena text;
    size_t text_size;
} tecs_event_batch;

/// What the events so far add up to. The loop acts on it even when it delivers nothing.
typedef struct tecs_event_summary {
    bool quit;
    bool background;
    float mouse_x, mouse_y;
    uint32_t modifiers;
} tecs_event_summary;

/// As `tecs_platform_push`, for an event that is known to be valid.
tecs_result tecs_event_queue_add(const tecs_platform_event *event);

tecs_event_summary tecs_event_queue_summary(void);

/// For an event that no device made: a click that says nothing of where it is happens where the
/// pointer is, and a key has the modifiers that a keyboard would report with it.
void tecs_event_imitate_pointer(tecs_platform_event *event);
void tecs_event_imitate_modifiers(tecs_platform_event *event);

/// Exchanges what `batch` held for everything that has arrived. The two sides keep their memory.
void tecs_event_queue_seal(tecs_event_batch *batch);

/// Empties the queue, frees its memory and forgets the summary.
void tecs_event_queue_reset(void);

void tecs_event_batch_free(tecs_event_batch *batch);

#endif
