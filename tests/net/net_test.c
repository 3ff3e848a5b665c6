/// Sockets, child processes and HTTP from C: result codes, lifetimes and what is left behind.
#include "support.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define TEST(name) static void name(void **state TECS_MAYBE_UNUSED)
#define OPENED(object) ((object) != NULL ? TECS_OK : tecs_last_result())
#define assert_ok(call) assert_string_equal((call) == TECS_OK ? "" : tecs_last_error(), "")

static const char *const sleeper[] = {"sleep", "600", NULL};
static const char stalled_reply[] = "HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\n";

static tecs_result expect(const tecs_buffer *bytes, const char *text)
{
    bool same = bytes->size == strlen(text) && memcmp(bytes->bytes, text, bytes->size) == 0;
    return same ? TECS_OK : tecs_fail(TECS_ERR_CALLBACK, "expected '%s'", text);
}

static tecs_result use_sockets(tecs_scope *scope, void *bytes)
{
    tecs_listener *listener = tecs_net_listen(0, NULL);
    TECS_TRY(tecs_scope_own_listener(scope, listener));
    uint16_t port = tecs_listener_endpoint(listener).port;
    tecs_connection *client = tecs_net_connect("localhost", port, TECS_NO_TIMEOUT);
    TECS_TRY(tecs_scope_own_connection(scope, client));
    tecs_connection *server = tecs_listener_accept(listener);
    TECS_TRY(tecs_scope_own_connection(scope, server));
    tecs_reader *reader = tecs_connection_open_reader(server);
    TECS_TRY(tecs_scope_own_reader(scope, reader));
    TECS_TRY(tecs_connection_write(client, "stream", 6));
    TECS_TRY(tecs_connection_end_output(client));
    TECS_TRY(tecs_reader_read_all(reader, 100, bytes));
    TECS_TRY(expect(bytes, "stream"));

    tecs_udp *udp = tecs_net_bind(0, NULL);
    TECS_TRY(tecs_scope_own_udp(scope, udp));
    TECS_TRY(tecs_udp_send(udp, "127.0.0.1", tecs_udp_endpoint(udp).port, "datagram", 8));
    TECS_TRY(tecs_udp_receive(udp, bytes, NULL));
    return expect(bytes, "datagram");
}

static tecs_result use_process(tecs_scope *scope, void *bytes)
{
    tecs_process *process = tecs_process_start(&(tecs_process_desc){
        .args = (const char *[]){"/bin/sh", "-c", "read word; printf $word$A", NULL},
        .env = (const char *[]){"A=first", "A=last", NULL},
        .clear_env = true,
        .timeout_ms = 600000,
    });
    TECS_TRY(tecs_scope_own_process(scope, process));
    tecs_process_exchange exchange = {.input = "at\n", .input_size = 3};
    tecs_result result = tecs_process_communicate(process, &exchange);
    *(tecs_buffer *)bytes = exchange.output;
    tecs_buffer_free(&exchange.error_output);
    TECS_TRY(result);
    return expect(bytes, "atlast");
}

static tecs_result use_http(tecs_scope *scope, void *bytes)
{
    tecs_http_client *client = tecs_http_client_create(&(tecs_http_options){
        .headers = (tecs_http_header[]){{"A", "b"}, {NULL, NULL}},
        .insecure_hosts = (const char *[]){"localhost", NULL},
        .proxy = "",
    });
    TECS_TRY(tecs_scope_own_http_client(scope, client));
    tecs_reader *upload = tecs_reader_from_memory("upload", 6);
    TECS_TRY(tecs_scope_own_reader(scope, upload));
    tecs_http_response *response = tecs_http_send(client,
        &(tecs_http_request){
            .url = web_url("/redirect/303//gzip/5"), .method = "POST", .body_reader = upload});
    TECS_TRY(tecs_scope_own_http_response(scope, response));
    tecs_reader *body = tecs_http_response_open_body(response);
    TECS_TRY(tecs_scope_own_reader(scope, body));
    TECS_TRY(tecs_reader_read_all(body, 100, bytes));
    return expect(bytes, "abcde");
}

