/// A glTF model as it was read, before it is registered. It is the value of the asset kind "model".
#ifndef TECS_GFX_MODEL_DATA_H
#define TECS_GFX_MODEL_DATA_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_model_data tecs_model_data;

/// Waits while a worker decodes a glTF 2.0 or GLB file. Null on failure; otherwise release it.
TECS_API tecs_model_data *tecs_model_data_load(const char *path);

/// Adds a hold, so that the value of an asset can outlive its handle.
TECS_API tecs_model_data *tecs_model_data_retain(const tecs_model_data *data);
/// The last release frees it. Null is ignored.
TECS_API void tecs_model_data_release(tecs_model_data *data);

/// The options that registering a model needs.
typedef struct tecs_model_needs {
    bool transparency, double_sided, vertex_colors, skinning, morphing;
    bool bc3;
} tecs_model_needs;

/// Its strings last as long as the data.
typedef struct tecs_model_summary {
    const char *name;                      ///< Its path from the asset root.
    uint32_t primitive_count;              ///< The entities in one instance.
    uint32_t vertex_count, triangle_count; ///< A mesh that is drawn twice counts once.
    uint32_t material_count, node_count, clip_count;
    tecs_model_needs needs;
    uint32_t warning_count;
    const char *const *warnings; ///< What was skipped, and where. Each was logged.
} tecs_model_summary;

TECS_API tecs_model_summary tecs_model_data_describe(const tecs_model_data *data);

/// What may be changed of a material until the model is registered.
typedef struct tecs_model_material {
    const char *name; ///< Null if it has none.
    uint32_t model;   ///< A `tecs_material_model`.
    float metallic, roughness;
} tecs_model_material;

/// From 0, in the file's order. Null past the last.
TECS_API tecs_model_material *tecs_model_data_material(tecs_model_data *data, uint32_t index);

TECS_END_DECLARATIONS

#endif
