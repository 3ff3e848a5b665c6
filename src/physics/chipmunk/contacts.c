/// Merges this pass's pairs with the last one's contacts, which tells what began and what ended.
#include "physics/chipmunk/space.h"

static void report_end(tecs_solver *solver, const tecs_solver_contact *contact)
{
    if (contact->touch == TECS_TOUCH_NONE || contact->touch == TECS_TOUCH_PASSING) {
        return;
    }
    tecs_array_append(&solver->events,
        (tecs_solver_event){
            (tecs_touch)contact->touch, false, {.entity_a = contact->a, .entity_b = contact->b}});

    // What slept against the other may have lost its support.
    const tecs_entity ids[] = {contact->a, contact->b};
    for (size_t side = 0; side < 2 && contact->touch == TECS_TOUCH_SOLID; side++) {
        const tecs_cp_shape *shape = tecs_cp_find(&solver->shapes, ids[side]);
        if (shape != NULL && tecs_cp_body_of(shape)->asleep) {
            tecs_cp_body_of(shape)->idle_time = 0.0;
        }
    }
}

static void report_begin(
    tecs_solver *solver, const tecs_solver_contact *contact, tecs_cp_manifold *manifold)
{
    if (contact->touch == TECS_TOUCH_NONE || contact->touch == TECS_TOUCH_PASSING) {
        return;
    }
    tecs_solver_event event = {
        (tecs_touch)contact->touch, true, {.entity_a = contact->a, .entity_b = contact->b}};
    if (contact->touch == TECS_TOUCH_SOLID) {
        const cpArbiter *arbiter = &manifold->arbiter;
        const struct cpContact *first = &manifold->points[0];
        const struct cpContact *last = &manifold->points[arbiter->count - 1];
        cpVect on_a = cpvadd(arbiter->body_a->p, cpvlerp(first->r1, last->r1, 0.5));
        cpVect on_b = cpvadd(arbiter->body_b->p, cpvlerp(first->r2, last->r2, 0.5));
        cpVect point = cpvlerp(on_a, on_b, 0.5);
        event.contact.x = (float)point.x;
        event.contact.y = (float)point.y;
        event.contact.normal_x = (float)arbiter->n.x;
        event.contact.normal_y = (float)arbiter->n.y;
        manifold->event = solver->events.count + 1;
    }
    tecs_array_append(&solver->events, event);
}

/// Only a pair with a dynamic body can push, but one that is paused keeps the contact it had.
static bool can_touch(const tecs_cp_shape *a, const tecs_cp_shape *b, bool touched)
{
    return (touched || tecs_cp_is_dynamic(tecs_cp_body_of(a)) ||
               tecs_cp_is_dynamic(tecs_cp_body_of(b)) || a->shared.definition.collider.is_sensor ||
               b->shared.definition.collider.is_sensor) &&
        tecs_cp_may_collide(a, b);
}

static void examine(tecs_solver *solver, const tecs_cp_shape *a, const tecs_cp_shape *b,
    const tecs_solver_contact *before, double dt)
{
    tecs_cp_manifold *manifold = &solver->manifolds.items[solver->manifolds.count];
    manifold->contact = solver->contacts.count;
    manifold->event = 0;
    tecs_solver_contact contact = {.a = a->shared.id, .b = b->shared.id};
    if (can_touch(a, b, before->touch == TECS_TOUCH_SOLID)) {
        contact.touch = tecs_cp_collide(a, b, before, dt, manifold);
    }
    if (contact.touch == before->touch) {
        contact = contact.touch != TECS_TOUCH_NONE ? *before : contact;
    } else {
        report_end(solver, before);
        report_begin(solver, &contact, manifold);
    }
    if (contact.touch != TECS_TOUCH_NONE) {
        tecs_array_append(&solver->contacts, contact);
    }
    if (contact.touch == TECS_TOUCH_SOLID) {
        solver->manifolds.count++;
    }
}

