/// The data under the snapshot key "tecs.physics": a header, and then a run of each record.
///
/// Every member is 8 bytes or one of a pair of 4, so nothing is padded.
#ifndef TECS_PHYSICS_SAVED_H
#define TECS_PHYSICS_SAVED_H

#include "physics/plugin.h"

#define TECS_PHYSICS_SAVE_VERSION 1U

enum {
    TECS_SAVED_ASLEEP = 1,
    TECS_SAVED_PAUSED = 2,
    TECS_SAVED_DRIVEN = 4,
    TECS_SAVED_DISTURBED = 8,
    TECS_SAVED_KIND_SHIFT =
        4, ///< The kind that the solver holds, which an edit may not have reached.
    TECS_SAVED_FLAG_LIMIT = 3 << TECS_SAVED_KIND_SHIFT,
};

typedef struct tecs_saved_header {
    uint32_t version;
    uint32_t bodies, joints, contacts, actions;
    uint32_t reserved;
} tecs_saved_header;

/// Bodies and joints ascend by slot, and contacts by their pair of slots.
typedef struct tecs_saved_body {
    tecs_entity id;
    double x, y, angle;
    double vx, vy, omega;
    double idle_time;
    tecs_pose2d written;
    uint32_t flags;
} tecs_saved_body;

typedef struct tecs_saved_joint {
    tecs_entity id;
    double impulses[TECS_JOINT_IMPULSES];
} tecs_saved_joint;

/// A point's feature and impulses are hints. Another solver would still keep the pair.
typedef tecs_solver_contact tecs_saved_contact;

typedef struct tecs_saved_action {
    uint64_t kind;
    tecs_entity entity, floor;
    double values[4];
} tecs_saved_action;

_Static_assert(sizeof(tecs_saved_body) == 80 && sizeof(tecs_saved_joint) == 64 &&
        sizeof(tecs_saved_contact) == 72 && sizeof(tecs_saved_action) == 56,
    "a change to a record needs a new version");

#endif
