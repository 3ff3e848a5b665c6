/// The game's code that programs reach by name. Registering a name again replaces it.
///
/// Actions and queries belong to a world. Awaitables and evaluators belong to a registry, for the
/// worlds that were made with it, or with a null registry to all worlds.
///
/// A failure faults the playback, and not the game. A call that waits blocks here, and never parks.
#ifndef TECS_SEQUENCE_HOOKS_H
#define TECS_SEQUENCE_HOOKS_H

#include "tecs/buffer.h"
#include "tecs/ecs/query.h"
#include "tecs/sequence/playback.h"

TECS_BEGIN_DECLARATIONS

/// Where a playback stands. It and its data are valid for the call.
typedef struct tecs_sequence_cursor {
    tecs_playback playback; ///< As `tecs_sequence_play` gave it, in a branch too.
    tecs_entity owner;
    /// An action's arguments or an evaluator's data. Each binding in it has become its entity's id,
    /// or nil.
    const tecs_datum *data;
    const tecs_datum *params;
    tecs_tween_outcome tween_outcome;
} tecs_sequence_cursor;

/// The entity that is bound to `name`; 0 if there is none or it has despawned.
TECS_API tecs_entity tecs_sequence_entity(
    const tecs_world *world, tecs_playback playback, const char *name);

/// Binds a name for the playback and its branches. An entity of 0 unbinds it.
TECS_API tecs_result tecs_sequence_bind(
    tecs_world *world, tecs_playback playback, const char *name, tecs_entity entity);

typedef struct tecs_sequence_action {
    const char *name;
    tecs_result (*run)(tecs_world *world, const tecs_sequence_cursor *cursor, void *user);
    void *user;
    tecs_release_fn release;
} tecs_sequence_action;

TECS_API tecs_result tecs_sequence_register_action(
    tecs_world *world, const tecs_sequence_action *action);

TECS_API tecs_result tecs_sequence_register_query(
    tecs_world *world, const char *name, const tecs_query_desc *desc);

/// Something that an entity does for a while, such as an animation.
typedef struct tecs_awaitable {
    const char *name;
    /// Asked at once, and then on each tick while the entity lives.
    tecs_result (*is_pending)(
        tecs_world *world, tecs_entity entity, const tecs_datum *key, bool *pending, void *user);
    /// Optional. Hears that the waiting playback was paused or resumed.
    tecs_result (*set_paused)(
        tecs_world *world, tecs_entity entity, const tecs_datum *key, bool paused, void *user);
    void *user;
    tecs_release_fn release;
} tecs_awaitable;

TECS_API tecs_result tecs_sequence_register_awaitable(
    tecs_registry *registry, const tecs_awaitable *awaitable);

/// A step of the game's own, with state. Only `step` is required. Without `save` and `load`, the
/// state is made afresh after a load.
typedef struct tecs_evaluator {
    const char *name;
    /// Runs at once, and then on each tick until it sets `*done`.
    tecs_result (*step)(tecs_world *world, const tecs_sequence_cursor *cursor, void *state,
        double dt, bool *done, void *user);
    tecs_result (*new_state)(
        tecs_world *world, const tecs_sequence_cursor *cursor, void **state, void *user);
    /// Appends the state's bytes. It must not change the world.
    tecs_result (*save)(const void *state, tecs_buffer *out, void *user);
    tecs_result (*load)(const void *bytes, size_t size, void **state, void *user);
    tecs_release_fn free_state;
    void *user;
    tecs_release_fn release;
} tecs_evaluator;

TECS_API tecs_result tecs_sequence_register_evaluator(
    tecs_registry *registry, const tecs_evaluator *evaluator);

TECS_END_DECLARATIONS

#endif
