#include "gfx2d/particles/simulator.h"

#include "base/compiler.h"
#include "gfx2d/particles/heap.h"
#include "gfx2d/sheets/labels.h"
#include "gfx2d/sheets/table.h"
#include "gpu/shader.h"
#include "tecs/ecs.h"

#include <string.h>

/// These two are as shaders/particle_step.comp reads them.
typedef struct gpu_step {
    tecs_point from, to, velocity;
    float rotation, dt;
    uint32_t first, steady, sudden, cursor;
} gpu_step;

typedef struct gpu_job {
    uint32_t first_group, address, capacity, seed;
    uint32_t filled_before, filled, step_count, unused;
    gpu_step steps[TECS_PARTICLE_STEPS];
} gpu_job;

typedef struct simulator {
    SDL_GPUDevice *device;
    tecs_particle_heap heap;
    tecs_kernel kernel;
    tecs_gpu_buffer job_buffer;
    uint32_t job_count;
    uint32_t group_count;
    TECS_ARRAY(tecs_fed_batch) batches;
} simulator;

/// Takes up what the game changed since the last fixed step, and gives the pose to draw at.
static tecs_pose2d catch_up(const tecs_world *world, tecs_swarm *swarm)
{
    tecs_pose2d pose = swarm->pose;
    const tecs_particle_emitter *emitter =
        swarm->entity != 0 ? TECS_GET(world, swarm->entity, tecs_particle_emitter) : NULL;
    const tecs_transform2d *transform =
        emitter != NULL ? TECS_GET(world, swarm->entity, tecs_transform2d) : NULL;
    if (transform != NULL && emitter->effect.id == swarm->emitter.effect.id) {
        tecs_swarm_follow(swarm, emitter);
        tecs_swarm_follow_entity(swarm, world, transform->z);
        (void)tecs_drawn_pose(world, swarm->entity, &pose);
    }
    return pose;
}

/// Takes the swarm's steps, and moves its ring on.
static gpu_job job_of(tecs_swarm *swarm, uint32_t first_group)
{
    tecs_swarm_place *place = &swarm->place;
    gpu_job job = {.first_group = first_group,
        .address = place->address,
        .capacity = swarm->capacity,
        .seed = swarm->emitter.seed,
        .filled_before = place->filled,
        .step_count = swarm->step_count};
    for (uint32_t index = 0; index < swarm->step_count; index++) {
        const tecs_swarm_step *step = &swarm->steps[index];
        tecs_births births = step->births;
        job.steps[index] = (gpu_step){{step->from.x, step->from.y}, {step->to.x, step->to.y},
            step->velocity, step->to.rotation, (float)births.dt, births.first, births.steady,
            births.sudden, place->cursor};
        uint32_t count = births.steady + births.sudden;
        place->cursor = (place->cursor + count) % swarm->capacity;
        place->filled = TECS_MIN(place->filled + count, swarm->capacity);
    }
    job.filled = place->filled;
    swarm->step_count = 0;
    return job;
}

static tecs_result stage_jobs(simulator *self, tecs_swarm_list swarms, tecs_staging *staging)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < swarms.count; index++) {
        count += swarms.items[index]->step_count > 0;
    }
    if (count == 0) {
        return TECS_OK;
    }
    size_t size = count * sizeof(gpu_job);
    if (size > self->job_buffer.size) {
        TECS_TRY(tecs_gpu_buffer_reserve(
            self->device, &self->job_buffer, SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ, 2 * size));
    }
    gpu_job *out = tecs_staging_for_buffer(staging, &self->job_buffer, 0, size);
    if (out == NULL) {
        return tecs_last_result();
    }
    for (uint32_t index = 0; index < swarms.count; index++) {
        if (swarms.items[index]->step_count > 0) {
            gpu_job job = job_of(swarms.items[index], self->group_count);
            self->group_count += (job.filled + TECS_PARTICLE_THREADS - 1) / TECS_PARTICLE_THREADS;
            out[self->job_count++] = job;
        }
    }
    return TECS_OK;
}

