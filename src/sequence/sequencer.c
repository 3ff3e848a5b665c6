/// Installs the sequencer, and ticks its clocks.
#include "sequence/sequencer.h"

#include "ecs/hooks.h"
#include "ecs/schedule/task.h"
#include "scene/describe.h"
#include "tecs/ecs.h"

enum {
    DEFAULT_BUDGET = 512,
    SWEPT_EACH_UPDATE = 64,
};

static const char resource_name[] = "tecs.sequence";

TECS_DEFINE_COMPONENT(
    tecs_tracking_target, "TrackingTarget", NULL, NULL, TECS_ENTITY_FIELD(entity), TECS_FIELD(key));

tecs_event tecs_sequence_event_type(void)
{
    static const char name[] = "sequence.Event";
    tecs_event event = tecs_event_find(NULL, name);
    if (event.id == 0) {
        event = tecs_event_register(&(tecs_event_desc){.name = name});
    }
    // Another thread may have been first.
    return event.id != 0 ? event : tecs_event_find(NULL, name);
}

tecs_sequencer *tecs_sequencer_of(const tecs_world *world)
{
    return world != NULL ? tecs_resource_get(world, tecs_resource_key_find(resource_name)) : NULL;
}

tecs_sequencer *tecs_sequencer_require(tecs_world *world)
{
    tecs_sequencer *self = tecs_sequencer_of(world);
    if (self == NULL) {
        tecs_fail(TECS_ERR_STATE, "this world has no sequencer; install it first");
        return NULL;
    }
    return tecs_world_check_serial(world, "use the sequencer") == TECS_OK ? self : NULL;
}

static tecs_result deliver_emitted(tecs_sequencer *self)
{
    uint32_t count = self->emitted.count;
    self->emitted.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(
            tecs_emit(self->world, 0, tecs_sequence_event_type(), &self->emitted.items[index]));
    }
    return TECS_OK;
}

/// Timelines go first, so that a program that waits for one goes on in the tick in which it ends.
static tecs_result run_tick(tecs_sequencer *self, tecs_clock_state *clock, double dt)
{
    uint32_t loads = self->loads;
    clock->tick++;
    tecs_lane_advance(self, clock, dt);
    TECS_TRY(deliver_emitted(self));
    while (self->loads == loads && clock->queue.count > 0 &&
        clock->queue.items[0]->script->due <= clock->tick) {
        TECS_TRY(tecs_script_run(self, clock->queue.items[0], dt));
    }
    return TECS_OK;
}

static tecs_result tick(tecs_sequencer *self, tecs_clock clock, double dt)
{
    if (self->players.slots.count == 0 || self->is_busy) {
        return TECS_OK;
    }
    self->is_busy = true;
    self->players.ticking = clock;
    tecs_task_pin();
    tecs_result result = run_tick(self, &self->players.clocks[clock], dt);
    tecs_task_unpin();
    self->players.ticking = TECS_CLOCK_DEFAULT;
    self->is_busy = false;
    return result;
}

/// A playback that waits for good would otherwise never notice that its owner has gone.
static void sweep_orphans(tecs_sequencer *self)
{
    tecs_players *players = &self->players;
    uint32_t count = TECS_MIN(players->slots.count, (uint32_t)SWEPT_EACH_UPDATE);
    for (uint32_t swept = 0; swept < count; swept++) {
        players->sweep = (players->sweep + 1) % players->slots.count;
        tecs_player *player = players->slots.items[players->sweep];
        if (player->state == TECS_PLAYBACK_RUNNING && !tecs_player_is_branch(player) &&
            tecs_player_is_orphan(self, player)) {
            tecs_player_end(players, player, TECS_OUTCOME_TARGET_LOST);
        }
    }
}

static tecs_result tick_fixed(tecs_world *world, double dt, void *user)
{
    (void)world;
    return tick(user, TECS_CLOCK_FIXED, dt);
}

static tecs_result tick_frame(tecs_world *world, double dt, void *user)
{
    (void)dt;
    sweep_orphans(user);
    return tick(user, TECS_CLOCK_FRAME, tecs_world_options(world)->nominal_frame_time);
}

static tecs_result tick_presentation(tecs_world *world, double dt, void *user)
{
    (void)world;
    return tick(user, TECS_CLOCK_PRESENTATION, dt);
}

static void destroy(void *user)
{
    tecs_sequencer *self = user;
    tecs_players_free(&self->players);
    tecs_players_free(&self->prepared);
    tecs_hooks_free(&self->hooks);
    tecs_access_free_all(self->accesses);
    tecs_array_free(&self->emitted);
    tecs_array_free(&self->signalled);
    tecs_buffer_free(&self->call_data);
    tecs_buffer_free(&self->call_params);
    tecs_buffer_free(&self->saved_state);
    tecs_free(self);
}

/// The world owns it from the start, so that an install which failed can go on where it stopped.
static tecs_sequencer *create(tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    tecs_sequencer *self = key.id != 0 ? TECS_NEW(tecs_sequencer) : NULL;
    if (self == NULL) {
        return NULL;
    }
    self->world = world;
    self->budget = DEFAULT_BUDGET;
    if (tecs_resource_set(world, key, self, destroy) != TECS_OK) {
        destroy(self);
        return NULL;
    }
    return self;
}

static tecs_result unless_exists(tecs_result result)
{
    return result == TECS_ERR_EXISTS ? TECS_OK : result;
}

static tecs_result install(tecs_world *world, const void *options)
{
    (void)options;
    const tecs_component components[] = {TECS_ID(tecs_tracking_target), TECS_ID(tecs_tint)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    tecs_sequencer *self = tecs_sequencer_of(world);
    self = self != NULL ? self : create(world);
    if (self == NULL || tecs_sequence_event_type().id == 0) {
        return tecs_last_result();
    }
    tecs_system_desc systems[] = {
        {.name = "tecs.SequenceFrame", .phase = TECS_PHASE_PRE_UPDATE, .tick = tick_frame},
        {.name = "tecs.SequenceFixed", .phase = TECS_PHASE_FIXED_PRE_UPDATE, .tick = tick_fixed},
        {.name = "tecs.SequencePresentation",
            .phase = TECS_PHASE_UPDATE,
            .tick = tick_presentation},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(systems); index++) {
        systems[index].user = self;
        TECS_TRY(unless_exists(tecs_system_add(world, &systems[index])));
    }
    TECS_TRY(unless_exists(tecs_sequencer_add_snapshot_handler(self)));
    return tecs_holds_install(self);
}

tecs_result tecs_sequence_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = resource_name, .install = install};
    return tecs_plugin_install(world, &plugin, NULL);
}

tecs_result tecs_sequence_set_instruction_budget(tecs_world *world, uint32_t budget)
{
    tecs_sequencer *self = tecs_sequencer_require(world);
    if (self == NULL) {
        return tecs_last_result();
    }
    if (budget == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the instruction budget must be at least 1");
    }
    self->budget = budget;
    return TECS_OK;
}
