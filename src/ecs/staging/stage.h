/// The work that waits for a barrier.
///
/// Most of it lies in *queues*: runs of entities that all go from one archetype to another, with
/// their new values in columns. A spawn writes its values there once, in their final shape. An
/// entity that needs more than one plain change leaves its queue and gets an *edit* record.
///
/// Everything comes from the stage's arena, so a staged value never moves.
#ifndef TECS_ECS_STAGING_STAGE_H
#define TECS_ECS_STAGING_STAGE_H

#include "ecs/components/edge_set.h"
#include "ecs/storage/archetype.h"
#include "tecs/ecs/batch.h"

/// An entry's `place` holds the stage's number in its top bit. Below that is an edit's index, or
/// a chunk's index followed by a position in the chunk.
#define TECS_STAGE_SHIFT 31U
#define TECS_CHUNK_BITS 10U
#define TECS_CHUNK_ROWS (1U << TECS_CHUNK_BITS)

typedef struct tecs_queue tecs_queue;
typedef struct tecs_edit tecs_edit;
typedef struct tecs_shape tecs_shape;
typedef struct tecs_staged_value tecs_staged_value;

/// A piece of a queue. A zero id is an entity that has left it.
struct tecs_chunk {
    uint32_t count;
    uint32_t capacity;
    uint32_t first_place;
    tecs_queue *queue;
    tecs_chunk *next;
    char *columns[]; ///< The ids, then the values that its kind of queue holds.
};

typedef enum tecs_queue_kind {
    TECS_QUEUE_SPAWNS,     ///< Chunks have every column of the destination.
    TECS_QUEUE_BATCH,      ///< Chunks have only ids; rows are built from `shape` and `values`.
    TECS_QUEUE_TRANSITION, ///< Chunks have the one value that `transition` sets.
    TECS_QUEUE_EDITS,      ///< Grouped by the barrier: one chunk of ids, matching `edits`.
} tecs_queue_kind;

struct tecs_queue {
    tecs_queue_kind kind;
    tecs_archetype *source; ///< Null for spawns.
    tecs_archetype *destination;
    tecs_chunk *first;
    tecs_chunk *last;
    tecs_chunk **open_chunk; ///< Its owner's shortcut to `last`, or null.
    uint32_t departed;       ///< How many ids were zeroed.
    const tecs_transition *transition;
    tecs_edit **edits;
    const tecs_shape *shape;
    tecs_value *values;
    uint32_t value_count;
    tecs_batch_callback fill;
    uint32_t promised;          ///< How many ids a batch has yet to take. It then has no chunks.
    uint32_t first_spawn_order; ///< Of a batch.

    uint32_t count;        ///< Entities in it, once the barrier has counted them.
    uint32_t first_row;    ///< Where its spawns arrived.
    uint64_t published_at; ///< The write counter just after; 0 until it is published.
    tecs_queue *next;
};

typedef struct tecs_queue_list {
    tecs_queue *first;
    tecs_queue *last;
} tecs_queue_list;

struct tecs_staged_value {
    tecs_staged_value *next;
    const tecs_component_type *type;
    tecs_entity target; ///< For a dense relationship.
    void *cell;
};

struct tecs_edit {
    tecs_entity entity;     ///< 0 once cancelled or published.
    tecs_archetype *source; ///< Null for a spawn.
    tecs_archetype *destination;
    tecs_staged_value *values; ///< One for each column whose value does not come from `source`.
};

/// A batch writer, shared by the lists of entities that wait for it.
typedef struct tecs_writer {
    tecs_component component;
    tecs_batch_callback callback;
    uint32_t holders;
} tecs_writer;

typedef struct tecs_write_batch {
    tecs_writer *writer;
    uint32_t first; ///< In the stage's `write_targets`.
    uint32_t count;
} tecs_write_batch;

typedef struct tecs_stage {
    uint32_t number;               ///< 0 or 1.
    TECS_ARRAY(uint32_t) despawns; ///< Slots.
    tecs_queue_list spawns;
    tecs_queue_list moves;
    TECS_ARRAY(tecs_chunk *) chunks;
    TECS_ARRAY(tecs_edit *) edits;
    tecs_map edit_groups;
    TECS_ARRAY(tecs_write_batch) writes;
    TECS_ARRAY(tecs_entity) write_targets;
    /// What was staged and then dropped. It is destroyed at the barrier, since callers may hold
    /// pointers into it until then.
    tecs_staged_value *retired_values;
    tecs_shared_edge *retired_edges;
    tecs_arena arena;
} tecs_stage;

static inline tecs_entity *tecs_chunk_ids(const tecs_chunk *chunk)
{
    return (tecs_entity *)chunk->columns[TECS_ID_COLUMN];
}

static inline bool tecs_chunk_has_room(const tecs_chunk *chunk)
{
    return chunk != NULL && chunk->count < chunk->capacity;
}

static inline uint32_t tecs_place_position(uint32_t place)
{
    return place % TECS_CHUNK_ROWS;
}

static inline bool tecs_stage_is_empty(const tecs_stage *stage)
{
    return stage->despawns.count == 0 && stage->spawns.first == NULL &&
        stage->moves.first == NULL && stage->edits.count == 0 && stage->writes.count == 0;
}

/// Adds a queue like `model` to the stage's spawns or moves. Null on failure, here and below.
tecs_queue *tecs_stage_add_queue(tecs_stage *stage, const tecs_queue *model);

/// Adds a chunk for `capacity` entities.
tecs_chunk *tecs_queue_add_chunk(tecs_stage *stage, tecs_queue *queue, uint32_t capacity);

/// Gives the queue behind `*model->open_chunk` a chunk with room, and starts that queue from
/// `model` if there is none.
tecs_chunk *tecs_stage_open_chunk(tecs_stage *stage, const tecs_queue *model);

/// Adds an edit with no values, and stores in `*place` what its entry should hold.
tecs_edit *tecs_stage_add_edit(tecs_stage *stage, const tecs_edit *model, uint32_t *place);

/// A list node with an unbuilt cell, or with `cell` if that is given.
tecs_staged_value *tecs_stage_new_value(tecs_stage *stage, const tecs_column *column, void *cell);

/// Zeroes an id in its queue.
void tecs_chunk_vacate(tecs_chunk *chunk, uint32_t position);

void tecs_staged_values_destroy(tecs_staged_value **values);

void tecs_writer_release(tecs_writer *writer);

/// Stops new work from joining the stage's queues.
void tecs_stage_close(tecs_stage *stage);

/// Empties a closed stage whose entities were published or discarded, and keeps its memory.
void tecs_stage_reset(tecs_stage *stage);

/// Frees the memory of an empty stage, which stays usable.
void tecs_stage_free(tecs_stage *stage);

#endif
