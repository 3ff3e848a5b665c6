/// Plays every Aseprite export among the examples and under the folder that TECS_CORPUS names, and
/// compares what is drawn with the JSON and the PNG as read here.
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "formats/image.h"
#include "sheets/support.h"
#include "tecs/data.h"

#include <SDL3/SDL_filesystem.h>
#include <stdlib.h>

typedef struct played {
    const tecs_json *frames;
    tecs_bitmap image;
    tecs_entity entity;
} played;

static int number(const tecs_json *owner, const char *object, const char *key)
{
    return (int)tecs_json_number(
        tecs_json_get(object != NULL ? tecs_json_get(owner, object) : owner, key), 0);
}

/// Aseprite writes the members of an object in order.
static const tecs_json *frame_at(const tecs_json *frames, int index)
{
    const char *key = NULL;
    const tecs_json *frame = tecs_json_at(frames, (size_t)index);
    for (; tecs_json_kind_of(frames) == TECS_JSON_OBJECT && index >= 0; index--) {
        frame = tecs_json_next(frames, &key);
    }
    return frame;
}

/// Checks the frame in the middle of its time, and then lets the rest pass.
static void expect_frame(const played *sheet, int index)
{
    const tecs_json *frame = frame_at(sheet->frames, index);
    TECS_GET_MUT(world, sheet->entity, tecs_animation)->speed =
        (float)(number(frame, NULL, "duration") / 2000.0 / STEP);
    run_steps(1);
    assert_int_equal(tecs_animation_frame_of(world, sheet->entity), index + 1);
    int left = number(frame, "spriteSourceSize", "x");
    int top = number(frame, "spriteSourceSize", "y");
    for (int y = 0; y < number(frame, "frame", "h") && top + y < HEIGHT; y++) {
        for (int x = 0; x < number(frame, "frame", "w") && left + x < WIDTH; x++) {
            size_t row = (size_t)number(frame, "frame", "y") + (size_t)y;
            const uint8_t *texel = sheet->image.rgba +
                4 * (row * sheet->image.width + (size_t)number(frame, "frame", "x") + (size_t)x);
            assert_pixel(left + x, top + y,
                texel[3] > 127 ? (uint32_t)texel[0] << 16 | (uint32_t)texel[1] << 8 | texel[2]
                               : BLACK);
        }
    }
    update(STEP);
}

static void expect_order(const played *sheet, int from, int to, const char *direction)
{
    int way = strstr(direction, "reverse") != NULL ? -1 : 1;
    int first = way > 0 ? from : to;
    for (int count = 0; count <= to - from; count++) {
        expect_frame(sheet, first + way * count);
    }
    for (int count = to - from - 1; strstr(direction, "pingpong") != NULL && count > 0; count--) {
        expect_frame(sheet, first + way * count);
    }
    expect_frame(sheet, first);
}

static void play_export(const char *path, const tecs_json *root)
{
    tecs_sheet sheet = tecs_sheet_load(path, NULL);
    assert_string_equal(error_if(sheet.id == 0), "");
    const char *image = tecs_image_name_of(tecs_sheet_sprite(sheet, 1).image);
    played subject = {tecs_json_get(root, "frames"), {0}, spawn_sprite(0, 0, 1, (tecs_image){0})};
    assert_ok(tecs_bitmap_load(image, &subject.image));
    SET(subject.entity, tecs_pivot, {0});

    const tecs_json *tags = tecs_json_get(tecs_json_get(root, "meta"), "frameTags");
    for (size_t index = 0; index < tecs_json_length(tags); index++) {
        const tecs_json *tag = tecs_json_at(tags, index);
        assert_ok(tecs_animation_play(
            world, subject.entity, sheet, tecs_json_string(tecs_json_get(tag, "name"), ""), NULL));
        expect_order(&subject, number(tag, NULL, "from"), number(tag, NULL, "to"),
            tecs_json_string(tecs_json_get(tag, "direction"), ""));
    }
    assert_ok(tecs_animation_play(world, subject.entity, sheet, NULL, NULL));
    expect_order(&subject, 0, (int)tecs_json_length(subject.frames) - 1, "forward");
    print_message("played %s\n", tecs_path_name(path));
    assert_ok(tecs_despawn(world, subject.entity));
    assert_ok(tecs_image_release(image));
    tecs_free(subject.image.rgba);
}

static int play_folder(const char *folder)
{
    int count = 0;
    char **names = SDL_GlobDirectory(folder, NULL, 0, NULL);
    assert_non_null(names);
    for (char **name = names; *name != NULL; name++) {
        const char *extension = strrchr(*name, '.');
        if (extension == NULL || strcmp(extension, ".json") != 0) {
            continue;
        }
        tecs_path path;
        tecs_file_contents text;
        assert_ok(tecs_path_join(&path, folder, *name));
        assert_ok(tecs_path_resolve(&path, path.text));
        assert_ok(tecs_file_read(path.text, TECS_MAX_JSON_SIZE, &text));
        tecs_json *root = tecs_json_parse((const char *)text.bytes, text.size, NULL);
        if (tecs_json_get(root, "frames") != NULL && tecs_json_get(root, "meta") != NULL) {
            play_export(path.text, root);
            count++;
        }
        tecs_json_free(root);
        tecs_free(text.bytes);
    }
    SDL_free((void *)names);
    return count;
}

TEST(every_export_plays_in_order)
{
    const char *corpus = getenv("TECS_CORPUS");
    if (corpus != NULL && corpus[0] != '\0') {
        (void)play_folder(corpus);
    }
    assert_true(play_folder(TECS_EXAMPLES_FOLDER) > 0);
}

SUITE(exports, GFX_CASE(every_export_plays_in_order));
