/// JSON, base64 and UTF-8. Nothing here waits, and any thread may call it.
#ifndef TECS_DATA_H
#define TECS_DATA_H

#include "tecs/buffer.h"

TECS_BEGIN_DECLARATIONS

/// The length of the longest start of `text` that is well-formed UTF-8: `size` if all of it is.
TECS_API size_t tecs_utf8_valid_length(const char *text, size_t size);

// Base64. Each call appends to `output`, and on failure leaves its size as it was. The input
// must lie elsewhere.

/// The most bytes that are encoded, or decoded to.
#define TECS_MAX_BASE64_SIZE ((size_t)1 << 30)

typedef enum tecs_base64_alphabet {
    TECS_BASE64_STANDARD, ///< With `+`, `/` and padding.
    TECS_BASE64_URL,      ///< With `-`, `_` and no padding.
} tecs_base64_alphabet;

TECS_API tecs_result tecs_base64_encode(
    const void *bytes, size_t size, tecs_base64_alphabet alphabet, tecs_buffer *output);

/// Takes either alphabet, with or without padding, and skips spaces and line breaks.
TECS_API tecs_result tecs_base64_decode(const char *text, size_t size, tecs_buffer *output);

// JSON

/// Of a text that is read or written, in bytes.
#define TECS_MAX_JSON_SIZE ((size_t)64 << 20)
/// How deep arrays and objects may nest.
#define TECS_MAX_JSON_DEPTH 256

/// A value and all that is in it. Numbers are doubles. One thread uses it at a time.
typedef struct tecs_json tecs_json;

typedef enum tecs_json_kind {
    TECS_JSON_ABSENT, ///< The kind of a null pointer.
    TECS_JSON_NULL,
    TECS_JSON_BOOLEAN,
    TECS_JSON_NUMBER,
    TECS_JSON_STRING,
    TECS_JSON_ARRAY,
    TECS_JSON_OBJECT,
} tecs_json_kind;

/// Null on failure, with the line and column. `name`, which may be null, is for that message.
TECS_API tecs_json *tecs_json_parse(const char *text, size_t size, const char *name);

/// Appends the text to `output`, followed by a zero byte that its size does not count.
/// `indent` is 0 for a single line, or up to 8 spaces a level.
TECS_API tecs_result tecs_json_write(const tecs_json *value, uint32_t indent, tecs_buffer *output);

/// For a value that is in no array or object. Null is ignored.
TECS_API void tecs_json_free(tecs_json *value);

// Reading. Each takes a null pointer or a value of another kind, so look-ups can be chained.

TECS_API tecs_json_kind tecs_json_kind_of(const tecs_json *value);
TECS_API bool tecs_json_boolean(const tecs_json *value, bool fallback);
TECS_API double tecs_json_number(const tecs_json *value, double fallback);
TECS_API const char *tecs_json_string(const tecs_json *value, const char *fallback);
/// The items of an array, the members of an object, or the bytes of a string.
TECS_API size_t tecs_json_length(const tecs_json *value);
/// These two return null if there is no such item or member.
TECS_API const tecs_json *tecs_json_at(const tecs_json *array, size_t index);
TECS_API const tecs_json *tecs_json_get(const tecs_json *object, const char *key);
/// Steps through the members in the order they were added, from `*key` = null. Null after the last.
TECS_API const tecs_json *tecs_json_next(const tecs_json *object, const char **key);

// Building. Each constructor returns null on failure.

TECS_API tecs_json *tecs_json_new_null(void);
TECS_API tecs_json *tecs_json_new_boolean(bool value);
/// Refuses NaN and infinity.
TECS_API tecs_json *tecs_json_new_number(double value);
/// Refuses what is not UTF-8.
TECS_API tecs_json *tecs_json_new_string(const char *text, size_t size);
TECS_API tecs_json *tecs_json_new_array(void);
TECS_API tecs_json *tecs_json_new_object(void);

/// These two take `value` even when they fail. A null `value` fails with the thread's last error,
/// so a constructor's result can go straight in.
TECS_API tecs_result tecs_json_append(tecs_json *array, tecs_json *value);
TECS_API tecs_result tecs_json_set(tecs_json *object, const char *key, tecs_json *value);

TECS_END_DECLARATIONS

#endif
