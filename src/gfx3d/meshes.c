/// The life of a world's 3D content, and what its kinds of resource share.
#include "gfx3d/state.h"

#include "gpu/device.h"
#include "tecs/ecs/resource.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_INSTANCES = 65536,
    DEFAULT_VERTICES = 1048576,
    DEFAULT_INDICES = 3 * DEFAULT_VERTICES,
    DEFAULT_MATERIALS = 1024,
    DEFAULT_JOINTS = 4096,
    DEFAULT_WEIGHTS = 65536,
    DEFAULT_LIGHTS = 256,
    /// Vertices and indices are not in storage buffers, so they have only memory's limit.
    MOST_GEOMETRY_BYTES = 1 << 30,
};

static const char resource_name[] = "tecs.meshes";

static const struct {
    uint32_t item_size;
    const char *items;
} store_kinds[TECS_STORE_KINDS] = {
    [TECS_STORE_VERTICES] = {sizeof(tecs_vertex), "vertices"},
    [TECS_STORE_INDICES] = {sizeof(uint32_t), "indices"},
    [TECS_STORE_RANGES] = {sizeof(tecs_span), "meshes"},
    [TECS_STORE_COLORS] = {sizeof(tecs_tint), "vertices with vertexColors"},
    [TECS_STORE_INFLUENCES] = {sizeof(tecs_influence), "vertices with skinning"},
    [TECS_STORE_JOINTS] = {sizeof(float[4][4]), "joints"},
    [TECS_STORE_DELTAS] = {sizeof(tecs_morph_delta), "morphed vertices"},
    [TECS_STORE_WEIGHTS] = {sizeof(float), "morph weights"},
};

static void release(void *value)
{
    tecs_meshes *meshes = value;
    for (uint32_t kind = 0; kind < TECS_STORE_KINDS; kind++) {
        tecs_store_free(&meshes->stores[kind]);
    }
    for (uint32_t kind = 0; kind < TECS_RESOURCE_KINDS; kind++) {
        tecs_store_free(&meshes->tables[kind]);
    }
    tecs_meshes_free_textures(meshes);
    tecs_free(meshes);
}

static void default_to(uint32_t *value, uint32_t usual)
{
    *value = *value != 0 ? *value : usual;
}

static const void *keep(void *copy, const void *given, size_t size)
{
    return given != NULL ? memcpy(copy, given, size) : NULL;
}

static void take_options(tecs_meshes *meshes, const tecs_meshes_options *given)
{
    tecs_meshes_options *options = &meshes->options;
    *options = *given;
    default_to(&options->capacity, DEFAULT_INSTANCES);
    default_to(&options->max_instances, TECS_MAX_MESH_INSTANCES);
    default_to(&options->vertex_capacity, DEFAULT_VERTICES);
    default_to(&options->index_capacity, DEFAULT_INDICES);
    default_to(&options->material_capacity, DEFAULT_MATERIALS);
    default_to(&options->joint_capacity, DEFAULT_JOINTS);
    default_to(&options->morph_vertex_capacity, DEFAULT_VERTICES);
    default_to(&options->morph_weight_capacity, DEFAULT_WEIGHTS);
    default_to(&options->light_capacity, DEFAULT_LIGHTS);
    options->light_shadows =
        keep(&meshes->light_shadows, given->light_shadows, sizeof meshes->light_shadows);
    options->shadows = keep(&meshes->shadow, given->shadows, sizeof meshes->shadow);
    options->fog = keep(&meshes->fog, given->fog, sizeof meshes->fog);
    options->probe = keep(&meshes->probe, given->probe, sizeof meshes->probe);
    options->environment =
        keep(&meshes->environment, given->environment, sizeof meshes->environment);
    options->ssao = keep(&meshes->ssao, given->ssao, sizeof meshes->ssao);
    meshes->environment_size = meshes->environment.size;
}

static tecs_meshes *create(tecs_world *world, const tecs_meshes_options *options)
{
    tecs_meshes *meshes = TECS_NEW(tecs_meshes);
    if (meshes == NULL) {
        return NULL;
    }
    meshes->world = world;
    take_options(meshes, options);
    meshes->camera = tecs_camera3d_at(0, 0, 0);
    for (uint32_t kind = 0; kind < TECS_STORE_KINDS; kind++) {
        meshes->stores[kind].item_size = store_kinds[kind].item_size;
    }
    meshes->tables[TECS_RESOURCE_MESH].item_size = sizeof(tecs_mesh_record);
    meshes->tables[TECS_RESOURCE_MATERIAL].item_size = sizeof(tecs_material_record);
    meshes->tables[TECS_RESOURCE_SKIN].item_size = sizeof(tecs_span);
    meshes->tables[TECS_RESOURCE_MORPH].item_size = sizeof(tecs_span);
    return meshes;
}

static tecs_result check_install(const tecs_world *world, const tecs_meshes_options *options)
{
    if (world == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "installing meshes needs a world");
    }
    if (tecs_meshes_of(world) != NULL) {
        return tecs_fail(TECS_ERR_STATE, "the world has its meshes already, and lanes are fixed");
    }
    if (options->max_instances > TECS_MAX_MESH_INSTANCES) {
        return tecs_fail(TECS_ERR_ARGUMENT, "meshes: maxInstances is %u; the most is %u",
            options->max_instances, TECS_MAX_MESH_INSTANCES);
    }
    if ((uint32_t)options->texture_format > TECS_TEXTURE_BC3) {
        return tecs_fail(TECS_ERR_ARGUMENT, "meshes: textureFormat must be RGBA8 or BC3");
    }
    if (options->light_shadows != NULL && !options->lights) {
        return tecs_fail(TECS_ERR_ARGUMENT, "meshes: light_shadows needs the option lights");
    }
    return tecs_meshes_check_lanes(options);
}

