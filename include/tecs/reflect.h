/// Struct descriptions: the name, type, offset and default of each field.
///
/// One description serves Lua constructors, option tables, range checks, snapshots and hashing.
#ifndef TECS_REFLECT_H
#define TECS_REFLECT_H

#include "tecs/error.h"

#include <float.h>

TECS_BEGIN_DECLARATIONS

/// Snapshots store these numbers, so they never change.
typedef enum tecs_type {
    TECS_TYPE_INT8 = 1,
    TECS_TYPE_UINT8,
    TECS_TYPE_INT16,
    TECS_TYPE_UINT16,
    TECS_TYPE_INT32,
    TECS_TYPE_UINT32,
    TECS_TYPE_INT64,
    TECS_TYPE_UINT64,
    TECS_TYPE_FLOAT,
    TECS_TYPE_DOUBLE,
    TECS_TYPE_BOOL,
    TECS_TYPE_POINTER, ///< Copied as an address. Cannot be saved without hooks.
    TECS_TYPE_ENTITY,  ///< A `tecs_entity`.
    TECS_TYPE_STRING,  ///< A `const char *`, or null. A component owns a copy of its text.
    TECS_TYPE_NAMED,   ///< A `uint32_t` id of a named resource, such as an image. Saved by name.
    TECS_TYPE_ENUM,    ///< A 32-bit index into `choices`. Lua sees the choice's name.
    TECS_TYPE_STRUCT,  ///< Another described struct, inline.
} tecs_type;

/// Translates between the ids and names of one kind of resource.
typedef struct tecs_name_table {
    const char *kind; ///< For messages: "image", "material".
    /// Null if the id has no name, which is saved as id 0.
    const char *(*name_of)(uint32_t id);
    tecs_result (*id_of)(const char *name, uint32_t *id);
} tecs_name_table;

typedef struct tecs_struct tecs_struct;

typedef struct tecs_field {
    const char *name; ///< As Lua and snapshots spell it.
    tecs_type type;
    uint32_t offset;
    uint32_t count; ///< The length of a fixed array, or 0 for a single value.
    /// Inclusive bounds, which apply when `minimum < maximum`. They also refuse NaN.
    double minimum;
    double maximum;
    const tecs_name_table *names; ///< For `TECS_TYPE_NAMED`.
    const char *const *choices;   ///< For `TECS_TYPE_ENUM`; ends with null.
    const tecs_struct *nested;    ///< For `TECS_TYPE_STRUCT`.
    bool transient;               ///< Neither saved nor hashed; a load gives it its default.
} tecs_field;

struct tecs_struct {
    const char *name;
    uint32_t size;
    uint32_t alignment;
    const tecs_field *fields;
    uint32_t field_count;
    const void *defaults; ///< A whole value, or null for all zeroes.
};

/// The size of one element of the field, or 0 for null.
TECS_API uint32_t tecs_field_element_size(const tecs_field *field);

/// Null if there is no such field.
TECS_API const tecs_field *tecs_struct_field(const tecs_struct *layout, const char *name);

/// Checks every bound and enum of `value`. The message names the struct, the field and the range.
TECS_API tecs_result tecs_struct_check(const tecs_struct *layout, const void *value);

TECS_END_DECLARATIONS

// clang-format off
#ifdef __cplusplus
#include <type_traits>

