/// The solver, made of Chipmunk's shapes, trees, collision routines and contact solver.
///
/// It does not use `cpSpace`. That solves contacts in an order which depends on the history of its
/// trees, so no snapshot could resume it, and it moves bodies before it solves, so one that is
/// steered into a wall sinks through. Without it Chipmunk also prints no banner.
#ifndef TECS_PHYSICS_CHIPMUNK_SPACE_H
#define TECS_PHYSICS_CHIPMUNK_SPACE_H

#include "base/array.h"
#include "physics/solver.h"

#include <chipmunk/chipmunk_private.h>

/// Seconds for which all of an island must idle before it sleeps.
#define TECS_TIME_TO_SLEEP 0.5
/// The share of an overlap or of a joint's error that one solver step takes away.
#define TECS_CORRECTION_RATE 0.2

typedef struct tecs_cp_shape tecs_cp_shape;
typedef struct tecs_cp_joint tecs_cp_joint;

typedef struct tecs_cp_body {
    tecs_solver_body shared;
    cpBody native; ///< Its pose follows from `origin`, which is what snapshots hold.
    tecs_vector origin;
    double idle_time;
    double reach;        ///< From the centre of mass to the farthest point.
    double inner_radius; ///< The least of its solid shapes'.
    double travel;       ///< The share of this step's motion that its sweep allows.
    tecs_cp_shape *first_shape, *last_shape; ///< By ascending id, so that masses add up alike.
    tecs_cp_joint *joints;
    struct tecs_cp_body *island;
    uint64_t disturbed_in; ///< The pass that must look at its contacts again.
    uint32_t mover_index;  ///< In `movers`, unless it is static.
    bool asleep;
    bool keeps_island_awake;
} tecs_cp_body;

struct tecs_cp_shape {
    tecs_solver_shape shared;
    union {
        cpShape base;
        cpCircleShape circle;
        cpSegmentShape segment;
        cpPolyShape polygon;
    } native;
    tecs_hull hull; ///< In the body's frame, as is the inner circle.
    tecs_vector inner_center;
    double inner_radius;
    tecs_cp_shape *previous, *next;
    cpSpatialIndex *tree; ///< Null while it waits in `unplaced`.
    uint32_t unplaced_index;
};

/// One direction in which a joint resists motion.
typedef struct tecs_cp_row {
    cpVect axis;
    double arm_a, arm_b;
    double mass; ///< 0 for a row that is not in use.
    double bias, softness;
    double least, most;
} tecs_cp_row;

struct tecs_cp_joint {
    tecs_solver_joint shared;
    cpPivotJoint pivot;
    tecs_cp_row rows[TECS_JOINT_IMPULSES - 2];
    tecs_cp_joint *next[2]; ///< In the lists of body A and body B.
    uint32_t index;         ///< In `joint_order`.
    bool active;
};

/// A solid contact that this pass solves.
typedef struct tecs_cp_manifold {
    cpArbiter arbiter;
    struct cpContact points[2];
    uint32_t contact;
    uint32_t event; ///< From 1, if the contact has just begun.
} tecs_cp_manifold;

/// Objects by the slot of their id. Each starts with that id.
typedef struct tecs_cp_table {
    void **items;
    uint32_t count, capacity;
    uint32_t population;
} tecs_cp_table;

typedef TECS_ARRAY(tecs_solver_contact) tecs_cp_contacts;

struct tecs_solver {
    tecs_physics_desc options;
    tecs_cp_table bodies, shapes, joints;
    TECS_ARRAY(tecs_cp_body *) movers;
    TECS_ARRAY(tecs_cp_joint *) joint_order;
    bool joints_sorted;

    cpSpatialIndex *moving_tree;  ///< The shapes of kinematic and awake bodies.
    cpSpatialIndex *resting_tree; ///< Those of static and sleeping ones.
    TECS_ARRAY(tecs_cp_shape *) unplaced;
    bool shapes_stale; ///< Bodies have moved since their shapes were brought along.
    bool tree_stale;

