/// Installs physics, and orders the stages of its step.
#include "physics/plugin.h"

#include "scene/describe.h"
#include "scene/scene.h"

typedef tecs_physics_desc tecs_described;

static const char plugin_name[] = "tecs.physics";

static const tecs_physics_desc defaults = {{0.0F, 980.0F}, 1, 10};
static const tecs_field option_fields[] = {
    {.name = "gravity",
        .type = TECS_TYPE_FLOAT,
        .offset = offsetof(tecs_physics_desc, gravity),
        .count = 2,
        .minimum = -1e9,
        .maximum = 1e9},
    TECS_RANGE_FIELD(sub_step_count, "subStepCount", 1, 64),
    TECS_RANGE_FIELD(iterations, "iterations", 1, 1000),
};
const tecs_struct tecs_physics_desc_layout =
    TECS_LAYOUT(tecs_physics_desc, "physics options", option_fields, &defaults);

static tecs_resource_key resource_key(void)
{
    static uint32_t cache;
    tecs_resource_key key = {TECS_LOAD_CACHE_(cache)};
    if (key.id == 0) {
        key = tecs_resource_key_intern(plugin_name);
        __atomic_store_n(&cache, key.id, __ATOMIC_RELEASE);
    }
    return key;
}

tecs_physics *tecs_physics_find(const tecs_world *world)
{
    return world != NULL ? tecs_resource_get(world, resource_key()) : NULL;
}

tecs_physics *tecs_physics_require(const tecs_world *world, const char *call)
{
    tecs_physics *physics = tecs_physics_find(world);
    if (physics == NULL) {
        tecs_fail(TECS_ERR_STATE, "%s: this world has no physics; install it first", call);
    }
    return physics;
}

tecs_solver_body *tecs_physics_find_body(const tecs_world *world, tecs_entity entity)
{
    const tecs_physics *physics = tecs_physics_find(world);
    return physics != NULL && tecs_is_alive(world, entity)
        ? tecs_solver_find_body(physics->solver, entity)
        : NULL;
}

tecs_result tecs_physics_check_numbers(
    const char *call, const double *numbers, size_t count, double limit)
{
    for (size_t index = 0; index < count; index++) {
        if (!(fabs(numbers[index]) <= limit)) {
            return tecs_fail(TECS_ERR_ARGUMENT, "%s: got %g; use a finite number within %g of 0",
                call, numbers[index], limit);
        }
    }
    return TECS_OK;
}

tecs_physics_info tecs_physics_get_info(const tecs_world *world)
{
    const tecs_physics *physics = tecs_physics_find(world);
    return physics != NULL ? tecs_solver_info(physics->solver) : (tecs_physics_info){0};
}

static tecs_result step(tecs_world *world, double turn_dt, void *user)
{
    (void)turn_dt;
    tecs_physics *physics = user;
    // A phase that is run by hand may be given any dt, and impulses carry over only at a steady
    // one.
    double dt = tecs_world_fixed_timing(world).timestep;
    TECS_TRY(tecs_physics_reconcile(physics));
    tecs_physics_expect_teleports(physics);
    tecs_physics_follow_transforms(physics, dt);
    TECS_TRY(tecs_physics_run_actions(physics, dt));
    TECS_TRY(tecs_solver_step(physics->solver, dt));
    return tecs_physics_emit_events(physics);
}

static tecs_result sync_transforms(tecs_world *world, double dt, void *user)
{
    (void)world;
    (void)dt;
    tecs_physics_write_poses(user);
    return TECS_OK;
}

static void release(void *user)
{
    tecs_physics *physics = user;
    tecs_solver_destroy(physics->solver);
    tecs_entity_list_free(&physics->bodies.pending);
    tecs_entity_list_free(&physics->shapes.pending);
    tecs_entity_list_free(&physics->joints.pending);
    tecs_entity_list_free(&physics->scratch);
    tecs_array_free(&physics->actions);
    tecs_array_free(&physics->disturbed);
    tecs_array_free(&physics->obstacles);
    tecs_free(physics);
}

static tecs_result add_systems(tecs_physics *physics)
{
    tecs_system_desc systems[] = {
        {.name = "tecs.StepPhysics", .phase = TECS_PHASE_FIXED_UPDATE, .tick = step},
        {.name = "tecs.SyncBodyTransforms",
            .phase = TECS_PHASE_FIXED_POST_UPDATE,
            .tick = sync_transforms},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(systems); index++) {
        systems[index].user = physics;
        TECS_TRY(tecs_system_add(physics->world, &systems[index]));
    }
    return TECS_OK;
}

static tecs_result join_snapshots(tecs_physics *physics)
{
    tecs_observer_desc saving = {
        .event = TECS_ON_SNAPSHOT_SAVE, .run = tecs_physics_before_save, .user = physics};
    tecs_observer_desc loading = {
        .event = TECS_ON_SNAPSHOT_LOAD_START, .run = tecs_physics_before_load, .user = physics};
    tecs_snapshot_handler handler = {
        .name = plugin_name,
        .save = tecs_physics_save,
        .validate = tecs_physics_validate,
        .load = tecs_physics_load,
        .user = physics,
    };
    TECS_TRY(tecs_observe(physics->world, &saving));
    TECS_TRY(tecs_observe(physics->world, &loading));
    return tecs_snapshot_add_handler(physics->world, &handler);
}

static tecs_result install(tecs_world *world, const void *options)
{
    if (tecs_physics_find(world) != NULL) {
        return tecs_fail(TECS_ERR_STATE, "an earlier install of physics in this world failed");
    }
    TECS_TRY(tecs_scene_install(world));
    TECS_TRY(tecs_physics_register_components());
    tecs_physics *physics = TECS_NEW(tecs_physics);
    if (physics == NULL) {
        return TECS_ERR_MEMORY;
    }
    physics->world = world;
    physics->solver = tecs_solver_create(options != NULL ? options : &defaults);
    if (physics->solver == NULL ||
        tecs_resource_set(world, resource_key(), physics, release) != TECS_OK) {
        release(physics);
        return tecs_last_result();
    }
    TECS_TRY(tecs_physics_watch(physics));
    TECS_TRY(join_snapshots(physics));
    return add_systems(physics);
}

static bool same_options(const void *first, const void *second)
{
    const tecs_physics_desc *one = first != NULL ? first : &defaults;
    const tecs_physics_desc *other = second != NULL ? second : &defaults;
    return one->gravity[0] == other->gravity[0] && one->gravity[1] == other->gravity[1] &&
        one->sub_step_count == other->sub_step_count && one->iterations == other->iterations;
}

tecs_result tecs_physics_install(tecs_world *world, const tecs_physics_desc *desc)
{
    static const tecs_plugin plugin = {plugin_name, install, same_options, sizeof *desc};
    if (desc != NULL) {
        TECS_TRY(tecs_struct_check(&tecs_physics_desc_layout, desc));
    }
    return tecs_plugin_install(world, &plugin, desc);
}
