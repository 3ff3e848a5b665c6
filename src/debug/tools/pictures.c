/// Tools that look at what the renderer drew.
#include "debug/tools/builtin.h"

#include "base/compiler.h"
#include "base/file.h"
#include "base/memory.h"
#include "debug/tools/fields.h"
#include "formats/image.h"

#include <math.h>

enum {
    REMEMBERED = 8
};

typedef struct shot {
    uint32_t id;
    uint32_t width, height;
    uint64_t frame;
    size_t size;
    tecs_path path; ///< Empty if it was not saved.
} shot;

static shot shots[REMEMBERED];
static uint32_t shot_count;

static tecs_result need_renderer(const tecs_mcp_call *call, tecs_renderer **renderer)
{
    *renderer = tecs_mcp_game_of(call)->renderer;
    return *renderer != NULL
        ? TECS_OK
        : tecs_fail(TECS_ERR_STATE, "the game is headless; run it with a window or --offscreen");
}

static tecs_result describe_renderer(tecs_mcp_call *call)
{
    const tecs_debug_game *game = tecs_mcp_game_of(call);
    tecs_mcp_put_boolean(call, call->result, "available", game->renderer != NULL);
    tecs_mcp_put_number(call, call->result, "width", game->target_size.width);
    tecs_mcp_put_number(call, call->result, "height", game->target_size.height);
    if (game->renderer != NULL) {
        tecs_renderer_stats stats = tecs_renderer_get_stats(game->renderer);
        tecs_mcp_put_number(call, call->result, "frames", (double)stats.frames);
        tecs_put_struct(call, "sprites", &tecs_domain_stats_layout, &stats.sprites);
        tecs_put_struct(call, "meshes", &tecs_domain_stats_layout, &stats.meshes);
        tecs_put_struct(call, "lights", &tecs_light_stats_layout, &stats.lights);
        tecs_put_struct(call, "graph", &tecs_graph_stats_layout, &stats.graph);
    }
    return TECS_OK;
}

/// Before the first frame it gives no pixels, and asks once for another turn.
static tecs_result read_frame(tecs_mcp_call *call, tecs_pixels *pixels)
{
    tecs_renderer *renderer = NULL;
    TECS_TRY(need_renderer(call, &renderer));
    call->again = call->turn == 0 && tecs_renderer_get_stats(renderer).frames == 0;
    return call->again ? TECS_OK : tecs_renderer_read_pixels(renderer, pixels);
}

/// Averages squares of `factor` pixels a side, in place.
static void shrink(tecs_bitmap *bitmap, uint32_t factor)
{
    tecs_bitmap small = {
        TECS_MAX(bitmap->width / factor, 1), TECS_MAX(bitmap->height / factor, 1), bitmap->rgba};
    size_t across = TECS_MIN(factor, bitmap->width);
    size_t down = TECS_MIN(factor, bitmap->height);
    size_t stride = (size_t)bitmap->width * TECS_BITMAP_PIXEL_SIZE;
    for (size_t pixel = 0; pixel < (size_t)small.width * small.height; pixel++) {
        const uint8_t *corner = bitmap->rgba + pixel / small.width * down * stride +
            pixel % small.width * across * TECS_BITMAP_PIXEL_SIZE;
        uint64_t sums[TECS_BITMAP_PIXEL_SIZE] = {0};
        for (size_t row = 0; row < down; row++) {
            for (size_t byte = 0; byte < across * TECS_BITMAP_PIXEL_SIZE; byte++) {
                sums[byte % TECS_BITMAP_PIXEL_SIZE] += corner[row * stride + byte];
            }
        }
        for (size_t channel = 0; channel < TECS_BITMAP_PIXEL_SIZE; channel++) {
            small.rgba[pixel * TECS_BITMAP_PIXEL_SIZE + channel] =
                (uint8_t)(sums[channel] / TECS_MAX(across * down, 1));
        }
    }
    *bitmap = small;
}

static void put_shot(tecs_mcp_call *call, const shot *taken)
{
    tecs_mcp_put_number(call, call->result, "id", taken->id);
    tecs_mcp_put_string(
        call, call->result, "path", taken->path.text[0] != '\0' ? taken->path.text : NULL);
    tecs_mcp_put_number(call, call->result, "width", taken->width);
    tecs_mcp_put_number(call, call->result, "height", taken->height);
    tecs_mcp_put_number(call, call->result, "frame", (double)taken->frame);
    tecs_mcp_put_number(call, call->result, "bytes", (double)taken->size);
}

static tecs_result deliver(tecs_mcp_call *call, shot *taken, const void *png)
{
    if (taken->path.text[0] != '\0') {
        TECS_TRY(tecs_file_write_atomic(taken->path.text, png, taken->size));
        taken->id = ++shot_count;
        shots[taken->id % REMEMBERED] = *taken;
    }
    put_shot(call, taken);
    tecs_buffer text = {0};
    TECS_TRY(tecs_base64_encode(png, taken->size, TECS_BASE64_STANDARD, &text));
    tecs_json *image = tecs_mcp_put_object(call, call->content, NULL);
    tecs_mcp_put_string(call, image, "type", "image");
    tecs_mcp_put_string(call, image, "mimeType", "image/png");
    tecs_mcp_put(call, image, "data", tecs_json_new_string((const char *)text.bytes, text.size));
    tecs_buffer_free(&text);
    return TECS_OK;
}

