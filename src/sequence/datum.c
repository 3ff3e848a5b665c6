#include "sequence/datum.h"

#include <math.h>
#include <string.h>

const tecs_datum tecs_datum_nil = {0};

static uint32_t count_of(const tecs_datum *datum)
{
    return datum != NULL && datum->kind == TECS_DATUM_TABLE ? datum->count : 0;
}

static bool has_number(const tecs_datum *datum)
{
    return datum->kind == TECS_DATUM_BOOLEAN || datum->kind == TECS_DATUM_NUMBER;
}

static bool has_text(const tecs_datum *datum)
{
    return datum->kind == TECS_DATUM_STRING || datum->kind == TECS_DATUM_BINDING;
}

const tecs_datum *tecs_datum_at(const tecs_datum *table, uint32_t index)
{
    return index < count_of(table) ? &table->items[index] : &tecs_datum_nil;
}

const tecs_datum *tecs_datum_get(const tecs_datum *table, const char *key)
{
    for (uint32_t index = 0; key != NULL && index < count_of(table); index++) {
        const tecs_datum *item = &table->items[index];
        if (item->key != NULL && strcmp(item->key, key) == 0) {
            return item;
        }
    }
    return &tecs_datum_nil;
}

typedef struct extent {
    size_t datums;
    size_t characters;
} extent;

static size_t size_of(extent total)
{
    return total.datums * sizeof(tecs_datum) + total.characters;
}

static tecs_result check_value(const tecs_datum *datum)
{
    if ((unsigned)datum->kind > TECS_DATUM_TABLE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "data has the unknown kind %d", (int)datum->kind);
    }
    if (has_number(datum) && !isfinite(datum->number)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "data holds %g; use finite numbers", datum->number);
    }
    if ((has_text(datum) && datum->text == NULL) || (count_of(datum) > 0 && datum->items == NULL)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "data has a null text or null items");
    }
    return TECS_OK;
}

static tecs_result measure(const tecs_datum *datum, uint32_t depth, extent *total)
{
    TECS_TRY(check_value(datum));
    total->datums++;
    total->characters += datum->key != NULL ? strlen(datum->key) + 1 : 0;
    total->characters += has_text(datum) ? strlen(datum->text) + 1 : 0;
    if (depth > TECS_MAX_DATUM_DEPTH || size_of(*total) > TECS_MAX_DATUM_SIZE) {
        return tecs_fail(TECS_ERR_LIMIT, "data may nest %d deep and take %zu MiB",
            TECS_MAX_DATUM_DEPTH, TECS_MAX_DATUM_SIZE >> 20);
    }
    for (uint32_t index = 0; index < count_of(datum); index++) {
        TECS_TRY(measure(&datum->items[index], depth + 1, total));
    }
    return TECS_OK;
}

typedef struct placement {
    tecs_datum *datums;
    char *characters;
} placement;

static const char *place_text(placement *next, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    next->characters += size;
    return memcpy(next->characters - size, text, size);
}

static void place(placement *next, tecs_datum *copy, const tecs_datum *datum)
{
    tecs_datum *items = next->datums;
    *copy = (tecs_datum){.kind = datum->kind, .count = count_of(datum), .items = items};
    copy->key = place_text(next, datum->key);
    copy->text = place_text(next, has_text(datum) ? datum->text : NULL);
    if (has_number(datum)) {
        copy->number = datum->kind == TECS_DATUM_BOOLEAN ? datum->number != 0 : datum->number;
    }
    next->datums += copy->count;
    for (uint32_t index = 0; index < copy->count; index++) {
        place(next, &items[index], &datum->items[index]);
    }
}

tecs_datum *tecs_datum_copy(const tecs_datum *datum, tecs_buffer *storage)
{
    extent total = {0};
    storage->size = 0;
    if (measure(datum, 0, &total) != TECS_OK ||
        tecs_buffer_reserve(storage, size_of(total)) != TECS_OK) {
        return NULL;
    }
    storage->size = size_of(total);
    tecs_datum *copy = (tecs_datum *)(void *)storage->bytes;
    placement next = {copy + 1, (char *)(copy + total.datums)};
    place(&next, copy, datum);
    return copy;
}

static bool same_text(const char *first, const char *second)
{
    return first == NULL || second == NULL ? first == second : strcmp(first, second) == 0;
}

bool tecs_datum_equal(const tecs_datum *first, const tecs_datum *second)
{
    bool equal = first->kind == second->kind && count_of(first) == count_of(second) &&
        same_text(first->key, second->key) &&
        (!has_number(first) || first->number == second->number) &&
        (!has_text(first) || same_text(first->text, second->text));
    for (uint32_t index = 0; equal && index < count_of(first); index++) {
        equal = tecs_datum_equal(&first->items[index], &second->items[index]);
    }
    return equal;
}

static tecs_datum transfer(tecs_codec *codec, tecs_datum datum, uint32_t depth, size_t *total);

static void transfer_items(tecs_codec *codec, tecs_datum *table, uint32_t depth, size_t *total)
{
    uint32_t count = tecs_codec_count(codec, table->count);
    *total += count * sizeof(tecs_datum);
    bool fits = *total <= TECS_MAX_DATUM_SIZE && (count == 0 || depth < TECS_MAX_DATUM_DEPTH);
    if (!tecs_codec_require(codec, fits, "data is too deep or too large") || count == 0) {
        return;
    }
    if (!tecs_codec_reads(codec)) {
        for (uint32_t index = 0; index < table->count; index++) {
            transfer(codec, table->items[index], depth + 1, total);
        }
        return;
    }
    tecs_datum *items = TECS_ARENA_NEW(&codec->arena, tecs_datum, count);
    table->items = items;
    while (table->count < count && tecs_codec_check(codec, items != NULL)) {
        items[table->count++] = transfer(codec, tecs_datum_nil, depth + 1, total);
    }
}

static tecs_datum transfer(tecs_codec *codec, tecs_datum datum, uint32_t depth, size_t *total)
{
    datum.kind = (tecs_datum_kind)tecs_codec_whole(codec, datum.kind, TECS_DATUM_TABLE);
    datum.key = tecs_codec_optional_text(codec, datum.key);
    if (has_number(&datum)) {
        datum.number = tecs_codec_finite(codec, datum.number);
    } else if (has_text(&datum)) {
        datum.text = tecs_codec_text(codec, datum.text);
    } else if (datum.kind == TECS_DATUM_TABLE) {
        transfer_items(codec, &datum, depth, total);
    }
    return datum;
}

tecs_datum tecs_codec_datum(tecs_codec *codec, tecs_datum datum)
{
    size_t total = 0;
    return transfer(codec, tecs_codec_reads(codec) ? tecs_datum_nil : datum, 0, &total);
}
