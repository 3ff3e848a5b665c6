/// Binds readers and writers.
#include "lua/engine.h"
#include "lua/io.h"
#include "tecs/log.h"

enum {
    /// The default size of a read, and the largest that makes no garbage beyond its result.
    USUAL_READ = 16384
};

static void free_reader(void *reader)
{
    (void)tecs_reader_destroy(reader);
}

static void free_writer(void *writer)
{
    if (tecs_writer_destroy(writer) != TECS_OK) {
        tecs_log(tecs_logger_get("tecs.io"), TECS_LOG_WARN,
            "a writer that was never closed has lost data: %s", tecs_last_error());
    }
}

static const tecs_lua_class reader_class = {"reader", free_reader};
static const tecs_lua_class writer_class = {"writer", free_writer};

tecs_lua_handle *tecs_lua_new_reader(lua_State *L)
{
    return tecs_lua_new_io_object(L, &reader_class, "Reader");
}

tecs_lua_handle *tecs_lua_new_writer(lua_State *L)
{
    return tecs_lua_new_io_object(L, &writer_class, "Writer");
}

tecs_reader *tecs_lua_to_reader(lua_State *L, int index)
{
    return tecs_lua_to_native(L, index, &reader_class);
}

static tecs_reader *check_reader(lua_State *L)
{
    return tecs_lua_check_object(L, 1, &reader_class);
}

static tecs_writer *check_writer(lua_State *L)
{
    return tecs_lua_check_object(L, 1, &writer_class);
}

typedef struct piece {
    char *bytes;
    size_t count;
    char small[USUAL_READ];
} piece;

/// Reads as many bytes as the argument at `index` says. A large piece lives on the Lua stack.
static tecs_result read_piece(lua_State *L, int index, const char *what, piece *got)
{
    tecs_reader *reader = check_reader(L);
    size_t most = lua_isnoneornil(L, index)
        ? USUAL_READ
        : (size_t)tecs_lua_check_integer(L, index, what, 1, TECS_LUA_MAX_BYTES);
    got->bytes = most <= USUAL_READ ? got->small : lua_newuserdata(L, most);
    return tecs_reader_read(reader, got->bytes, most, &got->count);
}

static int read_string(lua_State *L)
{
    piece got;
    tecs_result result = read_piece(L, 2, "read: the count", &got);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_pushlstring(L, got.bytes, got.count);
    return 1;
}

/// readInto(reader, buffer, offset?, count?). It copies after the wait, in which the buffer may
/// have moved.
static int read_into(lua_State *L)
{
    const tecs_buffer *before = tecs_lua_check_object(L, 2, &tecs_lua_buffer_class);
    size_t offset = tecs_lua_optional_size(L, 3, "readInto: the offset", 0, before->size);
    piece got;
    tecs_result result = read_piece(L, 4, "readInto: the count", &got);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    tecs_buffer *buffer = tecs_lua_check_object(L, 2, &tecs_lua_buffer_class);
    tecs_lua_check(L, tecs_lua_buffer_put(buffer, offset, got.bytes, got.count));
    lua_pushnumber(L, (double)got.count);
    return 1;
}

static int read_all(lua_State *L)
{
    tecs_reader *reader = check_reader(L);
    size_t limit =
        tecs_lua_optional_size(L, 2, "readAll: the limit", TECS_LUA_MAX_BYTES, TECS_LUA_MAX_BYTES);
    lua_settop(L, 1);
    tecs_buffer *bytes = tecs_lua_new_buffer(L);
    return tecs_lua_return_bytes(L, tecs_reader_read_all(reader, limit, bytes), bytes);
}

/// readLine(reader, scratch), with a buffer that nothing else uses.
static int read_line(lua_State *L)
{
    tecs_reader *reader = check_reader(L);
    tecs_buffer *line = tecs_lua_check_object(L, 2, &tecs_lua_buffer_class);
    bool found = false;
    tecs_result result = tecs_reader_read_line(reader, TECS_LUA_MAX_BYTES, line, &found);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    if (found) {
        lua_pushlstring(L, (const char *)line->bytes, line->size);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int close_reader(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_reader_close(check_reader(L)));
}

static int write_bytes(lua_State *L)
{
    tecs_writer *writer = check_writer(L);
    size_t size = 0;
    const char *bytes = tecs_lua_check_bytes(L, 2, "write: the bytes", &size);
    return tecs_lua_return_done(L, tecs_writer_write(writer, bytes, size));
}

static int flush(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_writer_flush(check_writer(L)));
}

static int close_writer(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_writer_close(check_writer(L)));
}

static int new_string_reader(lua_State *L)
{
    size_t size = 0;
    const char *bytes = tecs_lua_check_bytes(L, 1, "newStringReader: the bytes", &size);
    tecs_lua_handle *handle = tecs_lua_new_reader(L);
    handle->native = tecs_reader_from_memory(bytes, size);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int transfer(lua_State *L)
{
    uint64_t total = 0;
    tecs_result result =
        tecs_io_transfer(check_reader(L), tecs_lua_check_object(L, 2, &writer_class), &total);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_pushnumber(L, (double)total);
    return 1;
}

int tecs_lua_open_streams(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"read", read_string},
        {"readInto", read_into},
        {"readAll", read_all},
        {"readLine", read_line},
        {"closeReader", close_reader},
        {"write", write_bytes},
        {"flush", flush},
        {"closeWriter", close_writer},
        {"newStringReader", new_string_reader},
        {"transfer", transfer},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
