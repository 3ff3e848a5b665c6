/// A web server on loopback that misbehaves on request, and shares no code with the client.
///
/// It prints its HTTP and HTTPS ports and its certificate, and ends when its input does.
#include "server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct door {
    int descriptor;
    SSL_CTX *identity;
} door;

static void require(bool holds, const char *what)
{
    if (!holds) {
        perror(what);
        _exit(1);
    }
}

static void start_thread(void *(*run)(void *), void *argument)
{
    pthread_t thread;
    require(pthread_create(&thread, NULL, run, argument) == 0, "pthread_create");
    (void)pthread_detach(thread);
}

static void *serve_peer(void *argument)
{
    peer *client = argument;
    request asked = {0};
    bool open = client->tls == NULL || SSL_accept(client->tls) == 1;
    while (open) {
        open = request_read_head(client, &asked) && answer(client, &asked);
    }
    tecs_buffer_free(&asked.head);
    tecs_buffer_free(&asked.body);
    SSL_free(client->tls);
    (void)close(client->descriptor);
    free(client);
    return NULL;
}

static void *serve_door(void *argument)
{
    static atomic_uint connections;
    const door *entrance = argument;
    for (;;) {
        int descriptor = accept(entrance->descriptor, NULL, NULL);
        peer *client = malloc(sizeof *client);
        require(descriptor >= 0 && client != NULL, "accept");
        (void)setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        *client = (peer){.descriptor = descriptor, .number = ++connections};
        if (entrance->identity != NULL) {
            client->tls = SSL_new(entrance->identity);
            require(client->tls != NULL && SSL_set_fd(client->tls, descriptor) == 1, "SSL_new");
        }
        start_thread(serve_peer, client);
    }
    return NULL;
}

static void open_door(door *entrance)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    entrance->descriptor = socket(AF_INET, SOCK_STREAM, 0);
    require(entrance->descriptor >= 0, "socket");
    require(bind(entrance->descriptor, (struct sockaddr *)&address, size) == 0, "bind");
    require(listen(entrance->descriptor, SOMAXCONN) == 0, "listen");
    require(getsockname(entrance->descriptor, (struct sockaddr *)&address, &size) == 0, "name");
    printf("%d\n", ntohs(address.sin_port));
}

int main(void)
{
    static door plain;
    static door secure;
    (void)signal(SIGPIPE, SIG_IGN);
    open_door(&plain);
    open_door(&secure);
    secure.identity = make_identity();
    require(secure.identity != NULL, "making a certificate");
    (void)fclose(stdout);
    start_thread(serve_door, &plain);
    start_thread(serve_door, &secure);
    while (getchar() != EOF) {
    }
    _exit(0);
}
