/// What the parts of the TMX reader share.
///
/// The first failure sticks in `result`. Calls after it are harmless and give their fallbacks, so
/// a caller reads all its attributes and then checks once.
#ifndef TECS_FORMATS_TMX_READER_H
#define TECS_FORMATS_TMX_READER_H

#include "formats/tmx/tmx.h"
#include "formats/tmx/xml.h"
#include "tecs/buffer.h"

typedef struct tecs_tmx_reader {
    const tecs_tmx_files *files;
    tecs_tmx_document *document;
    tecs_result result;
    tecs_arena scratch;    ///< For what ends with the read, such as the trees of elements.
    tecs_map images;       ///< By name.
    tecs_map templates;    ///< By path.
    uint32_t listed_count; ///< Of the tilesets that the map itself lists, which come first.
    bool is_in_tileset;
    uint32_t template_depth;
    uint32_t file_count;
    uint64_t cell_count;
    uint64_t pixels_examined;
    size_t memory_used;
    tecs_buffer encoded; ///< Reused from one run of cells to the next.
    tecs_buffer decoded;
} tecs_tmx_reader;

// reader.c

static inline bool tecs_tmx_ok(const tecs_tmx_reader *reader)
{
    return reader->result == TECS_OK;
}

/// Keeps the failure, with the element's file and line, unless there is one already.
void tecs_tmx_fail(tecs_tmx_reader *reader, const tecs_element *at, tecs_result result,
    const char *format, ...) TECS_PRINTF(4, 5);
/// The same for the outcome of another call, with its message. Returns whether all is well.
bool tecs_tmx_check(tecs_tmx_reader *reader, const tecs_element *at, tecs_result result);

void tecs_tmx_warn(tecs_tmx_reader *reader, const tecs_element *at, const char *format, ...)
    TECS_PRINTF(3, 4);
/// Warns of each child whose name is not in `known`, which ends with null.
void tecs_tmx_warn_of_others(
    tecs_tmx_reader *reader, const tecs_element *element, const char *const *known);

/// Counts memory against the limit before it is allocated. Returns whether all is well.
bool tecs_tmx_spend(tecs_tmx_reader *reader, const tecs_element *at, size_t size);
/// Zeroed memory that lasts as long as the document. Null after any failure.
void *tecs_tmx_take(tecs_tmx_reader *reader, const tecs_element *at, size_t size);
#define TECS_TMX_NEW(reader, at, Type, count) \
    ((Type *)tecs_tmx_take(reader, at, sizeof(Type) * (size_t)(count)))
/// These two give an empty string after any failure.
const char *tecs_tmx_keep(tecs_tmx_reader *reader, const tecs_element *at, const char *text);
/// The path of a file that the element's own file names.
const char *tecs_tmx_resolve(tecs_tmx_reader *reader, const tecs_element *at, const char *source);

/// Reads a file that `at` names. `what` is for messages.
bool tecs_tmx_read_file(tecs_tmx_reader *reader, const tecs_element *at, const char *what,
    const char *path, tecs_file_contents *contents);
/// The root of an XML file, which must have that name. Null on failure. It borrows `path`.
const tecs_element *tecs_tmx_open(
    tecs_tmx_reader *reader, const tecs_element *at, const char *root_name, const char *path);

// attributes.c

/// Reads a decimal number, whatever the locale. Returns where it ends, or null if there is none.
const char *tecs_tmx_parse_number(const char *text, double *number);
/// Takes "#AARRGGBB" or "#RRGGBB", with or without the "#".
bool tecs_tmx_parse_color(const char *text, tecs_tmx_color *color);
/// The position in `choices`, or that of the null which ends them.
uint32_t tecs_tmx_find_choice(const char *const *choices, const char *text);

/// Each of these gives `fallback`, or the first choice, if the attribute is absent.
const char *tecs_tmx_string(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, const char *fallback);
double tecs_tmx_number(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, double fallback);
bool tecs_tmx_flag(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, bool fallback);
tecs_tmx_color tecs_tmx_color_of(tecs_tmx_reader *reader, const tecs_element *element,
    const char *name, tecs_tmx_color fallback);
float tecs_tmx_opacity(tecs_tmx_reader *reader, const tecs_element *element, float fallback);
const char *tecs_tmx_class(
    tecs_tmx_reader *reader, const tecs_element *element, const char *fallback);
/// A fallback out of range makes the attribute required.
int64_t tecs_tmx_integer(tecs_tmx_reader *reader, const tecs_element *element, const char *name,
    int64_t fallback, int64_t lowest, int64_t highest);
/// A whole number from 0 to `highest`, by default 0.
uint32_t tecs_tmx_count(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, uint32_t highest);
/// Another value is a failure.
uint32_t tecs_tmx_choice(tecs_tmx_reader *reader, const tecs_element *element, const char *name,
    const char *const *choices);
/// Another value is a warning, and acts as the first.
uint32_t tecs_tmx_loose_choice(tecs_tmx_reader *reader, const tecs_element *element,
    const char *name, const char *const *choices);

// The elements, each in a file of its own

/// The element's own properties, over those that it inherits.
tecs_tmx_properties tecs_tmx_read_properties(
    tecs_tmx_reader *reader, const tecs_element *owner, tecs_tmx_properties inherited);
tecs_tmx_properties tecs_tmx_merge_properties(tecs_tmx_reader *reader, const tecs_element *at,
    tecs_tmx_properties under, tecs_tmx_properties over);

/// Null if the owner has no image, and on failure.
const tecs_tmx_image *tecs_tmx_read_image(tecs_tmx_reader *reader, const tecs_element *owner);
/// Whether the tile's rectangle has a pixel that is neither opaque nor clear.
bool tecs_tmx_is_soft(tecs_tmx_reader *reader, const tecs_tmx_tile *tile);

/// Adds a tileset that the map lists.
void tecs_tmx_read_tileset(tecs_tmx_reader *reader, const tecs_element *element);
/// The number of the tileset that a template names, which is added if the map lacks it.
uint32_t tecs_tmx_need_tileset(tecs_tmx_reader *reader, const tecs_element *element);
/// Gives the tileset its tiles, from its image and from the children of `element`.
void tecs_tmx_read_tiles(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_tileset *tileset);
/// False if the map has no such tile. Gid 0 gives a zeroed one.
bool tecs_tmx_find_gid(const tecs_tmx_reader *reader, uint32_t gid, tecs_tile *tile);

/// Tile objects are refused unless `may_have_tiles`.
const tecs_tmx_object *tecs_tmx_read_objects(
    tecs_tmx_reader *reader, const tecs_element *group, bool may_have_tiles, uint32_t *count);
/// Sets the shape, the points and the text, if the element has any of its own.
void tecs_tmx_read_shape(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_object *object);

void tecs_tmx_read_cells(
    tecs_tmx_reader *reader, const tecs_element *element, const tecs_tmx_layer *layer);
/// Adds the layers among the children of the map.
void tecs_tmx_read_layers(tecs_tmx_reader *reader, const tecs_element *map);

#endif
