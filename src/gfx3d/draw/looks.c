/// Packs what an instance has beside its pose. Any id may be wild, so each is looked up.
#include "base/compiler.h"
#include "gfx3d/draw/instances.h"

#include <math.h>
#include <string.h>

enum {
    MORPH_WORDS = 5
};

static uint8_t byte_of(float share)
{
    // Counting in halves rounds it without a call.
    uint32_t halves = share > 0 ? (uint32_t)(TECS_MIN(share, 1.0F) * (2 * UINT8_MAX)) : 0;
    return (uint8_t)((halves + 1) / 2);
}

static uint8_t root_of(float share)
{
    return share > 0 ? byte_of(sqrtf(share)) : 0;
}

/// Null unless it is registered.
static const tecs_mesh_record *find_mesh(
    tecs_mesh_instances *instances, const tecs_meshes *meshes, tecs_mesh mesh)
{
    const tecs_mesh_record *record = tecs_meshes_record(meshes, TECS_RESOURCE_MESH, mesh.id);
    bool is_known = record != NULL && record->vertices.count > 0;
    instances->has_unknown_names |= !is_known && mesh.id != 0;
    return is_known ? record : NULL;
}

static const tecs_material_record *find_material(
    tecs_mesh_instances *instances, const tecs_meshes *meshes, tecs_mesh_material material)
{
    const tecs_material_record *record =
        tecs_meshes_record(meshes, TECS_RESOURCE_MATERIAL, material.id);
    bool is_known = record != NULL && record->is_registered;
    instances->has_unknown_names |= !is_known && material.id != 0;
    return is_known ? record : NULL;
}

/// Of a skin or a morph. Empty unless it is registered.
static tecs_span find_span(
    tecs_mesh_instances *instances, const tecs_meshes *meshes, tecs_resource_kind kind, uint32_t id)
{
    const tecs_span *span = tecs_meshes_record(meshes, kind, id);
    bool is_known = span != NULL && span->count > 0;
    instances->has_unknown_names |= !is_known && id != 0;
    return is_known ? *span : (tecs_span){0};
}

static void replace_page(
    tecs_mesh_instances *instances, const tecs_mesh_run *run, tecs_page *page, tecs_page fresh)
{
    static const tecs_page none = {0};
    bool rows_moved =
        tecs_archetype_last_write(run->archetype, tecs_component_from_id(0)) > instances->since;
    instances->is_blended_stale |= memcmp(fresh.blended, page->blended, sizeof none.blended) != 0 ||
        (rows_moved && memcmp(fresh.blended, none.blended, sizeof none.blended) != 0);
    instances->is_table_stale |= fresh.count != page->count;
    instances->draws += fresh.draws - page->draws;
    *page = fresh;
}

void tecs_mesh_pack_looks(tecs_mesh_instances *instances, const tecs_meshes *meshes,
    const tecs_mesh_run *run, uint32_t first, tecs_look *looks)
{
    const tecs_mesh *ids = tecs_archetype_read(run->archetype, TECS_ID(tecs_mesh));
    const tecs_bounds3d *bounds = tecs_archetype_read(run->archetype, TECS_ID(tecs_bounds3d));
    const tecs_tint *tints = tecs_archetype_read(run->archetype, TECS_ID(tecs_tint));
    const tecs_mesh_material *materials =
        tecs_archetype_read(run->archetype, TECS_ID(tecs_mesh_material));
    tecs_page *page = &run->pages.items[first / TECS_PAGE_SLOTS];
    tecs_page fresh = {
        .index = page->index, .count = TECS_MIN(run->count - first, TECS_PAGE_SLOTS)};
    uint16_t previous = 0;
    for (uint32_t place = 0; place < fresh.count; place++) {
        uint32_t row = first + place;
        const tecs_material_record *material = find_material(instances, meshes, materials[row]);
        tecs_tint tint = tints[row];
        tecs_look look = {
            .bounds = bounds[row],
            .tint = {root_of(tint.r), root_of(tint.g), root_of(tint.b), byte_of(tint.a)},
            .mesh = find_mesh(instances, meshes, ids[row]) != NULL ? (uint16_t)ids[row].id : 0,
            .material = material != NULL ? (uint16_t)materials[row].id : 0,
        };
        looks[place] = look;
        // This must count exactly the runs that mesh_cull.comp marks.
        fresh.draws += place % TECS_MESH_GROUP == 0 || look.mesh != previous;
        previous = look.mesh;
        if (look.mesh != 0 && material != NULL && material->desc.alpha_mode == TECS_ALPHA_BLEND) {
            fresh.blended[place / TECS_PAGE_WORD_BITS] |= 1U << place % TECS_PAGE_WORD_BITS;
        }
    }
    replace_page(instances, run, page, fresh);
}

uint32_t tecs_locator_words(const tecs_meshes_options *options)
{
    return (options->morphing ? MORPH_WORDS : 0) + (options->skinning ? 1U : 0);
}

void tecs_mesh_pack_locators(tecs_mesh_instances *instances, const tecs_meshes *meshes,
    const tecs_mesh_run *run, uint32_t first, uint32_t *words)
{
    static const tecs_mesh_record no_mesh = {0};
    const tecs_mesh *ids = tecs_archetype_read(run->archetype, TECS_ID(tecs_mesh));
    const tecs_mesh_skin *skins = tecs_archetype_read(run->archetype, TECS_ID(tecs_mesh_skin));
    const tecs_mesh_morph *morphs = tecs_archetype_read(run->archetype, TECS_ID(tecs_mesh_morph));
    for (uint32_t row = first; row < TECS_MIN(first + TECS_PAGE_SLOTS, run->count); row++) {
        const tecs_mesh_record *mesh = find_mesh(instances, meshes, ids[row]);
        mesh = mesh != NULL ? mesh : &no_mesh;
        if (meshes->options.morphing) {
            tecs_span weights = find_span(
                instances, meshes, TECS_RESOURCE_MORPH, morphs != NULL ? morphs[row].id : 0);
            weights = weights.count > 0 ? weights : mesh->weights;
            *words++ = mesh->first_delta;
            *words++ = mesh->vertices.first;
            *words++ = mesh->vertices.count;
            *words++ = weights.first;
            *words++ = TECS_MIN(weights.count, mesh->weights.count);
        }
        if (meshes->options.skinning) {
            tecs_span palette =
                find_span(instances, meshes, TECS_RESOURCE_SKIN, skins != NULL ? skins[row].id : 0);
            bool fits = mesh->joint_count > 0 && mesh->joint_count <= palette.count;
            *words++ = fits ? palette.first : UINT32_MAX;
        }
    }
}
