/// Moves the test web server's bytes, and reads its requests.
#include "server.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_CAPACITY = 4096,
};

bool peer_receive(peer *client, void *bytes, size_t size)
{
    for (char *next = bytes; size > 0;) {
        ptrdiff_t count = client->tls != NULL ? SSL_read(client->tls, next, (int)size)
                                              : read(client->descriptor, next, size);
        if (count <= 0) {
            return false;
        }
        next += count;
        size -= (size_t)count;
    }
    return true;
}

bool peer_send(peer *client, const void *bytes, size_t size)
{
    if (size == 0) {
        return true;
    }
    ptrdiff_t count = client->tls != NULL ? SSL_write(client->tls, bytes, (int)size)
                                          : write(client->descriptor, bytes, size);
    return count == (ptrdiff_t)size;
}

bool peer_print(peer *client, const char *format, ...)
{
    char text[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return peer_send(client, text, strlen(text));
}

/// Replaces `text` with what comes up to and including `end`, and a zero byte.
static bool read_until(peer *client, tecs_buffer *text, const char *end)
{
    size_t length = strlen(end);
    text->size = 0;
    while (text->size < length || memcmp(text->bytes + text->size - length, end, length) != 0) {
        char letter = 0;
        if (!peer_receive(client, &letter, 1) || tecs_buffer_append(text, &letter, 1) != TECS_OK) {
            return false;
        }
    }
    return tecs_buffer_append(text, "", 1) == TECS_OK;
}

static bool read_more(peer *client, tecs_buffer *body, size_t size)
{
    if (tecs_buffer_reserve(body, size + 1) != TECS_OK) {
        return false;
    }
    body->size += size;
    return peer_receive(client, body->bytes + body->size - size, size);
}

static bool read_chunks(peer *client, tecs_buffer *body)
{
    tecs_buffer line = {0};
    bool open = true;
    for (size_t size = 1; open && size > 0;) {
        open = read_until(client, &line, "\r\n");
        size = open ? strtoul((const char *)line.bytes, NULL, 16) : 0;
        open = open && read_more(client, body, size) && read_until(client, &line, "\r\n");
    }
    tecs_buffer_free(&line);
    return open;
}

bool request_read_head(peer *client, request *asked)
{
    if (!read_until(client, &asked->head, "\r\n\r\n")) {
        return false;
    }
    const char *head = (const char *)asked->head.bytes;
    const char *target = strchr(head, ' ');
    if (target == NULL) {
        return false;
    }
    // What a proxy is asked for starts with a scheme and a host. This one forwards nothing.
    bool is_proxied = strncmp(target, " http://", strlen(" http://")) == 0;
    asked->path = is_proxied ? strchr(target + strlen(" http://"), '/') : target + 1;
    asked->wants_body = strncmp(head, "HEAD ", strlen("HEAD ")) != 0;
    return asked->path != NULL;
}

bool request_read_body(peer *client, request *asked)
{
    static const char length_header[] = "\r\nContent-Length: ";
    const char *head = (const char *)asked->head.bytes;
    const char *length = strstr(head, length_header);
    asked->body.size = 0;
    if (strstr(head, "\r\nTransfer-Encoding: chunked") != NULL) {
        return read_chunks(client, &asked->body);
    }
    size_t size = length != NULL ? strtoul(length + strlen(length_header), NULL, 10) : 0;
    return read_more(client, &asked->body, size);
}
