/// UDP sockets. The public type is a `tecs_socket` under another name.
#include "io/net/address.h"

enum {
    /// An IPv6 peer can send a little more than `TECS_MAX_DATAGRAM`.
    RECEIVE_CAPACITY = 65536,
};

static const char sending[] = "send from";

tecs_udp *tecs_net_bind(uint16_t port, const char *host)
{
    return (tecs_udp *)tecs_socket_open_local(host, port, tecs_socket_bind_datagrams, "bind");
}

/// An IPv6 socket can fall back on an IPv4 address, and the system refuses the reverse.
static const tecs_socket_address *choose(const tecs_address_list *found, int family)
{
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->items[i].any.sa_family == family) {
            return &found->items[i];
        }
    }
    return &found->items[0];
}

static tecs_result send_to(
    tecs_socket *socket, const char *host, uint16_t port, const void *bytes, size_t size)
{
    tecs_channel *channel = &socket->channel;
    tecs_address_list found;
    TECS_TRY(tecs_host_resolve(host, port, TECS_NO_DEADLINE, &found));
    TECS_TRY(tecs_channel_check(channel, sending));
    const tecs_socket_address *to = choose(&found, socket->family);
    ptrdiff_t status = 0;
    while ((status = tecs_socket_send(channel->descriptor, bytes, size, to)) == UV_EAGAIN) {
        TECS_TRY(tecs_channel_wait(channel, UV_WRITABLE, TECS_NO_DEADLINE, sending));
    }
    if (status >= 0) {
        return TECS_OK;
    }
    tecs_fail_uv((int)status, "%s %s to %s port %d", sending, channel->name, host, port);
    bool is_confined = tecs_host_is_loopback(socket->endpoint.address);
    return tecs_fail(TECS_ERR_IO, "%s%s", tecs_last_error(),
        is_confined ? "; to reach other machines bind \"0.0.0.0\", or for IPv6 too \"::\"" : "");
}

tecs_result tecs_udp_send(
    tecs_udp *udp, const char *host, uint16_t port, const void *bytes, size_t size)
{
    if (port == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot send to port 0");
    }
    if (bytes == NULL && size > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tecs_udp_send: the bytes are null");
    }
    if (size > TECS_MAX_DATAGRAM) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot send a datagram of %zu bytes; the limit is %d",
            size, TECS_MAX_DATAGRAM);
    }
    TECS_TRY(tecs_channel_check(udp, sending));
    tecs_socket *socket = (tecs_socket *)udp;
    socket->channel.holds++;
    tecs_result result = send_to(socket, host, port, bytes, size);
    tecs_channel_release(&socket->channel);
    return result;
}

tecs_result tecs_udp_receive(tecs_udp *udp, tecs_buffer *bytes, tecs_endpoint *from)
{
    static const char action[] = "receive on";
    if (bytes == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tecs_udp_receive: the buffer is null");
    }
    TECS_TRY(tecs_channel_check(udp, action));
    tecs_channel *channel = &((tecs_socket *)udp)->channel;
    // The socket's own room, so that the caller's buffer grows no larger than its datagram.
    tecs_buffer *room = &channel->read_ahead;
    TECS_TRY(tecs_buffer_reserve(room, RECEIVE_CAPACITY));
    tecs_socket_address sender;
    ptrdiff_t count = 0;
    while ((count = tecs_socket_receive(
                channel->descriptor, room->bytes, RECEIVE_CAPACITY, &sender)) == UV_EAGAIN) {
        TECS_TRY(tecs_channel_wait(channel, UV_READABLE, TECS_NO_DEADLINE, action));
    }
    if (count < 0) {
        return tecs_channel_fail(channel, action, count);
    }
    if (from != NULL) {
        *from = tecs_endpoint_of(&sender);
    }
    bytes->size = 0;
    return tecs_buffer_append(bytes, room->bytes, (size_t)count);
}

tecs_result tecs_udp_wait(tecs_udp *udp, int32_t timeout_ms)
{
    return tecs_channel_wait_readable(udp, timeout_ms);
}

tecs_endpoint tecs_udp_endpoint(const tecs_udp *udp)
{
    return tecs_socket_endpoint((const tecs_socket *)udp);
}

void tecs_udp_destroy(tecs_udp *udp)
{
    tecs_channel_destroy(udp);
}

tecs_result tecs_scope_own_udp(tecs_scope *scope, tecs_udp *udp)
{
    return tecs_scope_own(scope, udp, tecs_channel_destroy);
}
