/// Lays out the texts that changed, and keeps the results by entity.
#include "gfx2d/text/blocks.h"

#include "scene/describe.h"
#include "tecs/ecs.h"

#include <stdatomic.h>
#include <string.h>

typedef struct text_state {
    tecs_map blocks; ///< By entity.
    tecs_query *query;
    uint64_t seen;          ///< The world's write counter, when sizes were last reported.
    uint64_t fonts_version; ///< Likewise.
    uint64_t layouts;
} text_state;

/// 0 until some world has text.
static _Atomic uint32_t state_key;

static text_state *state_of(const tecs_world *world)
{
    tecs_resource_key key = {atomic_load(&state_key)};
    return world != NULL && key.id != 0 ? tecs_resource_get(world, key) : NULL;
}

static void free_block(tecs_text_block *block)
{
    if (block != NULL) {
        tecs_buffer_free(&block->string);
        tecs_array_free(&block->glyphs);
        tecs_array_free(&block->parts);
        tecs_free(block);
    }
}

static bool is_current(const tecs_text_block *block, const tecs_text *text, uint64_t revision)
{
    const tecs_text *old = &block->text;
    return block->is_laid_out && block->revision == revision && old->font.id == text->font.id &&
        old->size == text->size && old->align == text->align &&
        old->wrap_width == text->wrap_width && strcmp(old->text, tecs_text_string(text)) == 0;
}

