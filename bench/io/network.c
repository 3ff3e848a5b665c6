/// Streams over loopback: TCP against blocking sockets, and the memory that a long HTTP body takes.
///
/// The engine's receiver is a system that parks, as in a game. The sender has a thread to itself.
#include "cases.h"

#include "support/bench.h"
#include "tecs/ecs.h"
#include "tecs/io.h"

#include <netinet/in.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MEBIBYTE = 1 << 20,
    BLOCK_SIZE = 65536,
    TCP_SIZE = 256 * MEBIBYTE,
    HTTP_SIZE = 1024 * MEBIBYTE,
    HTTP_MEMORY_LIMIT = 64,
    PATTERN_PERIOD = 251,
};

static uint8_t pattern[BLOCK_SIZE];

typedef struct stream {
    uint16_t port;
    int plain_listener;
    tecs_listener *listener;
    size_t received;
    uint8_t block[BLOCK_SIZE];
} stream;

/// Both ends of each piece are checked, which costs the two sides the same and little.
static void take(stream *self, size_t count)
{
    bench_require(count == 0 ||
            (self->block[0] == pattern[self->received % BLOCK_SIZE] &&
                self->block[count - 1] == pattern[(self->received + count - 1) % BLOCK_SIZE]),
        "the bytes are those that were sent");
    self->received += count;
}

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void listen_plainly(stream *self)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    self->plain_listener = socket(AF_INET, SOCK_STREAM, 0);
    bench_require(bind(self->plain_listener, (struct sockaddr *)&address, size) == 0 &&
            listen(self->plain_listener, 1) == 0 &&
            getsockname(self->plain_listener, (struct sockaddr *)&address, &size) == 0,
        "listening");
    self->port = ntohs(address.sin_port);
}

static void write_plainly(int descriptor, size_t size)
{
    for (size_t sent = 0; sent < size; sent += BLOCK_SIZE) {
        bench_require(write(descriptor, pattern, BLOCK_SIZE) == BLOCK_SIZE, "writing");
    }
    (void)close(descriptor);
}

static void *send_plainly(void *state)
{
    struct sockaddr_in address = loopback(((stream *)state)->port);
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    bench_require(
        connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0, "connecting");
    write_plainly(descriptor, TCP_SIZE);
    return NULL;
}

static pthread_t start_sender(void *(*send)(void *), stream *self)
{
    pthread_t thread;
    self->received = 0;
    bench_require(pthread_create(&thread, NULL, send, self) == 0, "starting the sender");
    return thread;
}

static void stream_plainly(void *state)
{
    stream *self = state;
    pthread_t sender = start_sender(send_plainly, self);
    int descriptor = accept(self->plain_listener, NULL, NULL);
    for (ptrdiff_t count; (count = read(descriptor, self->block, BLOCK_SIZE)) > 0;) {
        take(self, (size_t)count);
    }
    (void)close(descriptor);
    (void)pthread_join(sender, NULL);
}

static void *send_with_engine(void *state)
{
    tecs_connection *connection =
        tecs_net_connect("127.0.0.1", ((stream *)state)->port, TECS_NO_TIMEOUT);
    bench_require(connection != NULL, tecs_last_error());
    for (size_t sent = 0; sent < TCP_SIZE; sent += BLOCK_SIZE) {
        bench_ok(tecs_connection_write(connection, pattern, BLOCK_SIZE));
    }
    tecs_connection_destroy(connection);
    return NULL;
}

static tecs_result take_all(stream *self, tecs_scope *scope, tecs_reader *reader)
{
    TECS_TRY(tecs_scope_own_reader(scope, reader));
    for (size_t count = 1; count > 0; take(self, count)) {
        TECS_TRY(tecs_reader_read(reader, self->block, BLOCK_SIZE, &count));
    }
    return TECS_OK;
}

static tecs_result receive_tcp(tecs_scope *scope, void *state)
{
    stream *self = state;
    tecs_connection *connection = tecs_listener_accept(self->listener);
    TECS_TRY(tecs_scope_own_connection(scope, connection));
    return take_all(self, scope, tecs_connection_open_reader(connection));
}

typedef struct receiver {
    tecs_result (*run)(tecs_scope *scope, void *state);
    stream *state;
} receiver;

