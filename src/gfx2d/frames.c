/// Sends the frame picker's table when it changes.
#include "gfx2d/frames.h"

#include "base/compiler.h"
#include "gfx2d/extensions.h"
#include "gfx2d/word_store.h"

tecs_result tecs_frames_update(
    tecs_frames *frames, tecs_world *world, tecs_staging *staging, bool *is_new_epoch)
{
    tecs_frame_table table = {0};
    TECS_TRY(tecs_sprite_frame_picker->table(world, &table));
    *is_new_epoch |= table.epoch != frames->table.epoch;
    size_t size = table.count * sizeof(uint32_t);
    if (size > frames->buffer.size) {
        TECS_TRY(tecs_gpu_buffer_reserve(staging->device, &frames->buffer, TECS_SPARE_INPUT_USAGE,
            TECS_MAX(size, TECS_MIN(2 * size, TECS_GPU_MAX_STORAGE_SIZE))));
    }
    if (!frames->is_sent || table.version != frames->table.version ||
        table.count != frames->table.count) {
        // Like an image, the table is no instance, so the statistics leave it out.
        tecs_sender sender = {staging, &(tecs_domain_stats){0}};
        TECS_TRY(tecs_send(&sender, &frames->buffer, 0, table.words, size));
    }
    frames->table = table;
    frames->is_sent = true;
    return TECS_OK;
}
