/// What physics keeps in a world, and the stages of its step.
#ifndef TECS_PHYSICS_PLUGIN_H
#define TECS_PHYSICS_PLUGIN_H

#include "base/array.h"
#include "physics/solver.h"
#include "tecs/ecs.h"

/// Snapshots store these numbers.
typedef enum tecs_action_kind {
    TECS_ACTION_IMPULSE,
    TECS_ACTION_IMPULSE_AT,
    TECS_ACTION_FORCE,
    TECS_ACTION_FORCE_AT,
    TECS_ACTION_TORQUE,
    TECS_ACTION_VELOCITY,
    TECS_ACTION_ANGULAR_VELOCITY,
    TECS_ACTION_AWAKE,
    TECS_ACTION_TELEPORT, ///< `other` holds the angle, and then 1 if there is one.
    TECS_ACTION_SLIDE,    ///< From `other` to `value`.
    TECS_ACTION_KIND_COUNT,
} tecs_action_kind;

/// A call that waits for the next step.
typedef struct tecs_action {
    tecs_action_kind kind;
    tecs_entity entity;
    tecs_entity floor; ///< The collider that carries a sliding character, or 0.
    tecs_vector value, other;
} tecs_action;

/// The entities of one kind, and those of them that may differ from what the solver holds.
typedef struct tecs_roster {
    tecs_query *members;
    tecs_entity_list pending;
} tecs_roster;

typedef struct tecs_obstacle {
    const tecs_solver_shape *shape;
    tecs_hull hull;
} tecs_obstacle;

typedef struct tecs_physics {
    tecs_world *world;
    tecs_solver *solver;
    tecs_roster bodies, shapes, joints;
    uint64_t seen_writes; ///< The write counter when components were last looked through.
    uint64_t seen_poses;
    TECS_ARRAY(tecs_action) actions;
    TECS_ARRAY(tecs_entity) disturbed; ///< Bodies that a loaded snapshot's next step must wake.
    tecs_entity_list scratch;
    TECS_ARRAY(tecs_obstacle) obstacles;
} tecs_physics;

// plugin.c

/// Null if physics is not installed.
tecs_physics *tecs_physics_find(const tecs_world *world);
/// The same, with an error that names the call.
tecs_physics *tecs_physics_require(const tecs_world *world, const char *call);
/// Null without a live body.
tecs_solver_body *tecs_physics_find_body(const tecs_world *world, tecs_entity entity);
/// Fails, naming the call, unless every number is finite and within `limit` of zero.
tecs_result tecs_physics_check_numbers(
    const char *call, const double *numbers, size_t count, double limit);

// components.c

tecs_result tecs_physics_register_components(void);
tecs_result tecs_shape_check(const tecs_shape *shape);
tecs_result tecs_joint_check(const tecs_joint *joint);

// events.c

tecs_result tecs_physics_emit_events(tecs_physics *physics);

// wanted.c: what the components ask the solver to hold

typedef enum tecs_wish {
    TECS_WISH_NOTHING,
    TECS_WISH_INVALID, ///< Nothing, because of a value that `tecs_last_error` names.
    TECS_WISH_OBJECT,
} tecs_wish;

typedef struct tecs_wanted_body {
    tecs_body definition; ///< Static while paused.
    bool paused;
} tecs_wanted_body;

typedef struct tecs_wanted_shape {
    tecs_shape definition;
    tecs_entity body;
} tecs_wanted_shape;

typedef struct tecs_wanted_joint {
    tecs_joint definition;
    tecs_entity a, b;
} tecs_wanted_joint;

tecs_wish tecs_want_body(const tecs_world *world, tecs_entity entity, tecs_wanted_body *wanted);
tecs_wish tecs_want_shape(const tecs_world *world, tecs_entity entity, tecs_wanted_shape *wanted);
tecs_wish tecs_want_joint(const tecs_world *world, tecs_entity entity, tecs_wanted_joint *wanted);

bool tecs_body_is_as_wanted(const tecs_solver_body *body, const tecs_wanted_body *wanted);
bool tecs_shape_is_as_wanted(const tecs_solver_shape *shape, const tecs_wanted_shape *wanted);
bool tecs_joint_is_as_wanted(const tecs_solver_joint *joint, const tecs_wanted_joint *wanted);

// changes.c

tecs_result tecs_physics_watch(tecs_physics *physics);
/// Brings the pending lists up to date, each by ascending id. It changes no result.
tecs_result tecs_physics_gather(tecs_physics *physics);
typedef void (*tecs_body_fn)(tecs_solver *solver, tecs_solver_body *body);
/// Visits each live body that the pending changes concern, perhaps more than once.
void tecs_physics_each_disturbed(const tecs_physics *physics, tecs_body_fn visit);

// reconcile.c

/// Applies the pending changes.
tecs_result tecs_physics_reconcile(tecs_physics *physics);
/// Its last part. Shapes and joints whose bodies are not live are left out.
tecs_result tecs_physics_put_parts(tecs_physics *physics);
/// Null on failure.
tecs_solver_body *tecs_physics_put_body(
    tecs_physics *physics, tecs_entity entity, const tecs_wanted_body *wanted);
void tecs_physics_write_motion(tecs_physics *physics, const tecs_solver_body *body);

// poses.c

/// The pose in its `Transform2D`, or the one that its ancestors are about to give it.
tecs_pose2d tecs_physics_placement(const tecs_world *world, tecs_entity entity);

/// Gives a new body the pose of its entity.
void tecs_physics_start_pose(tecs_physics *physics, tecs_solver_body *body);
/// The body's state, with whatever the game has since written to its `Transform2D`.
tecs_body_state tecs_physics_edited_state(
    const tecs_physics *physics, const tecs_solver_body *body);
void tecs_physics_follow_transforms(tecs_physics *physics, double dt);
/// Gives a kinematic body the velocity that takes it there in this step.
void tecs_physics_drive(
    tecs_physics *physics, tecs_solver_body *body, tecs_vector origin, double angle, double dt);
/// Puts the pose in `Transform2D` and `PreviousTransform2D`.
void tecs_physics_show_pose(tecs_world *world, tecs_entity entity, tecs_pose2d pose);
void tecs_physics_write_poses(tecs_physics *physics);

static inline tecs_pose2d tecs_pose_of_state(const tecs_body_state *state)
{
    return (tecs_pose2d){(float)state->origin.x, (float)state->origin.y, (float)state->angle};
}

// actions.c

#define TECS_MAX_ACTIONS (1U << 22)

tecs_result tecs_physics_queue(tecs_physics *physics, const tecs_action *action);
/// Keeps the `Transform2D` that a teleport wrote at once from counting as an edit.
void tecs_physics_expect_teleports(tecs_physics *physics);
tecs_result tecs_physics_run_actions(tecs_physics *physics, double dt);

// character.c

/// Adds the motion of its floor in this step to a character's own.
tecs_result tecs_physics_carry(tecs_physics *physics, const tecs_action *slide, double dt);

// save.c and load.c

tecs_result tecs_physics_before_save(tecs_world *world, const void *payload, void *user);
tecs_result tecs_physics_save(tecs_world *world, tecs_buffer *out, void *user);
tecs_result tecs_physics_validate(tecs_world *world, const tecs_snapshot_data *data, void *user);
tecs_result tecs_physics_before_load(tecs_world *world, const void *payload, void *user);
tecs_result tecs_physics_load(tecs_world *world, const tecs_snapshot_data *data, void *user);

#endif
