/// Joints, and their place between two bodies.
#include "physics/chipmunk/space.h"

static size_t side_of(const tecs_cp_joint *joint, const tecs_solver_body *body)
{
    return joint->shared.a == body ? 0 : 1;
}

static void link_to(tecs_cp_joint *joint, tecs_solver_body *body)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    joint->next[side_of(joint, body)] = own->joints;
    own->joints = joint;
}

static void unlink_from(const tecs_cp_joint *joint, tecs_solver_body *body)
{
    tecs_cp_joint **link = &((tecs_cp_body *)body)->joints;
    while (*link != joint) {
        link = &(*link)->next[side_of(*link, body)];
    }
    *link = joint->next[side_of(joint, body)];
}

static tecs_cp_joint *create(tecs_solver *solver, tecs_entity id)
{
    if (!tecs_array_make_room(&solver->joint_order)) {
        return NULL;
    }
    tecs_cp_joint *joint = tecs_cp_add(&solver->joints, id, sizeof *joint);
    if (joint != NULL) {
        joint->index = solver->joint_order.count;
        tecs_array_append(&solver->joint_order, joint);
        solver->joints_sorted = false;
    }
    return joint;
}

tecs_solver_joint *tecs_solver_put_joint(tecs_solver *solver, tecs_entity id, tecs_solver_body *a,
    tecs_solver_body *b, const tecs_joint *joint)
{
    tecs_cp_joint *own = tecs_cp_find(&solver->joints, id);
    if (own != NULL) {
        unlink_from(own, own->shared.a);
        unlink_from(own, own->shared.b);
    } else {
        own = create(solver, id);
    }
    if (own == NULL) {
        return NULL;
    }
    own->shared.a = a;
    own->shared.b = b;
    own->shared.definition = *joint;
    link_to(own, a);
    link_to(own, b);
    return &own->shared;
}

void tecs_solver_remove_joint(tecs_solver *solver, tecs_solver_joint *joint)
{
    tecs_cp_joint *own = (tecs_cp_joint *)joint;
    unlink_from(own, joint->a);
    unlink_from(own, joint->b);
    tecs_cp_joint *last = solver->joint_order.items[--solver->joint_order.count];
    solver->joint_order.items[own->index] = last;
    last->index = own->index;
    solver->joints_sorted = false;
    tecs_cp_delete(&solver->joints, own);
}

bool tecs_cp_are_joined(const tecs_cp_body *first, const tecs_cp_body *second)
{
    // The ground may hold any number of joints, so walk those of the body that moves.
    const tecs_cp_body *body = tecs_cp_is_dynamic(first) ? first : second;
    const tecs_solver_body *other = body == first ? &second->shared : &first->shared;
    const tecs_cp_joint *joint = body->joints;
    for (; joint != NULL; joint = joint->next[side_of(joint, &body->shared)]) {
        if ((joint->shared.a == other || joint->shared.b == other) &&
            !joint->shared.definition.contacts_enabled) {
            return true;
        }
    }
    return false;
}
