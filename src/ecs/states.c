/// The stack of game states.
#include "ecs/states.h"

#include "base/array.h"
#include "ecs/arguments.h"
#include "ecs/resources.h"
#include "ecs/world.h"
#include "tecs/ecs/builtins.h"
#include "tecs/ecs/entity.h"

#include <stdio.h>
#include <string.h>

enum {
    /// Hooks that keep pushing and popping fail here, before the stack overflows.
    MAX_TRANSITION_DEPTH = 64
};

typedef struct state {
    tecs_state_info info;
    tecs_state_desc desc;
    char name[];
} state;

typedef TECS_ARRAY(state *) state_list;

typedef struct state_set {
    state_list known;
    state_list stack;
    state_list prepared;
    tecs_entity_list members; ///< Kept between actions for its memory.
    uint32_t transition_depth;
    const state *giving_way; ///< The top, while it is told of a change that has yet to happen.
} state_set;

static void clear_states(void *part)
{
    state_set *states = part;
    for (uint32_t index = 0; index < states->known.count; index++) {
        state *ended = states->known.items[index];
        tecs_release(ended->desc.release, ended->desc.user);
        tecs_free(ended);
    }
    tecs_array_free(&states->known);
    tecs_array_free(&states->stack);
    tecs_array_free(&states->prepared);
    tecs_entity_list_free(&states->members);
}

static state_set *states_of(const tecs_world *world)
{
    return tecs_part_get(world, TECS_PART_STATES);
}

static state *find(const tecs_world *world, const char *name)
{
    const state_set *states = name != NULL ? states_of(world) : NULL;
    for (uint32_t index = 0; states != NULL && index < states->known.count; index++) {
        if (strcmp(states->known.items[index]->name, name) == 0) {
            return states->known.items[index];
        }
    }
    return NULL;
}

static state *require(const tecs_world *world, const char *name)
{
    state *found = find(world, name);
    if (found == NULL) {
        tecs_fail(TECS_ERR_NOT_FOUND, "no state is named '%s'; create it first", tecs_shown(name));
    }
    return found;
}

static const state *top_of(const state_set *states)
{
    if (states == NULL || states->stack.count == 0) {
        return NULL;
    }
    return states->stack.items[states->stack.count - 1];
}

static tecs_result check_desc(const tecs_world *world, const tecs_state_desc *desc)
{
    TECS_TRY(tecs_check_changeable(world, "create a state"));
    if (desc == NULL || !tecs_is_name(desc->name)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a state needs a name that is not empty");
    }
    if (find(world, desc->name) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "a state named '%s' already exists", desc->name);
    }
    const tecs_state_hook hooks[] = {desc->on_enter, desc->on_exit, desc->on_blur, desc->on_focus};
    for (size_t index = 0; index < TECS_COUNT_OF(hooks); index++) {
        if ((unsigned)hooks[index].apply > TECS_STATE_DESPAWN) {
            return tecs_fail(TECS_ERR_ARGUMENT, "state '%s': %d is not an action", desc->name,
                (int)hooks[index].apply);
        }
    }
    return TECS_OK;
}

/// Tags belong to the process, where a name that only the world's registry has would not clash.
/// A world with both could not be saved.
static tecs_component intern_tag(const tecs_world *world, const char *name)
{
    tecs_component holder = tecs_component_find(world->options.registry, name);
    if (holder.id != 0 && tecs_component_describe(holder)->registry != NULL) {
        tecs_fail(TECS_ERR_EXISTS,
            "the state's tag would be '%s', but a component of that name already exists", name);
        return tecs_component_from_id(0);
    }
    return tecs_state_tag_intern(name);
}

static state *create(const tecs_world *world, const tecs_state_desc *desc)
{
    size_t tag_size = strlen(desc->name) + sizeof "State";
    state *created = tecs_allocate(sizeof *created + tag_size);
    if (created == NULL) {
        return NULL;
    }
    (void)snprintf(created->name, tag_size, "%sState", desc->name);
    tecs_component tag = intern_tag(world, created->name);
    if (tag.id == 0) {
        tecs_free(created);
        return NULL;
    }
    created->name[strlen(desc->name)] = '\0';
    created->info = (tecs_state_info){created->name, tag, desc->transient, desc->on_focus.apply};
    created->desc = *desc;
    created->desc.name = created->name;
    if (desc->on_exit.apply == TECS_STATE_DEFAULT) {
        created->desc.on_exit.apply = TECS_STATE_DESPAWN;
    }
    return created;
}

tecs_component tecs_state_create(tecs_world *world, const tecs_state_desc *desc)
{
    if (check_desc(world, desc) != TECS_OK) {
        return tecs_component_from_id(0);
    }
    state_set *states = tecs_part_require(world, TECS_PART_STATES, sizeof *states, clear_states);
    bool has_room = states != NULL && tecs_array_make_room(&states->known);
    state *created = has_room ? create(world, desc) : NULL;
    if (created == NULL) {
        return tecs_component_from_id(0);
    }
    tecs_array_append(&states->known, created);
    return created->info.tag;
}

static tecs_result apply_to_entity(tecs_world *world, tecs_state_action action, tecs_entity entity)
{
    switch (action) {
    case TECS_STATE_PAUSE:
        return TECS_ADD(world, entity, tecs_paused);
    case TECS_STATE_RESUME:
        return TECS_REMOVE(world, entity, tecs_paused);
    case TECS_STATE_DISABLE:
        return TECS_ADD(world, entity, tecs_disabled);
    default:
        return tecs_despawn(world, entity);
    }
}

