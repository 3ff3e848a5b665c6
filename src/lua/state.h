/// The inside of the Lua host.
#ifndef TECS_LUA_STATE_H
#define TECS_LUA_STATE_H

#include "base/arena.h"
#include "base/array.h"
#include "lua/host.h"

/// How deep calls into Lua may nest on one stack. It stops a runaway recursion through observers
/// before the C stack does.
#define TECS_LUA_MAX_NESTING 100

/// How many may be under way at once, parked ones included.
#define TECS_LUA_MAX_CALLS 8192

/// The type that `lua_type` reports for FFI values, which lua.h does not name.
#define TECS_LUA_CDATA 10

/// Chunk names that start with this are the engine's own, which error positions skip.
#define TECS_LUA_OWN_CHUNK "@tecs:"

/// The first indices of the Lua registry.
enum {
    TECS_LUA_HOST = 1,
    TECS_LUA_HANDLER, ///< With the next, made once, so that starting a call allocates nothing.
    TECS_LUA_RUNNER,
    TECS_LUA_THREADS,          ///< Anchors the threads that calls run on.
    TECS_LUA_THROWN,           ///< The latest error that was not a string, and its text.
    TECS_LUA_HANDLE_METATABLE, ///< Marks the userdata that are handles.
    TECS_LUA_KEEPERS,          ///< Weak: from a keeper to its table of values.
    TECS_LUA_SHARED,           ///< The values that the state itself keeps.
    TECS_LUA_NAMES,            ///< From a kind to its name table, and from that to its resolver.
    TECS_LUA_WORLDS,           ///< Weak: from a `tecs_world` to its object.
    TECS_LUA_EVENT_METATABLES, ///< By event id.
    TECS_LUA_EVENT_PUSHERS,    ///< By event id.
    TECS_LUA_EMITTING,         ///< From a payload being emitted to the value it stands for.
    TECS_LUA_ON_ENTRY,         ///< The sampler's function, which runs first in each call into Lua.
    TECS_LUA_REGISTRY_END,
};

/// Holds values for C on behalf of one object.
typedef struct tecs_lua_keeper {
    tecs_lua *host;
    /// References whose values are still to be taken out of the table.
    tecs_lua_ref *released;
    uint32_t holders;
    bool open;
} tecs_lua_keeper;

struct tecs_lua_ref {
    tecs_lua *host;
    tecs_lua_keeper *keeper; ///< Null while there is no value yet.
    /// While released, the next in its list. Before that it is the holder's to use, as `native` is.
    tecs_lua_ref *next;
    void *native;
    uint32_t index; ///< Into `tecs_lua.refs`, and into the keeper's table.
    uint32_t holders;
    tecs_event event; ///< What an observer observes.
    bool pattern;     ///< A table value of which each row gets a shallow copy.
};

/// It outlives the Lua state for as long as a world holds one of its references or components.
struct tecs_lua {
    lua_State *L; ///< Null once closed.
    tecs_registry *registry;
    size_t holders;
    bool checked;
    bool watches_entry; ///< `TECS_LUA_ON_ENTRY` is in use.

    TECS_ARRAY(lua_State *) idle_threads; ///< With room for every thread.
    struct tecs_lua_call *calls;          ///< Those under way, newest first.
    uint32_t thread_count;

    tecs_lua_keeper *keeper;
    TECS_ARRAY(tecs_lua_ref *) refs; ///< Index 0 is unused.
    tecs_lua_ref *free_refs;
    size_t empty_refs; ///< How many are held but have no value yet.

    tecs_arena arena;          ///< References, and the layouts that Lua defines.
    tecs_entity_list entities; ///< Scratch.
};

/// A `tecs_release_fn` for one hold on the host.
void tecs_lua_drop(void *host);

/// Fills `TECS_LUA_HANDLER` and `TECS_LUA_RUNNER`.
void tecs_lua_prepare_calls(lua_State *L);

/// Cancels each update that is parked in this state's code.
void tecs_lua_cancel_calls(tecs_lua *host);

/// Makes a keeper for the table on top of the stack.
tecs_lua_keeper *tecs_lua_open_keeper(lua_State *L);
void tecs_lua_close_keeper(tecs_lua_keeper *keeper);

/// Lets go of the values whose references were released.
void tecs_lua_sweep(lua_State *L, tecs_lua_keeper *keeper);

/// A reference whose value the caller stores at once, or with a null `keeper` one that has none.
/// It runs no Lua, and returns null on failure.
tecs_lua_ref *tecs_lua_take_ref(tecs_lua *host, tecs_lua_keeper *keeper);

/// Gives a reference that has no value the one at `index`.
void tecs_lua_fill_ref(lua_State *L, tecs_lua_ref *ref, tecs_lua_keeper *keeper, int index);

/// Null unless `index` names a reference that is held.
tecs_lua_ref *tecs_lua_find_ref(const tecs_lua *host, uint32_t index);

/// The `__gc` of handles.
int tecs_lua_collect_handle(lua_State *L);

/// Reads the value at `index` into a whole field, or into one element of it. `owner` names the
/// struct in messages.
void tecs_lua_check_field(
    lua_State *L, int index, const char *owner, const tecs_field *field, void *destination);
void tecs_lua_check_element(
    lua_State *L, int index, const char *owner, const tecs_field *field, void *destination);
void tecs_lua_push_element(lua_State *L, const tecs_field *field, const void *element);

/// A file under lua/, which the build embeds.
typedef struct tecs_lua_source {
    const char *module;
    const char *chunk;
    const unsigned char *text;
    size_t size;
} tecs_lua_source;

/// Ends with a null module.
extern const tecs_lua_source tecs_lua_sources[];

/// Opens "tecs.internal.native".
int tecs_lua_open_native(lua_State *L);

#endif
