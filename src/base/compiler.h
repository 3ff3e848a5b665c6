/// Hints to the compiler and the processor.
#ifndef TECS_BASE_COMPILER_H
#define TECS_BASE_COMPILER_H

#if defined(__GNUC__)
#define TECS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TECS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/// Keeps a rare path out of its caller, whose common path then needs no stack frame.
#define TECS_NOINLINE __attribute__((noinline))
#define TECS_ALWAYS_INLINE inline __attribute__((always_inline))
#define TECS_PREFETCH(address) __builtin_prefetch(address)
#else
#define TECS_LIKELY(condition) (condition)
#define TECS_UNLIKELY(condition) (condition)
#define TECS_NOINLINE
#define TECS_ALWAYS_INLINE inline
#define TECS_PREFETCH(address) ((void)(address))
#endif

#define TECS_MIN(first, second) ((first) < (second) ? (first) : (second))
#define TECS_MAX(first, second) ((first) > (second) ? (first) : (second))

#endif
