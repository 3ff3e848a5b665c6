/// Defining components. Definitions are shared by all worlds, and any thread may make them.
///
///     typedef struct Velocity { float x, y; } Velocity;
///     TECS_COMPONENT(Velocity, TECS_FIELD(x), TECS_FIELD(y));
///
///     TECS_SPAWN(world, TECS_VALUE(Velocity, {.x = 30}));
#ifndef TECS_ECS_COMPONENT_H
#define TECS_ECS_COMPONENT_H

#include "tecs/buffer.h"
#include "tecs/ecs/types.h"
#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

/// How many component types may exist at once, over all registries.
#define TECS_MAX_COMPONENTS 16384
#define TECS_MAX_COMPONENT_SIZE (1U << 20)

/// For values that own something. Values move between rows as bytes, with no hook.
///
/// String fields are copied and freed without hooks; a `copy` or `destroy` hook takes that over.
/// A hook runs while the world is changing, so it must not use the world. A call that waits
/// blocks there, and never parks.
typedef struct tecs_component_hooks {
    /// Finishes a default value, which already holds the described defaults.
    tecs_result (*init)(void *value, void *user);
    /// Builds `to`, which holds no value yet, from `from`. Required with `destroy`.
    tecs_result (*copy)(void *to, const void *from, void *user);
    /// Runs exactly once for each value that `init`, `copy` or the defaults made.
    void (*destroy)(void *value, void *user);
    /// Refuses a value given to a spawn or set, after the fields' own bounds.
    tecs_result (*validate)(const void *value, void *user);
    /// With `deserialize`, replaces saving by field. It appends the value's bytes to `out`, and by
    /// appending none leaves the component out. Unlike the hooks above, these two may read the
    /// world.
    tecs_result (*serialize)(tecs_world *world, const void *value, tecs_buffer *out, void *user);
    /// Builds `value`, which holds only the default bytes. It runs before the load changes the
    /// world.
    tecs_result (*deserialize)(
        tecs_world *world, const void *bytes, size_t size, void *value, void *user);
    void *user;
} tecs_component_hooks;

/// The storage rules of a relationship. Its struct starts with `tecs_entity target`, which is not
/// listed among the fields. With a zeroed layout, an edge is that target alone.
typedef struct tecs_relationship_options {
    bool exclusive;      ///< A new edge displaces the old one.
    bool sparse;         ///< Targets stay out of the archetype, so retargeting moves no row.
    bool reverse_index;  ///< Sources can be found from their target.
    bool cascade_delete; ///< Sources despawn with their target. Needs exclusive and reverse_index.
} tecs_relationship_options;

typedef struct tecs_component_desc {
    const char *name;   ///< Unique. Snapshots store it.
    tecs_struct layout; ///< Size 0 makes a tag. Alignment is at most 64.
    /// What joins an entity along with this component, unless it is there already. Null `data`
    /// gives each entity its own default; other values are copied.
    const tecs_value *requirements;
    uint32_t requirement_count;
    bool transient; ///< Left out of snapshots.
    bool scalar;    ///< One field, "value", which Lua reads and writes bare.
    bool relationship;
    tecs_relationship_options edges; ///< Only with `relationship`.
    tecs_component_hooks hooks;
    tecs_registry *registry; ///< The owner; null for the process, which keeps it for good.
} tecs_component_desc;

/// Copies the description. Nested layouts, name tables and choices must outlive the component.
/// Returns a null handle on failure.
TECS_API tecs_component tecs_component_register(const tecs_component_desc *desc);

/// Looks in `registry`, if given, and then among the process's own. A null handle if absent.
TECS_API tecs_component tecs_component_find(const tecs_registry *registry, const char *name);

/// The registered description, or null for a handle that names nothing.
TECS_API const tecs_component_desc *tecs_component_describe(tecs_component component);

/// Adds a requirement after registration, which is how two components come to require each other.
/// Fails once any world has used the component.
TECS_API tecs_result tecs_component_require(tecs_component component, tecs_value requirement);

/// Names in different registries do not clash, so a reloaded game can define its components
/// afresh while the old one still runs.
TECS_API tecs_registry *tecs_registry_create(void);

