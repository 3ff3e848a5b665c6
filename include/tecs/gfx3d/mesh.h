/// Geometry, and the components of an entity that draws it.
#ifndef TECS_GFX3D_MESH_H
#define TECS_GFX3D_MESH_H

#include "tecs/gfx3d/meshes.h"

TECS_BEGIN_DECLARATIONS

/// How many names there may be of meshes, and as many of materials.
#define TECS_MAX_MESH_NAMES 65535U

/// "Mesh": saved by name. It brings `Transform3D`, `Bounds3D`, `MeshMaterial`, `Tint` and
/// `Renderable3D` with it. Id 0, or a name that is not registered yet, draws nothing.
typedef struct tecs_mesh {
    uint32_t id;
} tecs_mesh;

/// "Bounds3D": a sphere around the mesh, in its own space. The entity is culled by it.
typedef struct tecs_bounds3d {
    float center_x, center_y, center_z;
    float radius; ///< By default 1.
} tecs_bounds3d;

TECS_ENGINE_COMPONENT_(tecs_mesh);
TECS_ENGINE_COMPONENT_(tecs_bounds3d);
TECS_ENGINE_COMPONENT_(tecs_renderable3d); ///< Tag "Renderable3D".

typedef struct tecs_vertex {
    float position[3];
    float normal[3];
    float tangent[4]; ///< The bitangent is normal x tangent, times the fourth. For normal maps.
    float uv[2];      ///< From the texture's top left.
} tecs_vertex;

/// Three floats for each vertex, which a weight scales and adds. Any of them may be null.
typedef struct tecs_morph_target {
    const float *positions;
    const float *normals;
    const float *tangents;
} tecs_morph_target;

/// Every float must be finite. The optional streams each need their lane.
typedef struct tecs_mesh_desc {
    const char *name;
    const tecs_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; ///< From 0; three to a triangle, anticlockwise from the front.
    uint32_t index_count;
    const float *colors;    ///< Linear RGBA for each vertex.
    const uint32_t *joints; ///< Four for each vertex, as places in a skin.
    const float *weights;   ///< Of those joints. They are scaled to add up to 1.
    const tecs_morph_target *morph_targets;
    uint32_t morph_target_count;
    const float *morph_weights; ///< For each target, used without a `MeshMorph`. Null is zeroes.
} tecs_mesh_desc;

/// What to spawn an entity with.
typedef struct tecs_mesh_parts {
    tecs_mesh mesh;
    /// It covers morph weights from 0 to 1, but knows nothing of skins.
    tecs_bounds3d bounds;
} tecs_mesh_parts;

/// What registering checks, lanes and room apart. Any thread may call it.
TECS_API tecs_result tecs_mesh_check(const tecs_mesh_desc *desc);

/// Copies the geometry. A repeated name gives the first. On failure the mesh's id is 0.
TECS_API tecs_mesh_parts tecs_meshes_register_mesh(tecs_meshes *meshes, const tecs_mesh_desc *desc);
TECS_API tecs_mesh_parts tecs_meshes_find_mesh(const tecs_meshes *meshes, const char *name);

/// Each fits the cube from -0.5 to 0.5, and stands along Y.
typedef enum tecs_mesh_shape {
    TECS_MESH_CUBE,
    TECS_MESH_SPHERE,
    TECS_MESH_PLANE, ///< It faces up.
    TECS_MESH_CYLINDER,
    TECS_MESH_CONE,
    TECS_MESH_TORUS,
} tecs_mesh_shape;

/// A ready-made mesh, registered on first use as "tecs.cube" and so on.
TECS_API tecs_mesh_parts tecs_meshes_shape(tecs_meshes *meshes, tecs_mesh_shape shape);

TECS_END_DECLARATIONS

#endif
