/// Hosts and their addresses.
#ifndef TECS_IO_NET_ADDRESS_H
#define TECS_IO_NET_ADDRESS_H

#include "base/socket.h"
#include "io/net/channel.h"

/// False unless `host` is numeric.
bool tecs_address_parse(const char *host, uint16_t port, tecs_socket_address *address);

/// Refuses what cannot be a host, and the names that are reserved never to exist.
tecs_result tecs_host_check(const char *host);

bool tecs_host_is_loopback(const char *host);

/// Waits only for a name.
tecs_result tecs_host_resolve(
    const char *host, uint16_t port, double deadline, tecs_address_list *found);

/// An IPv4 peer of an IPv6 socket reads as IPv4.
tecs_endpoint tecs_endpoint_of(const tecs_socket_address *address);

/// What the three kinds of socket are.
typedef struct tecs_socket {
    tecs_channel channel;
    tecs_endpoint endpoint; ///< The peer of a connection, and otherwise its own.
    int family;
} tecs_socket;

/// Takes the outcome of a call that opens a descriptor. An `action` reads like "connect to".
tecs_socket *tecs_socket_adopt(
    int descriptor, const tecs_socket_address *address, const char *action);

/// Gives `bind` the first address of `host`, which may be null for loopback.
tecs_socket *tecs_socket_open_local(const char *host, uint16_t port,
    int (*bind)(const tecs_socket_address *local), const char *action);

/// Zeroed for null.
tecs_endpoint tecs_socket_endpoint(const tecs_socket *socket);

#endif
