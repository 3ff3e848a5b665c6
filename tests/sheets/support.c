#include "sheets/support.h"

#include <stdio.h>

const uint32_t stripe_colors[4] = {RED, GREEN, BLUE, YELLOW};

tecs_sheet make_stripes(tecs_sheet_desc desc)
{
    const uint32_t texels[] = {OPAQUE(RED), OPAQUE(GREEN), OPAQUE(BLUE), OPAQUE(YELLOW)};
    desc.name = desc.name != NULL ? desc.name : "stripes";
    desc.image_width = 4;
    desc.image_height = 1;
    desc.grid = (tecs_sheet_grid){.frame_width = 1, .frame_height = 1};
    tecs_sheet sheet = tecs_sheet_create(&desc);
    assert_string_equal(error_if(sheet.id == 0), "");
    tecs_image image = upload((tecs_image_options){.name = "stripes"}, 4, 1, texels);
    assert_ok(tecs_sheet_bind(sheet, tecs_sprite_of(image)));
    return sheet;
}

void run_steps(uint32_t count)
{
    if (renderer == NULL) {
        (void)render();
    }
    for (uint32_t step = 1; step <= count; step++) {
        update(STEP);
        if (step % 8 == 0) {
            (void)render();
        }
    }
    (void)draw();
}

tecs_effect_desc one_particle(void)
{
    tecs_effect_desc desc = tecs_effect_defaults();
    desc.schedule.bursts[0].count = 1;
    desc.initial.size = (tecs_range){2, 2};
    desc.initial.lifetime = (tecs_range){2, 2};
    desc.render.blend = TECS_PARTICLES_OPAQUE;
    return desc;
}

tecs_effect make_effect(tecs_effect_desc desc)
{
    static uint32_t count;
    char name[32];
    (void)snprintf(name, sizeof name, "effect %u", ++count);
    desc.name = name;
    tecs_effect effect = tecs_effect_create(&desc);
    assert_string_equal(error_if(effect.id == 0), "");
    return effect;
}

tecs_entity spawn_emitter(tecs_effect_desc desc)
{
    return SPAWN(TECS_VALUE(tecs_transform2d, tecs_transform2d_at(64, 48)),
        TECS_VALUE(tecs_particle_emitter, tecs_particle_emitter_of(make_effect(desc))));
}

tecs_particle_emitter *emitter_of(tecs_entity entity)
{
    return TECS_GET_MUT(world, entity, tecs_particle_emitter);
}

void start_over(void)
{
    tecs_buffer empty = {0};
    assert_ok(tecs_world_clear_entities(world));
    assert_ok(tecs_snapshot_save(world, NULL, &empty));
    assert_ok(tecs_snapshot_load(world, empty.bytes, empty.size, NULL));
    tecs_buffer_free(&empty);
}

tecs_bounds lit_bounds(void)
{
    tecs_bounds bounds = {WIDTH, HEIGHT, 0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (pixel_at(x, y) != BLACK) {
                bounds = (tecs_bounds){fminf(bounds.left, (float)x), fminf(bounds.top, (float)y),
                    fmaxf(bounds.right, (float)x + 1), fmaxf(bounds.bottom, (float)y + 1)};
            }
        }
    }
    return bounds;
}

uint32_t count_lit(void)
{
    return WIDTH * HEIGHT - count_pixels(BLACK);
}

void check_lit(tecs_bounds expected, float within, const char *file, int line)
{
    tecs_bounds lit = lit_bounds();
    if (fmaxf(fmaxf(fabsf(lit.left - expected.left), fabsf(lit.top - expected.top)),
            fmaxf(fabsf(lit.right - expected.right), fabsf(lit.bottom - expected.bottom))) >
        within) {
        print_error("lit from %g, %g to %g, %g, not from %g, %g to %g, %g\n", (double)lit.left,
            (double)lit.top, (double)lit.right, (double)lit.bottom, (double)expected.left,
            (double)expected.top, (double)expected.right, (double)expected.bottom);
        _fail(file, line);
    }
}
