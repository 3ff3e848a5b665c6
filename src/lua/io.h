/// What the bindings of calls that wait have in common.
///
/// Such a binding is a classic C function, never an FFI call. While it waits other Lua runs, so
/// keep what the engine borrows on the stack, and expect its object to have been closed since.
#ifndef TECS_LUA_IO_H
#define TECS_LUA_IO_H

#include "lua/host.h"
#include "tecs/io/stream.h"

/// The most bytes in a buffer, or in one read.
#define TECS_LUA_MAX_BYTES ((size_t)1 << 30)

/// Its `native` is a `tecs_buffer`.
extern const tecs_lua_class tecs_lua_buffer_class;

/// Returns nil and `tecs_last_error()` to Lua. A cancelled wait unwinds instead, and a bad
/// argument or a callback's error raises. Where every failure raises, use `tecs_lua_check`.
int tecs_lua_return_failure(lua_State *L, tecs_result result);

/// Returns true to Lua, or as above with false for nil.
int tecs_lua_return_done(lua_State *L, tecs_result result);

/// Gives the object on top of the stack its `native` and returns it to Lua, or for null the
/// failure.
int tecs_lua_return_opened(lua_State *L, tecs_lua_handle *handle, void *native);

/// Returns the bytes to Lua as a string, or as above a failure. Either way it frees them.
int tecs_lua_return_bytes(lua_State *L, tecs_result result, tecs_buffer *bytes);

/// A whole number from 0 to `highest`, or nil for `fallback`.
size_t tecs_lua_optional_size(
    lua_State *L, int index, const char *what, size_t fallback, size_t highest);

/// Takes a string, a buffer or a `string.buffer`. A buffer's place on the stack is taken by a
/// string of its bytes, so that they last through a wait.
const char *tecs_lua_check_bytes(lua_State *L, int index, const char *what, size_t *size);

/// Pushes an empty buffer, to fill. It lasts as long as the Lua value.
tecs_buffer *tecs_lua_new_buffer(lua_State *L);

/// Overwrites from `offset`, and grows the buffer to fit.
tecs_result tecs_lua_buffer_put(tecs_buffer *buffer, size_t offset, const void *bytes, size_t size);

/// Pushes an object whose metatable is the field `name` of "tecs.io.streams".
tecs_lua_handle *tecs_lua_new_io_object(lua_State *L, const tecs_lua_class *type, const char *name);

/// Each pushes an object with its methods. Set `native` next, to a `tecs_reader` or `tecs_writer`
/// that the object then owns.
tecs_lua_handle *tecs_lua_new_reader(lua_State *L);
tecs_lua_handle *tecs_lua_new_writer(lua_State *L);

/// Null for any other value.
tecs_reader *tecs_lua_to_reader(lua_State *L, int index);

int tecs_lua_open_waits(lua_State *L);
int tecs_lua_open_buffers(lua_State *L);
int tecs_lua_open_streams(lua_State *L);
int tecs_lua_open_files(lua_State *L);

#endif
