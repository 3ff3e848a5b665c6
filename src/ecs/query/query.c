#include "ecs/query/query.h"

#include "ecs/storage/store.h"
#include "tecs/ecs/builtins.h"

static bool listens(const tecs_query *query)
{
    return query->on_added != NULL || query->on_removed != NULL;
}

static uint32_t count_present(const tecs_term_list *terms, const tecs_archetype *archetype)
{
    uint32_t present = 0;
    for (uint32_t index = 0; index < terms->count; index++) {
        present += tecs_find_column(archetype, terms->items[index]) != 0;
    }
    return present;
}

static bool accepts(const tecs_query *query, const tecs_archetype *archetype)
{
    return count_present(&query->all, archetype) == query->all.count &&
        (query->any.count == 0 || count_present(&query->any, archetype) > 0) &&
        count_present(&query->none, archetype) == 0;
}

static void activate(const tecs_match *match)
{
    tecs_query *query = match->query;
    if (query->active.count == query->active.capacity) {
        tecs_query_tidy(query);
    }
    tecs_array_append(&query->active,
        (tecs_active_match){match->archetype, match->archetype->activation, match->group});
    query->untidy |= query->group_by != NULL;
}

static tecs_result offer(tecs_query *query, tecs_archetype *archetype)
{
    if (query->destroyed || !accepts(query, archetype) || tecs_query_matches(query, archetype)) {
        return TECS_OK;
    }
    tecs_match found = {query, archetype, 0};
    if (query->group_by != NULL) {
        TECS_TRY(query->group_by(archetype, &found.group, query->user));
    }
    uint32_t total = query->matches.count + 1;
    bool has_room = tecs_map_reserve(&query->matches, total) &&
        tecs_array_reserve(&query->active, 2 * (size_t)total) &&
        tecs_array_make_room(&archetype->matches);
    tecs_match *match = has_room ? tecs_duplicate(&found, sizeof found) : NULL;
    if (match == NULL) {
        return TECS_ERR_MEMORY;
    }
    (void)tecs_map_set(&query->matches, archetype->id, match);
    tecs_array_append(&archetype->matches, match);
    archetype->listener_count += listens(query);
    if (archetype->count > 0) {
        activate(match);
        query->untidy = true;
    }
    return TECS_OK;
}

tecs_result tecs_queries_offer(tecs_archetype *archetype)
{
    const tecs_query_list *queries = &archetype->store->queries;
    for (uint32_t index = 0; index < queries->count; index++) {
        if (!queries->items[index]->temporary) {
            TECS_TRY(offer(queries->items[index], archetype));
        }
    }
    return TECS_OK;
}

void tecs_queries_note_activity(tecs_archetype *archetype)
{
    archetype->activation = archetype->count > 0 ? ++archetype->store->activation_count : 0;
    for (uint32_t index = 0; index < archetype->matches.count; index++) {
        const tecs_match *match = archetype->matches.items[index];
        if (archetype->count > 0) {
            activate(match);
        } else {
            match->query->untidy = true;
        }
    }
}

void tecs_queries_forget(tecs_archetype *archetype)
{
    for (uint32_t index = 0; index < archetype->matches.count; index++) {
        tecs_match *match = archetype->matches.items[index];
        if (match->query->untidy) {
            tecs_query_tidy(match->query);
        }
        tecs_map_remove(&match->query->matches, archetype->id);
        tecs_free(match);
    }
    archetype->matches.count = 0;
}

static tecs_result add_terms(tecs_query *query, tecs_term_list *list, const tecs_component *terms)
{
    for (uint32_t index = 0; index < TECS_QUERY_TERMS && terms[index].id != 0; index++) {
        const tecs_component_type *type = tecs_type_require(terms[index]);
        if (type == NULL) {
            return tecs_last_result();
        }
        if (terms[index].target != 0 && !tecs_type_has(type, TECS_TRAIT_DENSE)) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "relationship '%s' is sparse, so a query cannot select one target of it",
                type->desc.name);
        }
        TECS_TRY(tecs_store_use_registry(query->store, type->desc.registry));
        if (!tecs_array_push(list, terms[index])) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

