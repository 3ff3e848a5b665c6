/// Models: glTF files that are registered once, and posed as any number of instances.
///
///     tecs_model_data *data = tecs_model_data_load("fox.glb");
///     tecs_model *model = tecs_meshes_register_model(meshes, data, NULL);
///     tecs_model_data_release(data);
///
///     tecs_model_instance *fox = tecs_model_instance_create(model);
///     TECS_TRY(tecs_model_instance_spawn(fox, world));
///     TECS_TRY(tecs_model_instance_play(fox, tecs_model_find_clip(model, "Run"), NULL));
///     ...
///     TECS_TRY(tecs_model_instance_update(fox, dt));
///
/// The world owns both. No system runs an instance, so one that is not updated costs nothing.
/// Clips count from 1, and primitives from 0.
#ifndef TECS_GFX3D_MODEL_H
#define TECS_GFX3D_MODEL_H

#include "tecs/gfx/model_data.h"
#include "tecs/gfx3d/deform.h"
#include "tecs/gfx3d/material.h"
#include "tecs/gfx3d/mesh.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_model tecs_model;
typedef struct tecs_model_instance tecs_model_instance;

/// Turns on the lanes that the model needs, and leaves the rest as they are.
TECS_API void tecs_meshes_options_allow(tecs_meshes_options *options, const tecs_model_data *data);

/// Registers the geometry, textures and materials, under names that start with `name`, or if that
/// is null with the data's own. A repeated name gives the first. Null on failure.
TECS_API tecs_model *tecs_meshes_register_model(
    tecs_meshes *meshes, const tecs_model_data *data, const char *name);

typedef struct tecs_model_info {
    const char *name;
    uint32_t primitive_count, clip_count;
    tecs_vector3 least, most; ///< The corners of a box around its base pose.
} tecs_model_info;

TECS_API tecs_model_info tecs_model_describe(const tecs_model *model);

typedef struct tecs_model_clip {
    const char *name; ///< Null if it has none.
    float duration;
} tecs_model_clip;

/// Zeroed if there is no such clip.
TECS_API tecs_model_clip tecs_model_get_clip(const tecs_model *model, uint32_t clip);

/// 0 on failure: `TECS_ERR_NOT_FOUND`, or `TECS_ERR_ARGUMENT` if several clips have the name.
TECS_API uint32_t tecs_model_find_clip(const tecs_model *model, const char *name);

/// It starts in the base pose, with no entities. Null on failure.
TECS_API tecs_model_instance *tecs_model_instance_create(tecs_model *model);

/// Despawns the bound entities, and leaves its palettes and weights to the next instance.
TECS_API void tecs_model_instance_destroy(tecs_model_instance *instance);

/// Frees the instance, and leaves its entities to draw as they were last posed.
TECS_API void tecs_model_instance_abandon(tecs_model_instance *instance);

/// What to spawn one entity with, in the current pose. `skin` and `morph` may have id 0.
typedef struct tecs_model_primitive {
    tecs_transform3d transform;
    tecs_mesh mesh;
    tecs_bounds3d bounds;
    tecs_mesh_material material;
    tecs_mesh_skin skin;
    tecs_mesh_morph morph;
    const char *node;   ///< The name of the node that draws it, or null.
    tecs_entity entity; ///< The one that is bound, or 0.
} tecs_model_primitive;

/// As many as the model's `primitive_count`. Each pose rewrites them in place.
TECS_API const tecs_model_primitive *tecs_model_instance_primitives(
    const tecs_model_instance *instance);

/// Spawns and binds an entity for each primitive. `world` is the one that the model belongs to.
TECS_API tecs_result tecs_model_instance_spawn(tecs_model_instance *instance, tecs_world *world);

/// From now on each pose writes the entity's `Transform3D`, and for a primitive that bends its
/// `Bounds3D`. An entity that has gone is passed over.
TECS_API tecs_result tecs_model_instance_bind(
    tecs_model_instance *instance, tecs_world *world, uint32_t primitive, tecs_entity entity);
TECS_API tecs_result tecs_model_instance_unbind(tecs_model_instance *instance, uint32_t primitive);

/// Places the whole model from the next spawn, play, update or sample on. Null is the origin.
TECS_API tecs_result tecs_model_instance_set_transform(
    tecs_model_instance *instance, const tecs_transform3d *transform);

/// Where the first node of that name is in the world, for attaching things to it.
TECS_API tecs_result tecs_model_instance_node_transform(
    const tecs_model_instance *instance, const char *node, tecs_transform3d *transform);

/// Zeroes are not the default: start from `tecs_model_play_defaults`.
typedef struct tecs_model_play_options {
    float speed;  ///< 0 or more; 1.
    bool loop;    ///< True.
    bool playing; ///< True.
    float fade;   ///< Seconds over which it takes over from what was showing; 0.
} tecs_model_play_options;

TECS_API tecs_model_play_options tecs_model_play_defaults(void);

/// Starts a clip from its beginning, and poses the instance. `options` may be null.
TECS_API tecs_result tecs_model_instance_play(
    tecs_model_instance *instance, uint32_t clip, const tecs_model_play_options *options);

/// Advances the clip, if one is playing, and poses the instance. It allocates nothing.
TECS_API tecs_result tecs_model_instance_update(tecs_model_instance *instance, double dt);

/// Poses it at a time, which wraps with `loop` and is otherwise clamped. Playback is left alone.
TECS_API tecs_result tecs_model_instance_sample(
    tecs_model_instance *instance, uint32_t clip, double time, bool loop);

typedef struct tecs_model_playback {
    uint32_t clip; ///< 0 before the first play.
    double time;
    float speed;
    bool loop;
    bool playing; ///< False while it is paused, and once a clip that does not loop has ended.
} tecs_model_playback;

TECS_API tecs_model_playback tecs_model_instance_playback(const tecs_model_instance *instance);

/// These two change the clip that is playing without restarting it.
TECS_API void tecs_model_instance_set_paused(tecs_model_instance *instance, bool paused);
TECS_API tecs_result tecs_model_instance_set_speed(tecs_model_instance *instance, float speed);

TECS_API extern const tecs_struct tecs_model_play_options_layout;

TECS_END_DECLARATIONS

#endif
