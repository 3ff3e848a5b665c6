/// Input state, and how the application feeds it.
#ifndef TECS_PLATFORM_INPUT_INTERNAL_H
#define TECS_PLATFORM_INPUT_INTERNAL_H

#include "platform/event_queue.h"
#include "tecs/platform/input.h"

/// Keys and mouse buttons share one numbering: a button's switch follows the last key's.
enum {
    TECS_SWITCH_COUNT = TECS_KEY_COUNT + TECS_MOUSE_X2 + 1
};

typedef struct tecs_input_edges {
    bool pressed[TECS_SWITCH_COUNT];
    bool released[TECS_SWITCH_COUNT];
} tecs_input_edges;

typedef struct tecs_input_layer_entry {
    uint32_t id;
    bool blocking;
    char *name;
} tecs_input_layer_entry;

struct tecs_input {
    tecs_world *world;
    tecs_event types[TECS_EVENT_KIND_COUNT];

    tecs_event_batch batch;
    uint32_t folded; ///< How many of the batch's events are in the state below.

    bool held[TECS_SWITCH_COUNT];
    uint32_t modifiers;
    tecs_mouse mouse;
    tecs_input_edges frame_edges;
    /// Gathered since the world finished its fixed step number `latched_after`.
    tecs_input_edges step_edges;
    uint64_t latched_after;

    TECS_ARRAY(tecs_input_layer_entry) layers; ///< Above the base, from the lowest.
    uint32_t last_layer_id;
};

/// Gives the world its input, which the world owns, and the system that delivers it in `Ingress`.
tecs_input *tecs_input_install(tecs_world *world);

/// Starts a frame: takes the events that have arrived as its batch.
void tecs_input_begin_frame(tecs_input *input);

/// Folds what `Ingress` has not delivered, without emitting it.
void tecs_input_fold_rest(tecs_input *input);

/// Forgets edges and deltas, and leaves what is held.
void tecs_input_clear_transients(tecs_input *input);

#endif
