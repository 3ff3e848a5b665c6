/// The system that advances a world's animation clock.
///
/// It visits only the blocks of rows that were written, or in which a cycle may end. What it writes
/// depends on the rows alone, never on which blocks it visited, so a loaded world runs the same.
#include "base/map.h"
#include "ecs/blocks.h"
#include "formats/little_endian.h"
#include "gfx2d/sheets/playback.h"
#include "scene/describe.h"
#include "tecs/ecs.h"

#include <math.h>
#include <string.h>

static const char plugin_name[] = "tecs.animation";

/// The clock is saved as a version byte and four bytes, lowest first.
enum {
    SAVED_VERSION = 1,
    SAVED_SIZE = 5
};

/// For each block of an archetype's rows, the step by which it needs another visit.
typedef TECS_ARRAY(uint32_t) due_steps;

typedef struct pending_event {
    tecs_animation_event payload;
    bool completed;
} pending_event;

typedef struct animator {
    tecs_query *query;
    uint32_t steps;
    bool has_loaded_steps; ///< During a load.
    uint64_t since;        ///< The world's write counter after the last step.
    uint64_t sheets_version;
    tecs_map due_by_archetype;
    TECS_ARRAY(pending_event) events;
} animator;

/// One step's work on one archetype.
typedef struct visit {
    animator *owner;
    tecs_archetype *archetype;
    tecs_animation_clock before, after;
    bool is_held;
    bool has_events;
} visit;

static animator *animator_of(const tecs_world *world)
{
    return tecs_resource_get(world, tecs_resource_key_find(plugin_name));
}

tecs_animation_clock tecs_animation_clock_of(const tecs_world *world)
{
    const animator *self = animator_of(world);
    return (tecs_animation_clock){
        self != NULL ? self->steps : 0, tecs_world_fixed_timing(world).timestep};
}

/// Moves the base to this step if the animation is to play in another way from here on.
static bool follow_controls(const visit *job, tecs_animation *animation, const tecs_tag *tag)
{
    bool moves = animation->playing && !job->is_held && animation->speed > 0.0F &&
        animation->speed <= FLT_MAX;
    float speed = moves ? animation->speed : 0.0F;
    if (speed == animation->base_speed && animation->loop == animation->base_loop &&
        animation->base_step <= job->before.steps) {
        return false;
    }
    animation->base_time = tecs_animation_time(animation, tag, job->before);
    animation->base_step = job->before.steps;
    animation->base_speed = speed;
    animation->base_loop = animation->loop;
    return true;
}

static void report(const visit *job, uint32_t row, const tecs_animation *animation)
{
    if (job->has_events) {
        tecs_entity entity = tecs_archetype_entities(job->archetype)[row];
        tecs_array_append(&job->owner->events,
            (pending_event){{entity, animation->sheet, animation->tag}, !animation->loop});
    }
}

/// Returns whether it wrote the row, and lowers `*due` to no later than the cycle's end.
static bool advance(const visit *job, uint32_t row, tecs_animation *animation, uint32_t *due)
{
    const tecs_tag *tag = tecs_animation_tag(animation);
    if (tag == NULL) {
        return false;
    }
    bool written = follow_controls(job, animation, tag);
    if (animation->base_speed == 0.0F || (animation->loop && !job->has_events)) {
        return written;
    }
    double elapsed = tecs_animation_elapsed(animation, job->after);
    double cycles = tecs_cycles_done(tag, elapsed);
    if (!animation->loop && cycles >= 1.0) {
        animation->playing = false;
        animation->base_speed = 0.0F;
        animation->base_time = tag->cycle;
        report(job, row, animation);
        return true;
    }
    if (cycles > tecs_cycles_done(tag, tecs_animation_elapsed(animation, job->before))) {
        report(job, row, animation);
    }
    double left = (cycles + 1.0 - 4.0 * TECS_CYCLE_SLACK) * tag->cycle - elapsed;
    double step = job->after.steps + left / (job->after.timestep * animation->base_speed);
    *due = (uint32_t)fmin(fmax(step, 0.0), *due);
    return written;
}

static tecs_result advance_block(const visit *job, uint32_t block, uint32_t *due)
{
    tecs_component component = TECS_ID(tecs_animation);
    tecs_animation *animations = (tecs_animation *)tecs_archetype_read(job->archetype, component);
    uint32_t first = block * TECS_CHANGE_BLOCK_ROWS;
    uint32_t count = TECS_MIN(tecs_archetype_count(job->archetype) - first, TECS_CHANGE_BLOCK_ROWS);
    animator *self = job->owner;
    if (job->has_events && !tecs_array_reserve(&self->events, self->events.count + count)) {
        return TECS_ERR_MEMORY;
    }
    bool written = false;
    *due = UINT32_MAX;
    for (uint32_t row = first; row < first + count; row++) {
        written |= advance(job, row, &animations[row], due);
    }
    if (written) {
        tecs_archetype_mark_rows(job->archetype, component, first, count);
    }
    return TECS_OK;
}

