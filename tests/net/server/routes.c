/// The answers of the test web server.
///
///     /echo                 the request, head and body
///     /status/N             that status
///     /redirect/N/TARGET    that status, to TARGET
///     /hops/N               N redirects and then /echo
///     /loop                 a redirect to itself
///     /replay/ENDING        the request's body as the raw reply, then `close`, `reset` or `stall`
///     /refuse               413 without reading the body
///     /bytes/N, /chunks/N   N bytes of the alphabet over and over
///     /gzip/N               the same, compressed whatever the client accepts
///     /gzip-cut/N           the same without its last bytes, in a complete response
///     /drip/N               N bytes, one each 20 ms
///     /sent                 how much of the latest /bytes has been written
///     /connection           the number of this connection
#include "server.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zlib.h>

enum {
    LETTERS = 26,
    BLOCK_SIZE = LETTERS * 2048,
    DRIP_MICROSECONDS = 20000,
    GZIP_WINDOW_BITS = 15 + 16,
    GZIP_MEMORY_LEVEL = 8,
    GZIP_CUT = 12,
};

static atomic_size_t sent;

static size_t number_in(const char *text)
{
    return strtoul(text, NULL, 10);
}

/// Fills `block` with the next part of `size` bytes, and returns its length.
static size_t next_block(char block[BLOCK_SIZE], size_t *size)
{
    size_t count = *size < BLOCK_SIZE ? *size : BLOCK_SIZE;
    for (size_t i = 0; i < count; i++) {
        block[i] = (char)('a' + i % LETTERS);
    }
    *size -= count;
    return count;
}

static bool send_head(peer *client, size_t status, size_t size, const char *headers)
{
    return peer_print(
        client, "HTTP/1.1 %zu Test\r\nContent-Length: %zu\r\n%s\r\n", status, size, headers);
}

static bool send_number(peer *client, size_t status, size_t number)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%zu", number);
    return send_head(client, status, strlen(text), "") && peer_print(client, "%s", text);
}

static bool send_redirect(peer *client, size_t status, const char *target)
{
    return peer_print(client,
        "HTTP/1.1 %zu Moved\r\nContent-Length: 5\r\nLocation: %.*s\r\n\r\nmoved", status,
        (int)strcspn(target, " "), target);
}

static bool echo(peer *client, const request *asked, const char *rest TECS_MAYBE_UNUSED)
{
    size_t head_size = asked->head.size - 1;
    return send_head(client, 200, head_size + asked->body.size, "") &&
        peer_send(client, asked->head.bytes, head_size) &&
        peer_send(client, asked->body.bytes, asked->body.size);
}

static bool status(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    return send_number(client, number_in(rest), number_in(rest));
}

static bool redirect(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    return send_redirect(client, number_in(rest), strchr(rest, '/') + 1);
}

static bool hops(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    char target[32];
    (void)snprintf(target, sizeof target, "%zu", number_in(rest) - 1);
    return send_redirect(client, 302, number_in(rest) > 1 ? target : "../echo");
}

static bool loop(peer *client, const request *asked, const char *rest TECS_MAYBE_UNUSED)
{
    return send_redirect(client, 302, asked->path);
}

static bool replay(peer *client, const request *asked, const char *rest)
{
    (void)peer_send(client, asked->body.bytes, asked->body.size);
    if (strncmp(rest, "reset", strlen("reset")) == 0) {
        struct linger at_once = {.l_onoff = 1};
        (void)setsockopt(client->descriptor, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    } else if (strncmp(rest, "stall", strlen("stall")) == 0) {
        char letter = 0;
        (void)peer_receive(client, &letter, 1);
    }
    return false;
}

static bool bytes(peer *client, const request *asked, const char *rest)
{
    char block[BLOCK_SIZE];
    size_t size = number_in(rest);
    sent = 0;
    bool open = send_head(client, 200, size, "");
    while (open && asked->wants_body && size > 0) {
        size_t count = next_block(block, &size);
        open = peer_send(client, block, count);
        sent += count;
    }
    return open;
}

static bool chunks(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    char block[BLOCK_SIZE];
    size_t size = number_in(rest);
    bool open = peer_print(client, "HTTP/1.1 200 Test\r\nTransfer-Encoding: chunked\r\n\r\n");
    while (open && size > 0) {
        size_t count = next_block(block, &size);
        open = peer_print(client, "%zx\r\n", count) && peer_send(client, block, count) &&
            peer_print(client, "\r\n");
    }
    return open && peer_print(client, "0\r\nTrailing: yes\r\n\r\n");
}

static bool send_compressed(peer *client, size_t size, size_t cut)
{
    char block[BLOCK_SIZE];
    size_t capacity = size / 50 + BLOCK_SIZE;
    uint8_t *packed = malloc(capacity);
    z_stream stream = {.next_out = packed, .avail_out = (uInt)capacity};
    int outcome = deflateInit2(
        &stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    while (outcome == Z_OK) {
        stream.avail_in = (uInt)next_block(block, &size);
        stream.next_in = (Bytef *)block;
        outcome = deflate(&stream, size > 0 ? Z_NO_FLUSH : Z_FINISH);
    }
    bool open = outcome == Z_STREAM_END &&
        send_head(client, 200, stream.total_out - cut, "Content-Encoding: gzip\r\n") &&
        peer_send(client, packed, stream.total_out - cut);
    (void)deflateEnd(&stream);
    free(packed);
    return open;
}

static bool gzip(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    return send_compressed(client, number_in(rest), 0);
}

static bool gzip_cut(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    return send_compressed(client, number_in(rest), GZIP_CUT);
}

static bool drip(peer *client, const request *asked TECS_MAYBE_UNUSED, const char *rest)
{
    bool open = send_head(client, 200, number_in(rest), "");
    for (size_t left = number_in(rest); open && left > 0; left--) {
        (void)usleep(DRIP_MICROSECONDS);
        open = peer_print(client, ".");
    }
    return open;
}

static bool refuse(peer *client)
{
    char block[BLOCK_SIZE];
    bool open = send_number(client, 413, 413);
    while (open) {
        open = peer_receive(client, block, sizeof block);
    }
    return false;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool answer(peer *client, request *asked)
{
    static const struct {
        const char *prefix;
        bool (*run)(peer *client, const request *asked, const char *rest);
    } routes[] = {{"/echo", echo}, {"/status/", status}, {"/redirect/", redirect}, {"/hops/", hops},
        {"/loop", loop}, {"/replay/", replay}, {"/bytes/", bytes}, {"/chunks/", chunks},
        {"/gzip/", gzip}, {"/gzip-cut/", gzip_cut}, {"/drip/", drip}};

    if (starts_with(asked->path, "/refuse")) {
        return refuse(client);
    }
    if (!request_read_body(client, asked)) {
        return false;
    }
    if (starts_with(asked->path, "/sent")) {
        return send_number(client, 200, sent);
    }
    if (starts_with(asked->path, "/connection")) {
        return send_number(client, 200, client->number);
    }
    for (size_t i = 0; i < TECS_COUNT_OF(routes); i++) {
        if (starts_with(asked->path, routes[i].prefix)) {
            return routes[i].run(client, asked, asked->path + strlen(routes[i].prefix));
        }
    }
    return send_number(client, 404, 404);
}
