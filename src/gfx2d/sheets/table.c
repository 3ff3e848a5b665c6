#include "gfx2d/sheets/table.h"

#include "gfx2d/sheets/playback.h"
#include "gfx2d/sheets/table_layout.h"
#include "tecs/ecs.h"

#include <string.h>

static const char resource_name[] = "tecs.frameTable";

/// A world keeps its own copy, which no other thread can change during a frame.
typedef struct sheet_table {
    TECS_ARRAY(uint32_t) words;
    /// For each sheet, where its directory is: the places of tag 0, its tags and its slices.
    TECS_ARRAY(uint32_t) directories;
    TECS_ARRAY(uint32_t) trimmed; ///< The places of the trimmed frames of bound sheets.
    uint64_t version;             ///< Of the sheets.
} sheet_table;

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// Adds zeroed words and returns them, or null.
static uint32_t *extend(sheet_table *table, size_t count)
{
    if (!tecs_array_reserve(&table->words, table->words.count + count)) {
        return NULL;
    }
    uint32_t *words = memset(table->words.items + table->words.count, 0, count * sizeof *words);
    table->words.count += (uint32_t)count;
    return words;
}

static bool add_frame(sheet_table *table, const tecs_sheet_record *record, uint32_t frame)
{
    uint32_t place = table->words.count;
    uint32_t *words = extend(table, TECS_FRAME_WORDS);
    if (words == NULL) {
        return false;
    }
    tecs_frame_info info = tecs_contents_frame(record->contents, record->binding, frame);
    tecs_rect rect = info.rect;
    tecs_rect source = info.source;
    const float numbers[] = {info.sprite.u0, info.sprite.v0, info.sprite.u1, info.sprite.v1,
        (rect.x - source.x) / source.width, (rect.y - source.y) / source.height,
        rect.width / source.width, rect.height / source.height, source.width, source.height};
    words[TECS_FRAME_IMAGE] = info.sprite.image.id;
    memcpy(words + TECS_FRAME_REGION, numbers, sizeof numbers);
    bool is_trimmed = rect.x != source.x || rect.y != source.y || rect.width != source.width ||
        rect.height != source.height;
    return !is_trimmed || info.sprite.image.id == 0 || tecs_array_push(&table->trimmed, place);
}

static bool add_tag(
    sheet_table *table, const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t frames)
{
    uint32_t *words = extend(table, 1 + (size_t)tag->step_count * TECS_STEP_WORDS);
    if (words == NULL) {
        return false;
    }
    *words++ = tag->step_count;
    for (uint32_t step = 0; step < tag->step_count; step++) {
        *words++ = tecs_tag_step_start(contents, tag, step);
        *words++ = frames + (tecs_tag_frame(tag, step) - 1) * TECS_FRAME_WORDS;
    }
    return true;
}

static bool add_slice(sheet_table *table, const tecs_sheet_slice *slice, uint32_t frames)
{
    uint32_t *words = extend(table, 1 + (size_t)slice->key_count * TECS_KEY_WORDS);
    if (words == NULL) {
        return false;
    }
    *words++ = slice->key_count;
    for (uint32_t index = 0; index < slice->key_count; index++) {
        tecs_point pivot = tecs_slice_key_pivot(&slice->keys[index]);
        *words++ = frames + (slice->keys[index].frame - 1) * TECS_FRAME_WORDS;
        *words++ = bits_of(pivot.x);
        *words++ = bits_of(pivot.y);
    }
    return true;
}

static bool add_sheet(sheet_table *table, const tecs_sheet_record *record)
{
    const tecs_sheet_contents *contents = record->contents;
    uint32_t entry = table->words.count;
    bool added = extend(table, 1 + contents->tag_count + contents->slice_count) != NULL;
    uint32_t frames = table->words.count;
    for (uint32_t frame = 1; added && frame <= contents->frame_count; frame++) {
        added = add_frame(table, record, frame);
    }
    for (uint32_t index = 0; added && index <= contents->tag_count; index++) {
        table->words.items[entry++] = table->words.count;
        added = add_tag(
            table, contents, index == 0 ? &contents->whole : &contents->tags[index - 1], frames);
    }
    for (uint32_t index = 0; added && index < contents->slice_count; index++) {
        table->words.items[entry++] = table->words.count;
        added = add_slice(table, &contents->slices[index].given, frames);
    }
    return added;
}

