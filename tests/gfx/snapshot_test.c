/// Snapshots refer to images and materials by name. None of this needs a GPU.
#include "ecs/snapshot_support.h"
#include "tecs/gfx.h"

/// Changes the first letter of a name in the snapshot.
static void misspell(const char *name)
{
    find_in_saved(name, strlen(name))[0] = 'x';
    reseal();
}

TEST(a_sprite_finds_its_image_by_name_even_before_that_is_loaded)
{
    assert_ok(tecs_gfx_install(world));
    tecs_image hero = tecs_image_id("hero.png");
    tecs_entity entity = SPAWN(TECS_VALUE(tecs_sprite, tecs_sprite_of(hero)));
    tecs_entity blank = SPAWN(TECS_DEFAULT(tecs_sprite));
    save();
    load();
    assert_int_equal(TECS_GET(world, entity, tecs_sprite)->image.id, hero.id);
    assert_int_equal(TECS_GET(world, blank, tecs_sprite)->image.id, 0);
    misspell("hero.png");
    load();
    assert_string_equal(
        tecs_image_name_of(TECS_GET(world, entity, tecs_sprite)->image), "xero.png");
}

TEST(an_unknown_material_refuses_the_load)
{
    assert_ok(tecs_gfx_install(world));
    uint32_t circle = tecs_material_id("circle");
    tecs_entity entity = SPAWN(TECS_VALUE(tecs_material, {circle, 0.5F}));
    save();
    load();
    assert_int_equal(TECS_GET(world, entity, tecs_material)->id, circle);
    misspell("circle");
    assert_load_refused(TECS_ERR_NOT_FOUND, "unknown material 'xircle'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_sprite_finds_its_image_by_name_even_before_that_is_loaded),
        CASE(an_unknown_material_refuses_the_load),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tecs_buffer_free(&saved);
    return failures != 0;
}
