/// Shorthand for describing the engine's own components and option structs.
#ifndef TECS_SCENE_DESCRIBE_H
#define TECS_SCENE_DESCRIBE_H

#include "tecs/ecs/component.h"

#define TECS_UNIT_FIELD(member) TECS_RANGE_FIELD(member, #member, 0, 1)

/// The initialiser of a `tecs_struct`.
#define TECS_LAYOUT(Type, name, fields, defaults)                                   \
    {                                                                               \
        name, sizeof(Type), _Alignof(Type), fields, TECS_COUNT_OF(fields), defaults \
    }

/// Defines the function behind `TECS_ID(Type)`. The rest of the arguments are the fields.
/// `configure` may be null.
#define TECS_DEFINE_COMPONENT(Type, name, defaults, configure, ...)                  \
    tecs_component tecs_id_of_##Type(void)                                           \
    {                                                                                \
        typedef Type tecs_described;                                                 \
        static const tecs_field fields[] = {__VA_ARGS__};                            \
        static const tecs_struct layout = TECS_LAYOUT(Type, name, fields, defaults); \
        static uint32_t cache;                                                       \
        return tecs_engine_component(&cache, &layout, configure);                    \
    }                                                                                \
    struct tecs_takes_a_semicolon_

#define TECS_DEFINE_TAG(Type, tag_name)                       \
    tecs_component tecs_id_of_##Type(void)                    \
    {                                                         \
        static const tecs_struct layout = {.name = tag_name}; \
        static uint32_t cache;                                \
        return tecs_engine_component(&cache, &layout, NULL);  \
    }                                                         \
    struct tecs_takes_a_semicolon_

static inline tecs_component tecs_engine_component(
    uint32_t *cache, const tecs_struct *layout, void (*configure)(tecs_component_desc *))
{
    uint32_t id = TECS_LOAD_CACHE_(*cache);
    return id != 0 ? tecs_component_from_id(id) : tecs_define_(cache, *layout, configure);
}

#define TECS_MOST_REQUIREMENTS 8U

/// Sets the values that a component brings with it, from its `configure` function. Use no `TECS_ID`
/// after it there: a thread has one list, which the next registration fills again.
#define TECS_REQUIRE(desc, ...)                                                                 \
    do {                                                                                        \
        const tecs_value required[] = {__VA_ARGS__};                                            \
        _Static_assert(TECS_COUNT_OF(required) <= TECS_MOST_REQUIREMENTS, "the list has room"); \
        tecs_set_requirements(desc, required, TECS_COUNT_OF(required));                         \
    } while (0)

void tecs_set_requirements(tecs_component_desc *desc, const tecs_value *values, uint32_t count);

/// Fails unless every one of `components`, fresh from `TECS_ID`, was registered.
static inline tecs_result tecs_check_registered(const tecs_component *components, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (components[index].id == 0) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

#endif
