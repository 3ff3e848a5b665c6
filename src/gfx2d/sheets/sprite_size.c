#include "gfx2d/sheets/sprite_size.h"

#include "gfx2d/image.h"
#include "gfx2d/sheets/playback.h"
#include "gfx2d/sheets/table.h"
#include "tecs/ecs.h"

#include <math.h>

/// Needs the sheets' lock. It changes nothing, and gives false, if there is no frame to show.
static bool show_first_frame(
    const tecs_animation *animation, tecs_sprite *sprite, tecs_point *share)
{
    const tecs_tag *tag = animation != NULL ? tecs_animation_tag(animation) : NULL;
    if (tag == NULL) {
        return false;
    }
    const tecs_sheet_record *record = tecs_sheets_get(animation->sheet);
    tecs_frame_info frame =
        tecs_contents_frame(record->contents, record->binding, tecs_tag_frame(tag, 0));
    if (frame.sprite.image.id == 0) {
        frame.sprite.image = sprite->image;
    }
    *sprite = frame.sprite;
    *share = (tecs_point){
        frame.rect.width / frame.source.width, frame.rect.height / frame.source.height};
    return true;
}

tecs_result tecs_sprite_size_of(tecs_world *world, tecs_entity entity, tecs_point *size)
{
    *size = (tecs_point){0, 0};
    const tecs_sprite *stored = TECS_GET(world, entity, tecs_sprite);
    if (stored == NULL) {
        return TECS_OK;
    }
    const tecs_animation *animation = TECS_GET(world, entity, tecs_animation);
    tecs_sprite sprite = *stored;
    tecs_point share;
    tecs_sheets_lock();
    tecs_result result = show_first_frame(animation, &sprite, &share)
        ? TECS_OK
        : tecs_table_share_of_frame(world, sprite, &share);
    tecs_sheets_unlock();
    TECS_TRY(result);

    tecs_extent image = tecs_image_size_of(sprite.image);
    tecs_point found = {(float)image.width * fabsf(sprite.u1 - sprite.u0) / share.x,
        (float)image.height * fabsf(sprite.v1 - sprite.v0) / share.y};
    if (isfinite(found.x + found.y)) {
        *size = found;
    }
    return TECS_OK;
}

uint64_t tecs_sprite_sizes_version(void)
{
    uint64_t images = tecs_images_lock()->version;
    tecs_images_unlock();
    tecs_sheets_lock();
    uint64_t sheets = tecs_sheets_version();
    tecs_sheets_unlock();
    return images + sheets;
}
