/// Converts Lua arguments for host names, TCP and UDP.
#include "lua/net/bindings.h"

#include "lua/engine.h"
#include "tecs/io/net.h"

enum {
    DEFAULT_READ_SIZE = 16384,
    MAX_READ_SIZE = 65536,
    DEFAULT_CONNECT_TIMEOUT_MS = 10000,
    DEFAULT_DRAIN_TIMEOUT_MS = 5000,
};

static void free_connection(void *connection)
{
    tecs_connection_destroy(connection);
}

static void free_listener(void *listener)
{
    tecs_listener_destroy(listener);
}

static void free_udp(void *udp)
{
    tecs_udp_destroy(udp);
}

static const tecs_lua_class connection_class = {"connection", free_connection};
static const tecs_lua_class listener_class = {"listener", free_listener};
static const tecs_lua_class udp_class = {"UDP socket", free_udp};

static uint16_t check_port(lua_State *L, int index, const char *what, int64_t lowest)
{
    return (uint16_t)tecs_lua_check_integer(L, index, what, lowest, UINT16_MAX);
}

static void set_endpoint(lua_State *L, int table, tecs_endpoint endpoint)
{
    table = tecs_lua_absolute(L, table);
    lua_pushstring(L, endpoint.address);
    lua_setfield(L, table, "address");
    lua_pushinteger(L, endpoint.port);
    lua_setfield(L, table, "port");
}

/// Running out of time is an answer here, and comes with no reason.
static int return_readiness(lua_State *L, tecs_result result)
{
    if (result == TECS_ERR_TIMEOUT) {
        lua_pushboolean(L, false);
        return 1;
    }
    return tecs_lua_return_done(L, result);
}

static int resolve(lua_State *L)
{
    tecs_endpoint found;
    tecs_lua_check(L, tecs_net_resolve(tecs_lua_check_string(L, 1, "resolve: the host"), &found));
    lua_pushstring(L, found.address);
    return 1;
}

static int connect_to(lua_State *L)
{
    const char *host = tecs_lua_check_string(L, 1, "connect: the address");
    uint16_t port = check_port(L, 2, "connect: the port", 1);
    int32_t timeout =
        tecs_lua_check_timeout(L, 3, "connect: timeoutMs", DEFAULT_CONNECT_TIMEOUT_MS);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &connection_class, 0);
    handle->native = tecs_net_connect(host, port, timeout);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int read_bytes(lua_State *L)
{
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    size_t most = lua_isnoneornil(L, 2)
        ? DEFAULT_READ_SIZE
        : (size_t)tecs_lua_check_integer(L, 2, "read: max", 1, MAX_READ_SIZE);
    char bytes[MAX_READ_SIZE];
    size_t count = 0;
    tecs_result result =
        connection != NULL ? tecs_connection_read(connection, bytes, most, &count) : TECS_ERR_STATE;
    if (result == TECS_OK && count == 0) {
        result = tecs_fail(TECS_ERR_IO, "the peer closed the connection");
    }
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_pushlstring(L, bytes, count);
    return 1;
}

static int write_bytes(lua_State *L)
{
    size_t size = 0;
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    const char *bytes = tecs_lua_check_bytes(L, 2, "write: the bytes", &size);
    return tecs_lua_return_done(
        L, connection != NULL ? tecs_connection_write(connection, bytes, size) : TECS_ERR_STATE);
}

static int wait_for_bytes(lua_State *L)
{
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    int32_t timeout = tecs_lua_check_timeout(L, 2, "wait: timeoutMs", 0);
    return return_readiness(
        L, connection != NULL ? tecs_connection_wait(connection, timeout) : TECS_ERR_STATE);
}

static int drain(lua_State *L)
{
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    int32_t timeout = tecs_lua_check_timeout(L, 2, "drain: timeoutMs", DEFAULT_DRAIN_TIMEOUT_MS);
    return return_readiness(
        L, connection != NULL ? tecs_connection_drain(connection, timeout) : TECS_ERR_STATE);
}

static int end_output(lua_State *L)
{
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    return tecs_lua_return_done(
        L, connection != NULL ? tecs_connection_end_output(connection) : TECS_ERR_STATE);
}

static int set_timeout(lua_State *L)
{
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    int32_t timeout = tecs_lua_check_timeout(L, 2, "setTimeout: timeoutMs", TECS_NO_TIMEOUT);
    return tecs_lua_return_done(
        L, connection != NULL ? tecs_connection_set_timeout(connection, timeout) : TECS_ERR_STATE);
}

static int peer(lua_State *L)
{
    const tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    if (connection == NULL) {
        return tecs_lua_return_failure(L, TECS_ERR_STATE);
    }
    tecs_endpoint endpoint = tecs_connection_peer(connection);
    lua_pushstring(L, endpoint.address);
    lua_pushinteger(L, endpoint.port);
    return 2;
}

