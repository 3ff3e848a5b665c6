#include "gfx2d/particles/heap.h"

#include "base/compiler.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    VECTOR_SIZE = 16,
    MOST_VECTORS = TECS_GPU_MAX_STORAGE_SIZE / VECTOR_SIZE,
};

_Static_assert(
    TECS_MAX_PARTICLES *TECS_SLOT_VECTORS + TECS_MAX_EMITTERS * TECS_EFFECT_VECTORS <= MOST_VECTORS,
    "whatever a world admits fits one buffer");
_Static_assert(TECS_EFFECT_SAMPLES == TECS_CURVE_SAMPLES, "the shaders read whole curves");

static atomic_uint_fast64_t last_stamp;

static uint32_t size_of(const tecs_swarm *swarm)
{
    return TECS_EFFECT_VECTORS + swarm->capacity * TECS_SLOT_VECTORS;
}

static bool is_placed(const tecs_particle_heap *heap, const tecs_swarm *swarm)
{
    return heap->stamp != 0 && swarm->place.owner == heap->stamp;
}

static bool needs_place(const tecs_particle_heap *heap, const tecs_swarm *swarm)
{
    return !is_placed(heap, swarm) && !tecs_swarm_is_empty(swarm);
}

static uint32_t flags_of(const tecs_effect_desc *effect)
{
    return (uint32_t)effect->spawn.shape |
        (effect->spawn.distribution == TECS_SPAWN_NORMAL ? TECS_EFFECT_NORMAL : 0) |
        (effect->spawn.outward ? TECS_EFFECT_OUTWARD : 0) |
        (effect->render.alignment == TECS_PARTICLES_VELOCITY ? TECS_EFFECT_ALIGNED : 0);
}

static void pack_effect(const tecs_effect_desc *effect, char *out)
{
    const tecs_effect_spawn *spawn = &effect->spawn;
    const tecs_effect_initial *initial = &effect->initial;
    const tecs_effect_update *update = &effect->update;
    const tecs_effect_render *render = &effect->render;
    const float vectors[TECS_EFFECT_CURVE][4] = {
        [TECS_EFFECT_SHAPE] = {spawn->width, spawn->height, spawn->arc, spawn->rotation},
        [TECS_EFFECT_AIM] = {spawn->direction, spawn->spread, spawn->inherit_velocity,
            (float)flags_of(effect)},
        [TECS_EFFECT_LIFE] = {initial->lifetime.min, initial->lifetime.max, initial->speed.min,
            initial->speed.max},
        [TECS_EFFECT_ACCELERATION] = {initial->acceleration_x.min, initial->acceleration_x.max,
            initial->acceleration_y.min, initial->acceleration_y.max},
        [TECS_EFFECT_FORCES] = {update->drag, update->radial_acceleration,
            update->tangential_acceleration},
        [TECS_EFFECT_TURN] = {initial->rotation.min, initial->rotation.max,
            initial->angular_velocity.min, initial->angular_velocity.max},
        [TECS_EFFECT_SIZE] = {initial->size.min, initial->size.max, render->stretch},
        [TECS_EFFECT_PIVOT] = {render->pivot_x, render->pivot_y},
        [TECS_EFFECT_REGION] = {render->sprite.u0, render->sprite.v0, render->sprite.u1,
            render->sprite.v1},
    };
    memcpy(out, vectors, sizeof vectors);
    memcpy(out + (size_t)TECS_EFFECT_CURVE * VECTOR_SIZE, update->size, sizeof *update->size);
    memcpy(out + (size_t)TECS_EFFECT_GRADIENT * VECTOR_SIZE, update->color, sizeof *update->color);
}

static tecs_result settle(
    tecs_particle_heap *heap, tecs_swarm *swarm, uint32_t address, tecs_staging *staging)
{
    char *out = tecs_staging_for_buffer(staging, &heap->buffer, (size_t)address * VECTOR_SIZE,
        (size_t)TECS_EFFECT_VECTORS * VECTOR_SIZE);
    if (out == NULL) {
        return tecs_last_result();
    }
    pack_effect(swarm->effect, out);
    swarm->place.owner = heap->stamp;
    swarm->place.address = address;
    return TECS_OK;
}

static int compare_spans(const void *first, const void *second)
{
    uint32_t one = ((const tecs_heap_span *)first)->address;
    uint32_t other = ((const tecs_heap_span *)second)->address;
    return (one > other) - (one < other);
}

/// Lists what is taken, and then the buffer's end.
static bool list_spans(tecs_particle_heap *heap, tecs_swarm_list swarms)
{
    heap->spans.count = 0;
    if (!tecs_array_reserve(&heap->spans, swarms.count + 1)) {
        return false;
    }
    for (uint32_t index = 0; index < swarms.count; index++) {
        const tecs_swarm *swarm = swarms.items[index];
        if (is_placed(heap, swarm)) {
            tecs_array_append(&heap->spans, (tecs_heap_span){swarm->place.address, size_of(swarm)});
        }
    }
    tecs_array_append(&heap->spans, (tecs_heap_span){heap->buffer.size / VECTOR_SIZE, 0});
    qsort(heap->spans.items, heap->spans.count, sizeof *heap->spans.items, compare_spans);
    return true;
}

