/// Tangents as MikkTSpace makes them, which is what normal maps are baked against.
///
/// Corners with the same position, normal and UV count as one point. Around a point, triangles that
/// share an edge and whose UVs wind the same way form a fan. A fan's tangent is the mean of its
/// triangles' own, each laid flat on the normal and weighted by its angle there.
#include "formats/gltf/geometry.h"

typedef struct face {
    vec3 tangent;
    float sign;     ///< Of the bitangent. 0 until it is known.
    bool has_say;   ///< Its UVs and its positions both span an area.
    bool collapsed; ///< Two of its corners are in the same place.
} face;

typedef struct surface {
    tecs_gltf_geometry *geometry;
    face *faces;
    uint32_t *points; ///< For each corner, the first at the same point.
    uint32_t *fans;   ///< For each corner, another of its fan, and so on to one that names itself.
} surface;

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static float *uv_of(const tecs_gltf_geometry *geometry, size_t corner)
{
    return geometry->uvs + (size_t)geometry->corners[corner].vertex * 2;
}

/// Unlike cglm's, it keeps the direction of a very short vector.
static bool make_unit(vec3 vector)
{
    float length = glm_vec3_norm(vector);
    if (length > FLT_MIN) {
        glm_vec3_divs(vector, length, vector);
    }
    return length > FLT_MIN;
}

static face measure_face(const tecs_gltf_geometry *geometry, size_t first)
{
    face measured = {0};
    vec3 sides[2];
    float across[2];
    float up[2]; // glTF's V runs down the image, and the bitangent up it.
    for (size_t side = 0; side < 2; side++) {
        size_t corner = first + side + 1;
        glm_vec3_sub(
            tecs_gltf_position(geometry, corner), tecs_gltf_position(geometry, first), sides[side]);
        across[side] = uv_of(geometry, corner)[0] - uv_of(geometry, first)[0];
        up[side] = uv_of(geometry, first)[1] - uv_of(geometry, corner)[1];
    }
    measured.collapsed =
        glm_vec3_eq(sides[0], 0) || glm_vec3_eq(sides[1], 0) || glm_vec3_eqv(sides[0], sides[1]);
    float area = across[0] * up[1] - up[0] * across[1];
    float sign = area > 0 ? 1.0F : -1.0F;
    glm_vec3_scale(sides[0], up[1] * sign, measured.tangent);
    glm_vec3_muladds(sides[1], -up[0] * sign, measured.tangent);
    measured.has_say = !measured.collapsed && fabsf(area) > FLT_MIN && make_unit(measured.tangent);
    measured.sign = measured.has_say ? sign : 0;
    return measured;
}

static tecs_result find_points(tecs_gltf_reader *reader, surface *mesh)
{
    const tecs_gltf_geometry *geometry = mesh->geometry;
    float(*keys)[8] = NULL;
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, keys, geometry->corner_count));
    for (size_t corner = 0; corner < geometry->corner_count; corner++) {
        // Adding zero turns -0 into 0.
        glm_vec3_adds(tecs_gltf_position(geometry, corner), 0, keys[corner]);
        glm_vec3_copy(geometry->corners[corner].normal, keys[corner] + 3);
        glm_vec2_adds(uv_of(geometry, corner), 0, keys[corner] + 6);
    }
    return tecs_gltf_find_firsts(reader, keys, geometry->corner_count, sizeof *keys, &mesh->points);
}

static uint32_t fan_of(const surface *mesh, uint32_t corner)
{
    while (mesh->fans[corner] != corner) {
        mesh->fans[corner] = mesh->fans[mesh->fans[corner]];
        corner = mesh->fans[corner];
    }
    return corner;
}

static void merge_fans(const surface *mesh, uint32_t first, uint32_t second)
{
    uint32_t kept = fan_of(mesh, first);
    mesh->fans[fan_of(mesh, second)] = kept;
}

/// Each edge is named by the corner that it leaves. A face with no winding takes its neighbour's.
static void join_edges(const surface *mesh, uint32_t edge, uint32_t other)
{
    face *first = &mesh->faces[edge / 3];
    face *second = &mesh->faces[other / 3];
    if (mesh->points[edge] != mesh->points[next_corner(other)]) {
        return;
    }
    first->sign = first->sign != 0 ? first->sign : second->sign;
    second->sign = second->sign != 0 ? second->sign : first->sign;
    if (first->sign == second->sign && first->sign != 0) {
        merge_fans(mesh, edge, next_corner(other));
        merge_fans(mesh, next_corner(edge), other);
    }
}