static tecs_result take_screenshot(tecs_mcp_call *call)
{
    shot taken = {.frame = tecs_mcp_game_of(call)->frame};
    const char *name = tecs_text_argument(call, tecs_has_argument(call, "path") ? "path" : "name");
    TECS_TRY(tecs_flag_argument(call, "save") ? tecs_writable_file(name, &taken.path) : TECS_OK);
    tecs_pixels pixels = {0};
    TECS_TRY(read_frame(call, &pixels));
    if (call->again) {
        return TECS_OK;
    }
    tecs_bitmap bitmap = {pixels.width, pixels.height, pixels.rgba};
    double widest = tecs_number_argument(call, "maxWidth");
    if (widest > 0 && bitmap.width > widest) {
        shrink(&bitmap, (uint32_t)ceil(bitmap.width / widest));
    }
    taken.width = bitmap.width;
    taken.height = bitmap.height;
    void *png = NULL;
    tecs_result result = tecs_png_encode(&bitmap, &png, &taken.size);
    tecs_pixels_free(&pixels);
    result = result == TECS_OK ? deliver(call, &taken, png) : result;
    tecs_free(png);
    return result;
}

static tecs_result describe_screenshot(tecs_mcp_call *call)
{
    uint32_t id = (uint32_t)tecs_number_argument(call, "id");
    if (shots[id % REMEMBERED].id != id) {
        return tecs_fail(
            TECS_ERR_NOT_FOUND, "screenshot %u is not among the last %d saved", id, REMEMBERED);
    }
    put_shot(call, &shots[id % REMEMBERED]);
    return TECS_OK;
}

static double coordinate(const tecs_json *point, const char *key, size_t index)
{
    return floor(tecs_json_number(
        tecs_json_get(point, key), tecs_json_number(tecs_json_at(point, index), NAN)));
}

static tecs_result put_samples(tecs_mcp_call *call, const tecs_pixels *pixels)
{
    static const char *const channels[] = {"r", "g", "b", "a"};

    const tecs_json *points = tecs_json_get(call->arguments, "points");
    tecs_json *list = tecs_mcp_put_array(call, call->result, "pixels");
    for (size_t index = 0; index < tecs_json_length(points); index++) {
        double x = coordinate(tecs_json_at(points, index), "x", 0);
        double y = coordinate(tecs_json_at(points, index), "y", 1);
        if (!(x >= 0 && x < pixels->width && y >= 0 && y < pixels->height)) {
            return tecs_fail(TECS_ERR_ARGUMENT, "points[%zu] needs an x and a y within %u by %u",
                index, pixels->width, pixels->height);
        }
        const uint8_t *rgba =
            pixels->rgba + ((size_t)y * pixels->width + (size_t)x) * TECS_BITMAP_PIXEL_SIZE;
        tecs_json *entry = tecs_mcp_put_object(call, list, NULL);
        tecs_mcp_put_number(call, entry, "x", x);
        tecs_mcp_put_number(call, entry, "y", y);
        for (size_t channel = 0; channel < TECS_COUNT_OF(channels); channel++) {
            tecs_mcp_put_number(call, entry, channels[channel], rgba[channel]);
        }
    }
    return TECS_OK;
}

static tecs_result sample_pixels(tecs_mcp_call *call)
{
    tecs_pixels pixels = {0};
    TECS_TRY(read_frame(call, &pixels));
    tecs_result result = call->again ? TECS_OK : put_samples(call, &pixels);
    tecs_pixels_free(&pixels);
    return result;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"render_info", "The target's size, and what the latest frame uploaded and drew.",
        TECS_NO_ARGUMENTS, describe_renderer, .read_only = true},
    {"screenshot", "Returns the latest frame as an image, and saves it in the writable folder.",
        TECS_SCHEMA("properties": {
            "name": {"type": "string", "default": "screenshot.png"},
            "path": {"type": "string", "description": "In place of name."},
            "save": {"type": "boolean", "default": true},
            "maxWidth": {"type": "integer", "minimum": 1,
                "description": "Shrinks it by a whole factor to fit."}}),
        .run = take_screenshot},
    {"screenshot_info", "The path, size and frame of one of the last 8 saved screenshots.",
        TECS_SCHEMA("required": ["id"], "properties": {
            "id": {"type": "integer", "minimum": 1, "maximum": 4294967295}}),
        describe_screenshot, .read_only = true},
    {"sample_pixels", "The colours, from 0 to 255, at points of the latest frame, "
        "each {\"x\": 3, \"y\": 4} or [3, 4].",
        TECS_SCHEMA("required": ["points"], "properties": {
            "points": {"type": "array", "maxItems": 4096, "items": {"type": ["object", "array"]}}}),
        sample_pixels, .read_only = true},
};
// clang-format on

const tecs_tool_set tecs_picture_tools = {tools, TECS_COUNT_OF(tools)};
