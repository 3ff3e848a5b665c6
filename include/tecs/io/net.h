/// Host names, TCP and UDP. A call waits (see wait.h) only if it would otherwise block.
///
/// A host is a name, or a numeric IPv4 or IPv6 address. Each call that returns an object returns
/// null on failure. Destroying an object is safe while a call waits on it: that call fails with
/// `TECS_ERR_STATE`, as do all calls once `tecs_io_shutdown` has closed it. Null is ignored.
#ifndef TECS_IO_NET_H
#define TECS_IO_NET_H

#include "tecs/io/stream.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_HOST_LENGTH 253
#define TECS_MAX_TCP_WRITE ((size_t)1 << 24)
#define TECS_MAX_DATAGRAM 65507

/// For any `timeout_ms` argument.
#define TECS_NO_TIMEOUT (-1)

typedef struct tecs_endpoint {
    char address[64]; ///< Numeric: "127.0.0.1", "::1".
    uint16_t port;
} tecs_endpoint;

/// Finds the host's address, IPv4 if it has one, and sets the port to 0. An unknown name fails
/// with `TECS_ERR_NOT_FOUND`.
TECS_API tecs_result tecs_net_resolve(const char *host, tecs_endpoint *found);

// TCP connections

typedef struct tecs_connection tecs_connection;

/// Tries each of the host's addresses in turn. The timeout covers the look-up too.
TECS_API tecs_connection *tecs_net_connect(const char *host, uint16_t port, int32_t timeout_ms);

/// Waits for at least one byte and takes up to `capacity`. `*count` is 0 once the peer has closed.
TECS_API tecs_result tecs_connection_read(
    tecs_connection *connection, void *bytes, size_t capacity, size_t *count);
/// Waits until the system has taken every byte. Writes that overlap are never mixed. After one
/// fails part-way, all later ones fail.
TECS_API tecs_result tecs_connection_write(
    tecs_connection *connection, const void *bytes, size_t size);
/// Waits until a read would not. Fails with `TECS_ERR_TIMEOUT`; a timeout of 0 only looks.
TECS_API tecs_result tecs_connection_wait(tecs_connection *connection, int32_t timeout_ms);
/// Waits until the peer's system has acknowledged all that was written.
TECS_API tecs_result tecs_connection_drain(tecs_connection *connection, int32_t timeout_ms);
/// Lets the peer read to an end, while its reply can still be read here.
TECS_API tecs_result tecs_connection_end_output(tecs_connection *connection);
/// Makes a read or write fail once it has made no progress for this long. At first there is none.
TECS_API tecs_result tecs_connection_set_timeout(tecs_connection *connection, int32_t timeout_ms);
TECS_API tecs_endpoint tecs_connection_peer(const tecs_connection *connection);

/// The connection as a stream, which you destroy. That leaves the connection open.
TECS_API tecs_reader *tecs_connection_open_reader(tecs_connection *connection);
TECS_API tecs_writer *tecs_connection_open_writer(tecs_connection *connection);

TECS_API void tecs_connection_destroy(tecs_connection *connection);
TECS_API tecs_result tecs_scope_own_connection(tecs_scope *scope, tecs_connection *connection);

// TCP listeners

typedef struct tecs_listener tecs_listener;

/// Port 0 takes a free one. A null `host` means 127.0.0.1; "0.0.0.0" or "::" serves other machines.
TECS_API tecs_listener *tecs_net_listen(uint16_t port, const char *host);

TECS_API tecs_connection *tecs_listener_accept(tecs_listener *listener);
/// Waits until a connection is there to accept, as `tecs_connection_wait` does.
TECS_API tecs_result tecs_listener_wait(tecs_listener *listener, int32_t timeout_ms);
TECS_API tecs_endpoint tecs_listener_endpoint(const tecs_listener *listener);

TECS_API void tecs_listener_destroy(tecs_listener *listener);
TECS_API tecs_result tecs_scope_own_listener(tecs_scope *scope, tecs_listener *listener);

// UDP

typedef struct tecs_udp tecs_udp;

/// The arguments are those of `tecs_net_listen`.
TECS_API tecs_udp *tecs_net_bind(uint16_t port, const char *host);

/// A name is looked up on each call, so resolve it first.
TECS_API tecs_result tecs_udp_send(
    tecs_udp *udp, const char *host, uint16_t port, const void *bytes, size_t size);
/// Replaces what `bytes` holds with the next datagram, which may be empty. `from` may be null.
TECS_API tecs_result tecs_udp_receive(tecs_udp *udp, tecs_buffer *bytes, tecs_endpoint *from);
/// Waits until a datagram is there to receive, as `tecs_connection_wait` does.
TECS_API tecs_result tecs_udp_wait(tecs_udp *udp, int32_t timeout_ms);
TECS_API tecs_endpoint tecs_udp_endpoint(const tecs_udp *udp);

TECS_API void tecs_udp_destroy(tecs_udp *udp);
TECS_API tecs_result tecs_scope_own_udp(tecs_scope *scope, tecs_udp *udp);

TECS_END_DECLARATIONS

#endif
