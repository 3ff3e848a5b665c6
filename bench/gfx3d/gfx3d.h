/// A world with an offscreen renderer, and the cases of the suite.
#ifndef TECS_BENCH_GFX3D_GFX3D_H
#define TECS_BENCH_GFX3D_GFX3D_H

#include "support/bench.h"
#include "tecs/ecs.h"
#include "tecs/gfx/renderer.h"
#include "tecs/gfx3d.h"

typedef struct mesh_stage {
    tecs_world *world;
    tecs_meshes *meshes;
    tecs_renderer *renderer;
} mesh_stage;

mesh_stage mesh_stage_open(const tecs_meshes_options *options);
void mesh_stage_close(void *stage);

/// A square field of `count` instances, which the camera looks down on from one edge.
void mesh_stage_fill(mesh_stage *stage, tecs_mesh_parts parts, uint32_t count, tecs_value extra);

/// Draws a frame and waits for it.
void mesh_stage_draw(void *stage);

void bench_instances(void);
void bench_lanes(void);

#endif