static tecs_fed_batch batch_of(const tecs_world *world, const tecs_swarm *swarm, tecs_pose2d pose)
{
    const tecs_effect_render *render = &swarm->effect->render;
    tecs_tint color = swarm->effect->initial.color;
    tecs_tint tint = swarm->emitter.tint;
    tecs_fed_batch batch = {
        .count = swarm->place.filled,
        .spawn_order = swarm->spawn_order,
        .layer = render->layer,
        .x = pose.x,
        .y = pose.y,
        .z = swarm->z,
        .parallax = swarm->parallax,
        .tint = {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a},
        .material = {render->material != NULL ? tecs_material_find(render->material) : 0,
            render->material_param},
        .image = render->sprite.image,
        .clip = swarm->clip != 0 ? swarm->clip : render->clip,
        .is_blended = render->blend != TECS_PARTICLES_OPAQUE,
        .blend = {render->blend == TECS_PARTICLES_ADDITIVE ? TECS_BLEND_ADD : TECS_BLEND_ALPHA},
        .words = {swarm->place.address},
    };
    if (render->sheet.id != 0) {
        tecs_image bound = tecs_sheet_describe(render->sheet).binding.image;
        batch.image = bound.id != 0 ? bound : batch.image;
        batch.words[1] =
            tecs_table_place_of_tag(world, render->sheet, tecs_label_find(render->tag));
    }
    tecs_pose2d origin =
        swarm->effect->spawn.space == TECS_PARTICLES_LOCAL ? pose : (tecs_pose2d){0};
    const float numbers[] = {
        origin.x, origin.y, origin.rotation, swarm->emitter.size_scale, (float)swarm->last_dt};
    memcpy(batch.words + 2, numbers, sizeof numbers);
    return batch;
}

static tecs_result prepare_swarms(
    simulator *self, const tecs_world *world, tecs_swarm_list swarms, tecs_staging *staging)
{
    static const tecs_kernel_desc stepper = {.shader = "particle_step.comp",
        .threads = TECS_PARTICLE_THREADS,
        .reads = 1,
        .writes = 1,
        .has_uniforms = true};
    for (uint32_t index = 0; index < swarms.count; index++) {
        (void)catch_up(world, swarms.items[index]);
    }
    TECS_TRY(tecs_kernel_prepare(self->device, &self->kernel, &stepper, 0));
    TECS_TRY(tecs_particle_heap_place(&self->heap, swarms, staging));
    TECS_TRY(stage_jobs(self, swarms, staging));
    for (uint32_t index = 0; index < swarms.count; index++) {
        tecs_swarm *swarm = swarms.items[index];
        if (swarm->place.filled > 0 && !swarm->is_hidden &&
            !tecs_array_push(&self->batches, batch_of(world, swarm, catch_up(world, swarm)))) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

static tecs_result prepare(
    void **state, const tecs_render_context *context, const tecs_frame *frame, tecs_feed *feed)
{
    tecs_swarm_list swarms = tecs_swarms_of(context->world);
    if (*state == NULL && swarms.count == 0) {
        return TECS_OK;
    }
    *state = *state != NULL ? *state : TECS_NEW(simulator);
    simulator *self = *state;
    if (self == NULL) {
        return TECS_ERR_MEMORY;
    }
    self->device = context->device;
    self->job_count = 0;
    self->group_count = 0;
    self->batches.count = 0;
    TECS_TRY(prepare_swarms(self, context->world, swarms, frame->staging));
    *feed = (tecs_feed){self->heap.buffer.handle, self->batches.items, self->batches.count};
    return TECS_OK;
}

static void run(void *state, const tecs_frame *frame)
{
    simulator *self = state;
    tecs_particle_heap_move(&self->heap, self->device, frame->commands);
    if (self->group_count > 0) {
        tecs_kernel_run(&self->kernel, frame->commands,
            &(tecs_dispatch){.reads = {self->job_buffer.handle},
                .writes = {self->heap.buffer.handle},
                .uniforms = &self->job_count,
                .uniforms_size = sizeof self->job_count,
                .groups = self->group_count});
    }
}

static void forget(void *state)
{
    simulator *self = state;
    tecs_particle_heap_forget(&self->heap);
}

static void destroy(void *state)
{
    simulator *self = state;
    tecs_particle_heap_free(&self->heap, self->device);
    tecs_kernel_free(self->device, &self->kernel);
    tecs_gpu_buffer_free(self->device, &self->job_buffer);
    tecs_array_free(&self->batches);
    tecs_free(self);
}

const tecs_feeder tecs_particle_feeder = {prepare, run, forget, destroy};
