/// Steps a world's emitters, and keeps a swarm for each.
#include "base/compiler.h"
#include "base/map.h"
#include "gfx2d/amount.h"
#include "gfx2d/particles/swarm.h"
#include "scene/describe.h"
#include "scene/scene.h"
#include "tecs/ecs.h"
#include "tecs/log.h"

#include <math.h>

static const char resource_name[] = "tecs.swarms";

typedef struct particle_system {
    tecs_particles_options options;
    tecs_query *query;
    TECS_ARRAY(tecs_swarm *) swarms;
    tecs_map by_entity;
    uint32_t slots;   ///< Taken by all swarms.
    uint32_t holders; ///< The swarms that have slots.
    uint32_t bursts;  ///< Gives each burst without an emitter a seed of its own.
    bool is_refusing; ///< The latest such burst did not fit.
} particle_system;

#define tecs_described tecs_particles_options
static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(capacity, "capacity", 1, TECS_MAX_PARTICLES),
    TECS_RANGE_FIELD(max_emitters, "maxEmitters", 1, TECS_MAX_EMITTERS),
};
#undef tecs_described

static const tecs_particles_options default_options = {16384, 256};
const tecs_struct tecs_particles_options_layout =
    TECS_LAYOUT(tecs_particles_options, "particles", option_fields, &default_options);

static particle_system *system_of(const tecs_world *world)
{
    return tecs_resource_get(world, tecs_resource_key_find(resource_name));
}

tecs_swarm_list tecs_swarms_of(const tecs_world *world)
{
    const particle_system *self = system_of(world);
    return self != NULL
        ? (tecs_swarm_list){self->swarms.items, self->swarms.count, self->options.capacity}
        : (tecs_swarm_list){0};
}

static bool fits(const particle_system *self, uint32_t capacity)
{
    return self->holders < self->options.max_emitters &&
        capacity <= TECS_MAX_PARTICLES - self->slots;
}

static void take_slots_if_free(particle_system *self, tecs_swarm *swarm)
{
    if (!swarm->has_slots && fits(self, swarm->capacity)) {
        swarm->has_slots = true;
        self->slots += swarm->capacity;
        self->holders++;
    }
}

static void log_refusal(
    const particle_system *self, const tecs_effect_desc *effect, uint32_t wanted)
{
    tecs_log(tecs_logger_get("tecs.gfx"), TECS_LOG_WARN,
        "effect '%s' does not fit and draws nothing: it needs %u slots, and %u of %u slots and %u "
        "of %u emitters (the option maxEmitters) are taken",
        effect->name, wanted, self->slots, TECS_MAX_PARTICLES, self->holders,
        self->options.max_emitters);
}

static tecs_swarm *add_swarm(particle_system *self, const tecs_swarm *start)
{
    tecs_swarm *swarm = tecs_duplicate(start, sizeof *start);
    if (swarm == NULL || !tecs_array_make_room(&self->swarms) ||
        (swarm->entity != 0 && !tecs_map_set(&self->by_entity, swarm->entity, swarm))) {
        tecs_free(swarm);
        return NULL;
    }
    tecs_array_append(&self->swarms, swarm);
    take_slots_if_free(self, swarm);
    if (!swarm->has_slots) {
        log_refusal(self, swarm->effect, swarm->capacity);
    }
    return swarm;
}

static void free_swarm(particle_system *self, tecs_swarm *swarm)
{
    if (swarm->has_slots) {
        self->slots -= swarm->capacity;
        self->holders--;
    }
    tecs_array_free(&swarm->cohorts);
    tecs_free(swarm);
}

/// Parts a swarm from its emitter. It runs out at the speed it had, or if it was frozen, at 1.
static void orphan(particle_system *self, tecs_swarm *swarm)
{
    (void)tecs_map_remove(&self->by_entity, swarm->entity);
    swarm->entity = 0;
    swarm->emitter.progress.next_burst = 0;
    if (tecs_usable_amount(swarm->emitter.time_scale) == 0.0) {
        swarm->emitter.time_scale = 1.0F;
    }
}

