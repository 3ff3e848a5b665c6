/// A world's sequencer: its playbacks, and the code and components that they name.
#ifndef TECS_SEQUENCE_SEQUENCER_H
#define TECS_SEQUENCE_SEQUENCER_H

#include "sequence/player.h"
#include "tecs/ecs/entity.h"
#include "tecs/sequence/hooks.h"

#define TECS_TWEEN_PROPERTY_COUNT 6

typedef enum tecs_hook_kind {
    TECS_HOOK_ACTION,
    TECS_HOOK_QUERY,
    TECS_HOOK_AWAITABLE,
    TECS_HOOK_EVALUATOR,
    TECS_HOOK_KIND_COUNT,
} tecs_hook_kind;

typedef struct tecs_hook {
    union {
        tecs_sequence_action action;
        tecs_query *query;
        tecs_awaitable awaitable;
        tecs_evaluator evaluator;
    };
    void *user;
    tecs_release_fn release;
    char *name;
} tecs_hook;

typedef struct tecs_hooks {
    tecs_map by_kind[TECS_HOOK_KIND_COUNT];
} tecs_hooks;

typedef struct tecs_sequencer {
    tecs_world *world;
    tecs_players players;
    /// Counts loads. Game code may load a snapshot, after which no pointer to a player holds.
    uint32_t loads;
    tecs_players prepared; ///< For the load that is under way.

    uint32_t budget;
    bool is_busy;
    tecs_hooks hooks;
    tecs_access *accesses;
    const tecs_program *one_offs[1 << TECS_TWEEN_PROPERTY_COUNT];

    TECS_ARRAY(tecs_sequence_event) emitted; ///< By timelines, in this tick.
    tecs_player_list signalled;
    tecs_buffer call_data;
    tecs_buffer call_params;
    tecs_buffer saved_state;
} tecs_sequencer;

/// Null, with the error set, if the sequencer is not installed or may not be changed now.
tecs_sequencer *tecs_sequencer_require(tecs_world *world);
/// Null, and no error.
tecs_sequencer *tecs_sequencer_of(const tecs_world *world);

/// Published or staged, and not despawning.
static inline bool tecs_entity_lasts(const tecs_world *world, tecs_entity entity)
{
    return tecs_spawn_order(world, entity) != 0 && !tecs_is_despawning(world, entity);
}

/// A playback whose owner has gone is cancelled when it is next looked at, which spares every
/// despawn an observer.
static inline bool tecs_player_is_orphan(const tecs_sequencer *self, const tecs_player *player)
{
    return player->owner != 0 && !tecs_entity_lasts(self->world, player->owner);
}

/// How to find a player again after game code has run.
typedef struct tecs_bookmark {
    tecs_playback playback;
    uint32_t loads;
} tecs_bookmark;

static inline tecs_bookmark tecs_bookmark_of(const tecs_sequencer *self, const tecs_player *player)
{
    return (tecs_bookmark){tecs_player_handle(player), self->loads};
}

static inline tecs_player *tecs_bookmark_find(const tecs_sequencer *self, tecs_bookmark bookmark)
{
    return bookmark.loads == self->loads ? tecs_players_find(&self->players, bookmark.playback)
                                         : NULL;
}

// play.c

/// Null on failure.
tecs_player *tecs_sequencer_play(
    tecs_sequencer *self, const tecs_program *program, const tecs_play_desc *given);

/// Finds the fields that a timeline's tracks name, and gives them their first state.
tecs_result tecs_tracks_prepare(
    tecs_sequencer *self, tecs_player *player, const tecs_program *timeline);

// bindings.c

tecs_result tecs_script_bind(tecs_script *root, const char *name, tecs_entity entity);
/// A null name means the owner. 0 if it is unbound or has gone.
tecs_entity tecs_script_entity(
    const tecs_sequencer *self, const tecs_player *player, const char *name);
/// Copies `data` and the parameters to scratch memory, where they outlast the player.
tecs_result tecs_script_cursor(tecs_sequencer *self, const tecs_player *player,
    const tecs_datum *data, tecs_sequence_cursor *cursor);

// The rest

/// holds.c: holds playbacks while their owners are paused.
tecs_result tecs_holds_install(tecs_sequencer *self);
/// A save under a transient state pauses or resumes owners in the snapshot alone.
tecs_result tecs_holds_follow_load(tecs_sequencer *self);

/// hooks.c: null, with the error set, for an unknown name.
const tecs_hook *tecs_hook_find(const tecs_sequencer *self, tecs_hook_kind kind, const char *name);
void tecs_hooks_free(tecs_hooks *hooks);

/// interpreter.c: runs a script that is due until it waits or ends. Only an observer can fail it.
tecs_result tecs_script_run(tecs_sequencer *self, tecs_player *player, double dt);

/// polling.c: asks what the script waits for, and returns whether it goes on now. If not, it has
/// been scheduled again or has ended.
bool tecs_script_poll(tecs_sequencer *self, tecs_player *player, double dt);

/// timeline.c: writes what happens between the glide's time and `time`, and plans the glide from
/// there. It may end the player, and runs no game code.
void tecs_timeline_advance(
    tecs_sequencer *self, tecs_player *player, tecs_glide *glide, double time);

/// lane.c: advances every timeline of a clock.
void tecs_lane_advance(tecs_sequencer *self, tecs_clock_state *clock, double dt);

/// How far the glide has eased at `time`. Both paths use this, so a load changes no bit.
static TECS_ALWAYS_INLINE double tecs_glide_eased(const tecs_glide *glide, double time)
{
    return tecs_ease_inside(glide->easing, (time - glide->origin) * glide->rate);
}

/// saving.c
tecs_result tecs_sequencer_add_snapshot_handler(tecs_sequencer *self);

#endif