/// The slot of the hash table that holds the frame with this key, or else the free one for it.
static uint32_t *trim_slot_of(const sheet_table *table, const uint32_t *key)
{
    uint32_t *words = table->words.items;
    uint32_t *slots = words + words[TECS_TABLE_TRIMS];
    uint32_t mask = words[TECS_TABLE_TRIM_MASK];
    uint32_t hash = 0;
    for (uint32_t word = 0; word < TECS_FRAME_KEY_WORDS; word++) {
        hash = (hash ^ key[word]) * TECS_TRIM_HASH_FACTOR;
        hash ^= hash >> 16;
    }
    uint32_t slot = hash & mask;
    while (slots[slot] != 0 &&
        memcmp(words + slots[slot], key, TECS_FRAME_KEY_WORDS * sizeof *key) != 0) {
        slot = (slot + 1) & mask;
    }
    return &slots[slot];
}

/// A plain `Sprite` has only an image and a region, by which the GPU finds how it was trimmed.
static bool add_trims(sheet_table *table)
{
    uint32_t size = 2;
    while (size < 2 * table->trimmed.count) {
        size *= 2;
    }
    uint32_t *slots = extend(table, size);
    if (slots == NULL) {
        return false;
    }
    uint32_t *words = table->words.items;
    words[TECS_TABLE_TRIMS] = (uint32_t)(slots - words);
    words[TECS_TABLE_TRIM_MASK] = size - 1;
    for (uint32_t index = 0; index < table->trimmed.count; index++) {
        uint32_t place = table->trimmed.items[index];
        *trim_slot_of(table, words + place) = place;
    }
    return true;
}

static bool is_itself(const tecs_sheet_record *record, uint32_t id)
{
    return tecs_sheets_handle_of(record).id == id;
}

static bool rebuild(sheet_table *table)
{
    table->version = 0;
    table->words.count = 0;
    table->trimmed.count = 0;
    table->directories.count = 0;
    bool built = extend(table, TECS_TABLE_HEADER_WORDS) != NULL;
    for (uint32_t id = 1; built && id <= tecs_sheets_count(); id++) {
        const tecs_sheet_record *record = tecs_sheets_get((tecs_sheet){id});
        built = tecs_array_push(&table->directories, table->words.count) &&
            (!is_itself(record, id) || add_sheet(table, record));
    }
    built = built && add_trims(table);
    table->version = built ? tecs_sheets_version() : 0;
    return built;
}

static void release(void *value)
{
    sheet_table *table = value;
    tecs_array_free(&table->words);
    tecs_array_free(&table->directories);
    tecs_array_free(&table->trimmed);
    tecs_free(table);
}

static sheet_table *table_of(const tecs_world *world)
{
    return tecs_resource_get(world, tecs_resource_key_find(resource_name));
}

/// Needs the lock. Null on failure.
static const sheet_table *current_table(tecs_world *world)
{
    sheet_table *table = table_of(world);
    if (table == NULL) {
        table = TECS_NEW(sheet_table);
        if (table == NULL ||
            tecs_resource_set(world, tecs_resource_key_intern(resource_name), table, release) !=
                TECS_OK) {
            tecs_free(table);
            return NULL;
        }
    }
    return table->version == tecs_sheets_version() || rebuild(table) ? table : NULL;
}

static tecs_result update(tecs_world *world, tecs_frame_table *out)
{
    const sheet_table *table = current_table(world);
    if (table == NULL) {
        return tecs_last_result();
    }
    out->words = table->words.items;
    out->count = table->words.count;
    out->version = table->version;
    out->epoch = table->version;
    out->clock[0] = tecs_animation_clock_of(world).steps;
    out->clock[1] = table->trimmed.count;
    return TECS_OK;
}

