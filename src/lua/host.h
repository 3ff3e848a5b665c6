/// A LuaJIT state with the `tecs` modules, and what a binding needs to talk to it.
///
/// Every file under lua/ is embedded and found by `require`. A C module is one line in the list
/// given to `tecs_lua_create`. A module "tecs.name" of either kind also appears as `tecs.name`.
///
/// A function that takes a `lua_State` may raise, so call it only from a Lua C function or under
/// `tecs_lua_run` or `tecs_lua_invoke`, and never with an engine call on the stack below it.
#ifndef TECS_LUA_HOST_H
#define TECS_LUA_HOST_H

#include "tecs/ecs/event.h"
#include "tecs/reflect.h"

#include <lauxlib.h>
#include <lua.h>

// States

typedef struct tecs_lua tecs_lua;

/// `modules` ends with a null name, and may be null. Returns null on failure.
tecs_lua *tecs_lua_create(const luaL_Reg *modules);

/// Destroys the worlds that Lua made. A world that C owns may outlive the state: its Lua systems
/// and observers then do nothing. Do not call this while any of the state's code is running.
/// An update that is parked in that code is cancelled first.
void tecs_lua_destroy(tecs_lua *host);

tecs_lua *tecs_lua_host(lua_State *L);

/// Owns the components and events that this state defines.
tecs_registry *tecs_lua_registry(const tecs_lua *host);

/// Works on the stack it is given, and may raise.
typedef void (*tecs_lua_body)(lua_State *L, void *data);

/// Runs `body` on an empty stack. An error becomes `TECS_ERR_CALLBACK`, with file, line and one
/// traceback. Each call has a Lua thread to itself, so calls may nest, and may be parked and
/// resumed in any order.
tecs_result tecs_lua_run(tecs_lua *host, tecs_lua_body body, void *data);

/// Pushes the file as a function. It is source text, with or without a byte-order mark.
void tecs_lua_load_file(lua_State *L, const char *path);

/// Pushes a module, or one of its fields.
void tecs_lua_require(lua_State *L, const char *module);
void tecs_lua_require_field(lua_State *L, const char *module, const char *field);

// Errors. Each points at the nearest line of game code, however deep in lua/ it was noticed.

_Noreturn void tecs_lua_error(lua_State *L, const char *format, ...) TECS_PRINTF(2, 3);

/// Raises `tecs_last_error()`. A callback's own error passes through as it was thrown.
_Noreturn void tecs_lua_raise(lua_State *L);

/// Raises the value on top of the stack. After a callback or a wait, `lua_error` is not safe.
_Noreturn void tecs_lua_throw(lua_State *L);

static inline void tecs_lua_check(lua_State *L, tecs_result result)
{
    if (result != TECS_OK) {
        tecs_lua_raise(L);
    }
}

// Arguments. None converts between strings and numbers. `what` reads like "update: dt".

/// Raises "`what` must be `expected`, got ...".
_Noreturn void tecs_lua_refuse(lua_State *L, int index, const char *what, const char *expected);

/// Refuses NaN and infinity.
double tecs_lua_check_number(lua_State *L, int index, const char *what);
int64_t tecs_lua_check_integer(
    lua_State *L, int index, const char *what, int64_t lowest, int64_t highest);
int32_t tecs_lua_check_int32(lua_State *L, int index, const char *what);
uint32_t tecs_lua_check_uint32(lua_State *L, int index, const char *what);
bool tecs_lua_check_boolean(lua_State *L, int index, const char *what);
/// Refuses a zero byte.
const char *tecs_lua_check_string(lua_State *L, int index, const char *what);
/// The same, but nil gives null.
const char *tecs_lua_optional_string(lua_State *L, int index, const char *what);
/// Returns the position in `choices`, which ends with null.
uint32_t tecs_lua_check_choice(
    lua_State *L, int index, const char *what, const char *const *choices);
/// A function, or an object that can be called.
void tecs_lua_check_function(lua_State *L, int index, const char *what);
/// Any whole number that an id could be, 0 included.
tecs_entity tecs_lua_check_entity(lua_State *L, int index, const char *what);

/// Pushes nil for 0.
void tecs_lua_push_entity(lua_State *L, tecs_entity entity);
/// Pushes a new list of the ids.
void tecs_lua_push_entities(lua_State *L, const tecs_entity *entities, uint32_t count);

static inline int tecs_lua_absolute(lua_State *L, int index)
{
    return index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(L) + index + 1 : index;
}

// Results. Each sets a field of the table on top of the stack.

