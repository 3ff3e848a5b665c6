/// The names and ids of materials. Id 0 is "textured"; the rest are numbered in name order:
/// "capsule", "circle", "ellipse", "emissive", "frame", "glyph", "glyphalpha", "line", "pie",
/// "ring", "rounded", "star", "triangle". Adding a material renumbers them, so look ids up.
#ifndef TECS_GFX_MATERIAL_H
#define TECS_GFX_MATERIAL_H

#include "tecs/ecs/types.h"
#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

/// With the builtin ones.
#define TECS_MAX_MATERIALS 254U

/// An id that `Material` refuses, so a misspelt name also fails the spawn that uses it.
#define TECS_NO_MATERIAL UINT32_MAX

/// For an unknown name, `TECS_NO_MATERIAL` and an error that lists the known ones.
TECS_API uint32_t tecs_material_id(const char *name);

/// As `tecs_material_id`, but sets no error.
TECS_API uint32_t tecs_material_find(const char *name);

/// Null for an unknown id.
TECS_API const char *tecs_material_name(uint32_t id);

TECS_API uint32_t tecs_material_count(void);

/// Makes each .glsl or .frag file in the asset folder a material, named by its stem, and compiles
/// them. The watcher reloads them. Adding a folder again reads it afresh. A failure changes
/// nothing; a mistake in a shader gives its file and line.
///
/// If there are new names, it commits each world in which this thread installed graphics, so do
/// not call it in a query loop. It then renumbers the material ids in those worlds' components.
/// Ids that you keep elsewhere go stale. Call this and the next from one thread only.
TECS_API tecs_result tecs_materials_add_root(const char *folder);

/// Leaves only the builtin materials. An entity that had another becomes "textured".
TECS_API tecs_result tecs_materials_reset(void);

/// For a `TECS_NAMED_FIELD` of your own that holds a material id.
TECS_API extern const tecs_name_table tecs_material_names;

TECS_END_DECLARATIONS

#endif
