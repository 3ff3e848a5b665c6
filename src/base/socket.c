/// Opens sockets with the options that a game wants, and moves their bytes.
#define _GNU_SOURCE // For accept4, which leaves no moment at which a child could inherit.
#include "base/socket.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/ioctl.h>

enum {
    OPEN_FLAGS = SOCK_NONBLOCK | SOCK_CLOEXEC,
};

static ptrdiff_t or_error(ptrdiff_t outcome)
{
    return outcome >= 0 ? outcome : -errno;
}

static socklen_t size_of(const tecs_socket_address *address)
{
    return address->any.sa_family == AF_INET6 ? sizeof address->v6 : sizeof address->v4;
}

static void gather(
    const struct addrinfo *entry, int family, uint32_t most, tecs_address_list *found)
{
    for (; entry != NULL && found->count < most; entry = entry->ai_next) {
        if (entry->ai_family == family) {
            memcpy(&found->items[found->count++], entry->ai_addr, entry->ai_addrlen);
        }
    }
}

tecs_result tecs_socket_look_up(const char *name, tecs_address_list *found)
{
    struct addrinfo *entries = NULL;
    int status = getaddrinfo(name, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &entries);
    *found = (tecs_address_list){0};
    if (status == 0) {
        gather(entries, AF_INET, TECS_MAX_ADDRESSES / 2, found);
        gather(entries, AF_INET6, TECS_MAX_ADDRESSES, found);
        freeaddrinfo(entries);
    } else if (status != EAI_NONAME && status != EAI_NODATA) {
        return tecs_fail(TECS_ERR_IO, "cannot resolve '%s': %s", name, gai_strerror(status));
    }
    if (found->count == 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "cannot resolve '%s': there is no such host", name);
    }
    return TECS_OK;
}

/// A socket works without any of the options, so a refusal is no failure.
static void set_option(int descriptor, int level, int option, int value)
{
    (void)setsockopt(descriptor, level, option, &value, sizeof value);
}

int tecs_socket_open(int family, int type)
{
    int descriptor = (int)or_error(socket(family, type | OPEN_FLAGS, 0));
    if (descriptor >= 0 && family == AF_INET6) {
        set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
    return descriptor;
}

static int keep_if(bool succeeded, int descriptor)
{
    if (succeeded) {
        return descriptor;
    }
    int cause = -errno;
    tecs_descriptor_close(descriptor);
    return cause;
}

/// A game's messages are small, and must not wait for more to join them.
static void send_promptly(int descriptor)
{
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
}

int tecs_socket_listen(const tecs_socket_address *local)
{
    int descriptor = tecs_socket_open(local->any.sa_family, SOCK_STREAM);
    if (descriptor < 0) {
        return descriptor;
    }
    // So that a restarted server gets its port back at once.
    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    bool bound = bind(descriptor, &local->any, size_of(local)) == 0;
    return keep_if(bound && listen(descriptor, SOMAXCONN) == 0, descriptor);
}

int tecs_socket_bind_datagrams(const tecs_socket_address *local)
{
    int descriptor = tecs_socket_open(local->any.sa_family, SOCK_DGRAM);
    if (descriptor < 0) {
        return descriptor;
    }
    // For finding games on a local network.
    set_option(descriptor, SOL_SOCKET, SO_BROADCAST, 1);
    return keep_if(bind(descriptor, &local->any, size_of(local)) == 0, descriptor);
}

int tecs_socket_accept(int listener, tecs_socket_address *peer)
{
    int descriptor = 0;
    do {
        socklen_t size = sizeof *peer;
        descriptor = (int)or_error(accept4(listener, &peer->any, &size, OPEN_FLAGS));
    } while (descriptor == -ECONNABORTED);
    if (descriptor >= 0) {
        send_promptly(descriptor);
    }
    return descriptor;
}

int tecs_socket_connect(const tecs_socket_address *peer)
{
    int descriptor = tecs_socket_open(peer->any.sa_family, SOCK_STREAM);
    if (descriptor < 0) {
        return descriptor;
    }
    send_promptly(descriptor);
    bool connected = connect(descriptor, &peer->any, size_of(peer)) == 0;
    return keep_if(connected || errno == EINPROGRESS, descriptor);
}

int tecs_socket_take_error(int descriptor)
{
    int cause = 0;
    socklen_t size = sizeof cause;
    return getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &size) == 0 ? -cause : -errno;
}

int tecs_socket_local_address(int descriptor, tecs_socket_address *local)
{
    socklen_t size = sizeof *local;
    return (int)or_error(getsockname(descriptor, &local->any, &size));
}

ptrdiff_t tecs_socket_send(
    int descriptor, const void *bytes, size_t size, const tecs_socket_address *to)
{
    if (to == NULL) {
        return or_error(send(descriptor, bytes, size, MSG_NOSIGNAL));
    }
    return or_error(sendto(descriptor, bytes, size, MSG_NOSIGNAL, &to->any, size_of(to)));
}

ptrdiff_t tecs_socket_receive(
    int descriptor, void *bytes, size_t capacity, tecs_socket_address *from)
{
    socklen_t size = sizeof *from;
    return or_error(recvfrom(descriptor, bytes, capacity, 0, &from->any, &size));
}

int tecs_socket_unsent(int descriptor)
{
    int count = 0;
    return ioctl(descriptor, TIOCOUTQ, &count) == 0 ? count : -errno;
}

int tecs_socket_end_output(int descriptor)
{
    return (int)or_error(shutdown(descriptor, SHUT_WR));
}

int tecs_socket_end(int descriptor)
{
    return (int)or_error(shutdown(descriptor, SHUT_RDWR));
}