tecs_meshes *tecs_meshes_install(tecs_world *world, const tecs_meshes_options *options)
{
    static const tecs_meshes_options usual = {0};
    options = options != NULL ? options : &usual;
    if (check_install(world, options) != TECS_OK || tecs_gfx3d_install(world) != TECS_OK) {
        return NULL;
    }
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    tecs_meshes *meshes = key.id != 0 ? create(world, options) : NULL;
    if (meshes != NULL && tecs_resource_set(world, key, meshes, release) != TECS_OK) {
        release(meshes);
        return NULL;
    }
    return meshes;
}

tecs_meshes *tecs_meshes_of(const tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_find(resource_name);
    return world != NULL && key.id != 0 ? tecs_resource_get(world, key) : NULL;
}

tecs_world *tecs_meshes_world(const tecs_meshes *meshes)
{
    return meshes != NULL ? meshes->world : NULL;
}

const tecs_meshes_options *tecs_meshes_get_options(const tecs_meshes *meshes)
{
    return meshes != NULL ? &meshes->options : NULL;
}

tecs_meshes_settings tecs_meshes_edit(tecs_meshes *meshes)
{
    if (meshes == NULL) {
        return (tecs_meshes_settings){0};
    }
    const tecs_meshes_options *options = &meshes->options;
    return (tecs_meshes_settings){
        .camera = &meshes->camera,
        .shadow = options->shadows != NULL ? &meshes->shadow : NULL,
        .fog = options->fog != NULL ? &meshes->fog : NULL,
        .probe = options->probe != NULL ? &meshes->probe : NULL,
        .environment = options->environment != NULL ? &meshes->environment : NULL,
        .ssao = options->ssao != NULL ? &meshes->ssao : NULL,
    };
}

tecs_meshes_counts tecs_meshes_count(const tecs_meshes *meshes)
{
    if (meshes == NULL) {
        return (tecs_meshes_counts){0};
    }
    tecs_meshes_counts counts = meshes->counts;
    counts.vertices = meshes->stores[TECS_STORE_VERTICES].count;
    counts.indices = meshes->stores[TECS_STORE_INDICES].count;
    counts.joints = meshes->stores[TECS_STORE_JOINTS].count;
    counts.textures = meshes->textures.count;
    return counts;
}

tecs_result tecs_meshes_claim(
    tecs_meshes *meshes, tecs_resource_kind kind, const char *name, uint32_t *id)
{
    TECS_TRY(tecs_resource_names[kind].id_of(name, id));
    tecs_store *table = &meshes->tables[kind];
    return *id < table->count ? TECS_OK : tecs_store_resize(table, *id + 1);
}

/// The most items that the GPU's copy of the store can have.
static uint32_t store_limit(const tecs_meshes *meshes, tecs_store_kind kind)
{
    uint32_t bytes = kind <= TECS_STORE_INDICES ? MOST_GEOMETRY_BYTES : TECS_GPU_MAX_STORAGE_SIZE;
    return bytes / meshes->stores[kind].item_size;
}

tecs_result tecs_meshes_make_room(
    tecs_meshes *meshes, tecs_store_kind kind, uint64_t added, const char *name)
{
    tecs_store *store = &meshes->stores[kind];
    uint32_t limit = store_limit(meshes, kind);
    if (added > limit - store->count) {
        return tecs_fail(TECS_ERR_LIMIT,
            "'%s' does not fit: a GPU is only sure to hold %u %s, and there are %u already", name,
            limit, store_kinds[kind].items, store->count);
    }
    return tecs_store_reserve(store, store->count + (uint32_t)added);
}

void *tecs_meshes_append(tecs_meshes *meshes, tecs_store_kind kind, uint32_t count)
{
    tecs_store *store = &meshes->stores[kind];
    uint32_t first = store->count;
    (void)tecs_store_resize(store, first + count);
    return tecs_store_edit(store, first, count);
}

tecs_result tecs_meshes_check(const tecs_meshes *meshes)
{
    return meshes != NULL ? TECS_OK
                          : tecs_fail(TECS_ERR_ARGUMENT,
                                "there is no 3D content; give the application the option meshes");
}

tecs_result tecs_meshes_need_lane(
    bool is_on, const char *what, const char *name, const char *option)
{
    return is_on ? TECS_OK
                 : tecs_fail(TECS_ERR_STATE, "%s '%s' needs the option meshes.%s", what,
                       name != NULL ? name : "", option);
}

tecs_result tecs_check_finite(
    const void *floats, size_t count, const char *what, const char *name, const char *stream)
{
    const float *values = floats;
    // With no early exit, this loop vectorises.
    int all_finite = 1;
    for (size_t index = 0; values != NULL && index < count; index++) {
        all_finite &= fabsf(values[index]) <= FLT_MAX;
    }
    for (size_t index = 0; !all_finite && index < count; index++) {
        if (!isfinite(values[index])) {
            return tecs_fail(TECS_ERR_ARGUMENT, "%s '%s': number %zu of its %s is %g", what, name,
                index + 1, stream, values[index]);
        }
    }
    return TECS_OK;
}
