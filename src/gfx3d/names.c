/// Gives ids to the names of meshes, materials, skins and morphs.
#include "gfx3d/names.h"

#include "base/array.h"
#include "base/lock.h"
#include "base/map.h"
#include "tecs/gfx3d/mesh.h"

#include <string.h>

typedef struct entry {
    uint32_t id;
    char name[];
} entry;

typedef struct name_list {
    tecs_map by_name;
    TECS_ARRAY(entry *) by_id; ///< From id 1.
} name_list;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static name_list lists[TECS_RESOURCE_KINDS];

uint32_t tecs_resource_find_name(tecs_resource_kind kind, const char *name)
{
    tecs_lock_acquire(&lock);
    const entry *found = name != NULL ? tecs_map_get_named(&lists[kind].by_name, name) : NULL;
    tecs_lock_release(&lock);
    return found != NULL ? found->id : 0;
}

static const char *name_of(tecs_resource_kind kind, uint32_t id)
{
    tecs_lock_acquire(&lock);
    const name_list *list = &lists[kind];
    const char *name = id > 0 && id <= list->by_id.count ? list->by_id.items[id - 1]->name : NULL;
    tecs_lock_release(&lock);
    return name;
}

/// Null on failure.
static const entry *add_name(tecs_resource_kind kind, const char *name)
{
    name_list *list = &lists[kind];
    // An instance has 16 bits for each of these two.
    if (kind <= TECS_RESOURCE_MATERIAL && list->by_id.count == TECS_MAX_MESH_NAMES) {
        (void)tecs_fail(TECS_ERR_LIMIT, "%s '%s': there are %u such names already",
            tecs_resource_names[kind].kind, name, TECS_MAX_MESH_NAMES);
        return NULL;
    }
    size_t size = strlen(name) + 1;
    entry *added = tecs_allocate(sizeof *added + size);
    if (added == NULL) {
        return NULL;
    }
    added->id = list->by_id.count + 1;
    memcpy(added->name, name, size);
    if (!tecs_array_make_room(&list->by_id) ||
        !tecs_map_set_named(&list->by_name, added->name, added)) {
        tecs_free(added);
        return NULL;
    }
    tecs_array_append(&list->by_id, added);
    return added;
}

static tecs_result id_of(tecs_resource_kind kind, const char *name, uint32_t *id)
{
    if (name == NULL || name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a %s needs a name", tecs_resource_names[kind].kind);
    }
    tecs_lock_acquire(&lock);
    const entry *found = tecs_map_get_named(&lists[kind].by_name, name);
    if (found == NULL) {
        found = add_name(kind, name);
    }
    tecs_lock_release(&lock);
    *id = found != NULL ? found->id : 0;
    return found != NULL ? TECS_OK : tecs_last_result();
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