template <typename T> constexpr tecs_type tecs_type_of()
{
    static_assert(std::is_arithmetic<T>::value || std::is_pointer<T>::value,
        "this member needs one of the other TECS_*_FIELD macros");
    if (std::is_same<T, const char *>::value || std::is_same<T, char *>::value) {
        return TECS_TYPE_STRING;
    }
    if (std::is_pointer<T>::value) {
        return TECS_TYPE_POINTER;
    }
    if (std::is_same<T, bool>::value) {
        return TECS_TYPE_BOOL;
    }
    if (std::is_floating_point<T>::value) {
        return sizeof(T) == sizeof(float) ? TECS_TYPE_FLOAT : TECS_TYPE_DOUBLE;
    }
    int width = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
    return static_cast<tecs_type>(TECS_TYPE_INT8 + 2 * width + std::is_unsigned<T>::value);
}
#define TECS_TYPE_OF(value) tecs_type_of<std::decay<decltype(value)>::type>()
#else
#define TECS_TYPE_OF(value) _Generic((value), \
    char: TECS_TYPE_INT8, int8_t: TECS_TYPE_INT8, uint8_t: TECS_TYPE_UINT8, \
    int16_t: TECS_TYPE_INT16, uint16_t: TECS_TYPE_UINT16, \
    int32_t: TECS_TYPE_INT32, uint32_t: TECS_TYPE_UINT32, \
    int64_t: TECS_TYPE_INT64, uint64_t: TECS_TYPE_UINT64, \
    float: TECS_TYPE_FLOAT, double: TECS_TYPE_DOUBLE, bool: TECS_TYPE_BOOL, \
    char *: TECS_TYPE_STRING, const char *: TECS_TYPE_STRING, void *: TECS_TYPE_POINTER)
#endif

/// The field macros describe a member of the type named `tecs_described`. `TECS_COMPONENT` and
/// its relatives declare that name; elsewhere, write `typedef my_struct tecs_described;`.
#define TECS_MEMBER_(member) (((tecs_described *)0)->member)
#define TECS_FIELD_(member, name, type, count, minimum, maximum, names, choices, nested) \
    {name, type, offsetof(tecs_described, member), count, minimum, maximum, names, choices, nested, \
        false}

/// A number, bool, string or `void *`.
#define TECS_FIELD(member) TECS_FIELD_AS(member, #member)
/// The same under another name.
#define TECS_FIELD_AS(member, name) TECS_RANGE_FIELD(member, name, 0, 0)
/// A number within inclusive bounds. `FLT_MIN` as the minimum means "above 0".
#define TECS_RANGE_FIELD(member, name, minimum, maximum) \
    TECS_FIELD_(member, name, TECS_TYPE_OF(TECS_MEMBER_(member)), 0, minimum, maximum, \
        NULL, NULL, NULL)
/// A float that may be neither NaN nor infinite.
#define TECS_FINITE_FIELD(member, name) TECS_RANGE_FIELD(member, name, -FLT_MAX, FLT_MAX)
#define TECS_ARRAY_FIELD(member) \
    TECS_FIELD_(member, #member, TECS_TYPE_OF(TECS_MEMBER_(member)[0]), \
        TECS_COUNT_OF(TECS_MEMBER_(member)), 0, 0, NULL, NULL, NULL)
#define TECS_ENTITY_FIELD(member) \
    TECS_FIELD_(member, #member, TECS_TYPE_ENTITY, 0, 0, 0, NULL, NULL, NULL)
#define TECS_POINTER_FIELD(member) \
    TECS_FIELD_(member, #member, TECS_TYPE_POINTER, 0, 0, 0, NULL, NULL, NULL)
/// State that a device drives or that can be rebuilt, which snapshots leave out.
#define TECS_TRANSIENT_FIELD(member, name) \
    {name, TECS_TYPE_OF(TECS_MEMBER_(member)), offsetof(tecs_described, member), 0, 0, 0, \
        NULL, NULL, NULL, true}
#define TECS_NAMED_FIELD(member, name, name_table) \
    TECS_FIELD_(member, name, TECS_TYPE_NAMED, 0, 0, 0, name_table, NULL, NULL)
#define TECS_ENUM_FIELD(member, name, choices) \
    TECS_FIELD_(member, name, TECS_TYPE_ENUM, 0, 0, 0, NULL, choices, NULL)
#define TECS_STRUCT_FIELD(member, name, layout) \
    TECS_FIELD_(member, name, TECS_TYPE_STRUCT, 0, 0, 0, NULL, NULL, layout)
// clang-format on

#endif
