/// Drives libcurl from the loop.
#include "io/http/http.h"

typedef struct tecs_http_socket {
    uv_poll_t poll;
    curl_socket_t descriptor;
    int events;
    tecs_http_client *client;
} watched_socket;

static void collect_finished(tecs_http_client *client)
{
    int left = 0;
    for (CURLMsg *news; (news = curl_multi_info_read(client->multi, &left)) != NULL;) {
        char *transfer = NULL;
        if (news->msg == CURLMSG_DONE &&
            curl_easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &transfer) == CURLE_OK) {
            tecs_transfer_finish((tecs_transfer *)(void *)transfer, news->data.result);
        }
    }
}

static void fail_all(tecs_http_client *client, tecs_result result, const char *cause)
{
    while (client->transfers.count > 0) {
        tecs_transfer *transfer = client->transfers.items[client->transfers.count - 1];
        tecs_transfer_fail(transfer, result, "%s", cause);
        tecs_transfer_end(transfer);
    }
}

static void act(tecs_http_client *client, curl_socket_t descriptor, int events)
{
    int running = 0;
    CURLMcode code = curl_multi_socket_action(client->multi, descriptor, events, &running);
    collect_finished(client);
    if (code != CURLM_OK) {
        fail_all(client, TECS_ERR_IO, curl_multi_strerror(code));
    }
    for (uint32_t i = 0; i < client->transfers.count; i++) {
        tecs_transfer_regulate(client->transfers.items[i]);
    }
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    watched_socket *socket = poll->data;
    // libuv stops watching after an error. libcurl names it better for trying the socket itself.
    if (status < 0) {
        events = socket->events;
        (void)uv_poll_start(poll, events, on_ready);
    }
    act(socket->client, socket->descriptor,
        (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
            (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void on_socket_closed(uv_handle_t *poll)
{
    tecs_free(poll->data);
}

static void forget_socket(tecs_http_client *client, uint32_t index)
{
    uv_close((uv_handle_t *)&client->sockets.items[index]->poll, on_socket_closed);
    tecs_array_remove(&client->sockets, index);
}

static bool add_socket(tecs_http_client *client, curl_socket_t descriptor)
{
    bool has_room = tecs_array_make_room(&client->sockets);
    watched_socket *socket = has_room ? TECS_NEW(watched_socket) : NULL;
    if (socket == NULL ||
        uv_poll_init_socket(tecs_loop_uv(client->loop), &socket->poll, descriptor) != 0) {
        tecs_free(socket);
        return false;
    }
    socket->poll.data = socket;
    socket->descriptor = descriptor;
    socket->client = client;
    tecs_array_append(&client->sockets, socket);
    return true;
}

static int on_socket_change(
    CURL *easy, curl_socket_t descriptor, int wish, void *user, void *assigned TECS_MAYBE_UNUSED)
{
    tecs_http_client *client = user;
    uint32_t index = 0;
    while (
        index < client->sockets.count && client->sockets.items[index]->descriptor != descriptor) {
        index++;
    }
    bool is_known = index < client->sockets.count;
    if (wish == CURL_POLL_REMOVE) {
        if (is_known) {
            forget_socket(client, index);
        }
        return 0;
    }
    // Returning an error would end every transfer of the client, for good.
    if (!is_known && !add_socket(client, descriptor)) {
        char *transfer = NULL;
        if (curl_easy_getinfo(easy, CURLINFO_PRIVATE, &transfer) == CURLE_OK && transfer != NULL) {
            tecs_transfer_fail((tecs_transfer *)(void *)transfer, TECS_ERR_MEMORY, "out of memory");
        }
        return 0;
    }
    watched_socket *socket = client->sockets.items[index];
    socket->events =
        (wish & CURL_POLL_IN ? UV_READABLE : 0) | (wish & CURL_POLL_OUT ? UV_WRITABLE : 0);
    (void)uv_poll_start(&socket->poll, socket->events, on_ready);
    return 0;
}

static void on_timer(uv_timer_t *timer)
{
    act(timer->data, CURL_SOCKET_TIMEOUT, 0);
}

static int on_timer_change(CURLM *multi TECS_MAYBE_UNUSED, long timeout_ms, void *user)
{
    tecs_http_client *client = user;
    if (timeout_ms < 0) {
        (void)uv_timer_stop(&client->timer);
        return 0;
    }
    // The loop counts whole milliseconds, and libcurl may not ask again if it is called early.
    uv_update_time(client->timer.loop);
    (void)uv_timer_start(
        &client->timer, on_timer, timeout_ms > 0 ? (uint64_t)timeout_ms + 2 : 0, 0);
    return 0;
}

static void close_member(tecs_loop_member *member)
{
    tecs_http_multi_close(TECS_CONTAINER_OF(member, tecs_http_client, member));
}

tecs_result tecs_http_multi_open(tecs_http_client *client)
{
    client->loop = tecs_loop_get();
    if (client->loop == NULL) {
        return tecs_last_result();
    }
    CURLcode code = curl_global_init(CURL_GLOBAL_DEFAULT);
    if (code != CURLE_OK) {
        return tecs_fail(TECS_ERR_IO, "cannot start libcurl: %s", curl_easy_strerror(code));
    }
    CURLM *multi = curl_multi_init();
    if (multi == NULL) {
        curl_global_cleanup();
        return tecs_fail(TECS_ERR_MEMORY, "cannot start libcurl: out of memory");
    }
    const tecs_http_options *options = &client->options;
    (void)curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, on_socket_change);
    (void)curl_multi_setopt(multi, CURLMOPT_SOCKETDATA, client);
    (void)curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, on_timer_change);
    (void)curl_multi_setopt(multi, CURLMOPT_TIMERDATA, client);
    (void)curl_multi_setopt(multi, CURLMOPT_MAXCONNECTS, (long)options->max_connections);
    (void)curl_multi_setopt(multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)options->max_connections);
    (void)curl_multi_setopt(
        multi, CURLMOPT_MAX_HOST_CONNECTIONS, (long)options->max_connections_per_host);

    (void)uv_timer_init(tecs_loop_uv(client->loop), &client->timer);
    client->timer.data = client;
    client->multi = multi;
    client->holds++;
    client->member.close = close_member;
    tecs_loop_join(client->loop, &client->member);
    return TECS_OK;
}

static void on_timer_closed(uv_handle_t *timer)
{
    tecs_http_client_release(timer->data);
}

void tecs_http_multi_close(tecs_http_client *client)
{
    if (client->multi == NULL) {
        return;
    }
    tecs_loop_leave(&client->member);
    fail_all(client, TECS_ERR_STATE, "the client is closed");
    (void)curl_multi_cleanup(client->multi);
    client->multi = NULL;
    curl_global_cleanup();
    while (client->sockets.count > 0) {
        forget_socket(client, client->sockets.count - 1);
    }
    uv_close((uv_handle_t *)&client->timer, on_timer_closed);
}
