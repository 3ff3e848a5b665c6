/// Decodes the cells of a tile layer, from XML, CSV or base64.
#include "formats/little_endian.h"
#include "formats/tmx/decompress.h"
#include "formats/tmx/reader.h"
#include "tecs/data.h"

#include <inttypes.h>
#include <string.h>

enum {
    GID_SIZE = 4
};

typedef enum encoding {
    AS_XML,
    AS_CSV,
    AS_BASE64
} encoding;
typedef enum compression {
    UNCOMPRESSED,
    BY_ZLIB,
    BY_GZIP,
    BY_ZSTD
} compression;

/// A rectangle of cells that is being filled, row by row.
typedef struct cell_run {
    tecs_tmx_reader *reader;
    const tecs_tmx_layer *layer;
    encoding encoding;
    compression compression;
    tecs_element at; ///< Its line follows the data, where the data has lines.
    int32_t left, top, right, bottom;
    int32_t x, y;           ///< Of the next cell.
    tecs_cell_block *block; ///< The one written last.
    uint32_t last_gid;
    tecs_cell last_cell;
} cell_run;

static bool enter_block(cell_run *run)
{
    tecs_tmx_cells *cells = run->layer->cells;
    run->block = tecs_cells_find_block(cells, run->x, run->y);
    if (run->block == NULL && tecs_tmx_spend(run->reader, &run->at, sizeof *run->block)) {
        run->block = tecs_cells_need_block(cells, run->x, run->y);
    }
    return run->block != NULL || tecs_tmx_check(run->reader, &run->at, TECS_ERR_MEMORY);
}

static bool look_up(cell_run *run, uint32_t gid)
{
    tecs_tile tile;
    if (!tecs_tmx_find_gid(run->reader, gid, &tile)) {
        tecs_tmx_fail(run->reader, &run->at, TECS_ERR_FORMAT,
            "layer '%.100s', cell %d, %d: no tileset has tile id %u", run->layer->name, run->x,
            run->y, gid & ~TECS_TILE_FLIPS);
        return false;
    }
    if (run->reader->document->map.layout.orientation != TECS_GRID_HEXAGONAL) {
        tile.flips &= ~TECS_TILE_TURN_120;
    }
    run->last_gid = gid;
    run->last_cell = tecs_cell_of(tile);
    return true;
}

static bool store(cell_run *run)
{
    const tecs_tmx *map = &run->reader->document->map;
    if (!map->infinite && ((uint32_t)run->x >= map->width || (uint32_t)run->y >= map->height)) {
        tecs_tmx_fail(run->reader, &run->at, TECS_ERR_FORMAT,
            "layer '%.100s' has a tile at %d, %d, outside the map's %u by %u cells",
            run->layer->name, run->x, run->y, map->width, map->height);
        return false;
    }
    bool is_in_block = run->block != NULL && run->block->x == tecs_block_start(run->x) &&
        run->block->y == tecs_block_start(run->y);
    if ((!is_in_block && !enter_block(run)) || run->block == NULL) {
        return false;
    }
    run->block->cells[tecs_block_index(run->x, run->y)] = run->last_cell;
    return true;
}

static uint64_t size_of(const cell_run *run)
{
    return (uint64_t)(run->right - run->left) * (uint64_t)(run->bottom - run->top);
}

static void refuse_length(const cell_run *run, uint64_t count)
{
    int32_t width = run->right - run->left;
    int32_t height = run->bottom - run->top;
    if (count > size_of(run)) {
        tecs_tmx_fail(run->reader, &run->at, TECS_ERR_FORMAT,
            "the data of layer '%.100s' is too long: it holds more than %d by %d cells",
            run->layer->name, width, height);
    } else {
        tecs_tmx_fail(run->reader, &run->at, TECS_ERR_FORMAT,
            "the data of layer '%.100s' is too short: it holds %" PRIu64 " of %d by %d cells",
            run->layer->name, count, width, height);
    }
}

static bool add(cell_run *run, uint32_t gid)
{
    if (run->y == run->bottom) {
        refuse_length(run, UINT64_MAX);
        return false;
    }
    if ((gid != run->last_gid && !look_up(run, gid)) || (run->last_cell != 0 && !store(run))) {
        return false;
    }
    if (++run->x == run->right) {
        run->x = run->left;
        run->y++;
    }
    return true;
}

static void read_elements(cell_run *run, const tecs_element *data)
{
    TECS_EACH_CHILD (child, data) {
        run->at.line = child->line;
        if (tecs_element_is(child, "tile") &&
            !add(run, tecs_tmx_count(run->reader, child, "gid", UINT32_MAX))) {
            return;
        }
    }
}

static const char *skip_blanks(cell_run *run, const char *text)
{
    for (; *text == ' ' || *text == '\t' || *text == '\r' || *text == '\n'; text++) {
        run->at.line += *text == '\n';
    }
    return text;
}

