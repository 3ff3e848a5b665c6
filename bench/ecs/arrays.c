// The peers that are no ECS at all: a loop over plain arrays, and memcpy.
#include "base/memory.h"
#include "workload.h"

#include <string.h>

enum {
    COPIED_COLUMNS = 3,
    COPIED_CELL_SIZE = 8
};

typedef struct arrays {
    uint32_t count;
    uint32_t runs;
    Position *positions;
    Velocity *velocities;
} arrays;

static void iterate(void *state)
{
    arrays *plain = state;
    Position *restrict positions = plain->positions;
    const Velocity *restrict velocities = plain->velocities;
    for (uint32_t index = 0, count = plain->count; index < count; index++) {
        positions[index].x += velocities[index].x * STEP;
        positions[index].y += velocities[index].y * STEP;
    }
    plain->runs++;
}

static void check_iterated(void *state)
{
    const arrays *plain = state;
    bench_require(plain->positions[plain->count - 1].y == (float)plain->runs, "the arrays moved");
}

static void destroy_arrays(void *state)
{
    arrays *plain = state;
    tecs_free(plain->positions);
    tecs_free(plain->velocities);
    tecs_free(plain);
}

bench_side arrays_iterate(const workload *work)
{
    arrays *plain = allocate_array(1, sizeof *plain);
    plain->count = work->entity_count;
    plain->positions = allocate_array(plain->count, sizeof(Position));
    plain->velocities = allocate_array(plain->count, sizeof(Velocity));
    for (uint32_t index = 0; index < plain->count; index++) {
        plain->positions[index].x = start_of(index);
        plain->velocities[index] = (Velocity){1, 2};
    }
    return (bench_side){
        .run = iterate, .check = check_iterated, .destroy = destroy_arrays, .state = plain};
}

/// Two columns and the ids.
typedef struct copy {
    size_t column_size;
    char *columns[COPIED_COLUMNS];
    char *out;
} copy;

static void copy_columns(void *state)
{
    const copy *work = state;
    for (size_t column = 0; column < COPIED_COLUMNS; column++) {
        memcpy(work->out + column * work->column_size, work->columns[column], work->column_size);
    }
}

static void check_copied(void *state)
{
    const copy *work = state;
    bench_require(work->out[COPIED_COLUMNS * work->column_size - 1] == COPIED_COLUMNS,
        "the columns were copied");
}

static void destroy_copy(void *state)
{
    copy *work = state;
    for (size_t column = 0; column < COPIED_COLUMNS; column++) {
        tecs_free(work->columns[column]);
    }
    tecs_free(work->out);
    tecs_free(work);
}

bench_side arrays_copy(const workload *work)
{
    copy *state = allocate_array(1, sizeof *state);
    state->column_size = (size_t)work->entity_count * COPIED_CELL_SIZE;
    state->out = allocate_array(COPIED_COLUMNS, state->column_size);
    for (int column = 0; column < COPIED_COLUMNS; column++) {
        state->columns[column] =
            memset(allocate_array(1, state->column_size), column + 1, state->column_size);
    }
    return (bench_side){
        .run = copy_columns, .check = check_copied, .destroy = destroy_copy, .state = state};
}
