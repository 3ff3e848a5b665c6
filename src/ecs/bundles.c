/// Named lists of components to spawn with.
#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "ecs/arguments.h"
#include "ecs/resources.h"
#include "ecs/world.h"
#include "tecs/ecs/bundle.h"
#include "tecs/ecs/entity.h"

#include <string.h>

struct tecs_bundle {
    tecs_bundle_desc desc;
    tecs_world *world;
    tecs_arena memory;
    /// Holds one spawn's values. A spawn takes it away meanwhile, since a factory or an observer
    /// may spawn this bundle again.
    tecs_arena scratch;
};

typedef struct bundle_set {
    TECS_ARRAY(tecs_bundle *) all;
    tecs_map by_name;
} bundle_set;

static void free_bundle(tecs_bundle *bundle)
{
    tecs_arena_free(&bundle->scratch);
    tecs_arena_free(&bundle->memory);
    tecs_free(bundle);
}

static void clear_bundles(void *part)
{
    bundle_set *bundles = part;
    for (uint32_t index = 0; index < bundles->all.count; index++) {
        tecs_bundle *bundle = bundles->all.items[index];
        tecs_release(bundle->desc.release, bundle->desc.user);
        free_bundle(bundle);
    }
    tecs_array_free(&bundles->all);
    tecs_map_free(&bundles->by_name);
}

/// The required components, then the supplied ones.
static tecs_component listed(const tecs_bundle_desc *desc, uint32_t index)
{
    return index < desc->required_count ? desc->required[index]
                                        : desc->with[index - desc->required_count].component;
}

static const char *name_of(tecs_component component)
{
    const tecs_component_desc *desc = tecs_component_describe(component);
    return desc != NULL ? desc->name : "no component";
}

static tecs_result check_listed(const tecs_bundle_desc *desc, uint32_t index)
{
    tecs_component component = listed(desc, index);
    const tecs_component_desc *type = tecs_component_describe(component);
    if (type == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "bundle '%s': entry %u is not a registered component",
            desc->name, index + 1);
    }
    for (uint32_t earlier = 0; earlier < index; earlier++) {
        tecs_component other = listed(desc, earlier);
        if (other.id == component.id && other.target == component.target) {
            return tecs_fail(
                TECS_ERR_ARGUMENT, "bundle '%s' lists %s twice", desc->name, type->name);
        }
    }
    if (index >= desc->required_count && type->relationship && component.target == 0 &&
        desc->with[index - desc->required_count].make == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "bundle '%s': relationship %s needs a target or a factory", desc->name, type->name);
    }
    return TECS_OK;
}

static tecs_result check_desc(const tecs_world *world, const tecs_bundle_desc *desc)
{
    TECS_TRY(tecs_check_changeable(world, "create a bundle"));
    if (desc == NULL || !tecs_is_name(desc->name)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a bundle needs a name that is not empty");
    }
    if (tecs_bundle_find(world, desc->name) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "a bundle named '%s' already exists", desc->name);
    }
    if ((desc->required == NULL && desc->required_count > 0) ||
        (desc->with == NULL && desc->with_count > 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "bundle '%s': a list is null", desc->name);
    }
    for (uint32_t index = 0; index < desc->required_count + desc->with_count; index++) {
        TECS_TRY(check_listed(desc, index));
    }
    return TECS_OK;
}

static bool copy_desc(tecs_bundle *bundle, const tecs_bundle_desc *desc)
{
    const char *name = tecs_arena_copy_string(&bundle->memory, desc->name);
    tecs_component *required =
        TECS_ARENA_NEW(&bundle->memory, tecs_component, desc->required_count);
    tecs_bundle_part *with = TECS_ARENA_NEW(&bundle->memory, tecs_bundle_part, desc->with_count);
    if (name == NULL || required == NULL || with == NULL) {
        return false;
    }
    for (uint32_t index = 0; index < desc->required_count; index++) {
        required[index] = desc->required[index];
    }
    for (uint32_t index = 0; index < desc->with_count; index++) {
        with[index] = desc->with[index];
    }
    bundle->desc = *desc;
    bundle->desc.name = name;
    bundle->desc.required = required;
    bundle->desc.with = with;
    return true;
}

