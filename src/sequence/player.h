/// The playbacks of a world: all of the sequencer that a snapshot holds.
#ifndef TECS_SEQUENCE_PLAYER_H
#define TECS_SEQUENCE_PLAYER_H

#include "base/map.h"
#include "sequence/access.h"

#define TECS_CLOCK_COUNT (TECS_CLOCK_PRESENTATION + 1)
/// The queue of no clock holds those who wait for a signal.
#define TECS_SIGNAL_QUEUE TECS_CLOCK_DEFAULT
#define TECS_MOST_PLAYERS TECS_MAX_ENTITIES
#define TECS_LAST_GENERATION 0x7FFFFFFFU

typedef struct tecs_player tecs_player;

/// Unless it is the first, this is what the instruction before `position` waits for.
/// Snapshots store these numbers.
typedef enum tecs_wait_kind {
    TECS_WAIT_TICK,
    TECS_WAIT_SIGNAL,
    TECS_WAIT_FIXED_STEP, ///< Its signal has come.
    TECS_WAIT_QUERY,
    TECS_WAIT_JOIN,
    TECS_WAIT_TWEEN,
    TECS_WAIT_AWAITABLE,
    TECS_WAIT_EVALUATOR,
} tecs_wait_kind;

typedef struct tecs_bound_entity {
    char *name;
    tecs_entity entity;
} tecs_bound_entity;

/// An evaluator's state: live, or after a load the bytes that it saved.
typedef struct tecs_evaluation {
    bool is_live;
    bool is_saved;
    void *state;
    tecs_release_fn free_state;
    tecs_buffer saved;
} tecs_evaluation;

/// What the playback of a program, or one of its branches, has beyond a timeline's.
typedef struct tecs_script {
    uint32_t position;
    uint32_t counters[TECS_MAX_SEQUENCE_DEPTH];
    tecs_wait_kind wait;
    uint64_t due;         ///< A tick; while it is held, the ticks that are left.
    uint32_t queue_place; ///< From 1; 0 if it is in no queue.
    uint64_t spent_tick;
    uint32_t spent;
    uint64_t family_spent; ///< By a root and all its branches.

    tecs_player *root;
    tecs_player *parent;
    tecs_player *first_branch;

    tecs_playback tween;
    tecs_tween_outcome tween_result;
    tecs_entity awaited;
    tecs_evaluation evaluation;

    /// These are a root's alone.
    TECS_ARRAY(tecs_bound_entity) bindings;
    const tecs_datum *params;
    tecs_buffer params_storage;
} tecs_script;

/// What a playback keeps for one moving entry of its timeline.
typedef struct tecs_track {
    const tecs_access *target;
    const tecs_access *source;
    uint32_t relationship;
    bool has_started;
    double from[TECS_TWEEN_FIELDS];
    double values[TECS_TWEEN_FIELDS];
} tecs_track;

/// A slot. It never moves, and keeps its memory for the next playback.
struct tecs_player {
    uint32_t slot;
    uint32_t generation;
    uint32_t history; ///< How the slot's earlier playbacks ended, two bits each, latest lowest.
    tecs_playback_state state;
    tecs_sequence_fault fault;
    tecs_tween_outcome outcome;
    char *message;

    const tecs_program *program;
    tecs_entity owner;
    uint64_t order; ///< When it was last scheduled.
    /// Among its parent's branches, or else its owner's playbacks. Once ended, the free list.
    tecs_player *next;
    tecs_player *previous;
    char *channel;
    TECS_ARRAY(char *) holders;
    bool owner_is_paused;
    bool is_held;

    tecs_script *script;

    TECS_ARRAY(tecs_track) tracks;
    tecs_timeline_params repeat;
    const tecs_easing *easing; ///< Replaces those of the entries.
    tecs_playback waiter;
    uint32_t lane_place;
};

/// A running timeline, as its clock's loop sees it. Before `until` it does nothing but move the one
/// or two floats of `target`, if it has one, so the loop needs nothing else.
typedef struct tecs_glide {
    tecs_entity owner;
    double time;
    double speed;
    double until;
    double origin;
    double rate; ///< Progress is (time - origin) * rate.
    const tecs_access *target;
    const tecs_easing *easing;
    float from[2];
    float change[2];
} tecs_glide;