static tecs_result step_emitter(particle_system *self, const tecs_rows *rows, uint32_t row,
    tecs_particle_emitter *emitter, double timestep)
{
    tecs_entity entity = rows->entities[row];
    const tecs_transform2d *transform = TECS_READ(rows, tecs_transform2d) + row;
    tecs_pose2d pose = tecs_pose_in_hierarchy(rows->world, entity, transform);
    tecs_swarm *swarm = tecs_map_get(&self->by_entity, entity);
    if (swarm != NULL && swarm->emitter.effect.id != emitter->effect.id) {
        orphan(self, swarm);
        swarm = NULL;
    }
    if (swarm == NULL) {
        const tecs_effect_desc *effect = tecs_effect_describe(emitter->effect);
        if (effect == NULL) {
            return TECS_OK;
        }
        swarm = add_swarm(self,
            &(tecs_swarm){
                .entity = entity, .effect = effect, .pose = pose, .capacity = effect->capacity});
    }
    if (swarm == NULL) {
        return TECS_ERR_MEMORY;
    }
    take_slots_if_free(self, swarm);
    swarm->is_seen = true;
    tecs_swarm_follow_entity(swarm, rows->world, transform->z);
    swarm->spawn_order = tecs_spawn_order(rows->world, entity);
    bool is_held = swarm->is_hidden || tecs_archetype_has(rows->archetype, TECS_ID(tecs_paused));
    tecs_births births =
        is_held ? (tecs_births){0} : tecs_emitter_step(emitter, swarm->effect, timestep);
    tecs_swarm_follow(swarm, emitter);
    return tecs_swarm_step_to(swarm, births, pose, timestep) ? TECS_OK : TECS_ERR_MEMORY;
}

/// Steps the swarms that have no emitter, and frees those that have run out.
static tecs_result step_orphans(particle_system *self, double timestep)
{
    tecs_result result = TECS_OK;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < self->swarms.count; index++) {
        tecs_swarm *swarm = self->swarms.items[index];
        if (swarm->entity != 0 && !swarm->is_seen) {
            orphan(self, swarm);
        }
        swarm->is_seen = false;
        if (swarm->entity == 0) {
            tecs_births births = {.dt = timestep * swarm->emitter.time_scale,
                .sudden = swarm->emitter.progress.next_burst};
            swarm->emitter.progress.next_burst = 0;
            result =
                tecs_swarm_step_to(swarm, births, swarm->pose, timestep) ? result : TECS_ERR_MEMORY;
        }
        if (swarm->entity == 0 && tecs_swarm_is_empty(swarm)) {
            free_swarm(self, swarm);
        } else {
            self->swarms.items[kept++] = swarm;
        }
    }
    self->swarms.count = kept;
    return result;
}

static tecs_result tick(tecs_world *world, double dt, void *user)
{
    (void)dt;
    particle_system *self = user;
    double timestep = tecs_world_fixed_timing(world).timestep;
    for (tecs_rows rows = tecs_query_rows(self->query); tecs_rows_next(&rows);) {
        tecs_particle_emitter *emitters = TECS_WRITE(&rows, tecs_particle_emitter);
        for (uint32_t row = 0; row < rows.count; row++) {
            TECS_TRY(step_emitter(self, &rows, row, &emitters[row], timestep));
        }
    }
    return step_orphans(self, timestep);
}