static tecs_result find_fans(tecs_gltf_reader *reader, surface *mesh)
{
    uint32_t count = mesh->geometry->corner_count;
    uint32_t(*edges)[2] = NULL;
    uint32_t *twins = NULL;
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, mesh->fans, count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, edges, count));
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t from = mesh->points[corner];
        uint32_t to = mesh->points[next_corner(corner)];
        bool is_joined = !mesh->faces[corner / 3].collapsed;
        edges[corner][0] = is_joined ? TECS_MIN(from, to) : corner;
        edges[corner][1] = is_joined ? TECS_MAX(from, to) : TECS_GLTF_NONE;
        mesh->fans[corner] = corner;
    }
    TECS_TRY(tecs_gltf_find_firsts(reader, edges, count, sizeof *edges, &twins));
    for (uint32_t corner = 0; corner < count; corner++) {
        if (twins[corner] != corner) {
            join_edges(mesh, corner, twins[corner]);
        }
    }
    return TECS_OK;
}

static void lay_flat(vec3 vector, vec3 normal)
{
    glm_vec3_muladds(normal, -glm_vec3_dot(normal, vector), vector);
    (void)make_unit(vector);
}

/// The sum is kept in the corner that stands for the fan.
static void add_to_fan(const surface *mesh, uint32_t corner)
{
    const tecs_gltf_geometry *geometry = mesh->geometry;
    face *owner = &mesh->faces[corner / 3];
    float *normal = geometry->corners[corner].normal;
    vec3 sides[2];
    uint32_t other = corner;
    for (size_t side = 0; side < 2; side++) {
        other = next_corner(other);
        glm_vec3_sub(
            tecs_gltf_position(geometry, other), tecs_gltf_position(geometry, corner), sides[side]);
        lay_flat(sides[side], normal);
    }
    vec3 tangent;
    glm_vec3_copy(owner->tangent, tangent);
    lay_flat(tangent, normal);
    float *sum = geometry->corners[fan_of(mesh, corner)].tangent;
    glm_vec3_muladds(tangent, acosf(glm_clamp(glm_vec3_dot(sides[0], sides[1]), -1, 1)), sum);
    sum[3] = owner->sign;
}

/// A corner whose fan had no say borrows from another at its point.
static tecs_result share_tangents(tecs_gltf_reader *reader, const surface *mesh)
{
    tecs_gltf_corner *corners = mesh->geometry->corners;
    uint32_t count = mesh->geometry->corner_count;
    uint32_t *lenders = NULL; // For each point, 1 more than a corner, or 0.
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, lenders, count));
    for (uint32_t corner = count; corner-- > 0;) {
        glm_vec4_ucopy(corners[fan_of(mesh, corner)].tangent, corners[corner].tangent);
        if (corners[corner].tangent[3] != 0) {
            lenders[mesh->points[corner]] = corner + 1;
        }
    }
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t lender = lenders[mesh->points[corner]];
        if (corners[corner].tangent[3] == 0 && lender != 0) {
            glm_vec4_ucopy(corners[lender - 1].tangent, corners[corner].tangent);
        }
    }
    return TECS_OK;
}

tecs_result tecs_gltf_generate_tangents(tecs_gltf_reader *reader, tecs_gltf_geometry *geometry)
{
    surface mesh = {.geometry = geometry};
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->scratch, mesh.faces, geometry->corner_count / 3));
    for (uint32_t corner = 0; corner < geometry->corner_count; corner += 3) {
        mesh.faces[corner / 3] = measure_face(geometry, corner);
    }
    TECS_TRY(find_points(reader, &mesh));
    TECS_TRY(find_fans(reader, &mesh));
    for (uint32_t corner = 0; corner < geometry->corner_count; corner++) {
        if (mesh.faces[corner / 3].has_say) {
            add_to_fan(&mesh, corner);
        }
    }
    return share_tangents(reader, &mesh);
}
