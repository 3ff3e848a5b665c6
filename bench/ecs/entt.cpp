// EnTT's side of each case, through its registry. The `_in_storage` forms look each component's
// storage up once, before the loop, and so skip the registry's map of types.
#include "workload.h"

#include <entt/entity/registry.hpp>

#include <memory>
#include <vector>

namespace
{

struct scene {
    explicit scene(const workload *given)
        : work(*given), ids(given->entity_count), picked(given->pick_count)
    {
    }

    workload work;
    std::unique_ptr<entt::registry> registry = std::make_unique<entt::registry>();
    std::vector<entt::entity> ids;
    std::vector<entt::entity> picked;
    double sum = 0;
};

scene &scene_of(void *state)
{
    return *static_cast<scene *>(state);
}

void spawn(void *state)
{
    scene &own = scene_of(state);
    entt::registry &registry = *own.registry;
    for (uint32_t index = 0; index < own.work.entity_count; index++) {
        entt::entity entity = registry.create();
        registry.emplace<Position>(entity, start_of(index), 0.0F);
        registry.emplace<Velocity>(entity, 1.0F, 2.0F);
        own.ids[index] = entity;
    }
}

void spawn_in_storage(void *state)
{
    scene &own = scene_of(state);
    entt::registry &registry = *own.registry;
    auto &positions = registry.storage<Position>();
    auto &velocities = registry.storage<Velocity>();
    for (uint32_t index = 0; index < own.work.entity_count; index++) {
        entt::entity entity = registry.create();
        positions.emplace(entity, start_of(index), 0.0F);
        velocities.emplace(entity, 1.0F, 2.0F);
        own.ids[index] = entity;
    }
}

void populate(void *state)
{
    scene &own = scene_of(state);
    spawn(state);
    for (uint32_t index = 0; index < own.work.pick_count; index++) {
        own.picked[index] = own.ids[own.work.picks[index]];
    }
}

void clear(void *state)
{
    scene_of(state).registry->clear();
}

void check_full(void *state)
{
    scene &own = scene_of(state);
    bench_require(own.registry->storage<Velocity>().size() == own.work.entity_count &&
            own.registry->storage<Health>().empty(),
        "EnTT has every entity");
}

void check_empty(void *state)
{
    scene &own = scene_of(state);
    bench_require(own.registry->storage<Position>().empty() && !own.registry->valid(own.ids[0]),
        "EnTT has no entity left");
}

void despawn(void *state)
{
    scene &own = scene_of(state);
    entt::registry &registry = *own.registry;
    for (entt::entity entity : own.picked) {
        registry.destroy(entity);
    }
}

void add_remove(void *state)
{
    scene &own = scene_of(state);
    entt::registry &registry = *own.registry;
    for (entt::entity entity : own.picked) {
        registry.emplace<Health>(entity, 3.0F, 4.0F);
    }
    bench_require(
        registry.storage<Health>().size() == own.picked.size(), "EnTT added the component");
    for (entt::entity entity : own.picked) {
        registry.erase<Health>(entity);
    }
}

void add_remove_in_storage(void *state)
{
    scene &own = scene_of(state);
    entt::registry &registry = *own.registry;
    auto &healths = registry.storage<Health>();
    for (entt::entity entity : own.picked) {
        healths.emplace(entity, 3.0F, 4.0F);
    }
    bench_require(healths.size() == own.picked.size(), "EnTT added the component");
    for (entt::entity entity : own.picked) {
        healths.erase(entity);
    }
}

void get(void *state)
{
    scene &own = scene_of(state);
    double sum = 0;
    entt::registry &registry = *own.registry;
    for (entt::entity entity : own.picked) {
        sum += registry.get<Position>(entity).x;
    }
    own.sum = sum;
}

void get_in_storage(void *state)
{
    scene &own = scene_of(state);
    double sum = 0;
    auto &positions = own.registry->storage<Position>();
    for (entt::entity entity : own.picked) {
        sum += positions.get(entity).x;
    }
    own.sum = sum;
}

void check_sum(void *state)
{
    bench_require(
        scene_of(state).sum == workload_sum(&scene_of(state).work), "EnTT read every value");
}

void bulk_spawn(void *state)
{
    scene &own = scene_of(state);
    own.registry->create(own.ids.begin(), own.ids.end());
    own.registry->insert<Position>(own.ids.begin(), own.ids.end(), Position{3, 4});
    own.registry->insert<Velocity>(own.ids.begin(), own.ids.end(), Velocity{1, 2});
}

void replace_registry(void *state)
{
    scene_of(state).registry = std::make_unique<entt::registry>();
}

void destroy(void *state)
{
    delete static_cast<scene *>(state);
}

scene *populated_scene(const workload *work)
{
    auto *own = new scene(work);
    populate(own);
    return own;
}

} // namespace

bench_side entt_spawn(const workload *work)
{
    return {clear, spawn, check_full, destroy, new scene(work)};
}

bench_side entt_spawn_fresh(const workload *work)
{
    return {replace_registry, spawn, check_full, destroy, new scene(work)};
}

bench_side entt_despawn(const workload *work)
{
    return {populate, despawn, check_empty, destroy, new scene(work)};
}

bench_side entt_add_remove(const workload *work)
{
    return {nullptr, add_remove, check_full, destroy, populated_scene(work)};
}

bench_side entt_get(const workload *work)
{
    return {nullptr, get, check_sum, destroy, populated_scene(work)};
}

bench_side entt_bulk_spawn(const workload *work)
{
    return {clear, bulk_spawn, check_full, destroy, new scene(work)};
}

bench_side entt_bulk_despawn(const workload *work)
{
    return {populate, clear, check_empty, destroy, new scene(work)};
}

bench_side entt_storage_spawn(const workload *work)
{
    return {clear, spawn_in_storage, check_full, destroy, new scene(work)};
}

bench_side entt_storage_add_remove(const workload *work)
{
    return {nullptr, add_remove_in_storage, check_full, destroy, populated_scene(work)};
}

bench_side entt_storage_get(const workload *work)
{
    return {nullptr, get_in_storage, check_sum, destroy, populated_scene(work)};
}