tecs_result tecs_particles_emit_at(
    tecs_world *world, tecs_effect effect, float x, float y, uint32_t count)
{
    particle_system *self = system_of(world);
    const tecs_effect_desc *desc = tecs_effect_describe(effect);
    if (self == NULL) {
        return tecs_fail(TECS_ERR_STATE, "emitAt needs a world in which particles are installed");
    }
    if (desc == NULL || !isfinite(x) || !isfinite(y)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "emitAt needs an effect and a finite position");
    }
    tecs_swarm start = {.effect = desc,
        .emitter = tecs_particle_emitter_of(effect),
        .pose = {x, y, 0.0F},
        .parallax = {1.0F, 1.0F},
        .spawn_order = UINT32_MAX,
        .capacity = TECS_MIN(count, desc->capacity)};
    start.emitter.seed = ++self->bursts;
    start.emitter.progress.next_burst = start.capacity;
    bool was_refusing = self->is_refusing;
    self->is_refusing = !fits(self, start.capacity);
    if (self->is_refusing && !was_refusing) {
        log_refusal(self, desc, start.capacity);
    }
    return count == 0 || self->is_refusing || add_swarm(self, &start) != NULL ? TECS_OK
                                                                              : TECS_ERR_MEMORY;
}

static void drop_swarms(particle_system *self)
{
    while (self->swarms.count > 0) {
        free_swarm(self, self->swarms.items[--self->swarms.count]);
    }
    tecs_map_clear(&self->by_entity);
    self->bursts = 0;
}

static tecs_result finish_load(tecs_world *world, const tecs_snapshot_prelude *prelude, void *user)
{
    (void)prelude;
    (void)user;
    drop_swarms(system_of(world));
    return TECS_OK;
}

static void release(void *user)
{
    particle_system *self = user;
    drop_swarms(self);
    tecs_array_free(&self->swarms);
    tecs_map_free(&self->by_entity);
    tecs_free(self);
}

static tecs_result install_system(tecs_world *world, const void *options)
{
    (void)options;
    const tecs_component emitter = TECS_ID(tecs_particle_emitter);
    TECS_TRY(tecs_check_registered(&emitter, 1));
    particle_system *self = TECS_NEW(particle_system);
    if (self == NULL ||
        tecs_resource_set(world, tecs_resource_key_intern(resource_name), self, release) !=
            TECS_OK) {
        tecs_free(self);
        return tecs_last_result();
    }
    self->options = default_options;
    self->query = tecs_query_create(world,
        &(tecs_query_desc){.name = "tecs.emitters",
            .read = {TECS_ID(tecs_transform2d)},
            .write = {emitter},
            .type = TECS_QUERY_UNFILTERED});
    if (self->query == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_snapshot_add_handler(
        world, &(tecs_snapshot_handler){.name = resource_name, .finish = finish_load}));
    return tecs_system_add(world,
        &(tecs_system_desc){
            .name = "tecs.Particles", .phase = TECS_PHASE_FIXED_LAST, .tick = tick, .user = self});
}

tecs_result tecs_swarms_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = resource_name, .install = install_system};
    return tecs_plugin_install(world, &plugin, NULL);
}

static tecs_particles_options with_defaults(const tecs_particles_options *options)
{
    tecs_particles_options chosen = options != NULL ? *options : default_options;
    chosen.capacity = chosen.capacity != 0 ? chosen.capacity : default_options.capacity;
    chosen.max_emitters =
        chosen.max_emitters != 0 ? chosen.max_emitters : default_options.max_emitters;
    return chosen;
}

static bool same_options(const void *first, const void *second)
{
    tecs_particles_options one = with_defaults(first);
    tecs_particles_options other = with_defaults(second);
    return one.capacity == other.capacity && one.max_emitters == other.max_emitters;
}

static tecs_result install_with_options(tecs_world *world, const void *options)
{
    tecs_particles_options chosen = with_defaults(options);
    TECS_TRY(tecs_struct_check(&tecs_particles_options_layout, &chosen));
    TECS_TRY(tecs_swarms_install(world));
    system_of(world)->options = chosen;
    return TECS_OK;
}

tecs_result tecs_particles_install(tecs_world *world, const tecs_particles_options *options)
{
    static const tecs_plugin plugin = {
        "tecs.particles", install_with_options, same_options, sizeof *options};
    return tecs_plugin_install(world, &plugin, options);
}