/// An `until` that sends the next tick the long way, which plans the glide afresh.
#define TECS_UNPLANNED (-INFINITY)

typedef TECS_ARRAY(tecs_player *) tecs_player_list;

typedef struct tecs_clock_state {
    uint64_t tick;
    tecs_player_list queue; ///< Of programs: a heap by due tick and order.
    /// Timelines in the order that they started, with null where one has ended.
    tecs_player_list lane;
    TECS_ARRAY(tecs_glide) glides; ///< One for each of those.
    uint32_t lane_holes;
} tecs_clock_state;

typedef struct tecs_players {
    tecs_player_list slots;
    tecs_player *oldest_free;
    tecs_player *newest_free;
    uint32_t free_count;
    uint32_t script_count; ///< Of live ones, for which every queue has room.
    uint32_t sweep;
    uint64_t last_order;
    tecs_clock ticking; ///< The clock that is in the middle of a tick, if any.
    tecs_clock_state clocks[TECS_CLOCK_COUNT];
    tecs_map by_owner;
} tecs_players;

static inline tecs_playback tecs_player_handle(const tecs_player *player)
{
    return (tecs_playback){(player->slot + 1) | (uint64_t)player->generation << TECS_SLOT_BITS};
}

static inline bool tecs_player_is_branch(const tecs_player *player)
{
    return !player->program->is_timeline && player->script->parent != NULL;
}

// slots.c

/// Null unless the playback is running or paused.
tecs_player *tecs_players_find(const tecs_players *players, tecs_playback playback);

/// Adds a slot that is neither in use nor on the free list. Null on failure.
tecs_player *tecs_players_grow(tecs_players *players);

/// The slot that `tecs_players_take` will use, with the memory that `program` needs, so that a play
/// can fail before it changes anything. Null on failure.
tecs_player *tecs_players_peek(tecs_players *players, const tecs_program *program);
tecs_result tecs_player_reserve(
    tecs_players *players, tecs_player *player, const tecs_program *program);
tecs_player *tecs_players_take(tecs_players *players, const tecs_program *program);

/// Enters a player, whose program, owner and channel are set, in its owner's list and its lane.
void tecs_player_enlist(tecs_players *players, tecs_player *player);
void tecs_player_add_branch(tecs_players *players, tecs_player *parent, tecs_player *branch);

/// Takes it out of every list, and frees the slot. It has no branches.
void tecs_player_retire(tecs_players *players, tecs_player *player);
void tecs_players_add_free(tecs_players *players, tecs_player *player);

/// What is remembered of a playback, without regard to its owner.
tecs_playback_status tecs_players_recall(const tecs_players *players, tecs_playback playback);

void tecs_evaluation_clear(tecs_evaluation *evaluation);
void tecs_players_free(tecs_players *players);

// queue.c

/// The clock whose ticks the script's `due` counts.
tecs_clock tecs_script_clock(const tecs_player *player);

/// Puts a script in the queue that its wait calls for, if any.
void tecs_queue_add(tecs_players *players, tecs_player *player);
void tecs_queue_remove(tecs_players *players, tecs_player *player);

/// Makes it wait, and be looked at again in `ticks`, behind all that was scheduled before.
void tecs_script_wait(
    tecs_players *players, tecs_player *player, tecs_wait_kind wait, uint64_t ticks);

/// Makes it go on as soon as its clock allows.
void tecs_script_wake(tecs_players *players, tecs_player *player);

/// Stops or restarts the time of one script or timeline.
void tecs_player_set_held(tecs_players *players, tecs_player *player, bool held);

// ending.c

/// Ends it and its branches, and wakes whoever waits for it. It runs none of the game's callbacks
/// but an evaluator's `free_state`.
void tecs_player_end(tecs_players *players, tecs_player *player, tecs_tween_outcome outcome);

/// Logs the thread's last error, and faults it and the playbacks that forked it.
void tecs_player_fault(tecs_players *players, tecs_player *player, tecs_sequence_fault fault);

#endif
