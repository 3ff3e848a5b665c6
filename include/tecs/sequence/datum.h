/// Plain data: the arguments and parameters of sequences. Calls copy what they are given.
#ifndef TECS_SEQUENCE_DATUM_H
#define TECS_SEQUENCE_DATUM_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_DATUM_DEPTH 64
#define TECS_MAX_DATUM_SIZE ((size_t)64 << 20)

/// Snapshots store these numbers, so they never change.
typedef enum tecs_datum_kind {
    TECS_DATUM_NIL,
    TECS_DATUM_BOOLEAN,
    TECS_DATUM_NUMBER, ///< Finite. An entity id is a number too.
    TECS_DATUM_STRING,
    TECS_DATUM_BINDING, ///< The entity that is bound to the name in `text` when a step runs.
    TECS_DATUM_TABLE,
} tecs_datum_kind;

/// Zeroed is nil.
typedef struct tecs_datum {
    tecs_datum_kind kind;
    uint32_t count;  ///< Of `items`.
    const char *key; ///< Its name within a table; null in a list.
    double number;   ///< For a boolean, 0 or 1.
    const char *text;
    const struct tecs_datum *items;
} tecs_datum;

/// These two give nil, and never null, for what is not there, so look-ups can be chained.
TECS_API const tecs_datum *tecs_datum_at(const tecs_datum *table, uint32_t index);
TECS_API const tecs_datum *tecs_datum_get(const tecs_datum *table, const char *key);

TECS_END_DECLARATIONS

// clang-format off

/// Initialisers for C: `TECS_TABLE(TECS_STRING("hello"), TECS_BINDING("door"))`. A further
/// argument names a member: `TECS_NUMBER(3, .key = "lives")`.
#define TECS_BOOLEAN(...) {.kind = TECS_DATUM_BOOLEAN, .number = __VA_ARGS__}
#define TECS_NUMBER(...) {.kind = TECS_DATUM_NUMBER, .number = __VA_ARGS__}
#define TECS_STRING(...) {.kind = TECS_DATUM_STRING, .text = __VA_ARGS__}
#define TECS_BINDING(...) {.kind = TECS_DATUM_BINDING, .text = __VA_ARGS__}
#define TECS_TABLE(...) {.kind = TECS_DATUM_TABLE, TECS_ITEMS_(tecs_datum, __VA_ARGS__)}

#define TECS_ITEMS_(Type, ...) .items = (const Type[]){__VA_ARGS__}, \
    .count = (uint32_t)(sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type))
// clang-format on

#endif
