#include "ecs/staging/transition.h"

#include "ecs/staging/signature.h"

static void describe_values(tecs_transition *transition, const tecs_signature *signature)
{
    uint32_t traits = 0;
    for (uint32_t index = 0; index < signature->parts.count; index++) {
        const tecs_part *part = &signature->parts.items[index];
        const tecs_column *column = &transition->destination->columns[index + 1];
        if (part->origin == TECS_ORIGIN_KEPT) {
            continue;
        }
        traits |= column->traits;
        if (part->origin != TECS_ORIGIN_REQUIRED) {
            transition->value_column = index + 1;
            transition->value_size = column->size;
        } else if (column->size > 0) {
            transition->joiners[transition->joiner_count++] =
                (tecs_joiner){index + 1, part->required};
        }
    }
    transition->plain = (traits & TECS_TRAITS_NOT_PLAIN) == 0;
}

static uint64_t find_shortcut(const tecs_transition *transition, const tecs_archetype *source)
{
    const tecs_component_type *type = tecs_type_with_id(transition->component.id);
    uint32_t needing_care = transition->sets ? TECS_TRAIT_CHECKED : TECS_TRAIT_KEY;
    if (!transition->plain || tecs_type_has(type, needing_care) ||
        transition->destination == source || transition->component.target != 0) {
        return 0;
    }
    return tecs_transition_shortcut(
        type->id, transition->sets ? TECS_SHORTCUT_ADD : TECS_SHORTCUT_REMOVE);
}

static tecs_transition *create_transition(
    tecs_signature *signature, tecs_archetype *source, tecs_component column, bool sets)
{
    if (tecs_signature_copy(signature, source) != TECS_OK) {
        return NULL;
    }
    if (!sets) {
        tecs_signature_remove(signature, column);
    } else if (tecs_signature_add(signature, column, 0) != TECS_OK) {
        return NULL;
    }
    tecs_archetype *destination = tecs_signature_finish(signature, source->store);
    if (destination == NULL) {
        return NULL;
    }
    size_t joiner_count = 0;
    for (uint32_t index = 0; index < signature->parts.count; index++) {
        joiner_count += signature->parts.items[index].origin == TECS_ORIGIN_REQUIRED;
    }
    tecs_transition *transition =
        tecs_allocate_zeroed(1, sizeof *transition + joiner_count * sizeof(tecs_joiner));
    if (transition == NULL) {
        return NULL;
    }
    transition->component = column;
    transition->sets = sets;
    transition->destination = destination;
    transition->defaults = tecs_type_with_id(column.id)->desc.layout.defaults;
    describe_values(transition, signature);
    transition->shortcut = find_shortcut(transition, source);
    return transition;
}

static tecs_transition *add_transition(
    tecs_archetype *source, uint64_t hash, tecs_component column, bool sets)
{
    if (!tecs_map_reserve(&source->transitions, source->transitions.count + 1)) {
        return NULL;
    }
    tecs_signature signature = {0};
    tecs_transition *transition = create_transition(&signature, source, column, sets);
    tecs_signature_free(&signature);
    if (transition != NULL) {
        transition->next_with_hash = tecs_map_get(&source->transitions, hash);
        (void)tecs_map_set(&source->transitions, hash, transition);
    }
    return transition;
}

static uint64_t hash_change(tecs_component column, bool sets)
{
    return tecs_hash_mix(column.target, (uint64_t)column.id << 1 | sets);
}

tecs_transition *tecs_transition_find_known(
    tecs_archetype *source, tecs_component column, bool sets)
{
    tecs_transition *transition = source->recent_transition;
    if (tecs_transition_is(transition, column, sets)) {
        return transition;
    }
    transition = tecs_map_get(&source->transitions, hash_change(column, sets));
    while (transition != NULL && !tecs_transition_is(transition, column, sets)) {
        transition = transition->next_with_hash;
    }
    source->recent_transition = transition;
    return transition;
}

tecs_transition *tecs_transition_find(tecs_archetype *source, tecs_component column, bool sets)
{
    if (tecs_transition_find_known(source, column, sets) == NULL) {
        source->recent_transition = add_transition(source, hash_change(column, sets), column, sets);
    }
    return source->recent_transition;
}

void tecs_transitions_forget(tecs_archetype *archetype)
{
    uint32_t cursor = 0;
    tecs_transition *transition = NULL;
    while ((transition = tecs_map_next(&archetype->transitions, &cursor)) != NULL) {
        while (transition != NULL) {
            tecs_transition *next = transition->next_with_hash;
            tecs_free(transition);
            transition = next;
        }
    }
    tecs_map_free(&archetype->transitions);
    archetype->recent_transition = NULL;
}
