/// Skins and morphs, which bend a mesh on the GPU. Morphing comes first, and `Transform3D` last.
///
/// Any number of entities may share one. Keep their `Bounds3D` around the bent mesh.
#ifndef TECS_GFX3D_DEFORM_H
#define TECS_GFX3D_DEFORM_H

#include "tecs/gfx3d/meshes.h"

TECS_BEGIN_DECLARATIONS

/// "MeshSkin": a palette of joint matrices, saved by name. The mesh is drawn unbent with id 0, a
/// name that is not registered yet, or a palette that lacks one of its joints.
typedef struct tecs_mesh_skin {
    uint32_t id;
} tecs_mesh_skin;

/// "MeshMorph": a weight for each morph target, saved by name. With id 0, or a name that is not
/// registered yet, the mesh's own weights apply. Targets beyond its count have no weight.
typedef struct tecs_mesh_morph {
    uint32_t id;
} tecs_mesh_morph;

TECS_ENGINE_COMPONENT_(tecs_mesh_skin);
TECS_ENGINE_COMPONENT_(tecs_mesh_morph);

/// Copies 16 finite floats for each joint, column-major. A repeated name updates the first, and so
/// must have its count. Id 0 on failure.
TECS_API tecs_mesh_skin tecs_meshes_register_skin(
    tecs_meshes *meshes, const char *name, const float *matrices, uint32_t joint_count);

/// It must keep the count, and allocates nothing.
TECS_API tecs_result tecs_meshes_update_skin(
    tecs_meshes *meshes, tecs_mesh_skin skin, const float *matrices, uint32_t joint_count);

/// The same two for weights.
TECS_API tecs_mesh_morph tecs_meshes_register_morph(
    tecs_meshes *meshes, const char *name, const float *weights, uint32_t count);
TECS_API tecs_result tecs_meshes_update_morph(
    tecs_meshes *meshes, tecs_mesh_morph morph, const float *weights, uint32_t count);

/// The current values, until the next registration. Null if it is not registered.
TECS_API const float *tecs_meshes_skin_matrices(
    const tecs_meshes *meshes, tecs_mesh_skin skin, uint32_t *joint_count);
TECS_API const float *tecs_meshes_morph_weights(
    const tecs_meshes *meshes, tecs_mesh_morph morph, uint32_t *count);

TECS_END_DECLARATIONS

#endif