/// Takes the end of the first gap that is wide enough, by growing the span after it.
static bool take_gap(tecs_particle_heap *heap, uint32_t size, uint32_t *address)
{
    uint32_t free_from = 0;
    for (uint32_t index = 0; index < heap->spans.count; index++) {
        tecs_heap_span *span = &heap->spans.items[index];
        if (span->address - free_from >= size) {
            *span = (tecs_heap_span){span->address - size, span->size + size};
            *address = span->address;
            return true;
        }
        free_from = span->address + span->size;
    }
    return false;
}

/// Packs every swarm into a new buffer.
static tecs_result start_afresh(
    tecs_particle_heap *heap, tecs_swarm_list swarms, tecs_staging *staging)
{
    size_t needed = 0;
    for (uint32_t index = 0; index < swarms.count; index++) {
        needed += swarms.items[index]->has_slots ? size_of(swarms.items[index]) : 0;
    }
    size_t size = TECS_MAX(needed + needed / 2, (size_t)swarms.first_capacity * TECS_SLOT_VECTORS);
    tecs_gpu_buffer buffer = {0};
    if (!tecs_array_reserve(&heap->moves, swarms.count)) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_gpu_buffer_reserve(staging->device, &buffer,
        SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE,
        TECS_MIN(size, MOST_VECTORS) * VECTOR_SIZE));
    tecs_gpu_buffer_free(staging->device, &heap->outgrown);
    heap->outgrown = heap->buffer;
    heap->buffer = buffer;
    uint64_t old_stamp = heap->stamp;
    heap->stamp = atomic_fetch_add(&last_stamp, 1) + 1;

    uint32_t address = 0;
    for (uint32_t index = 0; index < swarms.count; index++) {
        tecs_swarm *swarm = swarms.items[index];
        if (tecs_swarm_is_empty(swarm)) {
            continue;
        }
        if (swarm->place.owner != old_stamp) {
            swarm->place = (tecs_swarm_place){0};
        } else if (swarm->place.filled > 0) {
            tecs_heap_span slots = {swarm->place.address + TECS_EFFECT_VECTORS,
                swarm->place.filled * TECS_SLOT_VECTORS};
            tecs_array_append(&heap->moves, (tecs_heap_move){slots, address + TECS_EFFECT_VECTORS});
        }
        TECS_TRY(settle(heap, swarm, address, staging));
        address += size_of(swarm);
    }
    return TECS_OK;
}

/// Finds gaps for the swarms that need one, and fills them unless `staging` is null.
static tecs_result fill_gaps(
    tecs_particle_heap *heap, tecs_swarm_list swarms, tecs_staging *staging, bool *all_fit)
{
    if (!list_spans(heap, swarms)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; *all_fit && index < swarms.count; index++) {
        tecs_swarm *swarm = swarms.items[index];
        uint32_t address = 0;
        if (needs_place(heap, swarm)) {
            *all_fit = take_gap(heap, size_of(swarm), &address);
            if (*all_fit && staging != NULL) {
                swarm->place = (tecs_swarm_place){0};
                TECS_TRY(settle(heap, swarm, address, staging));
            }
        }
    }
    return TECS_OK;
}

tecs_result tecs_particle_heap_place(
    tecs_particle_heap *heap, tecs_swarm_list swarms, tecs_staging *staging)
{
    bool any_needed = false;
    for (uint32_t index = 0; index < swarms.count; index++) {
        any_needed |= needs_place(heap, swarms.items[index]);
    }
    if (!any_needed) {
        return TECS_OK;
    }
    bool all_fit = heap->stamp != 0;
    TECS_TRY(fill_gaps(heap, swarms, NULL, &all_fit));
    return all_fit ? fill_gaps(heap, swarms, staging, &all_fit)
                   : start_afresh(heap, swarms, staging);
}

void tecs_particle_heap_move(
    tecs_particle_heap *heap, SDL_GPUDevice *device, SDL_GPUCommandBuffer *commands)
{
    if (heap->moves.count > 0) {
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        for (uint32_t index = 0; index < heap->moves.count; index++) {
            tecs_heap_move move = heap->moves.items[index];
            SDL_CopyGPUBufferToBuffer(pass,
                &(SDL_GPUBufferLocation){heap->outgrown.handle, move.from.address * VECTOR_SIZE},
                &(SDL_GPUBufferLocation){heap->buffer.handle, move.to * VECTOR_SIZE},
                move.from.size * VECTOR_SIZE, false);
        }
        SDL_EndGPUCopyPass(pass);
    }
    heap->moves.count = 0;
    tecs_gpu_buffer_free(device, &heap->outgrown);
}

void tecs_particle_heap_forget(tecs_particle_heap *heap)
{
    heap->stamp = atomic_fetch_add(&last_stamp, 1) + 1;
    heap->moves.count = 0;
}

void tecs_particle_heap_free(tecs_particle_heap *heap, SDL_GPUDevice *device)
{
    tecs_gpu_buffer_free(device, &heap->buffer);
    tecs_gpu_buffer_free(device, &heap->outgrown);
    tecs_array_free(&heap->moves);
    tecs_array_free(&heap->spans);
}
