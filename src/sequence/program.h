/// Compiled programs and timelines.
///
/// Each is made from rows of plain data, whichever call defined it. The rows are what a snapshot
/// stores, so the compiled form is free to change.
#ifndef TECS_SEQUENCE_INTERNAL_PROGRAM_H
#define TECS_SEQUENCE_INTERNAL_PROGRAM_H

#include "base/array.h"
#include "sequence/datum.h"
#include "sequence/easing.h"
#include "tecs/sequence/timeline.h"

/// The longest wait or timeline, which keeps ticks and times exact.
#define TECS_LONGEST_SECONDS 1e9

typedef enum tecs_opcode {
    TECS_OP_END,
    TECS_OP_CALL,
    TECS_OP_EMIT,
    TECS_OP_WAIT,
    TECS_OP_WAIT_STEPS,
    TECS_OP_WAIT_SIGNAL,
    TECS_OP_WAIT_QUERY,
    TECS_OP_LOOP,   ///< Sets its counter, or with a count of 0 jumps past the loop.
    TECS_OP_REPEAT, ///< Jumps back while the counter lasts.
    TECS_OP_FORK,   ///< Starts a branch at the next instruction, and jumps past that branch.
    TECS_OP_JOIN,
    TECS_OP_PLAY_TWEEN,
    TECS_OP_WAIT_TWEEN,
    TECS_OP_AWAIT,
    TECS_OP_EVAL,
} tecs_opcode;

/// Snapshots hold positions in a list of these, so a row always compiles to as many as it does now.
typedef struct tecs_instruction {
    tecs_opcode opcode;
    uint32_t jump;
    uint32_t depth; ///< Of a loop: which counter is its own.
    bool endless;
    bool until_empty;
    double amount; ///< Seconds, ticks or passes.
    const char *name;
    const char *binding;
    const tecs_datum *data;
    tecs_timeline_params timeline;
    const char *channel;
} tecs_instruction;

/// A part of a timeline, at its place in time. Waits and parallel parts leave none.
typedef struct tecs_cue {
    tecs_tween_kind kind;
    /// Seconds from the start of the repeating run that holds it, or else of the timeline.
    double start;
    double end;
    uint32_t depth; ///< How many repeating runs hold it.
    uint32_t track; ///< Where a playback keeps its start values.
    uint32_t field_count;
    const tecs_easing *easing;
    tecs_tween_fields target;
    double values[TECS_TWEEN_FIELDS];
    tecs_tween_source source;
    const char *name;
    /// Of a repeating run: the entries that follow and belong to it, and the length of one pass.
    uint32_t inner_count;
    double pass_length;
    tecs_timeline_params repeat;
} tecs_cue;

struct tecs_program {
    char *name;
    uint32_t version;
    tecs_clock clock;
    bool is_timeline;
    const tecs_datum *rows; ///< Instructions and entries point into these.
    tecs_buffer storage;
    tecs_program *earlier; ///< Another with this name.

    TECS_ARRAY(tecs_instruction) instructions;

    TECS_ARRAY(tecs_cue) entries;
    uint32_t track_count;
    double length;
    bool emits;
};

typedef enum tecs_program_kind {
    TECS_PROGRAM_STEPS,
    TECS_PROGRAM_DATA, ///< Steps, without those that only code may use.
    TECS_PROGRAM_TIMELINE,
} tecs_program_kind;

/// These two give a program that is nobody's yet. Null on failure.
tecs_program *tecs_program_compile(
    const char *name, tecs_program_kind kind, tecs_clock clock, const tecs_datum *rows);
tecs_program *tecs_timeline_compile(const char *name, tecs_clock clock, tecs_tween_entries entries);
void tecs_program_free(tecs_program *program);

/// Compiles the next version of `name`.
const tecs_program *tecs_program_define(
    const char *name, tecs_program_kind kind, tecs_clock clock, const tecs_datum *rows);

/// Takes a compiled program, and returns it or an equal one that is known already. Null on failure.
/// With version 0 it becomes the next version. Otherwise it defines its name only if nothing does.
const tecs_program *tecs_program_adopt(tecs_program *program);

/// The two compilers, which work on `program->rows`.
tecs_result tecs_compile_steps(tecs_program *program, bool from_data);
tecs_result tecs_compile_timeline(tecs_program *program);

/// The path of the row for which this thread's latest compile failed: "[2].nodes[1]".
const char *tecs_compile_failure_path(void);

/// The fields that a target stands for, with a shorthand written out. None for an unknown one.
tecs_tween_fields tecs_tween_fields_expand(tecs_tween_fields fields);
uint32_t tecs_tween_fields_count(const tecs_tween_fields *fields);

/// Refuses what is out of range, and fills in the defaults.
tecs_result tecs_timeline_params_complete(tecs_timeline_params *params);

/// Reads `mode`, `count`, `speed` and `delay` from a table, which may be nil.
tecs_result tecs_timeline_params_read(const tecs_datum *table, tecs_timeline_params *params);

extern const char *const tecs_repeat_mode_names[];

#endif