/// Frees the registry's definitions, once no world that has used one of them is left.
TECS_API void tecs_registry_destroy(tecs_registry *registry);

/// For the macros below: registers `desc`, or finds the same definition made by another source
/// file, and stores its id in `*cache`.
TECS_API tecs_component tecs_component_intern(uint32_t *cache, const tecs_component_desc *desc);

static inline tecs_component tecs_component_from_id(uint32_t id)
{
    tecs_component component = {id, 0};
    return component;
}

static inline tecs_value tecs_value_of(tecs_component component, const void *data)
{
    tecs_value value = {component, data};
    return value;
}

TECS_END_DECLARATIONS

// clang-format off

/// The handle of a type declared with one of the macros below. The first use registers it.
#define TECS_ID(Type) tecs_id_of_##Type()

/// A typed value: `TECS_VALUE(Velocity, {1, 2})`, or `TECS_VALUE(Velocity, some_velocity)`.
/// It lasts to the end of the enclosing block in C, and of the statement in C++.
#define TECS_VALUE(Type, ...) tecs_value_of(TECS_ID(Type), TECS_ADDRESS_(Type, __VA_ARGS__))

/// A tag, or a component's default value.
#define TECS_DEFAULT(Type) tecs_value_of(TECS_ID(Type), NULL)

/// Declares the struct `Type` as a component of that name. It may stand in a header.
#define TECS_COMPONENT(Type, ...) TECS_COMPONENT_WITH(Type, NULL, __VA_ARGS__)

/// The same, with `void configure(tecs_component_desc *desc)` to set defaults, hooks,
/// requirements, relationship options or another name. What it points to must be static.
#define TECS_COMPONENT_WITH(Type, configure, ...) \
    TECS_MAYBE_UNUSED static tecs_component tecs_define_##Type(uint32_t *cache) \
    { \
        typedef Type tecs_described; \
        static const tecs_field fields[] = {__VA_ARGS__}; \
        tecs_struct layout = \
            {#Type, sizeof(Type), TECS_ALIGNOF(Type), fields, TECS_COUNT_OF(fields), NULL}; \
        return tecs_define_(cache, layout, configure); \
    } \
    TECS_CACHED_ID_(Type)

/// Declares a tag: a component with no data.
#define TECS_TAG(Name) \
    TECS_MAYBE_UNUSED static tecs_component tecs_define_##Name(uint32_t *cache) \
    { \
        tecs_struct layout = {#Name, 0, 0, NULL, 0, NULL}; \
        return tecs_define_(cache, layout, NULL); \
    } \
    TECS_CACHED_ID_(Name)

#define TECS_CACHED_ID_(Type) \
    TECS_MAYBE_UNUSED static inline tecs_component tecs_id_of_##Type(void) \
    { \
        static uint32_t cache; \
        uint32_t id = TECS_LOAD_CACHE_(cache); \
        return id != 0 ? tecs_component_from_id(id) : tecs_define_##Type(&cache); \
    } \
    struct tecs_takes_a_semicolon_

#if defined(__GNUC__)
#define TECS_LOAD_CACHE_(cache) __atomic_load_n(&(cache), __ATOMIC_ACQUIRE)
#else
#define TECS_LOAD_CACHE_(cache) (*(volatile uint32_t *)&(cache))
#endif

#ifdef __cplusplus
#include <initializer_list>
template <typename T> const T *tecs_address_of_(const T &value)
{
    return &value;
}
#define TECS_ADDRESS_(Type, ...) tecs_address_of_<Type>(__VA_ARGS__)
#define TECS_ZERO_ {}
#else
#define TECS_ADDRESS_(Type, ...) ((const Type[]){__VA_ARGS__})
#define TECS_ZERO_ {0}
#endif
// clang-format on

static inline tecs_component tecs_define_(
    uint32_t *cache, tecs_struct layout, void (*configure)(tecs_component_desc *))
{
    tecs_component_desc desc = TECS_ZERO_;
    desc.name = layout.name;
    desc.layout = layout;
    if (configure != NULL) {
        configure(&desc);
    }
    return tecs_component_intern(cache, &desc);
}

#endif
