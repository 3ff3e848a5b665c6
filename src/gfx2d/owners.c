/// Keeps owners, and works out where their parts can be.
#include "gfx2d/owners.h"

#include "base/compiler.h"
#include "gfx2d/layout.h"

#include <math.h>
#include <string.h>

enum {
    OWNER_STREAM = 1,
    MOST_OWNERS = TECS_GPU_MAX_STORAGE_SIZE / sizeof(tecs_owner),
};

/// Snapping and soft edges move a part by less than this many pixels.
static const float slack = 3.0F;

_Static_assert(sizeof(tecs_owner) == sizeof(uint32_t[TECS_OWNER_VECTORS][4]), "as in GLSL");

tecs_result tecs_owners_take(tecs_owners *owners, uint32_t *slot)
{
    if (owners->unused.count > 0) {
        *slot = owners->unused.items[--owners->unused.count];
        return TECS_OK;
    }
    *slot = owners->slots.count;
    if (!tecs_array_reserve(&owners->unused, *slot + 1) || !tecs_array_make_room(&owners->slots) ||
        !tecs_marks_resize(&owners->changed, *slot + 1)) {
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&owners->slots, (tecs_owner){0});
    tecs_marks_add(&owners->changed, OWNER_STREAM, *slot, 1);
    return TECS_OK;
}

void tecs_owners_give_back(tecs_owners *owners, uint32_t slot)
{
    tecs_array_append(&owners->unused, slot);
}

void tecs_owners_set(tecs_owners *owners, uint32_t slot, const tecs_owner *owner)
{
    if (memcmp((const void *)&owners->slots.items[slot], (const void *)owner, sizeof *owner) != 0) {
        owners->slots.items[slot] = *owner;
        tecs_marks_add(&owners->changed, OWNER_STREAM, slot, 1);
    }
}

tecs_result tecs_owners_send(tecs_owners *owners, const tecs_sender *sender)
{
    size_t count = owners->slots.count;
    if (count > MOST_OWNERS) {
        return tecs_fail(TECS_ERR_LIMIT, "there are more than %u texts and tile chunks to draw",
            (uint32_t)MOST_OWNERS);
    }
    if (count * sizeof(tecs_owner) > owners->buffer.size) {
        TECS_TRY(tecs_gpu_buffer_reserve(sender->staging->device, &owners->buffer,
            TECS_SPARE_INPUT_USAGE, TECS_MIN(2 * count, MOST_OWNERS) * sizeof(tecs_owner)));
        tecs_marks_add(&owners->changed, OWNER_STREAM, 0, owners->slots.count);
    }
    tecs_marks_bridge(&owners->changed, OWNER_STREAM);
    for (tecs_row_range rows = {0}; tecs_marks_next(&owners->changed, OWNER_STREAM, &rows);) {
        TECS_TRY(tecs_send(sender, &owners->buffer, rows.first * sizeof(tecs_owner),
            owners->slots.items + rows.first, rows.count * sizeof(tecs_owner)));
    }
    tecs_marks_clear(&owners->changed);
    return tecs_marks_resize(&owners->changed, owners->slots.count) ? TECS_OK : TECS_ERR_MEMORY;
}

void tecs_owners_clear(tecs_owners *owners)
{
    owners->slots.count = 0;
    owners->unused.count = 0;
    tecs_marks_clear(&owners->changed);
}

void tecs_owners_free(SDL_GPUDevice *device, tecs_owners *owners)
{
    tecs_array_free(&owners->slots);
    tecs_array_free(&owners->unused);
    tecs_array_free(&owners->changed.blocks);
    tecs_gpu_buffer_free(device, &owners->buffer);
}

tecs_reach tecs_reach_of(const tecs_owner *owner, tecs_bounds local)
{
    const tecs_transform2d *now = &owner->transform;
    const tecs_pose2d *before = &owner->previous;
    float x[] = {(local.left - owner->origin.x) * now->scale_x,
        (local.right - owner->origin.x) * now->scale_x};
    float y[] = {(local.top - owner->origin.y) * now->scale_y,
        (local.bottom - owner->origin.y) * now->scale_y};
    if (now->rotation != 0 || before->rotation != 0) {
        x[1] = y[1] = hypotf(fmaxf(fabsf(x[0]), fabsf(x[1])), fmaxf(fabsf(y[0]), fabsf(y[1])));
        x[0] = y[0] = -x[1];
    }
    return (tecs_reach){
        .bounds = {fminf(now->x, before->x) + fminf(x[0], x[1]),
            fminf(now->y, before->y) + fminf(y[0], y[1]),
            fmaxf(now->x, before->x) + fmaxf(x[0], x[1]),
            fmaxf(now->y, before->y) + fmaxf(y[0], y[1])},
        .parallax = owner->parallax,
        .layer = TECS_MIN(TECS_MAX(now->layer, 1), TECS_MAX_LAYERS),
        .casts = owner->caster_height > 0,
    };
}

bool tecs_reach_join(tecs_reach *reach, const tecs_reach *other)
{
    tecs_bounds *bounds = &reach->bounds;
    bounds->left = fminf(bounds->left, other->bounds.left);
    bounds->top = fminf(bounds->top, other->bounds.top);
    bounds->right = fmaxf(bounds->right, other->bounds.right);
    bounds->bottom = fmaxf(bounds->bottom, other->bounds.bottom);
    reach->casts |= other->casts;
    return reach->layer == other->layer && reach->parallax.x == other->parallax.x &&
        reach->parallax.y == other->parallax.y &&
        isfinite(bounds->right - bounds->left + bounds->bottom - bounds->top);
}

/// The least and the most that `scale` times a number between `low` and `high` can be.
static tecs_point scaled_range(float scale, float low, float high)
{
    return scale < 0 ? (tecs_point){scale * high, scale * low}
                     : (tecs_point){scale * low, scale * high};
}

bool tecs_reach_is_seen(const tecs_reach *reach, const tecs_sight *sight)
{
    const tecs_placement *at = &sight->layers.placements[reach->layer - 1];
    tecs_point camera = {at->camera.x * reach->parallax.x, at->camera.y * reach->parallax.y};
    tecs_bounds box = {reach->bounds.left - camera.x, reach->bounds.top - camera.y,
        reach->bounds.right - camera.x, reach->bounds.bottom - camera.y};
    tecs_point x_by_x = scaled_range(at->right.x, box.left, box.right);
    tecs_point x_by_y = scaled_range(at->down.x, box.top, box.bottom);
    tecs_point y_by_x = scaled_range(at->right.y, box.left, box.right);
    tecs_point y_by_y = scaled_range(at->down.y, box.top, box.bottom);
    float margin = slack + (reach->casts ? sight->caster_margin : 0);
    return at->offset.x + x_by_x.x + x_by_y.x < sight->target.x + margin &&
        at->offset.x + x_by_x.y + x_by_y.y > -margin &&
        at->offset.y + y_by_x.x + y_by_y.x < sight->target.y + margin &&
        at->offset.y + y_by_x.y + y_by_y.y > -margin;
}
