/// Gives ids to the names of meshes, materials, skins and morphs.
#include "gfx3d/names.h"

#include "base/lock.h"
#include "base/names.h"
#include "tecs/gfx3d/mesh.h"

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_names lists[TECS_RESOURCE_KINDS];

uint32_t tecs_resource_find_name(tecs_resource_kind kind, const char *name)
{
    tecs_lock_acquire(&lock);
    uint32_t id = name != NULL ? tecs_names_find(&lists[kind], name) : 0;
    tecs_lock_release(&lock);
    return id;
}

static const char *name_of(tecs_resource_kind kind, uint32_t id)
{
    tecs_lock_acquire(&lock);
    const char *name = tecs_names_get(&lists[kind], id);
    tecs_lock_release(&lock);
    return name;
}

/// 0 on failure.
static uint32_t add_name(tecs_resource_kind kind, const char *name)
{
    tecs_names *list = &lists[kind];
    // An instance has 16 bits for each of these two.
    if (kind <= TECS_RESOURCE_MATERIAL && list->by_id.count == TECS_MAX_MESH_NAMES) {
        (void)tecs_fail(TECS_ERR_LIMIT, "%s '%s': there are %u such names already",
            tecs_resource_names[kind].kind, name, TECS_MAX_MESH_NAMES);
        return 0;
    }
    return tecs_names_add(list, name);
}

static tecs_result id_of(tecs_resource_kind kind, const char *name, uint32_t *id)
{
    if (name == NULL || name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a %s needs a name", tecs_resource_names[kind].kind);
    }
    tecs_lock_acquire(&lock);
    *id = tecs_names_find(&lists[kind], name);
    if (*id == 0) {
        *id = add_name(kind, name);
    }
    tecs_lock_release(&lock);
    return *id != 0 ? TECS_OK : tecs_last_result();
}

#define DEFINE_LOOKUPS(prefix, kind)                                  \
    static const char *prefix##_name_of(uint32_t id)                  \
    {                                                                 \
        return name_of(kind, id);                                     \
    }                                                                 \
    static tecs_result prefix##_id_of(const char *name, uint32_t *id) \
    {                                                                 \
        return id_of(kind, name, id);                                 \
    }                                                                 \
    struct tecs_takes_a_semicolon_

DEFINE_LOOKUPS(mesh, TECS_RESOURCE_MESH);
DEFINE_LOOKUPS(material, TECS_RESOURCE_MATERIAL);
DEFINE_LOOKUPS(skin, TECS_RESOURCE_SKIN);
DEFINE_LOOKUPS(morph, TECS_RESOURCE_MORPH);

const tecs_name_table tecs_resource_names[TECS_RESOURCE_KINDS] = {
    {"mesh", mesh_name_of, mesh_id_of},
    {"mesh material", material_name_of, material_id_of},
    {"skin", skin_name_of, skin_id_of},
    {"morph", morph_name_of, morph_id_of},
};
