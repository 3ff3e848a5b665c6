/// The socket calls of the operating system. They report as those of base/descriptor.h do.
///
/// No socket blocks, and none is inherited by a child.
#ifndef TECS_BASE_SOCKET_H
#define TECS_BASE_SOCKET_H

#include "base/descriptor.h"
#include "tecs/error.h"

#include <netinet/in.h>
#include <sys/socket.h>

typedef union tecs_socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} tecs_socket_address;

enum {
    TECS_MAX_ADDRESSES = 8,
};

typedef struct tecs_address_list {
    tecs_socket_address items[TECS_MAX_ADDRESSES];
    uint32_t count;
} tecs_address_list;

/// Blocks. Finds at least one address, with those of IPv4 first, or sets the error.
tecs_result tecs_socket_look_up(const char *name, tecs_address_list *found);

/// These return a descriptor. An IPv6 socket that is bound to "::" also serves IPv4.
int tecs_socket_open(int family, int type);
int tecs_socket_listen(const tecs_socket_address *local);
int tecs_socket_bind_datagrams(const tecs_socket_address *local);
int tecs_socket_accept(int listener, tecs_socket_address *peer);
/// Once the descriptor can be written, `tecs_socket_take_error` tells whether it has connected.
int tecs_socket_connect(const tecs_socket_address *peer);

int tecs_socket_take_error(int descriptor);
int tecs_socket_local_address(int descriptor, tecs_socket_address *local);

/// `to` is null for a connection.
ptrdiff_t tecs_socket_send(
    int descriptor, const void *bytes, size_t size, const tecs_socket_address *to);
ptrdiff_t tecs_socket_receive(
    int descriptor, void *bytes, size_t capacity, tecs_socket_address *from);

/// How many bytes the peer has not yet acknowledged.
int tecs_socket_unsent(int descriptor);

/// Tells the peer that nothing more will be sent.
int tecs_socket_end_output(int descriptor);
/// Ends both directions, and leaves the descriptor open.
int tecs_socket_end(int descriptor);

#endif
