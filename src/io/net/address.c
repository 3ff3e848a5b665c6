/// Converts addresses, and gives sockets theirs.
#include "io/net/address.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAPPED_PREFIX_SIZE = 12,
    LOOPBACK_NETWORK = 127,
    NETWORK_SHIFT = 24,
};

bool tecs_address_parse(const char *host, uint16_t port, tecs_socket_address *address)
{
    return uv_ip4_addr(host, port, &address->v4) == 0 || uv_ip6_addr(host, port, &address->v6) == 0;
}

bool tecs_host_is_loopback(const char *host)
{
    tecs_socket_address address;
    if (!tecs_address_parse(host, 0, &address)) {
        return strcasecmp(host, "localhost") == 0;
    }
    if (address.any.sa_family == AF_INET6) {
        return IN6_IS_ADDR_LOOPBACK(&address.v6.sin6_addr);
    }
    return ntohl(address.v4.sin_addr.s_addr) >> NETWORK_SHIFT == LOOPBACK_NETWORK;
}

/// A link-local address means nothing without its interface.
static void append_interface(tecs_endpoint *endpoint, uint32_t index)
{
    char name[UV_IF_NAMESIZE];
    size_t size = sizeof name;
    if (index != 0 && uv_if_indextoiid(index, name, &size) == 0) {
        size_t length = strlen(endpoint->address);
        (void)snprintf(endpoint->address + length, sizeof endpoint->address - length, "%%%s", name);
    }
}

tecs_endpoint tecs_endpoint_of(const tecs_socket_address *address)
{
    tecs_endpoint endpoint = {0};
    if (address->any.sa_family == AF_INET) {
        endpoint.port = ntohs(address->v4.sin_port);
        (void)uv_ip4_name(&address->v4, endpoint.address, sizeof endpoint.address);
        return endpoint;
    }
    const struct in6_addr *number = &address->v6.sin6_addr;
    endpoint.port = ntohs(address->v6.sin6_port);
    if (IN6_IS_ADDR_V4MAPPED(number)) {
        (void)uv_inet_ntop(AF_INET, number->s6_addr + MAPPED_PREFIX_SIZE, endpoint.address,
            sizeof endpoint.address);
    } else {
        (void)uv_ip6_name(&address->v6, endpoint.address, sizeof endpoint.address);
        append_interface(&endpoint, address->v6.sin6_scope_id);
    }
    return endpoint;
}

tecs_socket *tecs_socket_adopt(
    int descriptor, const tecs_socket_address *address, const char *action)
{
    tecs_endpoint endpoint = tecs_endpoint_of(address);
    char name[TECS_CHANNEL_NAME_CAPACITY];
    (void)snprintf(name, sizeof name, strchr(endpoint.address, ':') != NULL ? "[%s]:%d" : "%s:%d",
        endpoint.address, endpoint.port);
    if (descriptor < 0) {
        tecs_fail_uv(descriptor, "%s %s", action, name);
        return NULL;
    }
    tecs_socket *socket = tecs_channel_open(sizeof *socket, descriptor, name);
    if (socket != NULL) {
        socket->endpoint = endpoint;
        socket->family = address->any.sa_family;
    }
    return socket;
}

tecs_socket *tecs_socket_open_local(const char *host, uint16_t port,
    int (*bind)(const tecs_socket_address *local), const char *action)
{
    tecs_address_list found;
    host = host != NULL ? host : "127.0.0.1";
    if (tecs_host_resolve(host, port, TECS_NO_DEADLINE, &found) != TECS_OK) {
        return NULL;
    }
    int descriptor = bind(&found.items[0]);
    if (descriptor >= 0) {
        (void)tecs_socket_local_address(descriptor, &found.items[0]);
    }
    return tecs_socket_adopt(descriptor, &found.items[0], action);
}

tecs_endpoint tecs_socket_endpoint(const tecs_socket *socket)
{
    return socket != NULL ? socket->endpoint : (tecs_endpoint){0};
}