static tecs_result keep_glyphs(tecs_text_block *block, const tecs_text_layout *layout)
{
    if (!tecs_array_reserve(&block->glyphs, layout->glyphs.count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t row = 0; row < layout->lines.count; row++) {
        const tecs_text_line *line = &layout->lines.items[row];
        int64_t baseline = (int64_t)row * layout->grid.line_height + layout->grid.ascent;
        for (uint32_t index = 0; index < line->glyph_count; index++) {
            const tecs_laid_glyph *glyph = &layout->glyphs.items[line->first_glyph + index];
            tecs_placed_glyph placed = {(float)((double)(glyph->pen + glyph->x) * layout->step),
                (float)((double)(baseline + glyph->y) * layout->step), glyph->id};
            if (!glyph->is_blank) {
                tecs_array_append(&block->glyphs, placed);
            }
        }
    }
    return TECS_OK;
}

static void empty_block(tecs_text_block *block)
{
    block->text = (tecs_text){0};
    block->string.size = 0;
    block->glyphs.count = 0;
    block->is_laid_out = false;
    block->has_parts = false;
}

static tecs_result lay_out(tecs_text_block *block, const tecs_text *text, uint64_t revision)
{
    empty_block(block);
    const tecs_text_layout *layout = tecs_text_lay_out(text);
    if (layout == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_buffer_append(&block->string, layout->string, strlen(layout->string) + 1));
    TECS_TRY(keep_glyphs(block, layout));
    block->text = *text;
    block->text.text = (const char *)block->string.bytes;
    block->text.width = layout->metrics.width;
    block->text.height = layout->metrics.height;
    block->revision = revision;
    block->is_laid_out = true;
    return TECS_OK;
}

static tecs_text_block *find_block(text_state *state, tecs_entity entity)
{
    tecs_text_block *block = tecs_map_get(&state->blocks, entity);
    if (block == NULL) {
        block = TECS_NEW(tecs_text_block);
        if (block == NULL || !tecs_map_set(&state->blocks, entity, block)) {
            tecs_free(block);
            return NULL;
        }
    }
    return block;
}

tecs_text_block *tecs_text_block_of(tecs_world *world, tecs_entity entity, const tecs_text *text)
{
    text_state *state = state_of(world);
    tecs_text_block *block = find_block(state, entity);
    const tecs_font_record *font = tecs_font_record_of(text->font);
    if (block == NULL || font == NULL) {
        return NULL;
    }
    if (is_current(block, text, font->revision)) {
        return block;
    }
    // As with a quad, wild values written straight into the column hide it.
    if (tecs_text_check(text) != TECS_OK) {
        empty_block(block);
        return block;
    }
    state->layouts++;
    return lay_out(block, text, font->revision) == TECS_OK ? block : NULL;
}

/// Only the rows whose size changed are marked.
static tecs_result report_sizes(const tecs_rows *rows, tecs_row_range range)
{
    tecs_text *texts = (tecs_text *)TECS_READ(rows, tecs_text);
    for (uint32_t row = range.first; row < range.first + range.count; row++) {
        const tecs_text_block *block =
            tecs_text_block_of(rows->world, rows->entities[row], &texts[row]);
        if (block == NULL) {
            return tecs_last_result();
        }
        if (texts[row].width != block->text.width || texts[row].height != block->text.height) {
            texts[row].width = block->text.width;
            texts[row].height = block->text.height;
            tecs_archetype_mark_rows(rows->archetype, TECS_ID(tecs_text), row, 1);
        }
    }
    return TECS_OK;
}

static tecs_result lay_out_changes(tecs_world *world, double dt, void *user)
{
    (void)dt;
    text_state *state = user;
    uint64_t fonts_version = tecs_fonts_version();
    uint64_t since = fonts_version == state->fonts_version ? state->seen : 0;
    tecs_rows rows = tecs_query_rows(state->query);
    while (tecs_rows_next(&rows)) {
        tecs_row_range range = {0};
        while (tecs_archetype_next_change(rows.archetype, TECS_ID(tecs_text), since, &range)) {
            tecs_fonts_lock();
            tecs_result result = report_sizes(&rows, range);
            tecs_fonts_unlock();
            TECS_TRY(result);
        }
    }
    state->seen = tecs_world_write_counter(world);
    state->fonts_version = fonts_version;
    return TECS_OK;
}

static tecs_result forget_blocks(tecs_rows *rows)
{
    text_state *state = state_of(rows->world);
    for (uint32_t row = 0; state != NULL && row < rows->count; row++) {
        free_block(tecs_map_remove(&state->blocks, rows->entities[row]));
    }
    return TECS_OK;
}

static void free_state(void *value)
{
    text_state *state = value;
    uint32_t cursor = 0;
    tecs_text_block *block;
    while ((block = tecs_map_next(&state->blocks, &cursor)) != NULL) {
        free_block(block);
    }
    tecs_map_free(&state->blocks);
    tecs_free(state);
}

static tecs_result add_state(tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_intern("tecs.text");
    text_state *state = key.id != 0 ? TECS_NEW(text_state) : NULL;
    if (state == NULL) {
        return tecs_last_result();
    }
    atomic_store(&state_key, key.id);
    tecs_result result = tecs_resource_set(world, key, state, free_state);
    if (result != TECS_OK) {
        free_state(state);
    }
    return result;
}

static tecs_result install(tecs_world *world, const void *options)
{
    (void)options;
    tecs_component text = TECS_ID(tecs_text);
    TECS_TRY(tecs_check_registered(&text, 1));
    TECS_TRY(add_state(world));
    text_state *state = state_of(world);
    state->query = tecs_query_create(world,
        &(tecs_query_desc){
            .read = {text}, .type = TECS_QUERY_UNFILTERED, .on_removed = forget_blocks});
    if (state->query == NULL) {
        return tecs_last_result();
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "tecs.LayOutText",
            .phase = TECS_PHASE_PRE_RENDER,
            .tick = lay_out_changes,
            .user = state});
}

tecs_result tecs_text_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = "tecs.text", .install = install};
    if (world == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "installing text needs a world");
    }
    return tecs_plugin_install(world, &plugin, NULL);
}

bool tecs_text_is_used(const tecs_world *world)
{
    const text_state *state = state_of(world);
    return state != NULL && tecs_query_count(state->query) != 0;
}

uint64_t tecs_text_layouts(const tecs_world *world)
{
    const text_state *state = state_of(world);
    return state != NULL ? state->layouts : 0;
}