static tecs_result (*const uses[])(tecs_scope *, void *) = {use_sockets, use_process, use_http};

static tecs_result use(size_t index)
{
    tecs_buffer bytes = {0};
    tecs_result result = tecs_scoped("test", uses[index], &bytes);
    tecs_buffer_free(&bytes);
    return result;
}

static void assert_no_child_is_left(int32_t id)
{
    assert_int_equal(waitpid(id, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

TEST(only_a_name_starts_a_thread)
{
    int threads = count_holdings().threads;
    assert_ok(use(1));
    assert_ok(use(2));
    tecs_udp_destroy(tecs_net_bind(0, "127.0.0.1"));
    assert_int_equal(count_holdings().threads, threads);
    assert_ok(use(0));
    assert_true(count_holdings().threads > threads);
    tecs_io_shutdown();
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    holdings before = count_holdings();
    for (size_t index = 0; index < TECS_COUNT_OF(uses); index++) {
        int64_t successes = 0;
        do {
            fail_allocation_after(successes++);
            tecs_result result = use(index);
            fail_allocation_after(-1);
            // A failure in what was no longer needed, such as a redirect's body, goes unseen.
            if (result != TECS_ERR_MEMORY || !allocation_has_failed()) {
                assert_ok(result);
            }
            assert_nothing_leaked(before);
        } while (allocation_has_failed());
        assert_true(successes > 5);
    }
}

/// One of everything, each with nothing to give.
typedef struct stalled {
    tecs_listener *listener;
    tecs_connection *client;
    tecs_connection *server;
    tecs_udp *udp;
    tecs_process *process;
    tecs_http_client *web;
    tecs_http_response *response;
    tecs_reader *body;
    tecs_result results[8];
    uint32_t started;
} stalled;

static stalled stall(void)
{
    stalled all = {.listener = tecs_net_listen(0, NULL), .udp = tecs_net_bind(0, NULL)};
    all.client = tecs_net_connect("localhost", tecs_listener_endpoint(all.listener).port, 60000);
    all.server = tecs_listener_accept(all.listener);
    all.process = tecs_process_start(&(tecs_process_desc){.args = sleeper});
    all.web = tecs_http_client_create(NULL);
    all.response = tecs_http_send(all.web,
        &(tecs_http_request){.url = web_url("/replay/stall"),
            .body = stalled_reply,
            .body_size = strlen(stalled_reply)});
    all.body = tecs_http_response_open_body(all.response);
    assert_true(all.server != NULL && all.udp != NULL && all.process != NULL && all.body != NULL);
    return all;
}

static void destroy_all_but_the_body(stalled *all)
{
    tecs_listener_destroy(all->listener);
    tecs_connection_destroy(all->client);
    tecs_connection_destroy(all->server);
    tecs_udp_destroy(all->udp);
    tecs_process_destroy(all->process);
    tecs_http_client_destroy(all->web);
    tecs_http_response_destroy(all->response);
}

static tecs_result wait_on(stalled *all, uint32_t which)
{
    static char block[1 << 20];
    size_t count = 0;
    tecs_result result = TECS_OK;
    switch (which) {
    case 0:
        return OPENED(tecs_listener_accept(all->listener));
    case 1:
        return tecs_connection_read(all->client, block, 1, &count);
    case 2:
        while (result == TECS_OK) {
            result = tecs_connection_write(all->client, block, sizeof block);
        }
        return result;
    case 3:
        return tecs_connection_drain(all->client, TECS_NO_TIMEOUT);
    case 4:
        return tecs_udp_wait(all->udp, TECS_NO_TIMEOUT);
    case 5:
        return tecs_process_wait(all->process, TECS_NO_TIMEOUT, NULL);
    case 6:
        return tecs_reader_read(all->body, block, 1, &count);
    default:
        return OPENED(
            tecs_http_send(all->web, &(tecs_http_request){.url = web_url("/replay/stall")}));
    }
}

static tecs_result wait_on_next(void *user)
{
    stalled *all = user;
    uint32_t which = all->started++;
    all->results[which] = wait_on(all, which);
    return TECS_OK;
}

static tecs_result wait_on_all(
    tecs_world *world TECS_MAYBE_UNUSED, double dt TECS_MAYBE_UNUSED, void *user)
{
    stalled *all = user;
    tecs_io_call calls[TECS_COUNT_OF(all->results)];
    for (size_t i = 0; i < TECS_COUNT_OF(calls); i++) {
        calls[i] = (tecs_io_call){wait_on_next, all};
    }
    return tecs_io_batch(calls, TECS_COUNT_OF(calls));
}

static tecs_world *park_on(stalled *all)
{
    tecs_world *world = tecs_world_create(NULL);
    assert_ok(tecs_system_add(
        world, &(tecs_system_desc){.phase = TECS_PHASE_UPDATE, .tick = wait_on_all, .user = all}));
    for (int turn = 0; turn < 5; turn++) {
        bool finished = true;
        assert_ok(tecs_world_try_update(world, 0, &finished));
        assert_false(finished);
        tecs_io_poll(0.002);
    }
    return world;
}

static void assert_each_result(const stalled *all, tecs_result expected)
{
    for (size_t i = 0; i < TECS_COUNT_OF(all->results); i++) {
        assert_int_equal(all->results[i], expected);
    }
}

static void destroy_while_parked(void)
{
    stalled all = stall();
    int32_t child = tecs_process_id(all.process);
    tecs_world *world = park_on(&all);
    destroy_all_but_the_body(&all);
    tecs_reader_destroy(all.body);
    assert_no_child_is_left(child);
    for (bool finished = false; !finished;) {
        assert_ok(tecs_world_try_update(world, 0, &finished));
    }
    assert_each_result(&all, TECS_ERR_STATE);
    tecs_world_destroy(world);
}

TEST(destroying_an_object_fails_the_call_that_is_parked_on_it)
{
    destroy_while_parked(); // Once for what the first world of a process sets up.
    tecs_io_shutdown();
    holdings before = count_holdings();
    destroy_while_parked();
    assert_nothing_leaked(before);
}

TEST(quitting_while_parked_leaves_nothing_even_of_what_nobody_closed)
{
    holdings before = count_holdings();
    stalled all = stall();
    tecs_world *world = park_on(&all);
    tecs_world_destroy(world);
    assert_each_result(&all, TECS_ERR_CANCELLED);

    tecs_io_shutdown();
    assert_no_child_is_left(tecs_process_id(all.process));
    assert_int_equal(count_holdings().descriptors, before.descriptors);
    for (uint32_t i = 0; i < TECS_COUNT_OF(all.results); i++) {
        assert_int_equal(wait_on(&all, i), TECS_ERR_STATE);
    }
    destroy_all_but_the_body(&all);
    tecs_reader_destroy(all.body);
    assert_nothing_leaked(before);
}

static tecs_result resolve_localhost(void *result)
{
    tecs_endpoint found;
    return *(tecs_result *)result = tecs_net_resolve("localhost", &found);
}

static tecs_result give_up(void *user TECS_MAYBE_UNUSED)
{
    return tecs_fail(TECS_ERR_CALLBACK, "giving up");
}

TEST(a_look_up_can_be_abandoned)
{
    holdings before = count_holdings();
    tecs_result result = TECS_OK;
    tecs_io_call calls[] = {{resolve_localhost, &result}, {give_up, NULL}};
    assert_int_equal(tecs_io_batch(calls, TECS_COUNT_OF(calls)), TECS_ERR_CALLBACK);
    assert_int_equal(result, TECS_ERR_CANCELLED);
    assert_nothing_leaked(before);
}

TEST(a_closed_pipe_raises_no_signal_and_leaves_its_handling_alone)
{
    tecs_process *process =
        tecs_process_start(&(tecs_process_desc){.args = (const char *[]){"true", NULL}});
    tecs_writer *input = tecs_process_open_input(process);
    assert_ok(tecs_process_wait(process, TECS_NO_TIMEOUT, NULL));
    (void)signal(SIGPIPE, SIG_DFL);
    assert_int_equal(tecs_writer_write(input, "x", 1), TECS_ERR_IO);
    assert_true(signal(SIGPIPE, SIG_DFL) == SIG_DFL);
    sigset_t blocked;
    (void)pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    assert_false(sigismember(&blocked, SIGPIPE));
    tecs_writer_destroy(input);
    tecs_process_destroy(process);
}

TEST(loopback_ignores_the_proxy_of_the_environment)
{
    tecs_listener *proxy = tecs_net_listen(0, NULL);
    char url[64];
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%d", tecs_listener_endpoint(proxy).port);
    (void)setenv("http_proxy", url, 1);
    (void)unsetenv("no_proxy");
    (void)unsetenv("NO_PROXY");
    tecs_http_client *client = tecs_http_client_create(NULL);
    tecs_http_response *response =
        tecs_http_send(client, &(tecs_http_request){.url = web_url("/status/404")});
    assert_ok(OPENED(response));
    assert_int_equal(response->status, 404);
    assert_string_equal(tecs_http_response_header(response, "Content-LENGTH"), "3");
    assert_null(tecs_http_response_header(response, "Content"));
    assert_int_equal(tecs_listener_wait(proxy, 0), TECS_ERR_TIMEOUT);
    tecs_http_response_destroy(response);
    tecs_http_client_destroy(client);
    tecs_listener_destroy(proxy);
}

TEST(null_arguments_are_refused)
{
    size_t count = 0;
    char byte = 0;
    tecs_endpoint found;
    const tecs_result results[] = {
        tecs_net_resolve(NULL, &found),
        tecs_net_resolve("localhost", NULL),
        OPENED(tecs_net_connect(NULL, 1, 0)),
        tecs_connection_read(NULL, &byte, 1, &count),
        tecs_connection_write(NULL, &byte, 1),
        tecs_connection_drain(NULL, 0),
        OPENED(tecs_connection_open_reader(NULL)),
        OPENED(tecs_listener_accept(NULL)),
        tecs_udp_send(NULL, "127.0.0.1", 1, &byte, 1),
        tecs_udp_receive(NULL, NULL, NULL),
        OPENED(tecs_process_start(NULL)),
        OPENED(
            tecs_process_start(&(tecs_process_desc){.args = sleeper, .input = TECS_STDIO_STDOUT})),
        tecs_process_wait(NULL, 0, NULL),
        tecs_process_communicate(NULL, NULL),
        tecs_process_kill(NULL, true),
        OPENED(tecs_http_send(NULL, NULL)),
        OPENED(tecs_http_response_open_body(NULL)),
    };
    for (size_t i = 0; i < TECS_COUNT_OF(results); i++) {
        assert_int_equal(results[i], TECS_ERR_ARGUMENT);
    }
    tecs_io_shutdown();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_name_starts_a_thread),
        cmocka_unit_test(destroying_an_object_fails_the_call_that_is_parked_on_it),
        cmocka_unit_test(quitting_while_parked_leaves_nothing_even_of_what_nobody_closed),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_look_up_can_be_abandoned),
        cmocka_unit_test(a_closed_pipe_raises_no_signal_and_leaves_its_handling_alone),
        cmocka_unit_test(loopback_ignores_the_proxy_of_the_environment),
        cmocka_unit_test(null_arguments_are_refused),
    };
    return cmocka_run_group_tests_name("net", tests, web_server_start, web_server_stop);
}
