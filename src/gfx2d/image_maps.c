/// Checks and attaches material maps.
#include "gfx2d/image.h"
#include "scene/describe.h"

#define tecs_described tecs_material_maps
static const tecs_field map_fields[] = {
    TECS_NAMED_FIELD(normal_map, "normalMap", &tecs_image_names),
    TECS_NAMED_FIELD(emission_map, "emissionMap", &tecs_image_names),
    TECS_NAMED_FIELD(orm_map, "ormMap", &tecs_image_names),
};
#undef tecs_described

const tecs_struct tecs_material_maps_layout =
    TECS_LAYOUT(tecs_material_maps, "material maps", map_fields, NULL);

static tecs_result check_map(
    const tecs_image_store *store, const tecs_image_record *owner, tecs_image map, const char *role)
{
    if (map.id == 0) {
        return TECS_OK;
    }
    if (map.id > store->records.count) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "the %s map of '%s': there is no image %u", role,
            owner->name, map.id);
    }
    const tecs_image_record *record = &store->records.items[map.id - 1];
    const tecs_bitmap *ours = &owner->bitmap;
    const tecs_bitmap *theirs = &record->bitmap;
    if (ours->rgba != NULL && theirs->rgba != NULL &&
        (ours->width != theirs->width || ours->height != theirs->height)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the %s map '%s' is %u by %u, but '%s' is %u by %u",
            role, record->name, theirs->width, theirs->height, owner->name, ours->width,
            ours->height);
    }
    return TECS_OK;
}

static tecs_result attach(const tecs_image_store *store, tecs_image image, tecs_material_maps maps)
{
    if (image.id == 0 || image.id > store->records.count) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no image %u to give maps to", image.id);
    }
    const tecs_image_record *owner = &store->records.items[image.id - 1];
    TECS_TRY(check_map(store, owner, maps.normal_map, "normal"));
    TECS_TRY(check_map(store, owner, maps.emission_map, "emission"));
    TECS_TRY(check_map(store, owner, maps.orm_map, "ORM"));
    tecs_image_attach_maps(image, maps);
    return TECS_OK;
}

tecs_result tecs_image_set_material_maps(tecs_image image, const tecs_material_maps *maps)
{
    tecs_result result =
        attach(tecs_images_lock(), image, maps != NULL ? *maps : (tecs_material_maps){0});
    tecs_images_unlock();
    return result;
}
