/// Keeps a texture for each target that frames use.
#include "render/plan.h"

#include <string.h>

enum {
    /// A feature can be off for a moment, as when the only light leaves the view.
    IDLE_FRAMES_BEFORE_RELEASE = 60
};

static tecs_gpu_texture_desc describe(
    const tecs_target *target, uint32_t index, tecs_extent size, tecs_extent shown)
{
    tecs_gpu_texture_desc desc = {
        .format = target->declared.format,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER |
            (index == TECS_TARGET_DEPTH ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET
                                        : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET),
        .width = tecs_scaled_side(size.width, target->declared.scale),
        .height = tecs_scaled_side(size.height, target->declared.scale),
    };
    if (index == TECS_TARGET_WINDOW) {
        desc.width = shown.width;
        desc.height = shown.height;
    }
    return desc;
}

static tecs_result fit_texture(
    tecs_target *target, SDL_GPUDevice *device, const tecs_gpu_texture_desc *desc)
{
    target->idle_frames = 0;
    if (target->texture.width == desc->width && target->texture.height == desc->height &&
        target->format == desc->format && target->serial == target->declared.serial) {
        return TECS_OK;
    }
    TECS_TRY(tecs_gpu_texture_replace(device, &target->texture, desc));
    target->format = desc->format;
    target->serial = target->declared.serial;
    target->needs_clear = true;
    return TECS_OK;
}

tecs_result tecs_plan_size_targets(
    tecs_plan *plan, SDL_GPUDevice *device, tecs_extent size, tecs_extent shown)
{
    for (uint32_t index = 0; index < TECS_TARGET_SLOTS; index++) {
        tecs_target *target = &plan->targets[index];
        if (target->is_used) {
            tecs_gpu_texture_desc desc = describe(target, index, size, shown);
            TECS_TRY(fit_texture(target, device, &desc));
        } else if (target->texture.handle != NULL &&
            ++target->idle_frames > IDLE_FRAMES_BEFORE_RELEASE) {
            tecs_gpu_texture_free(device, &target->texture);
        }
    }
    return TECS_OK;
}

void tecs_plan_free_targets(tecs_plan *plan, SDL_GPUDevice *device)
{
    for (uint32_t index = 0; index < TECS_TARGET_SLOTS; index++) {
        tecs_gpu_texture_free(device, &plan->targets[index].texture);
    }
}

const tecs_gpu_texture *tecs_frame_target(const tecs_frame *frame, const char *name)
{
    for (uint32_t index = 0; index < TECS_MAX_TARGETS; index++) {
        const tecs_target *target = &frame->plan->targets[index];
        if (target->is_used && strcmp(target->declared.name.text, name) == 0) {
            return &target->texture;
        }
    }
    return NULL;
}
