/// A plain model of a world's entities, which shares no code with the ECS.
///
/// Each entity has a published row and a log of the calls since. A barrier replays the log.
#ifndef TECS_TESTS_ECS_MODEL_PLAIN_H
#define TECS_TESTS_ECS_MODEL_PLAIN_H

#include <stdbool.h>
#include <stdint.h>

typedef enum model_kind {
    KIND_NUMBER,
    KIND_WIDE,
    KIND_TAG,
    KIND_NEEDS_NUMBER,
    KIND_DISABLED,
    KIND_NEEDY,
    KIND_CHAINED,
    KIND_TEXT,
    KIND_BOXED,
    KIND_KEY,
    KIND_DENSE_MANY,
    KIND_DENSE_ONE,
    KIND_DENSE_OWNER,
    KIND_SPARSE_ONE,
    KIND_SPARSE_MANY,
    KIND_SPARSE_OWNER,
    KIND_COUNT
} model_kind;

/// How the real component holds its one number.
typedef enum model_payload {
    PAYLOAD_NONE,
    PAYLOAD_NUMBER,
    PAYLOAD_WIDE,
    PAYLOAD_TEXT,
    PAYLOAD_BOX,
} model_payload;

enum {
    MODEL_SLOTS = 1200,
    MODEL_SLOT_BITS = 22,
    MODEL_ITEMS = 40,
    MODEL_CALLS = 96,
    MODEL_KEYS = 6,
    /// The value of a component that was given none.
    MODEL_DEFAULT = 7,
};

/// A component with its value, or one edge.
typedef struct model_item {
    model_kind kind;
    uint32_t value;
    uint64_t target;
} model_item;

typedef struct model_rules {
    const char *name;
    model_payload payload;
    bool edge, exclusive, sparse, indexed, cascades;
    uint32_t requirement_count;
    model_item requirements[3];
} model_rules;

extern const model_rules model_kinds[KIND_COUNT];

/// By kind, then target.
typedef struct model_row {
    uint32_t count;
    model_item items[MODEL_ITEMS];
} model_row;

typedef enum model_verb {
    CALL_SET,
    CALL_REMOVE,
    CALL_ADD_IF_MISSING,
    CALL_STIR, ///< What fills and writers do: `model_stir`.
} model_verb;

typedef struct model_call {
    model_verb verb;
    model_item item;
} model_call;

typedef enum model_status {
    STATUS_FREE,
    STATUS_STAGED,
    STATUS_RESERVED,
    STATUS_PUBLISHED,
} model_status;

typedef struct model_entity {
    uint64_t id; ///< For a free slot, the next one.
    model_status status;
    bool despawning;
    uint32_t despawn_events;
    model_row base; ///< As published, or as spawned.
    model_row next; ///< `base` after the calls.
    uint32_t call_count;
    model_call calls[MODEL_CALLS];
} model_entity;

typedef struct model_world {
    uint32_t slot_limit;
    bool in_barrier;
    uint32_t promised; ///< Slots held for batches whose ids are picked at the barrier.
    model_entity slots[MODEL_SLOTS + 1];
} model_world;

extern model_world model;

#define EACH_SLOT(entity)                                                                    \
    for (model_entity *entity = model.slots + 1; (entity) <= model.slots + model.slot_limit; \
         (entity)++)

static inline uint32_t model_stir(uint32_t value, uint32_t salt)
{
    return value * 3 + salt;
}

/// With a target of 0, the first item of the kind. Null if there is none.
model_item *model_row_find(const model_row *row, model_kind kind, uint64_t target);
void model_row_put(model_row *row, model_item item);
void model_row_apply(model_row *row, model_call call);

void model_reset(uint32_t slot_limit);
model_entity *model_slot_of(uint64_t id);
/// Null for an id that is not issued.
model_entity *model_find(uint64_t id);
/// What reads show outside a barrier.
const model_row *model_visible_row(uint64_t id);
uint32_t model_free_slots(void);
/// The entity that will hold the key after the barrier, or 0.
uint64_t model_key_holder(uint32_t key);
/// False once further calls could overflow the entity's row or log.
bool model_has_room(const model_entity *entity);

void model_spawn(uint64_t id, model_status status, const model_item *items, uint32_t count);
void model_stage(model_entity *entity, model_verb verb, model_item item);
void model_set(model_entity *entity, model_item item);
/// Changes a value that reads show, as a write through a pointer does.
void model_write(model_entity *entity, model_item item);
void model_despawn(model_entity *entity);

/// Deals with edges to despawning entities, as a barrier does first.
void model_cascade(void);
void model_publish(model_entity *entity, const model_row *row);
void model_free(model_entity *entity);

#endif