static tecs_result exclude_unless_included(tecs_query *query, tecs_component tag)
{
    for (uint32_t index = 0; index < query->all.count; index++) {
        if (query->all.items[index].id == tag.id) {
            return TECS_OK;
        }
    }
    return tecs_array_push(&query->none, tag) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result read_terms(tecs_query *query, const tecs_query_desc *desc)
{
    TECS_TRY(add_terms(query, &query->all, desc->read));
    TECS_TRY(add_terms(query, &query->all, desc->write));
    TECS_TRY(add_terms(query, &query->all, desc->include));
    TECS_TRY(add_terms(query, &query->any, desc->include_any));
    TECS_TRY(add_terms(query, &query->none, desc->exclude));
    if (desc->type != TECS_QUERY_UNFILTERED) {
        TECS_TRY(exclude_unless_included(query, TECS_ID(tecs_disabled)));
    }
    return desc->type == TECS_QUERY_LOGIC ? exclude_unless_included(query, TECS_ID(tecs_paused))
                                          : TECS_OK;
}

static tecs_result populate(tecs_query *query, const tecs_query_desc *desc)
{
    TECS_TRY(read_terms(query, desc));
    query->name = desc->name != NULL ? tecs_duplicate_string(desc->name) : NULL;
    if (desc->name != NULL && query->name == NULL) {
        return TECS_ERR_MEMORY;
    }
    const tecs_archetype_list *archetypes = &query->store->announced;
    for (uint32_t index = 0; index < archetypes->count; index++) {
        TECS_TRY(offer(query, archetypes->items[index]));
    }
    tecs_rows rows = tecs_query_rows(query);
    while (query->on_added != NULL && tecs_rows_next(&rows)) {
        tecs_rows members = rows;
        members.user = query->user;
        TECS_TRY(query->on_added(&members));
    }
    return TECS_OK;
}

static tecs_result check_desc(const tecs_query_desc *desc)
{
    if (desc->type != TECS_QUERY_RENDER && desc->type != TECS_QUERY_LOGIC &&
        desc->type != TECS_QUERY_UNFILTERED) {
        return tecs_fail(TECS_ERR_ARGUMENT, "query type %d is unknown", (int)desc->type);
    }
    if (desc->temporary && (desc->on_added != NULL || desc->on_removed != NULL)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a temporary query cannot have membership callbacks");
    }
    return TECS_OK;
}

static tecs_query *add_query(tecs_store *store, const tecs_query_desc *desc)
{
    tecs_query model = {
        .store = store,
        .temporary = desc->temporary,
        .created_at = store->write_counter,
        .group_by = desc->group_by,
        .on_added = desc->on_added,
        .on_removed = desc->on_removed,
        .user = desc->user,
    };
    tecs_query *query =
        tecs_array_make_room(&store->queries) ? tecs_duplicate(&model, sizeof model) : NULL;
    if (query != NULL) {
        tecs_array_append(&store->queries, query);
        store->listener_count += listens(query);
    }
    return query;
}

tecs_query *tecs_query_create(tecs_world *world, const tecs_query_desc *desc)
{
    static const tecs_query_desc everything;
    tecs_store *store = tecs_world_store(world);
    desc = desc != NULL ? desc : &everything;
    if (tecs_store_check_open(store, "create a query") != TECS_OK || check_desc(desc) != TECS_OK) {
        return NULL;
    }
    tecs_query *query = add_query(store, desc);
    if (query == NULL) {
        return NULL;
    }
    tecs_store_hold(store);
    tecs_result result = populate(query, desc);
    result = tecs_store_end_hold(store, result);
    if (result != TECS_OK) {
        tecs_query_destroy(query);
        return NULL;
    }
    query->release = desc->release;
    return query;
}

static void unlist_match(const tecs_match *match)
{
    tecs_archetype *archetype = match->archetype;
    uint32_t index = archetype->matches.count - 1;
    while (archetype->matches.items[index] != match) {
        index--;
    }
    tecs_array_remove(&archetype->matches, index);
    archetype->listener_count -= listens(match->query);
}

static void free_query(tecs_query *query)
{
    uint32_t cursor = 0;
    tecs_match *match = NULL;
    while ((match = tecs_map_next(&query->matches, &cursor)) != NULL) {
        unlist_match(match);
        tecs_free(match);
    }
    query->store->listener_count -= listens(query);
    if (query->release != NULL) {
        query->release(query->user);
    }
    tecs_map_free(&query->matches);
    tecs_array_free(&query->active);
    tecs_array_free(&query->all);
    tecs_array_free(&query->any);
    tecs_array_free(&query->none);
    tecs_free(query->name);
    tecs_free(query);
}

void tecs_queries_sweep(tecs_store *store)
{
    // A release callback may destroy more queries. The hold makes those wait for another round.
    tecs_query_list *queries = &store->queries;
    store->holds++;
    while (queries->has_destroyed) {
        queries->has_destroyed = false;
        for (uint32_t index = queries->count; index > 0; index--) {
            tecs_query *query = queries->items[index - 1];
            if (query->destroyed) {
                tecs_array_remove(queries, index - 1);
                free_query(query);
            }
        }
    }
    store->holds--;
}

void tecs_query_destroy(tecs_query *query)
{
    if (query == NULL) {
        return;
    }
    tecs_store *store = query->store;
    query->destroyed = true;
    store->queries.has_destroyed = true;
    if (store->holds == 0) {
        tecs_queries_sweep(store);
    }
}

void tecs_queries_destroy(tecs_store *store)
{
    for (uint32_t index = 0; index < store->queries.count; index++) {
        store->queries.items[index]->destroyed = true;
    }
    store->queries.has_destroyed = true;
    tecs_queries_sweep(store);
    tecs_array_free(&store->queries);
}
