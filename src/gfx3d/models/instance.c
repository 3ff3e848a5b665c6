/// The life of an instance, and the entities that it moves.
#include "gfx3d/models/model.h"
#include "tecs/ecs/entity.h"

#include <string.h>

tecs_result tecs_model_check_instance(const tecs_model_instance *instance)
{
    return instance != NULL ? TECS_OK : tecs_fail(TECS_ERR_ARGUMENT, "the model instance is null");
}

static void *carve(char **next, size_t size)
{
    *next += size;
    return *next - size;
}

/// One block, so that posing reads memory in order.
static tecs_model_instance *allocate(tecs_model *model)
{
    const tecs_rig *rig = model->rig;
    size_t primitives = model->part_count * sizeof(tecs_model_primitive);
    size_t bindings = model->part_count * sizeof(tecs_model_binding);
    size_t skins = rig->skin_count * sizeof(tecs_mesh_skin);
    size_t morphs = rig->node_count * sizeof(tecs_mesh_morph);
    size_t nodes = rig->node_count * sizeof(tecs_node_pose);
    size_t weights = rig->weight_count * sizeof(float);
    tecs_model_instance *instance = tecs_allocate_zeroed(
        1, sizeof *instance + primitives + bindings + skins + morphs + 2 * (nodes + weights));
    if (instance == NULL) {
        return NULL;
    }
    char *next = (char *)(instance + 1);
    instance->model = model;
    instance->transform = tecs_transform3d_at(0, 0, 0);
    instance->primitives = carve(&next, primitives);
    instance->bindings = carve(&next, bindings);
    instance->skins = carve(&next, skins);
    instance->pose.nodes = carve(&next, nodes);
    instance->pose.weights = carve(&next, weights);
    instance->morphs = carve(&next, morphs);
    instance->faded.nodes = carve(&next, nodes);
    instance->faded.weights = carve(&next, weights);
    return instance;
}

static tecs_result register_deformers(tecs_model_instance *instance)
{
    tecs_model *model = instance->model;
    const tecs_rig *rig = model->rig;
    tecs_model_resolve(model, instance->pose);
    for (uint32_t skin = 0; skin < rig->skin_count; skin++) {
        if (model->palettes[skin] != NULL) {
            tecs_model_name name = tecs_model_name_of(model, "%u.skin%u", instance->number, skin);
            instance->skins[skin] = tecs_meshes_register_skin(model->meshes, name.text,
                (const float *)model->palettes[skin], rig->skins[skin].joint_count);
            TECS_TRY(instance->skins[skin].id != 0 ? TECS_OK : tecs_last_result());
        }
    }
    for (uint32_t node = 0; node < rig->node_count; node++) {
        if (model->is_morphed[node]) {
            tecs_model_name name = tecs_model_name_of(model, "%u.node%u", instance->number, node);
            instance->morphs[node] = tecs_meshes_register_morph(model->meshes, name.text,
                rig->base_weights + rig->nodes[node].first_weight, rig->nodes[node].weight_count);
            TECS_TRY(instance->morphs[node].id != 0 ? TECS_OK : tecs_last_result());
        }
    }
    return TECS_OK;
}

static tecs_result set_up(tecs_model_instance *instance)
{
    const tecs_model *model = instance->model;
    tecs_model_copy_pose(model->rig, tecs_model_base_pose(model->rig), instance->pose);
    TECS_TRY(register_deformers(instance));
    for (uint32_t index = 0; index < model->part_count; index++) {
        const tecs_gltf_part *part = &model->parts[index];
        const tecs_model_chunk *chunk = &model->chunks[part->chunk];
        instance->primitives[index] = (tecs_model_primitive){.mesh = chunk->mesh,
            .material = chunk->material,
            .skin.id = part->skin != TECS_GLTF_NONE ? instance->skins[part->skin].id : 0,
            .morph.id = chunk->target_count > 0 ? instance->morphs[part->node].id : 0,
            .node = model->rig->nodes[part->node].name};
    }
    return tecs_model_publish(instance);
}

tecs_model_instance *tecs_model_instance_create(tecs_model *model)
{
    if (model == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "an instance needs a model");
        return NULL;
    }
    // Room for every number that may come back, so that destroying cannot fail.
    size_t numbers = (size_t)model->free_numbers.count + model->instances.count + 1;
    if (!tecs_array_make_room(&model->instances) ||
        !tecs_array_reserve(&model->free_numbers, numbers)) {
        return NULL;
    }
    tecs_model_instance *instance = allocate(model);
    if (instance == NULL) {
        return NULL;
    }
    bool reuses = model->free_numbers.count > 0;
    instance->number =
        reuses ? model->free_numbers.items[model->free_numbers.count - 1] : model->last_number + 1;
    if (set_up(instance) != TECS_OK) {
        tecs_free(instance);
        return NULL;
    }
    model->free_numbers.count -= reuses;
    model->last_number += !reuses;
    instance->place = model->instances.count;
    tecs_array_append(&model->instances, instance);
    return instance;
}