tecs_bundle *tecs_bundle_create(tecs_world *world, const tecs_bundle_desc *desc)
{
    if (check_desc(world, desc) != TECS_OK) {
        return NULL;
    }
    bundle_set *bundles =
        tecs_part_require(world, TECS_PART_BUNDLES, sizeof *bundles, clear_bundles);
    tecs_bundle *bundle = bundles != NULL ? TECS_NEW(tecs_bundle) : NULL;
    if (bundle == NULL) {
        return NULL;
    }
    if (!copy_desc(bundle, desc) || !tecs_array_make_room(&bundles->all) ||
        !tecs_map_set_named(&bundles->by_name, bundle->desc.name, bundle)) {
        free_bundle(bundle);
        return NULL;
    }
    bundle->world = world;
    tecs_array_append(&bundles->all, bundle);
    return bundle;
}

tecs_bundle *tecs_bundle_find(const tecs_world *world, const char *name)
{
    const bundle_set *bundles = tecs_part_get(world, TECS_PART_BUNDLES);
    return bundles != NULL && name != NULL ? tecs_map_get_named(&bundles->by_name, name) : NULL;
}

tecs_bundle *tecs_bundle_at(const tecs_world *world, uint32_t index)
{
    const bundle_set *bundles = tecs_part_get(world, TECS_PART_BUNDLES);
    return bundles != NULL && index < bundles->all.count ? bundles->all.items[index] : NULL;
}

const tecs_bundle_desc *tecs_bundle_describe(const tecs_bundle *bundle)
{
    return bundle != NULL ? &bundle->desc : NULL;
}

static tecs_result check_given(const tecs_bundle *bundle, const tecs_value *values, uint32_t count)
{
    if (bundle == NULL || (values == NULL && count > 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot spawn: the bundle or its values are null");
    }
    TECS_TRY(tecs_world_check_serial(bundle->world, "spawn"));
    const tecs_bundle_desc *desc = &bundle->desc;
    if (count != desc->required_count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "bundle '%s' takes %u components, but was given %u",
            desc->name, desc->required_count, count);
    }
    for (uint32_t index = 0; index < count; index++) {
        if (values[index].component.id != desc->required[index].id) {
            return tecs_fail(TECS_ERR_ARGUMENT, "bundle '%s': argument %u must be %s, not %s",
                desc->name, index + 1, name_of(desc->required[index]),
                name_of(values[index].component));
        }
    }
    return TECS_OK;
}

static tecs_result supply(
    tecs_world *world, const tecs_bundle_part *part, tecs_arena *scratch, tecs_value *value)
{
    *value = tecs_value_of(part->component, NULL);
    const tecs_component_desc *type =
        part->make != NULL ? tecs_component_describe(part->component) : NULL;
    if (type == NULL) {
        return TECS_OK;
    }
    const tecs_struct *layout = &type->layout;
    void *data = tecs_arena_take(scratch, layout->size, TECS_MAX(layout->alignment, 1U));
    if (data == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (layout->defaults != NULL) {
        memcpy(data, layout->defaults, layout->size);
    } else {
        memset(data, 0, layout->size);
    }
    if (type->relationship) {
        memcpy(data, &part->component.target, sizeof(tecs_entity));
        value->component.target = 0;
    }
    value->data = layout->size > 0 ? data : NULL;
    return part->make(world, data, part->user);
}

static tecs_entity spawn(const tecs_bundle *bundle, const tecs_value *given, tecs_arena *scratch)
{
    const tecs_bundle_desc *desc = &bundle->desc;
    uint32_t count = desc->required_count + desc->with_count;
    tecs_value *values = TECS_ARENA_NEW(scratch, tecs_value, count);
    if (values == NULL) {
        return 0;
    }
    for (uint32_t index = 0; index < desc->required_count; index++) {
        values[index] = given[index];
    }
    for (uint32_t index = 0; index < desc->with_count; index++) {
        tecs_value *value = &values[desc->required_count + index];
        if (supply(bundle->world, &desc->with[index], scratch, value) != TECS_OK) {
            return 0;
        }
    }
    return tecs_spawn(bundle->world, values, count);
}

tecs_entity tecs_bundle_spawn(tecs_bundle *bundle, const tecs_value *values, uint32_t count)
{
    if (check_given(bundle, values, count) != TECS_OK) {
        return 0;
    }
    tecs_arena scratch = bundle->scratch;
    bundle->scratch = (tecs_arena){0};
    bundle->world->busy++;
    tecs_entity entity = spawn(bundle, values, &scratch);
    bundle->world->busy--;
    tecs_arena_free(&bundle->scratch);
    tecs_arena_reset(&scratch);
    bundle->scratch = scratch;
    return entity;
}
