/// Puts bodies to sleep and wakes them, together with all that they touch or are joined to.
#include "physics/chipmunk/space.h"

static tecs_cp_body *island_of(tecs_cp_body *body)
{
    while (body->island != body) {
        body->island = body->island->island;
        body = body->island;
    }
    return body;
}

static bool stirs(const tecs_solver *solver, const tecs_cp_body *body)
{
    return !cpveql(body->native.v, cpvzero) || body->native.w != 0.0 ||
        body->disturbed_in == solver->pass;
}

static void connect_bodies(const tecs_solver *solver, tecs_cp_body *a, tecs_cp_body *b)
{
    if (tecs_cp_is_dynamic(a) && tecs_cp_is_dynamic(b)) {
        tecs_cp_body *root = island_of(a);
        island_of(b)->island = root;
    } else if (tecs_cp_is_dynamic(a) && stirs(solver, b)) {
        a->idle_time = 0.0;
    } else if (tecs_cp_is_dynamic(b) && stirs(solver, a)) {
        b->idle_time = 0.0;
    }
}

static void connect_all(const tecs_solver *solver)
{
    for (uint32_t index = 0; index < solver->contacts.count; index++) {
        const tecs_solver_contact *contact = &solver->contacts.items[index];
        if (contact->touch == TECS_TOUCH_SOLID) {
            connect_bodies(solver,
                tecs_cp_body_of(solver->shapes.items[tecs_entity_slot(contact->a)]),
                tecs_cp_body_of(solver->shapes.items[tecs_entity_slot(contact->b)]));
        }
    }
    for (uint32_t index = 0; index < solver->joint_order.count; index++) {
        const tecs_solver_joint *joint = &solver->joint_order.items[index]->shared;
        connect_bodies(solver, (tecs_cp_body *)joint->a, (tecs_cp_body *)joint->b);
    }
}

void tecs_cp_update_islands(tecs_solver *solver)
{
    tecs_cp_body **movers = solver->movers.items;
    bool any_idle = false;
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        tecs_cp_body *body = movers[index];
        body->island = body;
        body->keeps_island_awake = false;
        any_idle |= body->asleep || body->idle_time >= TECS_TIME_TO_SLEEP;
    }
    if (!any_idle) {
        return;
    }
    connect_all(solver);
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        tecs_cp_body *body = movers[index];
        if (body->idle_time < TECS_TIME_TO_SLEEP || !body->shared.definition.sleep_enabled) {
            island_of(body)->keeps_island_awake = true;
        }
    }
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        if (tecs_cp_is_dynamic(movers[index])) {
            tecs_cp_set_asleep(
                solver, movers[index], !island_of(movers[index])->keeps_island_awake);
        }
    }
}