    uint64_t pass; ///< Counts solver steps from 1.
    bool changed;  ///< Something was disturbed or removed since the last pass.
    bool static_disturbed;
    bool out_of_memory;
    TECS_ARRAY(uint64_t) pairs, spare_pairs;
    tecs_cp_contacts contacts, earlier_contacts;
    TECS_ARRAY(uint32_t) dormant; ///< Solid contacts that were carried over without a look.
    TECS_ARRAY(tecs_cp_manifold) manifolds;
    TECS_ARRAY(tecs_solver_event) events;
};

static inline cpVect tecs_to_cp(tecs_vector vector)
{
    return cpv(vector.x, vector.y);
}

static inline tecs_vector tecs_from_cp(cpVect vector)
{
    return (tecs_vector){vector.x, vector.y};
}

static inline tecs_cp_body *tecs_cp_body_of(const tecs_cp_shape *shape)
{
    return (tecs_cp_body *)shape->shared.body;
}

static inline bool tecs_cp_is_dynamic(const tecs_cp_body *body)
{
    return body->shared.definition.kind == TECS_BODY_DYNAMIC;
}

static inline bool tecs_cp_is_simulated(const tecs_cp_body *body)
{
    return tecs_cp_is_dynamic(body) && !body->asleep;
}

static inline bool tecs_cp_is_moving(const tecs_cp_body *body)
{
    return body->shared.definition.kind != TECS_BODY_STATIC && !body->asleep;
}

static inline tecs_vector tecs_cp_turn_of(const tecs_cp_body *body)
{
    return (tecs_vector){body->native.transform.a, body->native.transform.b};
}

static inline void *tecs_cp_find(const tecs_cp_table *table, tecs_entity id)
{
    uint32_t slot = tecs_entity_slot(id);
    const tecs_entity *object = slot < table->count ? table->items[slot] : NULL;
    return object != NULL && *object == id ? table->items[slot] : NULL;
}

// space.c

/// Makes a zeroed object with that id. Null on failure.
void *tecs_cp_add(tecs_cp_table *table, tecs_entity id, size_t size);
void tecs_cp_delete(tecs_cp_table *table, void *object);

// bodies.c

void tecs_cp_set_pose(tecs_cp_body *body, tecs_vector origin, double angle);
void tecs_cp_set_asleep(tecs_solver *solver, tecs_cp_body *body, bool asleep);
void tecs_cp_wake(tecs_solver *solver, tecs_cp_body *body);
void tecs_cp_limit_speed(cpBody *body);

// mass.c

void tecs_cp_weigh(tecs_cp_body *body);

// trees.c

/// Takes the shape out of its tree, to be put back by `tecs_cp_place_shapes`.
void tecs_cp_unplace(tecs_solver *solver, tecs_cp_shape *shape);
void tecs_cp_unplace_all(tecs_solver *solver, const tecs_cp_body *body);
void tecs_cp_forget_place(tecs_solver *solver, tecs_cp_shape *shape);
void tecs_cp_place_shapes(tecs_solver *solver);
/// Fills `pairs` with the keys of the shapes that may touch, ascending.
tecs_result tecs_cp_find_pairs(tecs_solver *solver);

// joints.c

/// Whether a joint keeps the two from colliding.
bool tecs_cp_are_joined(const tecs_cp_body *first, const tecs_cp_body *second);

// joint_rows.c

void tecs_cp_prepare_joint(tecs_cp_joint *joint, double dt);
void tecs_cp_warm_joint(tecs_cp_joint *joint);
void tecs_cp_solve_joint(tecs_cp_joint *joint, double dt);
void tecs_cp_finish_joint(tecs_cp_joint *joint);

// manifold.c

bool tecs_cp_may_collide(const tecs_cp_shape *first, const tecs_cp_shape *second);
/// How two shapes touch, given how they did. For a solid touch it fills `manifold`.
tecs_touch tecs_cp_collide(const tecs_cp_shape *a, const tecs_cp_shape *b,
    const tecs_solver_contact *before, double dt, tecs_cp_manifold *manifold);

// contacts.c

tecs_result tecs_cp_update_contacts(tecs_solver *solver, double dt);
/// Adds the manifolds of dormant contacts whose island has woken.
void tecs_cp_rouse_contacts(tecs_solver *solver, double dt);

// islands.c

void tecs_cp_update_islands(tecs_solver *solver);

// sweep.c

/// The share of its motion that the body can make without passing through something.
double tecs_cp_sweep(tecs_solver *solver, const tecs_cp_body *body, double dt);

#endif
