/// What the files of the test web server share.
#ifndef TECS_TESTS_NET_SERVER_SERVER_H
#define TECS_TESTS_NET_SERVER_SERVER_H

#include "tecs/buffer.h"

#include <openssl/ssl.h>

typedef struct peer {
    int descriptor;
    SSL *tls;        ///< Null for plain HTTP.
    uint32_t number; ///< Counts the connections of the server.
} peer;

typedef struct request {
    tecs_buffer head; ///< Ends with a zero byte.
    tecs_buffer body;
    const char *path; ///< Runs on to the end of the head.
    bool wants_body;  ///< False for HEAD.
} request;

/// These are false once the peer has gone.
bool peer_receive(peer *client, void *bytes, size_t size);
bool peer_send(peer *client, const void *bytes, size_t size);
bool peer_print(peer *client, const char *format, ...) TECS_PRINTF(2, 3);

bool request_read_head(peer *client, request *asked);
bool request_read_body(peer *client, request *asked);

/// False if the connection should close.
bool answer(peer *client, request *asked);

/// Makes a self-signed certificate for 127.0.0.1 alone, and prints it.
SSL_CTX *make_identity(void);

#endif
