/// A world's named generators.
#include "ecs/random_streams.h"

#include "base/array.h"
#include "base/map.h"
#include "ecs/arguments.h"
#include "ecs/resources.h"

#include <stdlib.h>
#include <string.h>

typedef struct stream {
    tecs_random generator;
    tecs_random prepared;
    bool is_prepared;
    char name[];
} stream;

typedef struct stream_set {
    TECS_ARRAY(stream *) all;
    bool sorted;
    tecs_map by_name;
    bool in_use; ///< A refused load may have made this part, which must not show.
    uint32_t seed;
    uint32_t prepared_seed;
    tecs_seed_filter filter;
    void *filter_user;
} stream_set;

static void clear_streams(void *part)
{
    stream_set *streams = part;
    for (uint32_t index = 0; index < streams->all.count; index++) {
        tecs_free(streams->all.items[index]);
    }
    tecs_array_free(&streams->all);
    tecs_map_free(&streams->by_name);
}

static stream_set *require_streams(tecs_world *world)
{
    stream_set *streams =
        tecs_part_require(world, TECS_PART_RANDOM, sizeof *streams, clear_streams);
    if (streams != NULL && !streams->in_use) {
        streams->seed = TECS_DEFAULT_SEED;
    }
    return streams;
}

static stream *require_stream(stream_set *streams, const char *name)
{
    stream *found = tecs_map_get_named(&streams->by_name, name);
    if (found != NULL) {
        return found;
    }
    if (!tecs_array_make_room(&streams->all) ||
        !tecs_map_reserve(&streams->by_name, streams->all.count + 1)) {
        return NULL;
    }
    size_t name_size = strlen(name) + 1;
    stream *added = tecs_allocate_zeroed(1, sizeof *added + name_size);
    if (added != NULL) {
        memcpy(added->name, name, name_size);
        added->generator = tecs_random_stream_start(streams->seed, name);
        tecs_array_append(&streams->all, added);
        tecs_map_set_named(&streams->by_name, added->name, added);
        streams->sorted = false;
    }
    return added;
}

tecs_random *tecs_world_random_stream(tecs_world *world, const char *name)
{
    if (tecs_check_changeable(world, "get a random stream") != TECS_OK) {
        return NULL;
    }
    if (!tecs_is_name(name)) {
        tecs_fail(TECS_ERR_ARGUMENT, "a random stream needs a name that is not empty");
        return NULL;
    }
    stream_set *streams = require_streams(world);
    stream *found = streams != NULL ? require_stream(streams, name) : NULL;
    if (found == NULL) {
        return NULL;
    }
    streams->in_use = true;
    return &found->generator;
}

static void restart(stream_set *streams, uint32_t seed)
{
    streams->seed = seed;
    streams->in_use = true;
    for (uint32_t index = 0; index < streams->all.count; index++) {
        stream *restarted = streams->all.items[index];
        restarted->generator = tecs_random_stream_start(seed, restarted->name);
    }
}

tecs_result tecs_world_seed_random(tecs_world *world, uint32_t seed)
{
    TECS_TRY(tecs_check_changeable(world, "seed the random streams"));
    stream_set *streams = require_streams(world);
    if (streams == NULL) {
        return TECS_ERR_MEMORY;
    }
    restart(streams, streams->filter != NULL ? streams->filter(seed, streams->filter_user) : seed);
    return TECS_OK;
}

tecs_result tecs_random_streams_filter_seeds(tecs_world *world, tecs_seed_filter filter, void *user)
{
    stream_set *streams = require_streams(world);
    if (streams == NULL) {
        return TECS_ERR_MEMORY;
    }
    streams->filter = filter;
    streams->filter_user = user;
    return TECS_OK;
}

uint32_t tecs_world_random_seed(const tecs_world *world)
{
    const stream_set *streams = tecs_part_get(world, TECS_PART_RANDOM);
    return streams != NULL ? streams->seed : TECS_DEFAULT_SEED;
}

bool tecs_random_streams_in_use(const tecs_world *world)
{
    const stream_set *streams = tecs_part_get(world, TECS_PART_RANDOM);
    return streams != NULL && streams->in_use;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp((*(stream *const *)first)->name, (*(stream *const *)second)->name);
}

bool tecs_random_streams_next(const tecs_world *world, uint32_t *cursor, tecs_saved_stream *saved)
{
    stream_set *streams = tecs_part_get(world, TECS_PART_RANDOM);
    if (streams == NULL || streams->all.count == 0) {
        return false;
    }
    if (!streams->sorted) {
        qsort(streams->all.items, streams->all.count, sizeof(stream *), compare_names);
        streams->sorted = true;
    }
    while (*cursor < streams->all.count) {
        const stream *next = streams->all.items[(*cursor)++];
        tecs_random start = tecs_random_stream_start(streams->seed, next->name);
        if (memcmp(&start, &next->generator, sizeof start) != 0) {
            *saved = (tecs_saved_stream){next->name, next->generator};
            return true;
        }
    }
    return false;
}

static tecs_result prepare_stream(stream_set *streams, const tecs_saved_stream *saved)
{
    if (!tecs_is_name(saved->name)) {
        return tecs_fail(TECS_ERR_FORMAT, "a saved random stream has no name");
    }
    stream *target = require_stream(streams, saved->name);
    if (target == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (target->is_prepared) {
        return tecs_fail(TECS_ERR_FORMAT, "random stream '%s' is saved twice", saved->name);
    }
    if (tecs_random_set_state(&target->prepared, saved->generator.state) != TECS_OK) {
        return tecs_fail(TECS_ERR_FORMAT, "random stream '%s': %s", saved->name, tecs_last_error());
    }
    target->is_prepared = true;
    return TECS_OK;
}

tecs_result tecs_random_streams_prepare(
    tecs_world *world, uint32_t seed, const tecs_saved_stream *saved, uint32_t count)
{
    stream_set *streams = require_streams(world);
    if (streams == NULL) {
        return TECS_ERR_MEMORY;
    }
    streams->prepared_seed = seed;
    for (uint32_t index = 0; index < streams->all.count; index++) {
        streams->all.items[index]->is_prepared = false;
    }
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(prepare_stream(streams, &saved[index]));
    }
    return TECS_OK;
}

void tecs_random_streams_restore(tecs_world *world)
{
    stream_set *streams = tecs_part_get(world, TECS_PART_RANDOM);
    restart(streams, streams->prepared_seed);
    for (uint32_t index = 0; index < streams->all.count; index++) {
        stream *restored = streams->all.items[index];
        if (restored->is_prepared) {
            restored->generator = restored->prepared;
        }
    }
}
