// Choosing the entities of a save, and the components that each is saved with.
#include "base/bitset.h"
#include "base/sort.h"
#include "ecs/snapshot/saving.h"
#include "ecs/staging/signature.h"
#include "ecs/states.h"
#include "tecs/ecs/relationship.h"

enum {
    FILTERED_LAYERS = 32
};

typedef struct selection {
    tecs_saving *saving;
    tecs_store *store;
    tecs_query *filter;
    /// The state that the save leaves on top, if transient ones cover it now.
    const tecs_state_info *uncovered;
    uint64_t *transient_descendants; ///< By slot; null if there are none.
    tecs_archetype_list archetypes;
    tecs_entity_list pending;
    tecs_entity_list children;
    tecs_map groups;
} selection;

/// What popping the transient states would do to the archetype's entities.
static tecs_state_action focus_action(const selection *chosen, const tecs_archetype *archetype)
{
    bool affected =
        chosen->uncovered != NULL && tecs_archetype_has(archetype, chosen->uncovered->tag);
    return affected ? chosen->uncovered->on_focus : TECS_STATE_KEEP;
}

/// True for entities that count as despawned, and so take their descendants with them.
static bool is_transient(const selection *chosen, const tecs_archetype *archetype)
{
    const tecs_world *world = chosen->saving->world;
    bool transient = tecs_archetype_has(archetype, TECS_ID(tecs_transient)) ||
        focus_action(chosen, archetype) == TECS_STATE_DESPAWN;
    const tecs_state_info *state = NULL;
    for (uint32_t index = 0; (state = tecs_state_known_at(world, index)) != NULL; index++) {
        transient |= state->transient && tecs_archetype_has(archetype, state->tag);
    }
    return transient;
}

static tecs_result mark_descendants(selection *chosen)
{
    while (chosen->pending.count > 0) {
        tecs_entity parent = chosen->pending.items[--chosen->pending.count];
        TECS_TRY(
            tecs_sources(chosen->saving->world, TECS_ID(tecs_child_of), parent, &chosen->children));
        for (uint32_t index = 0; index < chosen->children.count; index++) {
            tecs_entity child = chosen->children.items[index];
            if (!tecs_bitset_add(chosen->transient_descendants, tecs_entity_slot(child)) &&
                !tecs_array_push(&chosen->pending, child)) {
                return TECS_ERR_MEMORY;
            }
        }
    }
    return TECS_OK;
}

static tecs_result find_transient_descendants(selection *chosen)
{
    for (uint32_t index = 0; index < chosen->archetypes.count; index++) {
        const tecs_archetype *archetype = chosen->archetypes.items[index];
        uint32_t count = is_transient(chosen, archetype) ? archetype->count : 0;
        for (uint32_t row = 0; row < count; row++) {
            tecs_entity entity = tecs_archetype_ids(archetype)[row];
            bool may_have_children =
                (tecs_index_entry(&chosen->store->index, entity)->flags & TECS_ENTRY_TARGETED) != 0;
            if (may_have_children && !tecs_array_push(&chosen->pending, entity)) {
                return TECS_ERR_MEMORY;
            }
        }
    }
    if (chosen->pending.count == 0) {
        return TECS_OK;
    }
    chosen->transient_descendants = tecs_bitset_create(chosen->store->index.slot_count);
    return chosen->transient_descendants != NULL ? mark_descendants(chosen) : TECS_ERR_MEMORY;
}

static bool is_left_out(const selection *chosen, const tecs_archetype *archetype)
{
    const tecs_saving *saving = chosen->saving;
    bool left_out = is_transient(chosen, archetype) ||
        (chosen->filter != NULL && !tecs_query_matches(chosen->filter, archetype));
    for (uint32_t index = 0; index < saving->excluded.count; index++) {
        left_out |= tecs_archetype_has(archetype, saving->excluded.items[index]);
    }
    return left_out;
}

static tecs_result describe_saved_shape(
    const selection *chosen, const tecs_archetype *archetype, tecs_signature *signature)
{
    TECS_TRY(tecs_signature_copy(signature, archetype));
    for (uint32_t column = 1; column < archetype->column_count; column++) {
        if (archetype->columns[column].type->desc.transient) {
            tecs_signature_remove(signature, archetype->columns[column].component);
        }
    }
    switch (focus_action(chosen, archetype)) {
    case TECS_STATE_RESUME:
        tecs_signature_remove(signature, TECS_ID(tecs_paused));
        return TECS_OK;
    case TECS_STATE_PAUSE:
        return tecs_signature_add(signature, TECS_ID(tecs_paused), TECS_ORIGIN_KEPT);
    case TECS_STATE_DISABLE:
        return tecs_signature_add(signature, TECS_ID(tecs_disabled), TECS_ORIGIN_KEPT);
    default:
        return TECS_OK;
    }
}

