/// Keeps compiled GLSL by the hash of its source, in memory and in packs.
///
/// A pack is a `pack_header`, then for each result an `entry_header` and its SPIR-V. Numbers are
/// little-endian.
#include "base/checksum.h"
#include "base/lock.h"
#include "gpu/glsl_source.h"

#include <string.h>

enum {
    PACK_VERSION = 1,
    /// Beyond this many, the result that was used longest ago goes. Editing live makes a new one
    /// on every save.
    MOST_RESULTS = 1024,
    SPIRV_HEADER_SIZE = 20,
};

static const char pack_magic[8] = "TECSGLSL";
static const uint32_t spirv_magic = 0x07230203;

typedef struct pack_header {
    char magic[8];
    uint32_t version;
    uint32_t format;   ///< An `SDL_GPUShaderFormat`.
    uint64_t checksum; ///< Of all that follows.
} pack_header;

typedef struct entry_header {
    uint64_t key;
    uint64_t size;
} entry_header;

typedef struct kept_result {
    entry_header header;
    void *code;
} kept_result;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(kept_result) results; ///< The latest used is last.

static uint32_t index_of(uint64_t key)
{
    uint32_t index = 0;
    while (index < results.count && results.items[index].header.key != key) {
        index++;
    }
    return index;
}

tecs_result tecs_glsl_cache_find(uint64_t key, tecs_shader_entry *compiled)
{
    tecs_lock_acquire(&lock);
    uint32_t index = index_of(key);
    bool is_kept = index < results.count;
    if (is_kept) {
        kept_result found = results.items[index];
        tecs_array_remove(&results, index);
        tecs_array_append(&results, found);
        compiled->size = found.header.size;
        compiled->code = tecs_duplicate(found.code, compiled->size);
    }
    tecs_lock_release(&lock);
    return is_kept && compiled->code == NULL ? TECS_ERR_MEMORY : TECS_OK;
}

static bool is_spirv(const void *code, size_t size)
{
    return size > SPIRV_HEADER_SIZE && size % sizeof(uint32_t) == 0 &&
        memcmp(code, &spirv_magic, sizeof spirv_magic) == 0;
}

tecs_result tecs_glsl_cache_add(uint64_t key, const void *code, size_t size)
{
    if (!is_spirv(code, size)) {
        return tecs_fail(TECS_ERR_FORMAT, "a compiled shader is not SPIR-V");
    }
    kept_result added = {{key, size}, tecs_duplicate(code, size)};
    if (added.code == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_lock_acquire(&lock);
    uint32_t replaced = index_of(key);
    if (replaced < results.count || results.count == MOST_RESULTS) {
        replaced %= MOST_RESULTS;
        tecs_free(results.items[replaced].code);
        tecs_array_remove(&results, replaced);
    }
    bool is_added = tecs_array_push(&results, added);
    tecs_lock_release(&lock);
    if (!is_added) {
        tecs_free(added.code);
    }
    return is_added ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result write_entries(tecs_buffer *pack)
{
    for (uint32_t index = 0; index < results.count; index++) {
        const kept_result *kept = &results.items[index];
        TECS_TRY(tecs_buffer_append(pack, &kept->header, sizeof kept->header));
        TECS_TRY(tecs_buffer_append(pack, kept->code, kept->header.size));
    }
    return TECS_OK;
}

tecs_result tecs_glsl_pack_write(tecs_buffer *pack)
{
    size_t start = pack->size;
    pack_header header = {.version = PACK_VERSION, .format = SDL_GPU_SHADERFORMAT_SPIRV};
    memcpy(header.magic, pack_magic, sizeof pack_magic);
    TECS_TRY(tecs_buffer_append(pack, &header, sizeof header));
    tecs_lock_acquire(&lock);
    tecs_result result = write_entries(pack);
    tecs_lock_release(&lock);
    if (result != TECS_OK) {
        pack->size = start;
        return result;
    }
    size_t body = start + sizeof header;
    header.checksum = tecs_checksum(pack->bytes + body, pack->size - body);
    memcpy(pack->bytes + start, &header, sizeof header);
    return TECS_OK;
}

static tecs_result fail_damaged(const char *name)
{
    return tecs_fail(TECS_ERR_FORMAT, "the shader pack '%s' is damaged", name);
}

static tecs_result read_entries(const char *name, const char *bytes, size_t size)
{
    while (size > 0) {
        entry_header entry;
        if (size < sizeof entry) {
            return fail_damaged(name);
        }
        memcpy(&entry, bytes, sizeof entry);
        if (entry.size > size - sizeof entry) {
            return fail_damaged(name);
        }
        TECS_TRY(tecs_glsl_cache_add(entry.key, bytes + sizeof entry, entry.size));
        bytes += sizeof entry + entry.size;
        size -= sizeof entry + entry.size;
    }
    return TECS_OK;
}

tecs_result tecs_glsl_pack_read(const char *name, const void *bytes, size_t size)
{
    pack_header header;
    if (size < sizeof header || memcmp(bytes, pack_magic, sizeof pack_magic) != 0) {
        return tecs_fail(TECS_ERR_FORMAT, "'%s' is not a shader pack", name);
    }
    memcpy(&header, bytes, sizeof header);
    if (header.version != PACK_VERSION || header.format != SDL_GPU_SHADERFORMAT_SPIRV) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the shader pack '%s' is of version %u and format %u; this reads version %d, in SPIR-V",
            name, header.version, header.format, PACK_VERSION);
    }
    const char *body = (const char *)bytes + sizeof header;
    if (tecs_checksum(body, size - sizeof header) != header.checksum) {
        return fail_damaged(name);
    }
    return read_entries(name, body, size - sizeof header);
}

void tecs_glsl_forget(void)
{
    tecs_lock_acquire(&lock);
    for (uint32_t index = 0; index < results.count; index++) {
        tecs_free(results.items[index].code);
    }
    tecs_array_free(&results);
    tecs_lock_release(&lock);
}
