/// How a renderer with meshes shares out the depth buffer. GLSL includes this too.
#ifndef TECS_RENDER_DEPTH_LAYOUT_H
#define TECS_RENDER_DEPTH_LAYOUT_H

/// Meshes lie between these, and sprites are scaled into what is before and behind.
#define TECS_MESH_NEAREST_DEPTH 0.0625F
#define TECS_MESH_FARTHEST_DEPTH 0.5F

#endif