static int new_reader(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_reader(L);
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    return tecs_lua_return_opened(
        L, handle, connection != NULL ? tecs_connection_open_reader(connection) : NULL);
}

static int new_writer(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_writer(L);
    tecs_connection *connection = tecs_lua_check_open(L, &connection_class);
    return tecs_lua_return_opened(
        L, handle, connection != NULL ? tecs_connection_open_writer(connection) : NULL);
}

static int close_connection(lua_State *L)
{
    return tecs_lua_return_closed(L, &connection_class);
}

static int listen_on(lua_State *L)
{
    uint16_t port = check_port(L, 1, "listen: the port", 0);
    const char *host = tecs_lua_optional_string(L, 2, "listen: the address");
    tecs_lua_handle *handle = tecs_lua_new_object(L, &listener_class, 0);
    handle->native = tecs_net_listen(port, host);
    if (handle->native == NULL) {
        return tecs_lua_return_failure(L, tecs_last_result());
    }
    set_endpoint(L, -1, tecs_listener_endpoint(handle->native));
    return 1;
}

static int accept_peer(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_object(L, &connection_class, 0);
    tecs_listener *listener = tecs_lua_check_open(L, &listener_class);
    return tecs_lua_return_opened(
        L, handle, listener != NULL ? tecs_listener_accept(listener) : NULL);
}

static int wait_for_peer(lua_State *L)
{
    tecs_listener *listener = tecs_lua_check_open(L, &listener_class);
    int32_t timeout = tecs_lua_check_timeout(L, 2, "wait: timeoutMs", 0);
    return return_readiness(
        L, listener != NULL ? tecs_listener_wait(listener, timeout) : TECS_ERR_STATE);
}

static int close_listener(lua_State *L)
{
    return tecs_lua_return_closed(L, &listener_class);
}

static int bind_udp(lua_State *L)
{
    uint16_t port = check_port(L, 1, "bind: the port", 0);
    const char *host = tecs_lua_optional_string(L, 2, "bind: the address");
    tecs_lua_handle *handle = tecs_lua_new_object(L, &udp_class, 0);
    handle->native = tecs_net_bind(port, host);
    if (handle->native == NULL) {
        return tecs_lua_return_failure(L, tecs_last_result());
    }
    set_endpoint(L, -1, tecs_udp_endpoint(handle->native));
    return 1;
}

static int send_datagram(lua_State *L)
{
    size_t size = 0;
    tecs_udp *udp = tecs_lua_check_open(L, &udp_class);
    const char *host = tecs_lua_check_string(L, 2, "send: the address");
    uint16_t port = check_port(L, 3, "send: the port", 1);
    const char *bytes = tecs_lua_check_bytes(L, 4, "send: the bytes", &size);
    return tecs_lua_return_done(
        L, udp != NULL ? tecs_udp_send(udp, host, port, bytes, size) : TECS_ERR_STATE);
}

static int receive_datagram(lua_State *L)
{
    lua_createtable(L, 0, 3);
    tecs_buffer *bytes = tecs_lua_new_buffer(L);
    lua_setfield(L, -2, "bytes");
    tecs_udp *udp = tecs_lua_check_open(L, &udp_class);
    tecs_endpoint from;
    tecs_result result = udp != NULL ? tecs_udp_receive(udp, bytes, &from) : TECS_ERR_STATE;
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    set_endpoint(L, -1, from);
    return 1;
}

static int wait_for_datagram(lua_State *L)
{
    tecs_udp *udp = tecs_lua_check_open(L, &udp_class);
    int32_t timeout = tecs_lua_check_timeout(L, 2, "wait: timeoutMs", 0);
    return return_readiness(L, udp != NULL ? tecs_udp_wait(udp, timeout) : TECS_ERR_STATE);
}

static int close_udp(lua_State *L)
{
    return tecs_lua_return_closed(L, &udp_class);
}

int tecs_lua_open_sockets(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"resolve", resolve},
        {"connect", connect_to},
        {"read", read_bytes},
        {"write", write_bytes},
        {"waitForBytes", wait_for_bytes},
        {"drain", drain},
        {"endOutput", end_output},
        {"setTimeout", set_timeout},
        {"peer", peer},
        {"newReader", new_reader},
        {"newWriter", new_writer},
        {"closeConnection", close_connection},
        {"listen", listen_on},
        {"accept", accept_peer},
        {"waitForPeer", wait_for_peer},
        {"closeListener", close_listener},
        {"bind", bind_udp},
        {"send", send_datagram},
        {"receive", receive_datagram},
        {"waitForDatagram", wait_for_datagram},
        {"closeUdp", close_udp},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
