/// A stack of game states, such as a pause menu over a level.
///
/// Spawns get the tag of the state on top, unless they list a state tag or `Stateless`. The stack
/// changes at once; what that does to entities is staged.
#ifndef TECS_ECS_STATE_H
#define TECS_ECS_STATE_H

#include "tecs/ecs/event.h"

TECS_BEGIN_DECLARATIONS

/// Done to every entity with the state's tag: paused, disabled and staged ones too.
typedef enum tecs_state_action {
    TECS_STATE_DEFAULT, ///< Despawn on exit; otherwise nothing.
    TECS_STATE_KEEP,    ///< Nothing.
    TECS_STATE_PAUSE,   ///< Adds `Paused`.
    TECS_STATE_RESUME,  ///< Removes `Paused`.
    TECS_STATE_DISABLE, ///< Adds `Disabled`.
    TECS_STATE_DESPAWN,
} tecs_state_action;

typedef struct tecs_state_hook {
    tecs_state_action apply;
    tecs_result (*call)(tecs_world *world, void *user); ///< Optional. Runs after the action.
} tecs_state_hook;

typedef struct tecs_state_desc {
    const char *name; ///< Unique in the world.
    tecs_state_hook on_enter;
    tecs_state_hook on_exit;
    tecs_state_hook on_blur;  ///< Another state is about to cover this one.
    tecs_state_hook on_focus; ///< This state is on top again.
    bool transient;           ///< Saves omit the state and its entities.
    void *user;
    tecs_release_fn release;
} tecs_state_desc;

/// Returns the tag "<name>State", which worlds share, or a null handle on failure.
TECS_API tecs_component tecs_state_create(tecs_world *world, const tecs_state_desc *desc);

/// In order: the old top's `on_blur` and its event, the push, `on_enter` and its event.
/// A failing hook or observer ends the sequence there.
TECS_API tecs_result tecs_state_push(tecs_world *world, const char *name);

/// In order: `on_exit` and its event, the pop, the uncovered state's `on_focus` and its event.
TECS_API tecs_result tecs_state_pop(tecs_world *world);

/// The name of the state on top, or null.
TECS_API const char *tecs_state_peek(const tecs_world *world);

/// The names on the stack, bottom first. Null past the top.
TECS_API const char *tecs_state_at(const tecs_world *world, uint32_t index);

/// The payload of the four events below, which go to address 0.
typedef struct tecs_state_event {
    const char *state;
    const char *pushed; ///< For "StateBlur", the state that covers it.
    const char *popped; ///< For "StateFocus", the state that covered it.
} tecs_state_event;

#define TECS_ON_STATE_ENTER tecs_event_from_id(4)
#define TECS_ON_STATE_EXIT tecs_event_from_id(5)
#define TECS_ON_STATE_BLUR tecs_event_from_id(6)
#define TECS_ON_STATE_FOCUS tecs_event_from_id(7)

TECS_END_DECLARATIONS

#endif
