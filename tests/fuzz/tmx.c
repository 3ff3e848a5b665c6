/// Reads a map. What follows a zero byte is any file whose name starts with "fuzzed".
#include "formats/tmx/tmx.h"
#include "base/path.h"
#include "fuzz/target.h"

#include <string.h>

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

static const char map_name[] = "fuzzed.tmx";

static tecs_result read_file(
    const char *path, bool is_image, tecs_file_contents *contents, void *user)
{
    const input *whole = user;
    const uint8_t *zero = memchr(whole->bytes, 0, whole->size);
    size_t map_size = zero != NULL ? (size_t)(zero - whole->bytes) : whole->size;
    if (strcmp(path, map_name) == 0) {
        *contents = (tecs_file_contents){fuzz_copy(whole->bytes, map_size), map_size};
        return TECS_OK;
    }
    if (zero != NULL && !is_image && strncmp(path, "fuzzed", strlen("fuzzed")) == 0) {
        size_t rest = whole->size - map_size - 1;
        *contents = (tecs_file_contents){fuzz_copy(zero + 1, rest), rest};
        return TECS_OK;
    }
    tecs_path fixture;
    TECS_TRY(tecs_path_join(&fixture, TECS_SOURCE "/tests/tiled/maps", tecs_path_name(path)));
    return tecs_file_read(fixture.text, TECS_TMX_MAX_FILE_SIZE, contents);
}

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    tecs_tmx_document *document = NULL;
    tecs_tmx_files files = {read_file, &(input){bytes, size}};
    bool is_read = tecs_tmx_read(map_name, &files, &document) == TECS_OK;
    tecs_tmx_free(document);
    return is_read;
}
