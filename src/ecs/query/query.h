/// Queries, and the archetypes that each one matches.
#ifndef TECS_ECS_QUERY_QUERY_H
#define TECS_ECS_QUERY_QUERY_H

#include "ecs/storage/archetype.h"
#include "tecs/ecs/query.h"

/// Listed by its archetype, and owned by its query.
struct tecs_match {
    tecs_query *query;
    tecs_archetype *archetype;
    int64_t group;
};

/// A match that was non-empty. It is out of date once the archetype's activation differs.
typedef struct tecs_active_match {
    tecs_archetype *archetype;
    uint64_t activation;
    int64_t group;
} tecs_active_match;

typedef TECS_ARRAY(tecs_component) tecs_term_list;

struct tecs_query {
    tecs_store *store;
    /// What loops visit. Ordering by activation depends only on state that a snapshot holds, and
    /// lets a loop pass over no empty archetype. It has room for twice the matches.
    TECS_ARRAY(tecs_active_match) active;
    bool untidy; ///< `active` may be out of order or out of date.
    bool temporary;
    bool destroyed;      ///< It waits for the store's holds to end.
    tecs_map matches;    ///< By archetype id.
    uint64_t created_at; ///< The write counter then.
    tecs_term_list all;
    tecs_term_list any;
    tecs_term_list none;
    char *name;
    tecs_result (*group_by)(tecs_archetype *archetype, int64_t *group, void *user);
    tecs_rows_fn on_added;
    tecs_rows_fn on_removed;
    void *user;
    tecs_release_fn release;
};

typedef struct tecs_query_list {
    tecs_query **items;
    uint32_t count;
    uint32_t capacity;
    bool has_destroyed;
} tecs_query_list;

static inline bool tecs_query_matches(const tecs_query *query, const tecs_archetype *archetype)
{
    return archetype != NULL && tecs_map_get(&query->matches, archetype->id) != NULL;
}

void tecs_query_tidy(tecs_query *query);

/// Offers a new archetype to every query. After a failure it can be called again.
tecs_result tecs_queries_offer(tecs_archetype *archetype);

/// Records that the archetype became empty or non-empty.
void tecs_queries_note_activity(tecs_archetype *archetype);

/// Takes an empty archetype out of its queries.
void tecs_queries_forget(tecs_archetype *archetype);

/// Frees the queries that were destroyed under a hold.
void tecs_queries_sweep(tecs_store *store);
void tecs_queries_destroy(tecs_store *store);

#endif
