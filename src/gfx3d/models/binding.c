/// Ties primitives to entities, and checks those ties when a snapshot replaces the entities.
#include "gfx3d/models/model.h"
#include "tecs/ecs/entity.h"

static tecs_model_binding describe_entity(const tecs_world *world, tecs_entity entity)
{
    const tecs_mesh *mesh = TECS_GET(world, entity, tecs_mesh);
    const tecs_mesh_skin *skin = TECS_GET(world, entity, tecs_mesh_skin);
    const tecs_mesh_morph *morph = TECS_GET(world, entity, tecs_mesh_morph);
    return (tecs_model_binding){.entity = entity,
        .mesh = mesh != NULL ? mesh->id : 0,
        .skin = skin != NULL ? skin->id : 0,
        .morph = morph != NULL ? morph->id : 0};
}

void tecs_model_bind_entity(tecs_model_instance *instance, uint32_t primitive, tecs_entity entity)
{
    instance->primitives[primitive].entity = entity;
    instance->bindings[primitive] =
        entity != 0 ? describe_entity(instance->model->world, entity) : (tecs_model_binding){0};
}

static bool agrees(uint32_t then, uint32_t now)
{
    return then == 0 || then == now;
}

static bool holds(const tecs_world *world, const tecs_model_binding *binding)
{
    if (binding->entity == 0 || !TECS_HAS(world, binding->entity, tecs_transform3d)) {
        return false;
    }
    tecs_model_binding now = describe_entity(world, binding->entity);
    return agrees(binding->mesh, now.mesh) && agrees(binding->skin, now.skin) &&
        agrees(binding->morph, now.morph);
}

void tecs_model_review_bindings(tecs_model *model)
{
    for (uint32_t place = 0; place < model->instances.count; place++) {
        tecs_model_instance *instance = model->instances.items[place];
        for (uint32_t index = 0; index < model->part_count; index++) {
            const tecs_model_binding *binding = &instance->bindings[index];
            instance->primitives[index].entity = holds(model->world, binding) ? binding->entity : 0;
        }
    }
}