/// Null if memory ran out. The blocks that were written are due now.
static due_steps *due_steps_of(animator *self, const tecs_archetype *archetype)
{
    due_steps *due = tecs_map_get(&self->due_by_archetype, tecs_archetype_id(archetype));
    if (due == NULL) {
        due = TECS_NEW(due_steps);
        if (due == NULL ||
            !tecs_map_set(&self->due_by_archetype, tecs_archetype_id(archetype), due)) {
            tecs_free(due);
            return NULL;
        }
    }
    uint32_t blocks = tecs_blocks_for(tecs_archetype_count(archetype));
    if (!tecs_array_reserve(due, blocks)) {
        return NULL;
    }
    while (due->count < blocks) {
        tecs_array_append(due, 0);
    }
    due->count = blocks;
    tecs_row_range range = {0};
    while (tecs_archetype_next_change(archetype, TECS_ID(tecs_animation), self->since, &range)) {
        uint32_t first = range.first / TECS_CHANGE_BLOCK_ROWS;
        memset(due->items + first, 0,
            (tecs_blocks_for(range.first + range.count) - first) * sizeof *due->items);
    }
    return due;
}

static tecs_result advance_all(animator *self, double timestep)
{
    if (self->sheets_version != tecs_sheets_version()) {
        self->sheets_version = tecs_sheets_version();
        self->since = 0;
    }
    for (tecs_rows rows = tecs_query_rows(self->query); tecs_rows_next(&rows);) {
        const visit job = {
            .owner = self,
            .archetype = rows.archetype,
            .before = {self->steps, timestep},
            .after = {self->steps + 1, timestep},
            .is_held = tecs_archetype_has(rows.archetype, TECS_ID(tecs_paused)) ||
                tecs_archetype_has(rows.archetype, TECS_ID(tecs_disabled)),
            .has_events = tecs_archetype_has(rows.archetype, TECS_ID(tecs_animation_events)),
        };
        due_steps *due = due_steps_of(self, rows.archetype);
        if (due == NULL) {
            return TECS_ERR_MEMORY;
        }
        for (uint32_t block = 0; block < due->count; block++) {
            if (due->items[block] <= job.after.steps) {
                TECS_TRY(advance_block(&job, block, &due->items[block]));
            }
        }
    }
    return TECS_OK;
}

static tecs_result tick(tecs_world *world, double dt, void *user)
{
    (void)dt;
    animator *self = user;
    if (tecs_query_count(self->query) == 0) {
        return TECS_OK;
    }
    self->events.count = 0;
    tecs_sheets_lock();
    tecs_result result = advance_all(self, tecs_world_fixed_timing(world).timestep);
    tecs_sheets_unlock();
    TECS_TRY(result);
    self->steps++;
    self->since = tecs_world_write_counter(world);

    for (uint32_t index = 0; index < self->events.count; index++) {
        pending_event event = self->events.items[index];
        TECS_TRY(tecs_emit(world, 0,
            event.completed ? tecs_animation_completed() : tecs_animation_looped(),
            &event.payload));
    }
    return TECS_OK;
}

static tecs_result save_clock(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)user;
    uint32_t steps = animator_of(world)->steps;
    const uint8_t bytes[SAVED_SIZE] = {SAVED_VERSION, (uint8_t)steps, (uint8_t)(steps >> 8),
        (uint8_t)(steps >> 16), (uint8_t)(steps >> 24)};
    return steps > 0 ? tecs_buffer_append(out, bytes, sizeof bytes) : TECS_OK;
}

static tecs_result check_clock(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    (void)user;
    if (data->size != SAVED_SIZE || *(const uint8_t *)data->bytes != SAVED_VERSION) {
        return tecs_fail(TECS_ERR_FORMAT, "the animation clock is damaged, or of a later version");
    }
    return TECS_OK;
}

static tecs_result load_clock(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)user;
    animator *self = animator_of(world);
    const uint8_t *bytes = data->bytes;
    self->has_loaded_steps = true;
    self->steps = tecs_load32(bytes + 1);
    return TECS_OK;
}

/// A snapshot without the clock was saved at step 0.
static tecs_result finish_load(tecs_world *world, const tecs_snapshot_prelude *prelude, void *user)
{
    (void)prelude;
    (void)user;
    animator *self = animator_of(world);
    self->steps = self->has_loaded_steps ? self->steps : 0;
    self->has_loaded_steps = false;
    self->since = 0;
    return TECS_OK;
}

static void release(void *user)
{
    animator *self = user;
    uint32_t cursor = 0;
    for (due_steps *due; (due = tecs_map_next(&self->due_by_archetype, &cursor)) != NULL;) {
        tecs_array_free(due);
        tecs_free(due);
    }
    tecs_map_free(&self->due_by_archetype);
    tecs_array_free(&self->events);
    tecs_free(self);
}

static tecs_result install(tecs_world *world, const void *options)
{
    (void)options;
    const tecs_component components[] = {TECS_ID(tecs_animation), TECS_ID(tecs_animation_events)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    if (tecs_animation_looped().id == 0 || tecs_animation_completed().id == 0) {
        return tecs_last_result();
    }
    animator *self = TECS_NEW(animator);
    if (self == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (tecs_resource_set(world, tecs_resource_key_intern(plugin_name), self, release) != TECS_OK) {
        release(self);
        return tecs_last_result();
    }
    self->query = tecs_query_create(world,
        &(tecs_query_desc){
            .name = "tecs.animations", .write = {components[0]}, .type = TECS_QUERY_UNFILTERED});
    if (self->query == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_snapshot_add_handler(world,
        &(tecs_snapshot_handler){.name = plugin_name,
            .save = save_clock,
            .validate = check_clock,
            .load = load_clock,
            .finish = finish_load}));
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "tecs.Animation",
            .phase = TECS_PHASE_FIXED_POST_UPDATE,
            .tick = tick,
            .user = self});
}

tecs_result tecs_animation_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = plugin_name, .install = install};
    return tecs_plugin_install(world, &plugin, NULL);
}