static tecs_result tick(
    tecs_world *world TECS_MAYBE_UNUSED, double dt TECS_MAYBE_UNUSED, void *user)
{
    const receiver *work = user;
    return tecs_scoped("receive", work->run, work->state);
}

static void run_as_system(receiver work)
{
    tecs_world *world = tecs_world_create(NULL);
    bench_ok(tecs_system_add(
        world, &(tecs_system_desc){.phase = TECS_PHASE_UPDATE, .tick = tick, .user = &work}));
    for (bool finished = false; !finished;) {
        bench_ok(tecs_world_try_update(world, 0, &finished));
        tecs_io_poll(finished ? 0 : 1);
    }
    tecs_world_destroy(world);
}

static void stream_with_engine(void *state)
{
    pthread_t sender = start_sender(send_with_engine, state);
    run_as_system((receiver){receive_tcp, state});
    (void)pthread_join(sender, NULL);
}

static void check_tcp(void *state)
{
    bench_require(((stream *)state)->received == TCP_SIZE, "every byte arrived");
}

static void tcp_stream(void)
{
    static stream ours;
    static stream theirs;
    ours.listener = tecs_net_listen(0, NULL);
    bench_require(ours.listener != NULL, tecs_last_error());
    ours.port = tecs_listener_endpoint(ours.listener).port;
    listen_plainly(&theirs);
    bench_compare(
        (bench_case){
            .name = "tcp_stream", .against = "blocking sockets", .unit = "ms", .target = 1.5},
        (bench_side){.run = stream_with_engine, .check = check_tcp, .state = &ours},
        (bench_side){.run = stream_plainly, .check = check_tcp, .state = &theirs});
    tecs_listener_destroy(ours.listener);
    (void)close(theirs.plain_listener);
}

static void *serve_http(void *state)
{
    int descriptor = accept(((stream *)state)->plain_listener, NULL, NULL);
    char request[BLOCK_SIZE];
    bench_require(read(descriptor, request, sizeof request) > 0 &&
            dprintf(descriptor, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n", HTTP_SIZE) > 0,
        "answering");
    write_plainly(descriptor, HTTP_SIZE);
    return NULL;
}

static tecs_result receive_http(tecs_scope *scope, void *state)
{
    stream *self = state;
    char url[64];
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%d/", self->port);
    tecs_http_client *client = tecs_http_client_create(NULL);
    TECS_TRY(tecs_scope_own_http_client(scope, client));
    tecs_http_response *response = tecs_http_send(client, &(tecs_http_request){.url = url});
    TECS_TRY(tecs_scope_own_http_response(scope, response));
    // The loop runs meanwhile, so without backpressure this would gather most of the body.
    TECS_TRY(tecs_io_sleep(0.5));
    return take_all(self, scope, tecs_http_response_open_body(response));
}

static void reset_peak_memory(void)
{
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (file != NULL) {
        (void)fputs("5", file);
        (void)fclose(file);
    }
}

static double peak_mebibytes(void)
{
    static const char label[] = "VmHWM:";
    FILE *file = fopen("/proc/self/status", "r");
    double kibibytes = 0;
    char line[256];
    while (file != NULL && fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, label, strlen(label)) == 0) {
            kibibytes = strtod(line + strlen(label), NULL);
        }
    }
    if (file != NULL) {
        (void)fclose(file);
    }
    bench_require(kibibytes > 0, "reading the peak memory");
    return kibibytes / 1024;
}

/// The figure is the whole process's, its server and libraries included.
static void http_stream(void)
{
    static stream self;
    listen_plainly(&self);
    reset_peak_memory();
    pthread_t server = start_sender(serve_http, &self);
    run_as_system((receiver){receive_http, &self});
    (void)pthread_join(server, NULL);
    (void)close(self.plain_listener);
    bench_require(self.received == HTTP_SIZE, "every byte arrived");
    bench_print((bench_case){.name = "http_stream", .against = "limit", .unit = "MiB", .target = 1},
        peak_mebibytes(), HTTP_MEMORY_LIMIT);
}

void bench_network(void)
{
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        pattern[i] = (uint8_t)(i % PATTERN_PERIOD);
    }
    if (bench_wants("tcp_stream")) {
        tcp_stream();
    }
    if (bench_wants("http_stream")) {
        http_stream();
    }
}
