/// Version and the compiler glue that every public header shares.
#ifndef TECS_API_H
#define TECS_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TECS_VERSION "0.1.0"

#if defined(__GNUC__)
#define TECS_API __attribute__((visibility("default")))
#define TECS_PRINTF(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))
#define TECS_MAYBE_UNUSED __attribute__((unused))
#else
#define TECS_API
#define TECS_PRINTF(format_index, first_argument)
#define TECS_MAYBE_UNUSED
#endif

#ifdef __cplusplus
#define TECS_BEGIN_DECLARATIONS extern "C" {
#define TECS_END_DECLARATIONS }
#define TECS_ALIGNOF(type) alignof(type)
#else
#define TECS_BEGIN_DECLARATIONS
#define TECS_END_DECLARATIONS
#define TECS_ALIGNOF(type) _Alignof(type)
#endif

#define TECS_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// Frees a callback's `user` pointer. A descriptor's `release` runs once, when its owner lets go
/// of the callback. It does not run if the call that took the descriptor failed.
typedef void (*tecs_release_fn)(void *user);

#endif
