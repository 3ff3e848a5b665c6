/// Keeps joint palettes and morph weights, which differ only in the size of an item.
#include "gfx3d/state.h"

#include <string.h>

typedef struct deformer {
    tecs_resource_kind kind;
    tecs_store_kind store;
    const char *option;
    const char *items;
} deformer;

static const deformer skins = {TECS_RESOURCE_SKIN, TECS_STORE_JOINTS, "skinning", "matrices"};
static const deformer morphs = {TECS_RESOURCE_MORPH, TECS_STORE_WEIGHTS, "morphing", "weights"};

/// Empty unless it is registered.
static tecs_span span_of(const tecs_meshes *meshes, const deformer *type, uint32_t id)
{
    const tecs_span *span = meshes != NULL ? tecs_meshes_record(meshes, type->kind, id) : NULL;
    return span != NULL ? *span : (tecs_span){0};
}

static tecs_result check_values(const tecs_meshes *meshes, const deformer *type, uint32_t id,
    const float *values, uint32_t count)
{
    const tecs_name_table *names = &tecs_resource_names[type->kind];
    uint32_t known = span_of(meshes, type, id).count;
    if (values == NULL || count == 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s '%s' needs %s", names->kind, names->name_of(id), type->items);
    }
    if (known != 0 && known != count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s '%s' has %u %s and must keep that count, not %u",
            names->kind, names->name_of(id), known, type->items, count);
    }
    size_t floats = count * (meshes->stores[type->store].item_size / sizeof(float));
    // The name is looked up only for a message, since that takes a lock.
    if (tecs_check_finite(values, floats, "", "", "") != TECS_OK) {
        return tecs_check_finite(values, floats, names->kind, names->name_of(id), type->items);
    }
    return TECS_OK;
}

static tecs_result update(
    tecs_meshes *meshes, const deformer *type, uint32_t id, const float *values, uint32_t count)
{
    TECS_TRY(tecs_meshes_check(meshes));
    tecs_span span = span_of(meshes, type, id);
    if (span.count == 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "no %s with id %u is registered",
            tecs_resource_names[type->kind].kind, id);
    }
    TECS_TRY(check_values(meshes, type, id, values, count));
    tecs_store *store = &meshes->stores[type->store];
    memmove(tecs_store_edit(store, span.first, count), values, (size_t)count * store->item_size);
    return TECS_OK;
}

static tecs_result append(
    tecs_meshes *meshes, const deformer *type, uint32_t id, const float *values, uint32_t count)
{
    tecs_store *store = &meshes->stores[type->store];
    size_t size = (size_t)count * store->item_size;
    // They may be another's values, which growing the store would free.
    void *copy = tecs_duplicate(values, size);
    tecs_result result = copy == NULL ? TECS_ERR_MEMORY
                                      : tecs_meshes_make_room(meshes, type->store, count,
                                            tecs_resource_names[type->kind].name_of(id));
    if (result == TECS_OK) {
        tecs_store_set(&meshes->tables[type->kind], id, &(tecs_span){store->count, count});
        memcpy(tecs_meshes_append(meshes, type->store, count), copy, size);
        meshes->registrations++;
    }
    tecs_free(copy);
    return result;
}

/// Returns the id, or 0 on failure.
static uint32_t enrol(tecs_meshes *meshes, const deformer *type, const char *name,
    const float *values, uint32_t count)
{
    if (tecs_meshes_check(meshes) != TECS_OK) {
        return 0;
    }
    bool is_on = type == &skins ? meshes->options.skinning : meshes->options.morphing;
    const char *what = tecs_resource_names[type->kind].kind;
    uint32_t id = 0;
    if (tecs_meshes_need_lane(is_on, what, name, type->option) != TECS_OK ||
        tecs_meshes_claim(meshes, type->kind, name, &id) != TECS_OK ||
        check_values(meshes, type, id, values, count) != TECS_OK) {
        return 0;
    }
    tecs_result result = span_of(meshes, type, id).count > 0
        ? update(meshes, type, id, values, count)
        : append(meshes, type, id, values, count);
    return result == TECS_OK ? id : 0;
}

static const float *values_of(
    const tecs_meshes *meshes, const deformer *type, uint32_t id, uint32_t *count)
{
    tecs_span span = span_of(meshes, type, id);
    if (count != NULL) {
        *count = span.count;
    }
    return span.count > 0 ? tecs_store_at(&meshes->stores[type->store], span.first) : NULL;
}

tecs_mesh_skin tecs_meshes_register_skin(
    tecs_meshes *meshes, const char *name, const float *matrices, uint32_t joint_count)
{
    return (tecs_mesh_skin){enrol(meshes, &skins, name, matrices, joint_count)};
}

tecs_result tecs_meshes_update_skin(
    tecs_meshes *meshes, tecs_mesh_skin skin, const float *matrices, uint32_t joint_count)
{
    return update(meshes, &skins, skin.id, matrices, joint_count);
}

tecs_mesh_morph tecs_meshes_register_morph(
    tecs_meshes *meshes, const char *name, const float *weights, uint32_t count)
{
    return (tecs_mesh_morph){enrol(meshes, &morphs, name, weights, count)};
}

tecs_result tecs_meshes_update_morph(
    tecs_meshes *meshes, tecs_mesh_morph morph, const float *weights, uint32_t count)
{
    return update(meshes, &morphs, morph.id, weights, count);
}

const float *tecs_meshes_skin_matrices(
    const tecs_meshes *meshes, tecs_mesh_skin skin, uint32_t *joint_count)
{
    return values_of(meshes, &skins, skin.id, joint_count);
}

const float *tecs_meshes_morph_weights(
    const tecs_meshes *meshes, tecs_mesh_morph morph, uint32_t *count)
{
    return values_of(meshes, &morphs, morph.id, count);
}
