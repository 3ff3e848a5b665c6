/// Checks host names and looks them up.
#include "io/net/address.h"

#include "base/memory.h"
#include "io/jobs.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_LABEL_LENGTH = 63,
};

#define DIGITS "0123456789"

static const char name_letters[] = DIGITS "-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Null unless `name` is well-formed. A last label of digits would be a mistyped address.
static const char *last_label(const char *name)
{
    for (;;) {
        size_t length = strspn(name, name_letters);
        const char *rest = name + length;
        if (length == 0 || length > MAX_LABEL_LENGTH || (*rest != '.' && *rest != '\0')) {
            return NULL;
        }
        if (*rest == '\0' || rest[1] == '\0') {
            return strspn(name, DIGITS) < length ? name : NULL;
        }
        name = rest + 1;
    }
}

tecs_result tecs_host_check(const char *host)
{
    if (host == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the host is null");
    }
    if (strlen(host) > TECS_MAX_HOST_LENGTH) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the host is %zu bytes long; the limit is %d",
            strlen(host), TECS_MAX_HOST_LENGTH);
    }
    tecs_socket_address address;
    if (tecs_address_parse(host, 0, &address)) {
        return TECS_OK;
    }
    const char *label = last_label(host);
    if (label == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' is neither a host name nor an address", host);
    }
    // RFC 6761 asks resolvers to answer for this domain themselves.
    if (strcasecmp(label, "invalid") == 0 || strcasecmp(label, "invalid.") == 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "cannot resolve '%s': there is no such host", host);
    }
    return TECS_OK;
}

/// The system's look-up cannot be interrupted, so it may outlive the wait for it.
typedef struct look_up {
    tecs_job job;
    char name[TECS_MAX_HOST_LENGTH + 1];
    tecs_address_list found;
    tecs_waiters waiters;
    tecs_result result;
    char message[2 * TECS_MAX_HOST_LENGTH];
    bool is_done;
    bool is_abandoned;
} look_up;

static tecs_result run_look_up(void *user, const atomic_bool *cancelled TECS_MAYBE_UNUSED)
{
    look_up *self = user;
    return tecs_socket_look_up(self->name, &self->found);
}

static void finish_look_up(tecs_job *job, tecs_result result)
{
    look_up *self = job->user;
    if (self->is_abandoned) {
        tecs_free(self);
        return;
    }
    self->is_done = true;
    self->result = result;
    (void)snprintf(self->message, sizeof self->message, "%s", tecs_last_error());
    tecs_wake(&self->waiters);
}

static tecs_result await_look_up(look_up *self, double deadline, tecs_address_list *found)
{
    while (!self->is_done) {
        tecs_result result = tecs_wait(&self->waiters, deadline);
        if (result == TECS_ERR_TIMEOUT) {
            return tecs_fail(result, "cannot resolve '%s': timed out", self->name);
        }
        TECS_TRY(result);
    }
    *found = self->found;
    return self->result == TECS_OK ? TECS_OK : tecs_fail(self->result, "%s", self->message);
}

static tecs_result resolve_name(const char *name, double deadline, tecs_address_list *found)
{
    look_up *self = TECS_NEW(look_up);
    if (self == NULL) {
        return TECS_ERR_MEMORY;
    }
    (void)snprintf(self->name, sizeof self->name, "%s", name);
    self->job.work = run_look_up;
    self->job.done = finish_look_up;
    self->job.user = self;
    tecs_result result = tecs_job_submit(TECS_QUEUE_NAMES, &self->job);
    if (result == TECS_OK) {
        result = await_look_up(self, deadline, found);
        if (!self->is_done) {
            self->is_abandoned = true;
            tecs_job_cancel(&self->job);
            return result;
        }
    }
    tecs_free(self);
    return result;
}

tecs_result tecs_host_resolve(
    const char *host, uint16_t port, double deadline, tecs_address_list *found)
{
    *found = (tecs_address_list){0};
    TECS_TRY(tecs_check_cancelled());
    if (host != NULL && tecs_address_parse(host, port, &found->items[0])) {
        found->count = 1;
        return TECS_OK;
    }
    TECS_TRY(tecs_host_check(host));
    TECS_TRY(resolve_name(host, deadline, found));
    for (uint32_t i = 0; i < found->count; i++) {
        tecs_socket_address *address = &found->items[i];
        if (address->any.sa_family == AF_INET) {
            address->v4.sin_port = htons(port);
        } else {
            address->v6.sin6_port = htons(port);
        }
    }
    return TECS_OK;
}

tecs_result tecs_net_resolve(const char *host, tecs_endpoint *found)
{
    if (found == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tecs_net_resolve: `found` is null");
    }
    tecs_address_list addresses;
    TECS_TRY(tecs_host_resolve(host, 0, TECS_NO_DEADLINE, &addresses));
    *found = tecs_endpoint_of(&addresses.items[0]);
    return TECS_OK;
}