static void read_csv(cell_run *run, const char *text)
{
    while (*(text = skip_blanks(run, text)) != '\0') {
        const char *start = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++) {
            gid = gid * 10 + (uint64_t)(*text - '0');
        }
        if (text == start || gid > UINT32_MAX || (*text != ',' && (unsigned char)*text > ' ')) {
            size_t length = strcspn(start, ",\n");
            tecs_tmx_fail(run->reader, &run->at, TECS_ERR_FORMAT,
                "layer '%.100s', cell %d, %d: \"%.*s\" is not a tile id", run->layer->name, run->x,
                run->y, (int)TECS_MIN(length, 40), start);
            return;
        }
        if (!add(run, (uint32_t)gid)) {
            return;
        }
        text = skip_blanks(run, text);
        text += *text == ',';
    }
}

static tecs_result unpack(const cell_run *run, const char *text, const tecs_buffer **bytes)
{
    tecs_tmx_reader *reader = run->reader;
    reader->encoded.size = 0;
    TECS_TRY(tecs_base64_decode(text, strlen(text), &reader->encoded));
    *bytes = run->compression == UNCOMPRESSED ? &reader->encoded : &reader->decoded;
    // One byte more than is right shows that there is too much, however much that is.
    size_t most = (size_t)size_of(run) * GID_SIZE + 1;
    if (run->compression == BY_ZSTD) {
        return tecs_unzstd(&reader->encoded, most, &reader->decoded);
    }
    return run->compression == UNCOMPRESSED
        ? TECS_OK
        : tecs_inflate(&reader->encoded, most, &reader->decoded);
}

static void read_base64(cell_run *run, const char *text)
{
    const tecs_buffer *bytes = NULL;
    tecs_result result = unpack(run, text, &bytes);
    if (result != TECS_OK) {
        tecs_tmx_fail(run->reader, &run->at, result, "layer '%.100s': %s", run->layer->name,
            tecs_last_error());
        return;
    }
    uint64_t expected = size_of(run) * GID_SIZE;
    if (bytes->size != expected) {
        refuse_length(run, bytes->size > expected ? UINT64_MAX : bytes->size / GID_SIZE);
        return;
    }
    for (size_t offset = 0; offset < bytes->size; offset += GID_SIZE) {
        if (!add(run, tecs_load32(bytes->bytes + offset))) {
            return;
        }
    }
}

static int32_t read_coordinate(
    const cell_run *run, const tecs_element *element, const char *name, int32_t length)
{
    return (int32_t)tecs_tmx_integer(
        run->reader, element, name, 0, -TECS_CELL_REACH, TECS_CELL_REACH - length);
}

/// `sized` has the rectangle, and `data` its cells.
static void read_run(cell_run run, const tecs_element *sized, const tecs_element *data)
{
    tecs_tmx_reader *reader = run.reader;
    const tecs_tmx *map = &reader->document->map;
    int32_t width = (int32_t)tecs_tmx_integer(
        reader, sized, "width", TECS_MAX(map->width, 1), 1, TECS_CELL_REACH);
    int32_t height = (int32_t)tecs_tmx_integer(
        reader, sized, "height", TECS_MAX(map->height, 1), 1, TECS_CELL_REACH);
    run.at = *data;
    run.x = run.left = read_coordinate(&run, sized, "x", width);
    run.y = run.top = read_coordinate(&run, sized, "y", height);
    run.right = run.left + width;
    run.bottom = run.top + height;
    reader->cell_count += size_of(&run);
    if (reader->cell_count > TECS_TMX_MAX_CELLS) {
        tecs_tmx_fail(reader, sized, TECS_ERR_LIMIT,
            "layer '%.100s' takes the map past its limit of %" PRIu64 " cells", run.layer->name,
            TECS_TMX_MAX_CELLS);
    }
    if (!tecs_tmx_ok(reader)) {
        return;
    }
    if (run.encoding == AS_BASE64) {
        read_base64(&run, data->text);
    } else if (run.encoding == AS_CSV) {
        read_csv(&run, data->text);
    } else {
        read_elements(&run, data);
    }
    if (run.y < run.bottom) {
        refuse_length(
            &run, (uint64_t)(run.y - run.top) * (uint64_t)width + (uint64_t)(run.x - run.left));
    }
}

void tecs_tmx_read_cells(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_layer *layer)
{
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    const tecs_element *data = tecs_element_child(element, "data");
    if (data == NULL) {
        return;
    }
    cell_run run = {
        .reader = reader,
        .layer = layer,
        .encoding = tecs_tmx_choice(reader, data, "encoding", encodings),
        .compression = tecs_tmx_choice(reader, data, "compression", compressions),
    };
    bool is_blank = data->first_child == NULL && data->text[strspn(data->text, " \t\r\n")] == '\0';
    if (tecs_element_child(data, "chunk") == NULL &&
        !(is_blank && reader->document->map.infinite)) {
        read_run(run, element, data);
    }
    TECS_EACH_CHILD (child, data) {
        if (tecs_element_is(child, "chunk")) {
            read_run(run, child, child);
        }
    }
}
