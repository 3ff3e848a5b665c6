/// The ready-made meshes, each built from grids of vertices.
#include "gfx3d/state.h"
#include "scene/space.h"
#include "tecs/ecs/snapshot.h"

enum {
    AROUND = 32,
    CURVE_STEPS = 16,
    MOST_VERTICES = (AROUND + 1) * (CURVE_STEPS + 1),
    MOST_INDICES = 6 * AROUND * CURVE_STEPS,
};

static const float half = 0.5F;
static const float torus_tube = 0.15F;
static const char *const names[] = {
    "tecs.cube", "tecs.sphere", "tecs.plane", "tecs.cylinder", "tecs.cone", "tecs.torus"};

typedef struct builder {
    tecs_vertex vertices[MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    uint32_t vertex_count, index_count;
} builder;

/// A point of an outline that is spun about Y, and the normal there.
typedef struct outline_point {
    float radius, height;
    float outward, upward;
} outline_point;

/// Joins the vertices that come next, which run left to right and top to bottom from outside.
static void join_grid(builder *mesh, uint32_t columns, uint32_t rows)
{
    for (uint32_t cell = 0; cell < columns * rows; cell++) {
        uint32_t above = mesh->vertex_count + cell + cell / columns;
        uint32_t below = above + columns + 1;
        const uint32_t corners[] = {above, below, below + 1, above, below + 1, above + 1};
        for (size_t corner = 0; corner < TECS_COUNT_OF(corners); corner++) {
            mesh->indices[mesh->index_count++] = corners[corner];
        }
    }
}

static void add_square(builder *mesh, vec3 normal, vec3 right, float distance)
{
    vec3 up;
    glm_vec3_cross(normal, right, up);
    join_grid(mesh, 1, 1);
    for (uint32_t corner = 0; corner < 4; corner++) {
        tecs_vertex *vertex = &mesh->vertices[mesh->vertex_count++];
        *vertex = (tecs_vertex){.uv = {(float)(corner & 1U), (float)(corner >> 1U)}};
        glm_vec3_scale(normal, distance, vertex->position);
        glm_vec3_muladds(right, vertex->uv[0] - half, vertex->position);
        glm_vec3_muladds(up, half - vertex->uv[1], vertex->position);
        glm_vec3_copy(normal, vertex->normal);
        glm_vec4(right, 1.0F, vertex->tangent);
    }
}

static void add_cube(builder *mesh)
{
    vec3 faces[][2] = {{{1, 0, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {1, 0, 0}},
        {{0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 0}}, {{0, 0, -1}, {-1, 0, 0}}};
    for (size_t face = 0; face < TECS_COUNT_OF(faces); face++) {
        add_square(mesh, faces[face][0], faces[face][1], half);
    }
}

static void spin(builder *mesh, const outline_point *outline, uint32_t steps)
{
    join_grid(mesh, AROUND, steps);
    for (uint32_t row = 0; row <= steps; row++) {
        outline_point point = outline[row];
        for (uint32_t column = 0; column <= AROUND; column++) {
            // The seam is at the back, and both of its sides get the very same angle.
            float angle = GLM_PIf * (2.0F * (float)(column % AROUND) / AROUND - 1.0F);
            float x = sinf(angle);
            float z = cosf(angle);
            mesh->vertices[mesh->vertex_count++] = (tecs_vertex){
                {point.radius * x, point.height, point.radius * z},
                {point.outward * x, point.upward, point.outward * z},
                {z, 0, -x, 1.0F},
                {(float)column / AROUND, (float)row / (float)steps},
            };
        }
    }
}

static void spin_line(builder *mesh, tecs_point top, tecs_point bottom)
{
    vec2 normal = {top.y - bottom.y, bottom.x - top.x};
    glm_vec2_normalize(normal);
    const outline_point outline[] = {
        {top.x, top.y, normal[0], normal[1]}, {bottom.x, bottom.y, normal[0], normal[1]}};
    spin(mesh, outline, 1);
}

static void spin_arc(builder *mesh, float center, float radius, float sweep)
{
    outline_point outline[CURVE_STEPS + 1];
    for (uint32_t step = 0; step <= CURVE_STEPS; step++) {
        float angle = sweep * (float)step / CURVE_STEPS;
        outline[step] = (outline_point){
            center + radius * sinf(angle), radius * cosf(angle), sinf(angle), cosf(angle)};
    }
    spin(mesh, outline, CURVE_STEPS);
}

static void build(builder *mesh, tecs_mesh_shape shape)
{
    tecs_point top = {shape == TECS_MESH_CONE ? 0 : half, half};
    switch (shape) {
    case TECS_MESH_CUBE:
        add_cube(mesh);
        break;
    case TECS_MESH_SPHERE:
        spin_arc(mesh, 0, half, GLM_PIf);
        break;
    case TECS_MESH_PLANE:
        add_square(mesh, (vec3){0, 1, 0}, (vec3){1, 0, 0}, 0);
        break;
    case TECS_MESH_TORUS:
        spin_arc(mesh, half - torus_tube, torus_tube, 2 * GLM_PIf);
        break;
    default:
        if (shape == TECS_MESH_CYLINDER) {
            spin_line(mesh, (tecs_point){0, half}, top);
        }
        spin_line(mesh, top, (tecs_point){half, -half});
        spin_line(mesh, (tecs_point){half, -half}, (tecs_point){0, -half});
        break;
    }
}

tecs_mesh_parts tecs_meshes_shape(tecs_meshes *meshes, tecs_mesh_shape shape)
{
    if ((size_t)shape >= TECS_COUNT_OF(names)) {
        (void)tecs_fail(TECS_ERR_ARGUMENT, "%d is not a mesh shape", shape);
        return (tecs_mesh_parts){0};
    }
    tecs_mesh_parts parts = tecs_meshes_find_mesh(meshes, names[shape]);
    builder *mesh = parts.mesh.id == 0 ? TECS_NEW(builder) : NULL;
    if (mesh != NULL) {
        build(mesh, shape);
        tecs_mesh_desc desc = {.name = names[shape],
            .vertices = mesh->vertices,
            .vertex_count = mesh->vertex_count,
            .indices = mesh->indices,
            .index_count = mesh->index_count};
        parts = tecs_meshes_register_mesh(meshes, &desc);
        tecs_free(mesh);
    }
    return parts;
}

/// Reading a snapshot gives ids to the names in it, so those that have one cover its shapes.
static tecs_result finish_load(tecs_world *world, const tecs_snapshot_prelude *prelude, void *user)
{
    (void)prelude;
    (void)user;
    tecs_meshes *meshes = tecs_meshes_of(world);
    for (uint32_t shape = 0; meshes != NULL && shape < TECS_COUNT_OF(names); shape++) {
        bool is_named = tecs_resource_find_name(TECS_RESOURCE_MESH, names[shape]) != 0;
        if (is_named && tecs_meshes_shape(meshes, (tecs_mesh_shape)shape).mesh.id == 0) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

tecs_result tecs_shapes_follow_loads(tecs_world *world)
{
    return tecs_snapshot_add_handler(
        world, &(tecs_snapshot_handler){.name = "tecs.shapes", .finish = finish_load});
}
