/// Binds buffers of bytes.
#include "base/memory.h"
#include "lua/engine.h"
#include "lua/io.h"

#include <string.h>

static void free_buffer(void *buffer)
{
    tecs_buffer_free(buffer);
    tecs_free(buffer);
}

const tecs_lua_class tecs_lua_buffer_class = {"buffer", free_buffer};

tecs_buffer *tecs_lua_new_buffer(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_io_object(L, &tecs_lua_buffer_class, "Buffer");
    handle->native = TECS_NEW(tecs_buffer);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return handle->native;
}

static tecs_buffer *check_buffer(lua_State *L)
{
    return tecs_lua_check_object(L, 1, &tecs_lua_buffer_class);
}

static tecs_result grow_to(tecs_buffer *buffer, size_t size)
{
    if (size > TECS_LUA_MAX_BYTES) {
        return tecs_fail(TECS_ERR_LIMIT, "a buffer holds at most %zu bytes", TECS_LUA_MAX_BYTES);
    }
    if (size > buffer->size) {
        TECS_TRY(tecs_buffer_reserve(buffer, size - buffer->size));
        memset(buffer->bytes + buffer->size, 0, size - buffer->size);
        buffer->size = size;
    }
    return TECS_OK;
}

tecs_result tecs_lua_buffer_put(tecs_buffer *buffer, size_t offset, const void *bytes, size_t size)
{
    if (size > 0) {
        TECS_TRY(grow_to(buffer, offset + size));
        memcpy(buffer->bytes + offset, bytes, size);
    }
    return TECS_OK;
}

static int new_buffer(lua_State *L)
{
    size_t size = 0;
    if (lua_type(L, 1) == LUA_TSTRING) {
        const char *bytes = lua_tolstring(L, 1, &size);
        tecs_lua_check(L, tecs_lua_buffer_put(tecs_lua_new_buffer(L), 0, bytes, size));
    } else {
        size = tecs_lua_optional_size(L, 1, "newBuffer: the size", 0, TECS_LUA_MAX_BYTES);
        tecs_lua_check(L, grow_to(tecs_lua_new_buffer(L), size));
    }
    return 1;
}

static int get_length(lua_State *L)
{
    lua_pushnumber(L, (double)check_buffer(L)->size);
    return 1;
}

static int resize(lua_State *L)
{
    tecs_buffer *buffer = check_buffer(L);
    size_t size = (size_t)tecs_lua_check_integer(L, 2, "resize: the size", 0, TECS_LUA_MAX_BYTES);
    tecs_lua_check(L, grow_to(buffer, size));
    buffer->size = size;
    return 0;
}

/// getString(buffer, offset?, count?)
static int get_string(lua_State *L)
{
    const tecs_buffer *buffer = check_buffer(L);
    size_t offset = tecs_lua_optional_size(L, 2, "getString: the offset", 0, buffer->size);
    size_t left = buffer->size - offset;
    size_t count = tecs_lua_optional_size(L, 3, "getString: the count", left, left);
    lua_pushlstring(L, count > 0 ? (const char *)buffer->bytes + offset : "", count);
    return 1;
}

/// setString(buffer, bytes, offset?)
static int set_string(lua_State *L)
{
    size_t size = 0;
    const char *bytes = tecs_lua_check_bytes(L, 2, "setString: the bytes", &size);
    tecs_buffer *buffer = check_buffer(L);
    size_t offset = tecs_lua_optional_size(L, 3, "setString: the offset", 0, buffer->size);
    tecs_lua_check(L, tecs_lua_buffer_put(buffer, offset, bytes, size));
    return 0;
}

static int get_address(lua_State *L)
{
    lua_pushlightuserdata(L, check_buffer(L)->bytes);
    return 1;
}

static int close_buffer(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_to_handle(L, 1, &tecs_lua_buffer_class);
    if (handle == NULL) {
        tecs_lua_refuse(L, 1, "close: self", "a buffer");
    }
    tecs_lua_close_object(handle);
    return tecs_lua_return_done(L, TECS_OK);
}

static tecs_result append(void *user, const void *bytes, size_t size)
{
    tecs_buffer *buffer = ((tecs_lua_handle *)user)->native;
    return buffer != NULL ? tecs_lua_buffer_put(buffer, buffer->size, bytes, size)
                          : tecs_fail(TECS_ERR_STATE, "cannot write: the buffer is closed");
}

static int new_writer(lua_State *L)
{
    (void)check_buffer(L);
    tecs_lua_handle *writer = tecs_lua_new_writer(L);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "_buffer");
    writer->native = tecs_writer_create(
        &(tecs_writer_desc){.write = append, .user = tecs_lua_to_handle(L, 1, NULL)});
    if (writer->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

int tecs_lua_open_buffers(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"new", new_buffer},
        {"length", get_length},
        {"resize", resize},
        {"getString", get_string},
        {"setString", set_string},
        {"address", get_address},
        {"close", close_buffer},
        {"newWriter", new_writer},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