void tecs_model_instance_abandon(tecs_model_instance *instance)
{
    if (instance == NULL) {
        return;
    }
    tecs_model *model = instance->model;
    tecs_model_instance *last = model->instances.items[--model->instances.count];
    last->place = instance->place;
    model->instances.items[last->place] = last;
    tecs_free(instance);
}

static void despawn_first(tecs_model_instance *instance, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        if (instance->primitives[index].entity != 0) {
            (void)tecs_despawn(instance->model->world, instance->primitives[index].entity);
            tecs_model_bind_entity(instance, index, 0);
        }
    }
}

void tecs_model_instance_destroy(tecs_model_instance *instance)
{
    if (instance != NULL) {
        despawn_first(instance, instance->model->part_count);
        tecs_array_append(&instance->model->free_numbers, instance->number);
        tecs_model_instance_abandon(instance);
    }
}

const tecs_model_primitive *tecs_model_instance_primitives(const tecs_model_instance *instance)
{
    return instance != NULL ? instance->primitives : NULL;
}

static tecs_result check_world(const tecs_model_instance *instance, const tecs_world *world)
{
    TECS_TRY(tecs_model_check_instance(instance));
    if (world != instance->model->world) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "model '%s' was registered in another world; an instance serves only that one",
            instance->model->name);
    }
    return TECS_OK;
}

static tecs_result check_primitive(const tecs_model_instance *instance, uint32_t primitive)
{
    TECS_TRY(tecs_model_check_instance(instance));
    if (primitive >= instance->model->part_count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "model '%s' has no such primitive; it has %u",
            instance->model->name, instance->model->part_count);
    }
    return TECS_OK;
}

static tecs_entity spawn_primitive(tecs_world *world, const tecs_model_primitive *primitive)
{
    tecs_value values[6] = {tecs_value_of(TECS_ID(tecs_transform3d), &primitive->transform),
        tecs_value_of(TECS_ID(tecs_mesh), &primitive->mesh),
        tecs_value_of(TECS_ID(tecs_bounds3d), &primitive->bounds),
        tecs_value_of(TECS_ID(tecs_mesh_material), &primitive->material)};
    uint32_t count = 4;
    if (primitive->skin.id != 0) {
        values[count++] = tecs_value_of(TECS_ID(tecs_mesh_skin), &primitive->skin);
    }
    if (primitive->morph.id != 0) {
        values[count++] = tecs_value_of(TECS_ID(tecs_mesh_morph), &primitive->morph);
    }
    return tecs_spawn(world, values, count);
}

tecs_result tecs_model_instance_spawn(tecs_model_instance *instance, tecs_world *world)
{
    TECS_TRY(check_world(instance, world));
    // Those of an earlier spawn stay where they are.
    for (uint32_t index = 0; index < instance->model->part_count; index++) {
        tecs_model_bind_entity(instance, index, 0);
    }
    TECS_TRY(tecs_model_publish(instance));
    for (uint32_t index = 0; index < instance->model->part_count; index++) {
        tecs_model_primitive *primitive = &instance->primitives[index];
        primitive->entity = spawn_primitive(world, primitive);
        // The spawn may be deferred, so the entity cannot be asked.
        instance->bindings[index] = (tecs_model_binding){
            primitive->entity, primitive->mesh.id, primitive->skin.id, primitive->morph.id};
        if (primitive->entity == 0) {
            tecs_result result = tecs_last_result();
            despawn_first(instance, index);
            return result;
        }
    }
    return TECS_OK;
}

tecs_result tecs_model_instance_bind(
    tecs_model_instance *instance, tecs_world *world, uint32_t primitive, tecs_entity entity)
{
    TECS_TRY(check_world(instance, world));
    TECS_TRY(check_primitive(instance, primitive));
    if (!TECS_HAS(world, entity, tecs_transform3d)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "model '%s': entity %llu has no Transform3D to bind",
            instance->model->name, (unsigned long long)entity);
    }
    tecs_model_bind_entity(instance, primitive, entity);
    tecs_model_write_entity(instance, primitive);
    return TECS_OK;
}

tecs_result tecs_model_instance_unbind(tecs_model_instance *instance, uint32_t primitive)
{
    TECS_TRY(check_primitive(instance, primitive));
    tecs_model_bind_entity(instance, primitive, 0);
    return TECS_OK;
}

tecs_result tecs_model_instance_set_transform(
    tecs_model_instance *instance, const tecs_transform3d *transform)
{
    TECS_TRY(tecs_model_check_instance(instance));
    tecs_transform3d placed = transform != NULL ? *transform : tecs_transform3d_at(0, 0, 0);
    float numbers[sizeof placed / sizeof(float)];
    memcpy(numbers, &placed, sizeof placed);
    for (size_t index = 0; index < TECS_COUNT_OF(numbers); index++) {
        if (!isfinite(numbers[index])) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "model '%s': an instance's transform must be finite", instance->model->name);
        }
    }
    instance->has_transform = transform != NULL;
    instance->transform = placed;
    return TECS_OK;
}