static tecs_result fill_table(tecs_world *world, tecs_frame_table *out)
{
    tecs_sheets_lock();
    tecs_result result = tecs_sheets_count() > 0 ? update(world, out) : TECS_OK;
    tecs_sheets_unlock();
    return result;
}

tecs_result tecs_table_share_of_frame(tecs_world *world, tecs_sprite sprite, tecs_point *share)
{
    *share = (tecs_point){1.0F, 1.0F};
    if (tecs_sheets_count() == 0) {
        return TECS_OK;
    }
    const sheet_table *table = current_table(world);
    if (table == NULL) {
        return tecs_last_result();
    }
    const uint32_t key[TECS_FRAME_KEY_WORDS] = {sprite.image.id, bits_of(sprite.u0),
        bits_of(sprite.v0), bits_of(sprite.u1), bits_of(sprite.v1)};
    uint32_t place = *trim_slot_of(table, key);
    if (place != 0) {
        tecs_rect trim;
        memcpy(&trim, table->words.items + place + TECS_FRAME_TRIM, sizeof trim);
        *share = (tecs_point){trim.width, trim.height};
    }
    return TECS_OK;
}

/// Needs the lock. A table that another thread has just made stale gives null, for one frame.
static const uint32_t *directory_of(const sheet_table *table, const tecs_sheet_record *record)
{
    if (table == NULL || record == NULL || table->version != tecs_sheets_version()) {
        return NULL;
    }
    return table->words.items + table->directories.items[tecs_sheets_handle_of(record).id - 1];
}

static uint32_t entry_of_tag(const tecs_sheet_contents *contents, const tecs_tag *tag)
{
    return tag == NULL || tag == &contents->whole ? 0 : 1 + (uint32_t)(tag - contents->tags);
}

uint32_t tecs_table_place_of_tag(const tecs_world *world, tecs_sheet sheet, uint32_t tag)
{
    uint32_t place = 0;
    tecs_sheets_lock();
    const tecs_sheet_record *record = tecs_sheets_get(sheet);
    const uint32_t *directory = directory_of(table_of(world), record);
    if (directory != NULL) {
        place = directory[entry_of_tag(record->contents, tecs_contents_tag(record->contents, tag))];
    }
    tecs_sheets_unlock();
    return place;
}

/// The places of the tag and the slice, and then the line of the phase.
static tecs_playback playback_of(const sheet_table *table, const tecs_animation *animation,
    uint32_t slice_id, tecs_animation_clock clock)
{
    const tecs_sheet_record *record = tecs_sheets_get(animation->sheet);
    const uint32_t *directory = directory_of(table, record);
    if (directory == NULL) {
        return (tecs_playback){0};
    }
    const tecs_sheet_contents *contents = record->contents;
    const tecs_tag *tag = tecs_animation_tag(animation);
    const tecs_slice *slice = slice_id != 0 ? tecs_contents_slice(contents, slice_id) : NULL;
    tecs_phase_line line = tecs_animation_line(animation, tag, clock);
    return (tecs_playback){{directory[entry_of_tag(contents, tag)],
        slice != NULL ? directory[1 + contents->tag_count + (slice - contents->slices)] : 0,
        line.start, line.gain_low, line.gain_high}};
}

static void pack(
    tecs_world *world, const tecs_archetype *archetype, tecs_row_range rows, tecs_playback *out)
{
    const tecs_animation *animations = tecs_archetype_read(archetype, TECS_ID(tecs_animation));
    const tecs_pivot *pivots = tecs_archetype_read(archetype, TECS_ID(tecs_pivot));
    const sheet_table *table = table_of(world);
    tecs_animation_clock clock = tecs_animation_clock_of(world);
    tecs_sheets_lock();
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        *out++ =
            playback_of(table, &animations[row], pivots != NULL ? pivots[row].slice : 0, clock);
    }
    tecs_sheets_unlock();
}

const tecs_frame_picker tecs_sheet_picker = {tecs_id_of_tecs_animation, fill_table, pack};
