/// TCP connections and listeners. Each public type is a `tecs_socket` under another name.
#include "io/net/address.h"

#include "base/compiler.h"

/// The system does not announce acknowledgements, so draining looks this often.
static const double drain_interval = 0.002;

static const char connecting[] = "connect to";

static tecs_channel *channel_of(void *socket)
{
    return socket;
}

static tecs_result await_connection(tecs_channel *channel, double deadline)
{
    while (!tecs_descriptor_can_write(channel->descriptor)) {
        TECS_TRY(tecs_channel_wait(channel, UV_WRITABLE, deadline, connecting));
    }
    int status = tecs_socket_take_error(channel->descriptor);
    return status == 0 ? TECS_OK : tecs_channel_fail(channel, connecting, status);
}

static tecs_socket *connect_to(const tecs_socket_address *address, double deadline)
{
    tecs_socket *socket = tecs_socket_adopt(tecs_socket_connect(address), address, connecting);
    if (socket != NULL && await_connection(&socket->channel, deadline) != TECS_OK) {
        tecs_channel_destroy(socket);
        return NULL;
    }
    return socket;
}

tecs_connection *tecs_net_connect(const char *host, uint16_t port, int32_t timeout_ms)
{
    if (port == 0) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot connect to port 0");
        return NULL;
    }
    double deadline = tecs_deadline_after_ms(timeout_ms);
    tecs_address_list found;
    if (tecs_host_resolve(host, port, deadline, &found) != TECS_OK) {
        return NULL;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        // An address that never answers must leave time for the others.
        double now = tecs_clock_seconds();
        tecs_socket *socket =
            connect_to(&found.items[i], now + (deadline - now) / (found.count - i));
        tecs_result cause = tecs_last_result();
        if (socket != NULL || cause == TECS_ERR_CANCELLED || cause == TECS_ERR_STATE) {
            return (tecs_connection *)socket;
        }
    }
    return NULL;
}

tecs_result tecs_connection_read(
    tecs_connection *connection, void *bytes, size_t capacity, size_t *count)
{
    if (bytes == NULL || capacity == 0 || count == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tecs_connection_read needs room and a count");
    }
    return tecs_channel_read(channel_of(connection), bytes, capacity, count, NULL);
}

tecs_result tecs_connection_write(tecs_connection *connection, const void *bytes, size_t size)
{
    if (bytes == NULL && size > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tecs_connection_write: the bytes are null");
    }
    if (size > TECS_MAX_TCP_WRITE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot write %zu bytes at once; the limit is %zu",
            size, TECS_MAX_TCP_WRITE);
    }
    return tecs_channel_write(channel_of(connection), bytes, size, NULL);
}

tecs_result tecs_connection_wait(tecs_connection *connection, int32_t timeout_ms)
{
    return tecs_channel_wait_readable(connection, timeout_ms);
}

static tecs_result drain(tecs_channel *channel, double deadline, const char *action)
{
    for (;;) {
        int status =
            channel->was_reset ? UV_ECONNRESET : tecs_socket_take_error(channel->descriptor);
        int unsent = status < 0 ? status : tecs_socket_unsent(channel->descriptor);
        if (unsent < 0) {
            channel->was_reset = true;
            return tecs_channel_fail(channel, action, unsent);
        }
        if (unsent == 0 && !channel->is_writing) {
            return TECS_OK;
        }
        double next_look = tecs_deadline_after(drain_interval);
        tecs_result result = tecs_channel_wait(channel, 0, TECS_MIN(next_look, deadline), action);
        if (result != TECS_OK && (result != TECS_ERR_TIMEOUT || deadline <= next_look)) {
            return result;
        }
    }
}

tecs_result tecs_connection_drain(tecs_connection *connection, int32_t timeout_ms)
{
    static const char action[] = "finish sending to";
    TECS_TRY(tecs_channel_check(connection, action));
    return drain(channel_of(connection), tecs_deadline_after_ms(timeout_ms), action);
}

tecs_result tecs_connection_end_output(tecs_connection *connection)
{
    static const char action[] = "end the output to";
    TECS_TRY(tecs_channel_check(connection, action));
    tecs_channel *channel = channel_of(connection);
    int status = tecs_socket_end_output(channel->descriptor);
    return status == 0 ? TECS_OK : tecs_channel_fail(channel, action, status);
}

tecs_result tecs_connection_set_timeout(tecs_connection *connection, int32_t timeout_ms)
{
    TECS_TRY(tecs_channel_check(connection, "set the timeout of"));
    channel_of(connection)->timeout_ms = timeout_ms;
    return TECS_OK;
}

tecs_endpoint tecs_connection_peer(const tecs_connection *connection)
{
    return tecs_socket_endpoint((const tecs_socket *)connection);
}

tecs_reader *tecs_connection_open_reader(tecs_connection *connection)
{
    return tecs_channel_open_reader(channel_of(connection), false);
}

tecs_writer *tecs_connection_open_writer(tecs_connection *connection)
{
    return tecs_channel_open_writer(channel_of(connection), false);
}

void tecs_connection_destroy(tecs_connection *connection)
{
    tecs_channel_destroy(connection);
}

tecs_result tecs_scope_own_connection(tecs_scope *scope, tecs_connection *connection)
{
    return tecs_scope_own(scope, connection, tecs_channel_destroy);
}

tecs_listener *tecs_net_listen(uint16_t port, const char *host)
{
    return (tecs_listener *)tecs_socket_open_local(host, port, tecs_socket_listen, "listen on");
}

static tecs_result await_peer(tecs_channel *channel, int *descriptor, tecs_socket_address *peer)
{
    static const char action[] = "accept on";
    TECS_TRY(tecs_channel_check(channel, action));
    while ((*descriptor = tecs_socket_accept(channel->descriptor, peer)) == UV_EAGAIN) {
        TECS_TRY(tecs_channel_wait(channel, UV_READABLE, TECS_NO_DEADLINE, action));
    }
    return *descriptor >= 0 ? TECS_OK : tecs_channel_fail(channel, action, *descriptor);
}

tecs_connection *tecs_listener_accept(tecs_listener *listener)
{
    int descriptor = -1;
    tecs_socket_address peer;
    if (await_peer(channel_of(listener), &descriptor, &peer) != TECS_OK) {
        return NULL;
    }
    return (tecs_connection *)tecs_socket_adopt(descriptor, &peer, "accept");
}

tecs_result tecs_listener_wait(tecs_listener *listener, int32_t timeout_ms)
{
    return tecs_channel_wait_readable(listener, timeout_ms);
}

tecs_endpoint tecs_listener_endpoint(const tecs_listener *listener)
{
    return tecs_socket_endpoint((const tecs_socket *)listener);
}

void tecs_listener_destroy(tecs_listener *listener)
{
    tecs_channel_destroy(listener);
}

tecs_result tecs_scope_own_listener(tecs_scope *scope, tecs_listener *listener)
{
    return tecs_scope_own(scope, listener, tecs_channel_destroy);
}