static inline void tecs_lua_set_number(lua_State *L, const char *name, double number)
{
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

static inline void tecs_lua_set_boolean(lua_State *L, const char *name, bool value)
{
    lua_pushboolean(L, value);
    lua_setfield(L, -2, name);
}

static inline void tecs_lua_set_string(lua_State *L, const char *name, const char *text)
{
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

// Described structs

/// Fills `value` from the layout's defaults, and then from the table at `index`, which may be nil.
/// Only the fields given are checked against their bounds. Enums go by name; a nested struct by
/// name or in order. Strings are borrowed from the table. An unknown key raises, unless it is in
/// `others`, which ends with null and may be null.
void tecs_lua_check_struct(
    lua_State *L, int index, const tecs_struct *layout, void *value, const char *const *others);

/// The same, over what `value` already holds.
void tecs_lua_update_struct(
    lua_State *L, int index, const tecs_struct *layout, void *value, const char *const *others);

/// Pushes a new table of the fields.
void tecs_lua_push_struct(lua_State *L, const tecs_struct *layout, const void *value);

/// Lets Lua declare fields of type `names->kind`. A named field takes an id, or a name for
/// `names->id_of`. If `resolve` is given, whatever is not a number goes to it instead, and it
/// returns the id: that is how a path comes to load an image.
void tecs_lua_add_names(lua_State *L, const tecs_name_table *names, lua_CFunction resolve);

// Objects: tables that stand for something in C

typedef struct tecs_lua_class {
    const char *name;     ///< For messages: "world".
    tecs_release_fn free; ///< Optional. Runs when the object is collected or closed.
} tecs_lua_class;

/// What an object stands for. The FFI can pass `object._handle` as a pointer to this.
typedef struct tecs_lua_handle {
    void *native; ///< Null once it is gone.
    /// An object is gone as soon as its parent is, and then `free` does not run.
    const struct tecs_lua_handle *parent;
    const tecs_lua_class *type;
    struct tecs_lua_keeper *keeper;
    bool borrowed; ///< C owns it, so `free` does not run.
} tecs_lua_handle;

/// Pushes an object with no metatable. Set `native` next, so that no error can leak it.
/// `parent` is the index of another object, which this one keeps alive, or 0.
tecs_lua_handle *tecs_lua_new_object(lua_State *L, const tecs_lua_class *type, int parent);

/// Null unless the value is an object of `type`, or with a null `type` of any.
tecs_lua_handle *tecs_lua_to_handle(lua_State *L, int index, const tecs_lua_class *type);

/// Returns `native`. Null for any other value, and for an object that is gone.
void *tecs_lua_to_native(lua_State *L, int index, const tecs_lua_class *type);

/// Returns `native`. Raises for any other value, and for an object that is gone.
void *tecs_lua_check_object(lua_State *L, int index, const tecs_lua_class *type);

/// Does now what collecting the object would.
void tecs_lua_close_object(tecs_lua_handle *handle);

static inline void *tecs_lua_native(const tecs_lua_handle *handle)
{
    return handle->parent == NULL || handle->parent->native != NULL ? handle->native : NULL;
}

// References: Lua values that C holds, such as callbacks

typedef struct tecs_lua_ref tecs_lua_ref;

/// Keeps the value at `index` until it is released. The object at `owner` holds it, so a value that
/// refers back to its owner does not keep the two alive. With `owner` 0 the state holds it.
tecs_lua_ref *tecs_lua_keep(lua_State *L, int owner, int index);

/// A `tecs_release_fn`. It runs no Lua, so it is safe anywhere, even after the state has gone.
/// Null is ignored.
void tecs_lua_release(void *ref);

/// Pushes the value, or nil if its owner has gone.
void tecs_lua_push_ref(lua_State *L, const tecs_lua_ref *ref);

/// As `tecs_lua_run`, with the kept value at index 1 and its owner, or nil, at index 2.
/// Does nothing if the owner or the state has gone.
tecs_result tecs_lua_invoke(const tecs_lua_ref *ref, tecs_lua_body body, void *data);

// The ECS

/// Pushes the one object that stands for `world`. If Lua did not make the world, the object lasts
/// until C destroys it, and from then on raises when used.
void tecs_lua_push_world(lua_State *L, tecs_world *world);
tecs_world *tecs_lua_check_world(lua_State *L, int index);

/// The options of `tecs.ecs.newWorld`, as a `tecs_world_desc`.
extern const tecs_struct tecs_lua_world_options;

/// Sets the default of `checked` for the worlds that Lua makes.
void tecs_lua_set_checked(tecs_lua *host, bool checked);

/// Pushes the type that stands for a component, with its constructor and FFI columns.
void tecs_lua_push_component(lua_State *L, tecs_component component);
/// Takes a type, or `R:targeting(t)`.
tecs_component tecs_lua_check_component(lua_State *L, int index, const char *what);

/// Pushes a payload. The world is at index 2, or on a message bus the bus.
typedef void (*tecs_lua_payload_fn)(lua_State *L, const void *payload);

/// Pushes the type that stands for an event. Observers get a table of the described fields, and
/// Lua can emit one too. With `push` they get what that pushes, and only C can emit it.
void tecs_lua_push_event(lua_State *L, tecs_event event, tecs_lua_payload_fn push);

#endif
