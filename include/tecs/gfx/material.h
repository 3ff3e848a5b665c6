/// The names and ids of materials. Id 0 is "textured"; the rest are numbered in name order:
/// "capsule", "circle", "ellipse", "emissive", "frame", "glyph", "glyphalpha", "line", "pie",
/// "ring", "rounded", "star", "triangle". Adding a material renumbers them, so look ids up.
#ifndef TECS_GFX_MATERIAL_H
#define TECS_GFX_MATERIAL_H

#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

/// An id that `Material` refuses, so a misspelt name also fails the spawn that uses it.
#define TECS_NO_MATERIAL UINT32_MAX

/// For an unknown name, `TECS_NO_MATERIAL` and an error that lists the known ones.
TECS_API uint32_t tecs_material_id(const char *name);

/// As `tecs_material_id`, but sets no error.
TECS_API uint32_t tecs_material_find(const char *name);

/// Null for an unknown id.
TECS_API const char *tecs_material_name(uint32_t id);

TECS_API uint32_t tecs_material_count(void);

/// For a `TECS_NAMED_FIELD` of your own that holds a material id.
TECS_API extern const tecs_name_table tecs_material_names;

TECS_END_DECLARATIONS

#endif