/// For a contact whose shapes the trees did not pair.
static void carry_over(tecs_solver *solver, const tecs_solver_contact *contact, double dt)
{
    const tecs_cp_shape *a = tecs_cp_find(&solver->shapes, contact->a);
    const tecs_cp_shape *b = tecs_cp_find(&solver->shapes, contact->b);
    if (a == NULL || b == NULL || a->tree == solver->moving_tree ||
        b->tree == solver->moving_tree) {
        report_end(solver, contact);
    } else if (tecs_cp_body_of(a)->disturbed_in == solver->pass ||
        tecs_cp_body_of(b)->disturbed_in == solver->pass) {
        examine(solver, a, b, contact, dt);
    } else {
        if (contact->touch == TECS_TOUCH_SOLID) {
            tecs_array_append(&solver->dormant, solver->contacts.count);
        }
        tecs_array_append(&solver->contacts, *contact);
    }
}

static bool make_room(tecs_solver *solver)
{
    size_t most = (size_t)solver->contacts.count + solver->pairs.count + 1;
    return tecs_array_reserve(&solver->earlier_contacts, most) &&
        tecs_array_reserve(&solver->manifolds, most) &&
        tecs_array_reserve(&solver->dormant, most) &&
        tecs_array_reserve(&solver->events, solver->events.count + most + solver->contacts.count);
}

tecs_result tecs_cp_update_contacts(tecs_solver *solver, double dt)
{
    static const tecs_solver_contact untouched;
    TECS_TRY(tecs_cp_find_pairs(solver));
    if (!make_room(solver)) {
        return TECS_ERR_MEMORY;
    }
    tecs_cp_contacts earlier = solver->contacts;
    solver->contacts = solver->earlier_contacts;
    solver->earlier_contacts = earlier;
    solver->contacts.count = 0;
    solver->manifolds.count = 0;
    solver->dormant.count = 0;

    uint32_t next = 0;
    for (uint32_t index = 0; index < solver->pairs.count; index++) {
        uint64_t key = solver->pairs.items[index];
        if (index > 0 && key == solver->pairs.items[index - 1]) {
            continue;
        }
        const tecs_cp_shape *a = solver->shapes.items[key >> TECS_SLOT_BITS];
        const tecs_cp_shape *b = solver->shapes.items[tecs_entity_slot(key)];
        const tecs_solver_contact *before = &untouched;
        for (; next < earlier.count; next++) {
            const tecs_solver_contact *contact = &earlier.items[next];
            if (tecs_pair_key(contact->a, contact->b) > key) {
                break;
            }
            if (contact->a == a->shared.id && contact->b == b->shared.id) {
                before = contact;
            } else {
                carry_over(solver, contact, dt);
            }
        }
        examine(solver, a, b, before, dt);
    }
    for (; next < earlier.count; next++) {
        carry_over(solver, &earlier.items[next], dt);
    }
    return TECS_OK;
}

void tecs_cp_rouse_contacts(tecs_solver *solver, double dt)
{
    for (uint32_t index = 0; index < solver->dormant.count; index++) {
        const tecs_solver_contact *contact = &solver->contacts.items[solver->dormant.items[index]];
        const tecs_cp_shape *a = tecs_cp_find(&solver->shapes, contact->a);
        const tecs_cp_shape *b = tecs_cp_find(&solver->shapes, contact->b);
        tecs_cp_manifold *manifold = &solver->manifolds.items[solver->manifolds.count];
        bool woken =
            tecs_cp_is_simulated(tecs_cp_body_of(a)) || tecs_cp_is_simulated(tecs_cp_body_of(b));
        if (woken && tecs_cp_may_collide(a, b) &&
            tecs_cp_collide(a, b, contact, dt, manifold) == TECS_TOUCH_SOLID) {
            manifold->contact = solver->dormant.items[index];
            manifold->event = 0;
            solver->manifolds.count++;
        }
    }
}
