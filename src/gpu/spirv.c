/// Reads and adjusts the instructions of compiled shaders.
#include "gpu/spirv.h"

enum {
    HEADER_WORDS = 5,
    LENGTH_SHIFT = 16,
    OPCODE_MASK = 0xFFFF,

    OP_SPEC_CONSTANT = 50, ///< Type, id, value.
    OP_VARIABLE = 59,      ///< Type, id, storage class.
    OP_DECORATE = 71,      ///< Id, decoration, value.
    OPERATION_WORDS = 4,   ///< Of each of those, at least.

    DECORATION_BINDING = 33,
    DECORATION_SET = 34,

    STORAGE_TEXTURE = 0,
    STORAGE_UNIFORM = 2,
    STORAGE_PUSH_CONSTANT = 9,
    STORAGE_BUFFER = 12,
};

/// The first such instruction after the one at `at`, which is 0 to begin. 0 if there is none.
static size_t find_next(const uint32_t *words, size_t count, size_t at, uint32_t opcode)
{
    at = at == 0 ? HEADER_WORDS : at + (words[at] >> LENGTH_SHIFT);
    while (at + OPERATION_WORDS <= count && words[at] >> LENGTH_SHIFT > 0) {
        if ((words[at] & OPCODE_MASK) == opcode) {
            return at;
        }
        at += words[at] >> LENGTH_SHIFT;
    }
    return 0;
}

void tecs_spirv_specialise(uint32_t *words, size_t count, uint32_t features)
{
    size_t at = find_next(words, count, 0, OP_SPEC_CONSTANT);
    if (at != 0) {
        words[at + 3] = features;
    }
}

static uint32_t decoration_of(const uint32_t *words, size_t count, uint32_t id, uint32_t decoration)
{
    for (size_t at = 0; (at = find_next(words, count, at, OP_DECORATE)) != 0;) {
        if (words[at + 1] == id && words[at + 2] == decoration) {
            return words[at + 3];
        }
    }
    return 0;
}

/// SDL gives a stage two sets: its textures and then its storage buffers, and its uniform buffers.
static bool is_bound(
    const SDL_GPUShaderCreateInfo *info, uint32_t storage, uint32_t set, uint32_t binding)
{
    uint32_t first_set = info->stage == SDL_GPU_SHADERSTAGE_VERTEX ? 0 : 2;
    uint32_t textures = info->num_samplers + info->num_storage_textures;
    if (storage == STORAGE_TEXTURE) {
        return set == first_set && binding < textures;
    }
    if (set == first_set) {
        return binding >= textures && binding < textures + info->num_storage_buffers;
    }
    return set == first_set + 1 && binding < info->num_uniform_buffers;
}

tecs_result tecs_shader_check_bindings(
    const tecs_shader_entry *entry, const char *label, const SDL_GPUShaderCreateInfo *info)
{
    const uint32_t *words = entry->code;
    size_t count = entry->size / sizeof *words;
    for (size_t at = 0; (at = find_next(words, count, at, OP_VARIABLE)) != 0;) {
        uint32_t storage = words[at + 3];
        if (storage == STORAGE_PUSH_CONSTANT) {
            return tecs_fail(TECS_ERR_FORMAT, "%s: a shader cannot have push constants", label);
        }
        if (storage != STORAGE_TEXTURE && storage != STORAGE_UNIFORM && storage != STORAGE_BUFFER) {
            continue;
        }
        uint32_t set = decoration_of(words, count, words[at + 2], DECORATION_SET);
        uint32_t binding = decoration_of(words, count, words[at + 2], DECORATION_BINDING);
        if (!is_bound(info, storage, set, binding)) {
            return tecs_fail(TECS_ERR_FORMAT,
                "%s: nothing is bound at set %u, binding %u; a shader cannot declare uniforms or "
                "samplers of its own",
                label, set, binding);
        }
    }
    return TECS_OK;
}
