/// Programs: steps that wait, loop, branch and call the game.
///
///     const tecs_program *intro = tecs_sequence_define("intro", TECS_CLOCK_DEFAULT,
///         (tecs_steps)TECS_STEPS({.kind = TECS_STEP_WAIT, .seconds = 2},
///             {.kind = TECS_STEP_CALL, .name = "openDoor"}));
#ifndef TECS_SEQUENCE_PROGRAM_H
#define TECS_SEQUENCE_PROGRAM_H

#include "tecs/sequence/datum.h"

TECS_BEGIN_DECLARATIONS

/// How deep loops and branches, or the parts of a timeline, may nest.
#define TECS_MAX_SEQUENCE_DEPTH 12

/// A program or a timeline. It never changes, all worlds share it, and it lasts for the process.
typedef struct tecs_program tecs_program;

/// Snapshots store these numbers, so they never change.
typedef enum tecs_clock {
    TECS_CLOCK_DEFAULT,      ///< Fixed for a program, presentation for a timeline.
    TECS_CLOCK_FIXED,        ///< Ticks in each fixed step.
    TECS_CLOCK_FRAME,        ///< Ticks once an update, by the world's nominal frame time.
    TECS_CLOCK_PRESENTATION, ///< Ticks once an update, by its dt.
} tecs_clock;

typedef enum tecs_repeat_mode {
    TECS_REPEAT_ONCE,
    TECS_REPEAT_LOOP,
    TECS_REPEAT_PING_PONG, ///< Every second pass runs backwards.
} tecs_repeat_mode;

/// How a timeline plays. Zero means the default.
typedef struct tecs_timeline_params {
    tecs_repeat_mode mode;
    uint32_t count; ///< Passes; endless.
    double speed;   ///< 1.
    double delay;   ///< Seconds, whatever the speed.
} tecs_timeline_params;

/// Each comment lists the members of `tecs_step` that the step uses.
typedef enum tecs_step_kind {
    TECS_STEP_CALL = 1,    ///< `name` of an action, `data` as its list of arguments.
    TECS_STEP_EMIT,        ///< `name`, `data` likewise.
    TECS_STEP_WAIT,        ///< `seconds`, rounded to the nearest tick and at least one.
    TECS_STEP_WAIT_STEPS,  ///< `count` of ticks; 0 means the next.
    TECS_STEP_WAIT_SIGNAL, ///< `name`.
    TECS_STEP_WAIT_ANY,    ///< `name` of a query, until it matches something.
    TECS_STEP_WAIT_EMPTY,  ///< `name` of a query, until it matches nothing.
    TECS_STEP_LOOP,        ///< `count`, `steps`.
    TECS_STEP_FOREVER,     ///< `steps`.
    TECS_STEP_FORK,        ///< `steps`, which run beside the rest and end with it.
    TECS_STEP_JOIN,        ///< Waits for the branches that were forked.
    TECS_STEP_PLAY_TWEEN,  ///< `name` of a timeline, `binding` (null for the owner), `timeline`.
    TECS_STEP_WAIT_TWEEN,  ///< Waits for the latest of those.
    TECS_STEP_AWAIT,       ///< `name` of an awaitable, `binding`, `data` as its key.
    TECS_STEP_EVAL,        ///< `name` of an evaluator, `data`.
} tecs_step_kind;

typedef struct tecs_steps {
    const struct tecs_step *items;
    uint32_t count;
} tecs_steps;

typedef struct tecs_step {
    tecs_step_kind kind;
    const char *name;
    double seconds;
    uint32_t count;
    tecs_datum data;
    tecs_steps steps;
    const char *binding;
    tecs_timeline_params timeline;
    const char *channel; ///< For the timeline.
} tecs_step;

/// Defining a name again adds a version; playbacks keep the one that they started with. Returns
/// null on failure, with the path of the bad step in the message.
TECS_API const tecs_program *tecs_sequence_define(
    const char *name, tecs_clock clock, tecs_steps steps);

/// The same from a list of rows such as `{op = "wait", seconds = 1}`, which a game read from a
/// file. Rows cannot `await` or `eval`.
TECS_API const tecs_program *tecs_sequence_define_data(
    const char *name, tecs_clock clock, const tecs_datum *rows);

/// The newest version, or null.
TECS_API const tecs_program *tecs_program_find(const char *name);

TECS_API const char *tecs_program_name(const tecs_program *program);
/// From 1.
TECS_API uint32_t tecs_program_version(const tecs_program *program);

TECS_END_DECLARATIONS

/// The initialiser of a `tecs_steps`, for C.
// clang-format off
#define TECS_STEPS(...) {TECS_ITEMS_(tecs_step, __VA_ARGS__)}
// clang-format on

#endif
