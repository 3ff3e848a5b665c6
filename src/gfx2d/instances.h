/// The GPU's copy of a world's quads, which stays there from frame to frame.
#ifndef TECS_GFX2D_INSTANCES_H
#define TECS_GFX2D_INSTANCES_H

#include "gfx2d/order.h"
#include "gfx2d/runs.h"
#include "gpu/staging.h"

typedef struct tecs_instances {
    tecs_world *world;
    tecs_runs runs;
    tecs_order order;
    tecs_gpu_buffer streams[TECS_STREAM_COUNT]; ///< Each is made when a row first needs it.
    tecs_gpu_buffer order_buffer;
    tecs_contents contents;
    uint64_t since;           ///< The world's write counter at the last extraction.
    tecs_marks marks;         ///< Scratch, for the run being extracted.
    uint64_t order_version;   ///< Rises when the draw order changes.
    bool are_playbacks_stale; ///< Set it to have the next extraction send them all.
} tecs_instances;

/// `instances` is zeroed. Free it after a failure too.
tecs_result tecs_instances_init(tecs_instances *instances, tecs_world *world, uint32_t most);

/// Stages what was written since the last call. After a failure, forget.
tecs_result tecs_instances_extract(
    tecs_instances *instances, tecs_staging *staging, tecs_domain_stats *stats);

/// Makes the next extraction send everything.
void tecs_instances_forget(tecs_instances *instances);

void tecs_instances_free(SDL_GPUDevice *device, tecs_instances *instances);

#endif
