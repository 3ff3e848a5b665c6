/// Translates between the names and ids of materials.
#include "gfx2d/material.h"

#include "base/memory.h"
#include "gfx2d/layout.h"

#include <stdatomic.h>
#include <string.h>

_Static_assert(TECS_MAX_MATERIALS <= TECS_MATERIAL_PANEL, "no name takes an internal id");

static const tecs_material_numbering builtin = {
    .count = TECS_MATERIAL_COUNT,
    .names =
        {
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
        },
    .shader_ids = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13},
};

static _Atomic(const tecs_material_numbering *) current = &builtin;

const tecs_material_numbering *tecs_material_numbering_now(void)
{
    return atomic_load(&current);
}

static uint32_t find_in(const tecs_material_numbering *numbering, const char *name)
{
    for (uint32_t id = 0; name != NULL && id < numbering->count; id++) {
        if (strcmp(numbering->names[id], name) == 0) {
            return id;
        }
    }
    return TECS_NO_MATERIAL;
}

bool tecs_material_is_builtin(const char *name)
{
    return find_in(&builtin, name) != TECS_NO_MATERIAL;
}

static void insert(tecs_material_numbering *numbering, const char *name)
{
    uint32_t id = numbering->count;
    for (; id > 1 && strcmp(numbering->names[id - 1], name) > 0; id--) {
        numbering->names[id] = numbering->names[id - 1];
        numbering->shader_ids[id] = numbering->shader_ids[id - 1];
    }
    numbering->names[id] = name;
    numbering->shader_ids[id] = (uint8_t)numbering->count++;
}

tecs_result tecs_material_numbering_replace(const char *const *names, uint32_t count)
{
    size_t size = sizeof builtin;
    for (uint32_t index = 0; index < count; index++) {
        size += strlen(names[index]) + 1;
    }
    tecs_material_numbering *numbering = tecs_allocate(size);
    if (numbering == NULL) {
        return TECS_ERR_MEMORY;
    }
    *numbering = builtin;
    char *copy = (char *)(numbering + 1);
    for (uint32_t index = 0; index < count; index++) {
        size_t name_size = strlen(names[index]) + 1;
        insert(numbering, memcpy(copy, names[index], name_size));
        copy += name_size;
    }
    // Callers, on any thread, may still hold the names of the earlier one.
    numbering->earlier = atomic_load(&current);
    atomic_store(&current, numbering);
    return TECS_OK;
}

uint32_t tecs_material_count(void)
{
    return tecs_material_numbering_now()->count;
}

const char *tecs_material_name(uint32_t id)
{
    const tecs_material_numbering *numbering = tecs_material_numbering_now();
    return id < numbering->count ? numbering->names[id] : NULL;
}

uint32_t tecs_material_find(const char *name)
{
    return find_in(tecs_material_numbering_now(), name);
}

uint32_t tecs_material_id(const char *name)
{
    const tecs_material_numbering *numbering = tecs_material_numbering_now();
    uint32_t id = find_in(numbering, name);
    if (id != TECS_NO_MATERIAL) {
        return id;
    }
    (void)tecs_fail(TECS_ERR_NOT_FOUND, "unknown material '%s'; the materials are %s",
        name != NULL ? name : "", numbering->names[0]);
    for (uint32_t known = 1; known < numbering->count; known++) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "%s, %s", tecs_last_error(), numbering->names[known]);
    }
    return TECS_NO_MATERIAL;
}

static tecs_result id_of(const char *name, uint32_t *id)
{
    *id = tecs_material_id(name);
    return *id != TECS_NO_MATERIAL ? TECS_OK : TECS_ERR_NOT_FOUND;
}

const tecs_name_table tecs_material_names = {"material", tecs_material_name, id_of};
