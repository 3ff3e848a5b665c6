/// Checks and keeps the options of an HTTP client.
#include "io/http/http.h"

#include <string.h>

enum {
    DEFAULT_TIMEOUT_MS = 30000,
    DEFAULT_CONNECT_TIMEOUT_MS = 10000,
    DEFAULT_REDIRECTS = 5,
    DEFAULT_CONNECTIONS = 16,
    DEFAULT_CONNECTIONS_PER_HOST = 6,
};

#define OR_DEFAULT(value, fallback) ((value) != 0 ? (value) : (fallback))

static tecs_result copy_string(const char *text, const char **copy)
{
    *copy = text != NULL ? tecs_duplicate_string(text) : NULL;
    return text == NULL || *copy != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result copy_hosts(tecs_http_client *client, const char *const *hosts)
{
    for (; hosts != NULL && *hosts != NULL; hosts++) {
        bool has_room = tecs_array_make_room(&client->insecure_hosts);
        char *host = has_room ? tecs_duplicate_string(*hosts) : NULL;
        if (host == NULL) {
            return TECS_ERR_MEMORY;
        }
        tecs_array_append(&client->insecure_hosts, host);
    }
    return TECS_OK;
}

static tecs_result configure(tecs_http_client *client, const tecs_http_options *given)
{
    client->options = (tecs_http_options){
        .timeout_ms = OR_DEFAULT(given->timeout_ms, DEFAULT_TIMEOUT_MS),
        .connect_timeout_ms = OR_DEFAULT(given->connect_timeout_ms, DEFAULT_CONNECT_TIMEOUT_MS),
        .stall_timeout_ms = OR_DEFAULT(given->stall_timeout_ms, TECS_NO_TIMEOUT),
        .max_redirects = OR_DEFAULT(given->max_redirects, DEFAULT_REDIRECTS),
        .no_redirects = given->no_redirects,
        .max_connections = OR_DEFAULT(given->max_connections, DEFAULT_CONNECTIONS),
        .max_connections_per_host =
            OR_DEFAULT(given->max_connections_per_host, DEFAULT_CONNECTIONS_PER_HOST),
        .max_bytes = OR_DEFAULT(given->max_bytes, UINT64_MAX),
        .uncompressed = given->uncompressed,
    };
    const tecs_http_header usual[] = {
        {"User-Agent", given->user_agent != NULL ? given->user_agent : "tecs/" TECS_VERSION},
        {given->uncompressed ? NULL : "Accept-Encoding", "gzip"},
        {NULL, NULL},
    };
    TECS_TRY(tecs_header_list_set_all(&client->headers, usual));
    TECS_TRY(tecs_header_list_set_all(&client->headers, given->headers));
    TECS_TRY(copy_string(given->proxy, &client->options.proxy));
    TECS_TRY(copy_string(given->ca_file, &client->options.ca_file));
    return copy_hosts(client, given->insecure_hosts);
}

tecs_http_client *tecs_http_client_create(const tecs_http_options *options)
{
    tecs_http_client *client = TECS_NEW(tecs_http_client);
    if (client == NULL) {
        return NULL;
    }
    client->holds = 1;
    if (configure(client, options != NULL ? options : &(tecs_http_options){0}) != TECS_OK ||
        tecs_http_multi_open(client) != TECS_OK) {
        tecs_http_client_release(client);
        return NULL;
    }
    return client;
}

void tecs_http_client_release(tecs_http_client *client)
{
    if (--client->holds > 0) {
        return;
    }
    for (uint32_t i = 0; i < client->insecure_hosts.count; i++) {
        tecs_free(client->insecure_hosts.items[i]);
    }
    tecs_array_free(&client->insecure_hosts);
    tecs_array_free(&client->sockets);
    tecs_array_free(&client->transfers);
    tecs_header_list_free(&client->headers);
    tecs_free(client->options.proxy);
    tecs_free(client->options.ca_file);
    tecs_free(client);
}

static tecs_result destroy(void *client)
{
    if (client != NULL) {
        tecs_http_multi_close(client);
        tecs_http_client_release(client);
    }
    return TECS_OK;
}

void tecs_http_client_destroy(tecs_http_client *client)
{
    destroy(client);
}

tecs_result tecs_scope_own_http_client(tecs_scope *scope, tecs_http_client *client)
{
    return tecs_scope_own(scope, client, destroy);
}
