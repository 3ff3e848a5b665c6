/// Translates between the names and ids of materials.
#include "tecs/gfx/material.h"

#include "gfx2d/layout.h"

#include <string.h>

static const char *const names[TECS_MATERIAL_COUNT] = {
    [TECS_MATERIAL_TEXTURED] = "textured",
    [TECS_MATERIAL_CAPSULE] = "capsule",
    [TECS_MATERIAL_CIRCLE] = "circle",
    [TECS_MATERIAL_ELLIPSE] = "ellipse",
    [TECS_MATERIAL_EMISSIVE] = "emissive",
    [TECS_MATERIAL_FRAME] = "frame",
    [TECS_MATERIAL_GLYPH] = "glyph",
    [TECS_MATERIAL_GLYPH_ALPHA] = "glyphalpha",
    [TECS_MATERIAL_LINE] = "line",
    [TECS_MATERIAL_PIE] = "pie",
    [TECS_MATERIAL_RING] = "ring",
    [TECS_MATERIAL_ROUNDED] = "rounded",
    [TECS_MATERIAL_STAR] = "star",
    [TECS_MATERIAL_TRIANGLE] = "triangle",
};

uint32_t tecs_material_count(void)
{
    return TECS_MATERIAL_COUNT;
}

const char *tecs_material_name(uint32_t id)
{
    return id < TECS_MATERIAL_COUNT ? names[id] : NULL;
}

uint32_t tecs_material_find(const char *name)
{
    for (uint32_t id = 0; name != NULL && id < TECS_MATERIAL_COUNT; id++) {
        if (strcmp(names[id], name) == 0) {
            return id;
        }
    }
    return TECS_NO_MATERIAL;
}

uint32_t tecs_material_id(const char *name)
{
    uint32_t id = tecs_material_find(name);
    if (id != TECS_NO_MATERIAL) {
        return id;
    }
    (void)tecs_fail(TECS_ERR_NOT_FOUND, "unknown material '%s'; the materials are %s",
        name != NULL ? name : "", names[0]);
    for (uint32_t known = 1; known < TECS_MATERIAL_COUNT; known++) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "%s, %s", tecs_last_error(), names[known]);
    }
    return TECS_NO_MATERIAL;
}

static tecs_result id_of(const char *name, uint32_t *id)
{
    *id = tecs_material_id(name);
    return *id != TECS_NO_MATERIAL ? TECS_OK : TECS_ERR_NOT_FOUND;
}

const tecs_name_table tecs_material_names = {"material", tecs_material_name, id_of};
