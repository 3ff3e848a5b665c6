/// JSON values that know their path, so that each refusal can name it.
#ifndef TECS_FORMATS_GLTF_VALUE_H
#define TECS_FORMATS_GLTF_VALUE_H

#include "tecs/data.h"

/// It points at its parent, which must outlive it.
typedef struct tecs_gltf_value {
    const tecs_json *json; ///< Null if it is absent.
    const struct tecs_gltf_value *parent;
    const char *key; ///< Null for an item.
    uint32_t index;
} tecs_gltf_value;

typedef struct tecs_gltf_path {
    char text[256];
} tecs_gltf_path;

tecs_gltf_value tecs_gltf_member(const tecs_gltf_value *object, const char *key);
tecs_gltf_value tecs_gltf_item(const tecs_gltf_value *list, uint32_t index);

static inline uint32_t tecs_gltf_length(const tecs_gltf_value *list)
{
    return (uint32_t)tecs_json_length(list->json);
}

static inline bool tecs_gltf_has(const tecs_gltf_value *object, const char *key)
{
    return tecs_json_get(object->json, key) != NULL;
}

/// Such as "meshes[0].primitives[2].indices". `key`, which may be null, names a member of `value`.
tecs_gltf_path tecs_gltf_path_of(const tecs_gltf_value *value, const char *key);

/// Fails with "PATH: " and the message.
tecs_result tecs_gltf_refuse(const tecs_gltf_value *value, const char *key, const char *format, ...)
    TECS_PRINTF(3, 4);

/// Puts the path before the message of a failure.
tecs_result tecs_gltf_within(const tecs_gltf_value *value, const char *key, tecs_result result);

tecs_result tecs_gltf_require(const tecs_gltf_value *object, const char *key);

// Each of these reads a member. One that is absent leaves the output as it was, except that a list
// or an object is then absent itself.

tecs_result tecs_gltf_object(
    const tecs_gltf_value *owner, const char *key, tecs_gltf_value *object);
/// Checks the kind of each item.
tecs_result tecs_gltf_list(
    const tecs_gltf_value *owner, const char *key, tecs_json_kind kind, tecs_gltf_value *list);
tecs_result tecs_gltf_whole(
    const tecs_gltf_value *owner, const char *key, uint32_t least, uint32_t most, uint32_t *whole);
/// An index into `list`. With a null `key` it reads `owner` itself.
tecs_result tecs_gltf_index(
    const tecs_gltf_value *owner, const char *key, const tecs_gltf_value *list, uint32_t *index);
tecs_result tecs_gltf_number(const tecs_gltf_value *owner, const char *key, float *number);
tecs_result tecs_gltf_numbers(
    const tecs_gltf_value *owner, const char *key, uint32_t count, float *numbers);
tecs_result tecs_gltf_flag(const tecs_gltf_value *owner, const char *key, bool *flag);
tecs_result tecs_gltf_text(const tecs_gltf_value *owner, const char *key, const char **text);
/// The position in `choices`, which ends with null.
tecs_result tecs_gltf_choice(
    const tecs_gltf_value *owner, const char *key, const char *const *choices, uint32_t *choice);

#endif
