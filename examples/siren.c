/// A tone on an entity that circles the listener. Its sound pans, and its pitch swings.
#include <math.h>
#include <tecs/tecs.h>

enum {
    RATE = 48000,
    PERIOD = 100,
};

static void circle(tecs_rows *rows, float dt)
{
    tecs_sound *sounds = TECS_WRITE(rows, tecs_sound);
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    for (uint32_t i = 0; i < rows->count; i++) {
        at[i].rotation += dt;
        sounds[i].x = sinf(at[i].rotation);
        sounds[i].z = -cosf(at[i].rotation);
        sounds[i].pitch = 1 + 0.2F * sinf(6 * at[i].rotation);
        at[i].x = 640 + 250 * sounds[i].x;
        at[i].y = 360 + 250 * sounds[i].z;
    }
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    (void)user;
    float wave[PERIOD];
    for (int i = 0; i < PERIOD; i++) {
        wave[i] = 0.3F * sinf(6.2831853F * (float)i / PERIOD);
    }
    tecs_sound siren = tecs_sound_of(
        tecs_audio_upload(tecs_app_audio(app), "tone", &(tecs_asset_sound){RATE, 1, PERIOD, wave}));
    siren.loop = true;
    siren.spatial = true;
    if (siren.clip.id == 0 ||
        TECS_SPAWN(world, TECS_VALUE(tecs_sound, siren), TECS_VALUE(tecs_size2d, {60, 60}),
            TECS_VALUE(tecs_material, {tecs_material_id("circle"), 0})) == 0) {
        return tecs_last_result();
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.phase = TECS_PHASE_UPDATE,
            .query.write = {TECS_ID(tecs_sound), TECS_ID(tecs_transform2d)},
            .run = circle});
}

int main(int argc, char **argv)
{
    return tecs_app_main(argc, argv, &(tecs_app_desc){.plugin = install});
}
