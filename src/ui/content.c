/// Gives leaves their natural size: from numbers, a sprite or text.
#include "gfx2d/text/fonts.h"
#include "tecs/gfx/draw.h"
#include "tecs/gfx/text.h"
#include "ui/ui.h"

#include <math.h>
#include <string.h>

float tecs_ui_wrap_width(const tecs_ui_node *node, float width)
{
    // A wrap width of 0 would mean none.
    return fmaxf(width / node->intrinsic.scale, 1.0F / 64);
}

static float height_of_text(const tecs_flex_node *flex, float width)
{
    const tecs_ui_node *node = tecs_ui_node_of(flex);
    tecs_text_metrics metrics;
    // The same text was measured without failure when it changed.
    if (width >= flex->content.max_width ||
        tecs_text_measure(TECS_GET(node->world, node->entity, tecs_text),
            tecs_ui_wrap_width(node, width), &metrics) != TECS_OK) {
        return flex->content.height;
    }
    return ceilf(metrics.height * node->intrinsic.scale);
}

static tecs_result measure_text(
    const tecs_text *text, const tecs_ui_intrinsic *intrinsic, tecs_flex_content *content)
{
    tecs_text_metrics metrics;
    TECS_TRY(tecs_text_measure(text, intrinsic->wrap ? 0 : text->wrap_width, &metrics));
    float scale = intrinsic->scale;
    // Rounded up, so that the box is never too narrow for the lines that it was made for.
    content->max_width = ceilf(metrics.width * scale);
    float least = intrinsic->wrap ? ceilf(metrics.widest_word * scale) : content->max_width;
    content->min_width = fmaxf(content->min_width, least);
    content->height = ceilf(metrics.height * scale);
    content->baseline = metrics.baseline * scale;
    content->height_at = intrinsic->wrap ? height_of_text : NULL;
    return TECS_OK;
}

static tecs_result measure(
    const tecs_ui_node *node, const tecs_ui_intrinsic *intrinsic, tecs_flex_content *content)
{
    content->min_width = intrinsic->min_width * intrinsic->scale;
    if (intrinsic->source == TECS_UI_SOURCE_TEXT) {
        return measure_text(TECS_GET(node->world, node->entity, tecs_text), intrinsic, content);
    }
    tecs_point size = {intrinsic->width, intrinsic->height};
    if (intrinsic->source == TECS_UI_SOURCE_IMAGE) {
        size = node->sprite_size;
        content->aspect_ratio = size.x > 0 && size.y > 0 ? fminf(size.x / size.y, 1e6F) : 0;
        size.y = 0;
    }
    content->max_width = size.x * intrinsic->scale;
    content->height = size.y * intrinsic->scale;
    return TECS_OK;
}

static uint64_t hash_floats(uint64_t hash, float first, float second)
{
    const float both[] = {first, second};
    uint64_t bits;
    memcpy(&bits, both, sizeof bits);
    return tecs_hash_mix(hash, bits);
}

static uint64_t hash_content(const tecs_ui_node *node, const tecs_ui_intrinsic *intrinsic)
{
    uint64_t hash = tecs_hash_mix(1, 2 * (uint64_t)intrinsic->source + intrinsic->wrap + 2);
    hash = hash_floats(hash, intrinsic->width, intrinsic->height);
    hash = hash_floats(hash, intrinsic->min_width, intrinsic->scale);
    if (intrinsic->source == TECS_UI_SOURCE_IMAGE) {
        hash = hash_floats(hash, node->sprite_size.x, node->sprite_size.y);
    } else if (intrinsic->source == TECS_UI_SOURCE_TEXT) {
        const tecs_text *text = TECS_GET(node->world, node->entity, tecs_text);
        hash = tecs_hash_mix(tecs_hash_mix(hash, text->font.id), tecs_fonts_version());
        hash = hash_floats(hash, text->size, intrinsic->wrap ? 0 : text->wrap_width);
        for (const char *byte = text->text; byte != NULL && *byte != '\0'; byte++) {
            hash = tecs_hash_mix(hash, (uint8_t)*byte);
        }
    }
    return hash;
}

static tecs_result check_source(const tecs_ui_node *node, const tecs_ui_intrinsic *intrinsic)
{
    bool is_text = intrinsic->source == TECS_UI_SOURCE_TEXT;
    if ((!is_text && intrinsic->source != TECS_UI_SOURCE_IMAGE) ||
        tecs_has(node->world, node->entity, is_text ? TECS_ID(tecs_text) : TECS_ID(tecs_sprite))) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_NOT_FOUND,
        "entity %" PRIu64 " has an Intrinsic with the source \"%s\", but no %s", node->entity,
        is_text ? "text" : "image", is_text ? "Text" : "Sprite");
}

tecs_result tecs_ui_sync_content(tecs_ui *ui, tecs_ui_node *node)
{
    const tecs_ui_intrinsic *intrinsic = TECS_GET(ui->world, node->entity, tecs_ui_intrinsic);
    if (intrinsic != NULL) {
        TECS_TRY(check_source(node, intrinsic));
    }
    uint64_t hash = intrinsic != NULL ? hash_content(node, intrinsic) : 0;
    if (hash == node->content_hash) {
        return TECS_OK;
    }
    tecs_flex_content content = {0};
    TECS_TRY(tecs_ui_check(node->entity, TECS_ID(tecs_ui_intrinsic), intrinsic));
    if (intrinsic != NULL && measure(node, intrinsic, &content) != TECS_OK) {
        return tecs_fail(
            tecs_last_result(), "entity %" PRIu64 ": %s", node->entity, tecs_last_error());
    }
    node->intrinsic = intrinsic != NULL ? *intrinsic : (tecs_ui_intrinsic){0};
    node->content_hash = hash;
    node->flex.content = content;
    tecs_flex_invalidate(&node->flex);
    tecs_ui_touch(node);
    return TECS_OK;
}