static tecs_result apply(tecs_world *world, const state *subject, tecs_state_action action)
{
    if (action == TECS_STATE_DEFAULT || action == TECS_STATE_KEEP) {
        return TECS_OK;
    }
    // The list is taken away, since a despawn's observer may start another action.
    state_set *states = states_of(world);
    tecs_entity_list members = states->members;
    states->members = (tecs_entity_list){0};
    tecs_result result = tecs_collect_holders(world, subject->info.tag, &members);
    for (uint32_t index = 0; index < members.count && result == TECS_OK; index++) {
        result = apply_to_entity(world, action, members.items[index]);
    }
    tecs_entity_list_free(&states->members);
    states->members = members;
    return result;
}

/// Runs a hook and emits its event.
static tecs_result notify(tecs_world *world, const state *subject, tecs_state_hook hook,
    tecs_event event, tecs_state_event payload)
{
    TECS_TRY(apply(world, subject, hook.apply));
    if (hook.call != NULL) {
        TECS_TRY(hook.call(world, subject->desc.user));
    }
    payload.state = subject->name;
    return tecs_emit(world, 0, event, &payload);
}

static void tag_spawns_with_top(tecs_world *world, const state_set *states)
{
    const state *top = top_of(states);
    tecs_world_set_state_tag(world, top != NULL ? top->info.tag : tecs_component_from_id(0));
}

static tecs_result push(tecs_world *world, state_set *states, state *pushed)
{
    // Asked for before any hook runs, and again in case one loaded a snapshot.
    if (!tecs_array_make_room(&states->stack)) {
        return TECS_ERR_MEMORY;
    }
    const state *covered = top_of(states);
    if (covered != NULL) {
        states->giving_way = covered;
        TECS_TRY(notify(world, covered, covered->desc.on_blur, TECS_ON_STATE_BLUR,
            (tecs_state_event){.pushed = pushed->name}));
        states->giving_way = NULL;
    }
    if (!tecs_array_push(&states->stack, pushed)) {
        return TECS_ERR_MEMORY;
    }
    tag_spawns_with_top(world, states);
    return notify(world, pushed, pushed->desc.on_enter, TECS_ON_STATE_ENTER, (tecs_state_event){0});
}

static tecs_result pop(tecs_world *world, state_set *states)
{
    const state *popped = top_of(states);
    states->giving_way = popped;
    TECS_TRY(
        notify(world, popped, popped->desc.on_exit, TECS_ON_STATE_EXIT, (tecs_state_event){0}));
    states->giving_way = NULL;
    if (top_of(states) != popped) {
        // A hook loaded a snapshot, whose stack stands.
        return TECS_OK;
    }
    states->stack.count--;
    tag_spawns_with_top(world, states);
    const state *uncovered = top_of(states);
    if (uncovered == NULL) {
        return TECS_OK;
    }
    return notify(world, uncovered, uncovered->desc.on_focus, TECS_ON_STATE_FOCUS,
        (tecs_state_event){.popped = popped->name});
}

/// Pushes `pushed`, or pops if that is null.
static tecs_result change_top(tecs_world *world, state *pushed)
{
    state_set *states = states_of(world);
    if (states->giving_way != NULL) {
        return tecs_fail(TECS_ERR_STATE,
            "cannot push or pop while state '%s' is being covered or left; "
            "do it on entering or regaining focus",
            states->giving_way->name);
    }
    if (states->transition_depth >= MAX_TRANSITION_DEPTH) {
        return tecs_fail(TECS_ERR_LIMIT, "state changes are nested %d deep; do hooks form a loop?",
            MAX_TRANSITION_DEPTH);
    }
    states->transition_depth++;
    world->busy++;
    tecs_result result = pushed != NULL ? push(world, states, pushed) : pop(world, states);
    world->busy--;
    states->transition_depth--;
    states->giving_way = NULL;
    return result;
}

tecs_result tecs_state_push(tecs_world *world, const char *name)
{
    TECS_TRY(tecs_check_changeable(world, "push a state"));
    state *pushed = require(world, name);
    return pushed != NULL ? change_top(world, pushed) : TECS_ERR_NOT_FOUND;
}

tecs_result tecs_state_pop(tecs_world *world)
{
    TECS_TRY(tecs_check_changeable(world, "pop a state"));
    if (top_of(states_of(world)) == NULL) {
        return tecs_fail(TECS_ERR_STATE, "cannot pop a state: the stack is empty");
    }
    return change_top(world, NULL);
}

const char *tecs_state_peek(const tecs_world *world)
{
    const state *top = top_of(states_of(world));
    return top != NULL ? top->name : NULL;
}

const char *tecs_state_at(const tecs_world *world, uint32_t index)
{
    const state_set *states = states_of(world);
    return states != NULL && index < states->stack.count ? states->stack.items[index]->name : NULL;
}

const tecs_state_info *tecs_state_find(const tecs_world *world, const char *name)
{
    const state *found = find(world, name);
    return found != NULL ? &found->info : NULL;
}

const tecs_state_info *tecs_state_known_at(const tecs_world *world, uint32_t index)
{
    const state_set *states = states_of(world);
    return states != NULL && index < states->known.count ? &states->known.items[index]->info : NULL;
}

tecs_result tecs_state_stack_prepare(tecs_world *world, const char *const *names, uint32_t count)
{
    state_set *states = states_of(world);
    if (states != NULL) {
        states->prepared.count = 0;
    }
    for (uint32_t index = 0; index < count; index++) {
        state *named = require(world, names[index]);
        if (named == NULL || states == NULL) {
            return TECS_ERR_NOT_FOUND;
        }
        if (!tecs_array_push(&states->prepared, named)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

void tecs_state_stack_restore(tecs_world *world)
{
    state_set *states = states_of(world);
    if (states != NULL) {
        state_list replaced = states->stack;
        states->stack = states->prepared;
        states->prepared = replaced;
        tag_spawns_with_top(world, states);
    }
}