static const tecs_archetype *find_saved_shape(
    const selection *chosen, const tecs_archetype *archetype)
{
    tecs_signature signature = {0};
    const tecs_archetype *shape = NULL;
    if (describe_saved_shape(chosen, archetype, &signature) == TECS_OK) {
        shape = tecs_signature_finish(&signature, chosen->store);
    }
    tecs_signature_free(&signature);
    return shape;
}

static bool row_passes(const selection *chosen, const tecs_archetype *archetype, uint32_t row)
{
    uint32_t slot = tecs_entity_slot(tecs_archetype_ids(archetype)[row]);
    if (chosen->transient_descendants != NULL &&
        tecs_bitset_has(chosen->transient_descendants, slot)) {
        return false;
    }
    const tecs_save_desc *desc = &chosen->saving->desc;
    const tecs_transform2d *transforms = tecs_archetype_read(archetype, TECS_ID(tecs_transform2d));
    if (!desc->filter_layers || transforms == NULL) {
        return true;
    }
    uint32_t layer = (uint32_t)transforms[row].layer;
    return layer < FILTERED_LAYERS && (desc->layers >> layer & 1U) != 0;
}

static tecs_result select_rows(selection *chosen, const tecs_archetype *archetype)
{
    const tecs_archetype *shape = find_saved_shape(chosen, archetype);
    if (shape == NULL) {
        return tecs_last_result();
    }
    bool all_pass = chosen->transient_descendants == NULL && !chosen->saving->desc.filter_layers;
    for (uint32_t first = 0; first < archetype->count;) {
        uint32_t end = all_pass ? archetype->count : first;
        while (end < archetype->count && row_passes(chosen, archetype, end)) {
            end++;
        }
        if (end > first) {
            tecs_saved_run rows = {archetype, first, end - first};
            TECS_TRY(tecs_saving_add_rows(chosen->saving, &chosen->groups, shape, rows));
        }
        first = end + 1;
    }
    return TECS_OK;
}

static bool activated_earlier(const void *first, const void *second)
{
    return (*(tecs_archetype *const *)first)->activation <
        (*(tecs_archetype *const *)second)->activation;
}

static tecs_result list_active_archetypes(selection *chosen)
{
    for (uint32_t index = 0; index < chosen->store->announced.count; index++) {
        tecs_archetype *archetype = chosen->store->announced.items[index];
        if (archetype->count > 0 && !tecs_array_push(&chosen->archetypes, archetype)) {
            return TECS_ERR_MEMORY;
        }
    }
    tecs_sort(chosen->archetypes.items, chosen->archetypes.count, sizeof(tecs_archetype *),
        activated_earlier);
    return TECS_OK;
}

static tecs_result create_filter(selection *chosen)
{
    if (chosen->saving->desc.filter == NULL) {
        return TECS_OK;
    }
    tecs_query_desc terms = *chosen->saving->desc.filter;
    terms.group_by = NULL;
    terms.on_added = NULL;
    terms.on_removed = NULL;
    terms.release = NULL;
    chosen->filter = tecs_query_create(chosen->saving->world, &terms);
    return chosen->filter != NULL ? TECS_OK : tecs_last_result();
}

static const tecs_state_info *find_uncovered_state(const tecs_saving *saving)
{
    const char *top = tecs_state_peek(saving->world);
    if (saving->states.count == 0 || !tecs_state_find(saving->world, top)->transient) {
        return NULL;
    }
    return tecs_state_find(saving->world, saving->states.items[saving->states.count - 1]);
}

static tecs_result run_selection(selection *chosen)
{
    TECS_TRY(create_filter(chosen));
    TECS_TRY(list_active_archetypes(chosen));
    TECS_TRY(find_transient_descendants(chosen));
    for (uint32_t index = 0; index < chosen->archetypes.count; index++) {
        if (!is_left_out(chosen, chosen->archetypes.items[index])) {
            TECS_TRY(select_rows(chosen, chosen->archetypes.items[index]));
        }
    }
    return TECS_OK;
}

tecs_result tecs_saving_select(tecs_saving *saving)
{
    // A copy, since a `serialize` hook could create a state and so move the world's own.
    const tecs_state_info *uncovered = find_uncovered_state(saving);
    tecs_state_info state = uncovered != NULL ? *uncovered : (tecs_state_info){0};
    selection chosen = {
        .saving = saving,
        .store = tecs_world_store(saving->world),
        .uncovered = uncovered != NULL ? &state : NULL,
    };
    tecs_result result = run_selection(&chosen);
    tecs_query_destroy(chosen.filter);
    tecs_free(chosen.transient_descendants);
    tecs_array_free(&chosen.archetypes);
    tecs_array_free(&chosen.pending);
    tecs_array_free(&chosen.children);
    tecs_map_free(&chosen.groups);
    return result;
}
