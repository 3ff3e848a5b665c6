/// Playing programs and timelines in a world.
#ifndef TECS_SEQUENCE_PLAYBACK_H
#define TECS_SEQUENCE_PLAYBACK_H

#include "tecs/ecs/event.h"
#include "tecs/sequence/program.h"

TECS_BEGIN_DECLARATIONS

/// Adds the sequencer's systems and its snapshot key. An application's world has it already.
TECS_API tecs_result tecs_sequence_install(tecs_world *world);

/// One run of a program. A double holds the id exactly, and it stays valid across a save and load.
typedef struct tecs_playback {
    uint64_t id;
} tecs_playback;

typedef struct tecs_binding {
    const char *name;
    tecs_entity entity;
} tecs_binding;

typedef struct tecs_play_desc {
    /// The playback is cancelled when this despawns, and held while it is `Paused`. A timeline
    /// needs one.
    tecs_entity owner;
    const char *channel; ///< Replaces the owner's other playback on it.
    const tecs_binding *bindings;
    uint32_t binding_count;
    tecs_datum params; ///< For a program's actions.
    tecs_timeline_params timeline;
} tecs_play_desc;

/// Starts on the clock's next tick. `desc` may be null. Returns a null handle on failure.
TECS_API tecs_playback tecs_sequence_play(
    tecs_world *world, const tecs_program *program, const tecs_play_desc *desc);

/// Returns whether it was running or paused. Its branches end too, but not tweens that it started.
TECS_API bool tecs_sequence_cancel(tecs_world *world, tecs_playback playback);

/// A playback and its branches run while nobody holds them; a wait keeps the time that it has left.
/// A null holder is "user". Both do nothing to a playback that has ended.
TECS_API tecs_result tecs_sequence_pause(
    tecs_world *world, tecs_playback playback, const char *holder);
TECS_API tecs_result tecs_sequence_resume(
    tecs_world *world, tecs_playback playback, const char *holder);

/// Snapshots store the numbers of these three enums, so they never change.
typedef enum tecs_playback_state {
    TECS_PLAYBACK_UNKNOWN, ///< Never issued, or so long over that it is forgotten.
    TECS_PLAYBACK_RUNNING,
    TECS_PLAYBACK_PAUSED,
    TECS_PLAYBACK_COMPLETED,
    TECS_PLAYBACK_CANCELED,
    TECS_PLAYBACK_FAULTED,
} tecs_playback_state;

typedef enum tecs_sequence_fault {
    TECS_FAULT_NONE,
    TECS_FAULT_UNREGISTERED_ACTION,
    TECS_FAULT_UNREGISTERED_QUERY,
    TECS_FAULT_UNREGISTERED_EVALUATOR,
    TECS_FAULT_UNREGISTERED_AWAITABLE,
    TECS_FAULT_UNREGISTERED_TWEEN,
    TECS_FAULT_ACTION_ERROR,
    TECS_FAULT_BRANCH_FAULTED,
    TECS_FAULT_BUDGET_EXCEEDED,
} tecs_sequence_fault;

typedef enum tecs_tween_outcome {
    TECS_OUTCOME_NONE,
    TECS_OUTCOME_COMPLETED,
    TECS_OUTCOME_CANCELED,
    TECS_OUTCOME_REPLACED,
    TECS_OUTCOME_TARGET_LOST,
} tecs_tween_outcome;

/// All but the state is dropped once 256 or more other playbacks have ended since this one.
typedef struct tecs_playback_status {
    tecs_playback_state state;
    const tecs_program *program;
    tecs_sequence_fault fault;
    const char *message; ///< Of the fault. Valid until the next play, update or load.
    /// Of the tween that a program last waited for; for a timeline, how it ended itself.
    tecs_tween_outcome tween_outcome;
} tecs_playback_status;

TECS_API tecs_playback_status tecs_sequence_status(const tecs_world *world, tecs_playback playback);

/// Wakes, on the next fixed step, the playbacks that are waiting for it now.
TECS_API tecs_result tecs_sequence_signal(tecs_world *world, const char *name);

/// Signals `name` whenever `event` goes to address 0.
TECS_API tecs_result tecs_sequence_signal_on_event(
    tecs_world *world, const char *name, tecs_event event);

/// How many instructions a playback may run in one tick; initially 512.
TECS_API tecs_result tecs_sequence_set_instruction_budget(tecs_world *world, uint32_t budget);

/// "sequence.Event", which emit steps send to address 0.
typedef struct tecs_sequence_event {
    const char *name;
    const tecs_datum *arguments; ///< A list.
    tecs_playback playback;
} tecs_sequence_event;

TECS_API tecs_event tecs_sequence_event_type(void);

TECS_END_DECLARATIONS

#endif
