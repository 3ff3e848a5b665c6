/// Gathers point and spot lights, in the order of their entity ids.
#include "base/compiler.h"
#include "base/sort.h"
#include "gfx3d/draw/domain.h"

/// A spot's shadow is a little wider than its cone, for the filter, but cannot near a half turn.
static const float shadow_widening = 1.05F;
static const float widest_shadow_angle = 1.5F;
/// A cone with no fade still needs a finite slope.
static const float narrowest_fade = 1e-6F;
static const float nearly_upright = 0.99F;

/// `row` says only whether it wants one.
static tecs_light_record3d shine_of(const tecs_transform3d *pose, tecs_point_light3d light)
{
    return (tecs_light_record3d){
        .position = {pose->x, pose->y, pose->z},
        .radius = light.radius,
        .color = {light.r * light.intensity, light.g * light.intensity, light.b * light.intensity},
        .row = light.flags & TECS_LIGHT_CASTS_SHADOWS ? 0 : -1.0F,
        .cone_offset = 1.0F,
    };
}

static tecs_light_record3d cone_of(const tecs_transform3d *pose, const tecs_spot_light3d *spot)
{
    tecs_light_record3d record = shine_of(pose,
        (tecs_point_light3d){
            spot->radius, spot->r, spot->g, spot->b, spot->intensity, spot->flags});
    tecs_rotate_vector(pose->rotation, (vec3){0, 0, -1.0F}, record.axis);
    record.is_upright = fabsf(record.axis[1]) > nearly_upright ? 1.0F : 0;
    float edge = cosf(spot->outer_angle);
    record.cone_scale = 1.0F / fmaxf(cosf(spot->inner_angle) - edge, narrowest_fade);
    record.cone_offset = -edge * record.cone_scale;
    float angle = glm_clamp(spot->outer_angle, narrowest_fade, widest_shadow_angle);
    record.spread = tanf(angle) * shadow_widening;
    return record;
}

/// A column that was written directly may hold anything.
static bool can_shine(const tecs_light_record3d *record)
{
    double sum = (double)record->radius + record->cone_offset + record->spread;
    for (uint32_t axis = 0; axis < 3; axis++) {
        sum += (double)record->position[axis] + record->color[axis];
    }
    return isfinite(sum) && record->radius > 0 &&
        fminf(fminf(record->color[0], record->color[1]), record->color[2]) >= 0;
}

static void gather(tecs_mesh_domain *domain, tecs_query *query)
{
    tecs_rows rows = tecs_query_rows(query);
    while (tecs_rows_next(&rows)) {
        const tecs_transform3d *poses = TECS_READ(&rows, tecs_transform3d);
        const tecs_point_light3d *points = TECS_READ(&rows, tecs_point_light3d);
        const tecs_spot_light3d *spots = TECS_READ(&rows, tecs_spot_light3d);
        for (uint32_t row = 0; row < rows.count; row++) {
            tecs_found_light found = {rows.entities[row],
                query == domain->spot_lights ? cone_of(&poses[row], &spots[row])
                                             : shine_of(&poses[row], points[row])};
            if (can_shine(&found.record)) {
                tecs_array_append(&domain->found_lights, found);
            }
        }
    }
}

/// An entity may have a light of each kind.
static bool precedes(const void *first, const void *second)
{
    const tecs_found_light *one = first;
    const tecs_found_light *other = second;
    return one->entity != other->entity ? one->entity < other->entity
                                        : one->record.spread < other->record.spread;
}

tecs_result tecs_mesh_send_lights(tecs_mesh_domain *domain, const tecs_frame *frame)
{
    domain->found_lights.count = 0;
    uint32_t most = tecs_query_count(domain->point_lights) + tecs_query_count(domain->spot_lights);
    if (!tecs_array_reserve(&domain->found_lights, most)) {
        return TECS_ERR_MEMORY;
    }
    gather(domain, domain->point_lights);
    gather(domain, domain->spot_lights);
    tecs_found_light *found = domain->found_lights.items;
    tecs_sort(found, domain->found_lights.count, sizeof *found, precedes);

    uint32_t count = TECS_MIN(domain->found_lights.count, TECS_MAX_LIGHTS_3D);
    TECS_TRY(tecs_store_resize(&domain->lights, count));
    uint32_t rows_taken = 0;
    for (uint32_t index = 0; index < count; index++) {
        tecs_light_record3d *record = &found[index].record;
        bool casts = record->row == 0 && rows_taken < domain->meshes->light_shadows.capacity;
        record->row = casts ? (float)rows_taken++ : -1.0F;
        tecs_store_set(&domain->lights, index, record);
    }
    domain->meshes->counts.lights = count;
    return tecs_mesh_send(domain, frame, &domain->lights, TECS_BUFFER_LIGHTS,
        domain->meshes->options.light_capacity, NULL);
}
