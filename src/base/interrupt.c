/// Catches SIGINT and SIGTERM.
#include "base/interrupt.h"

#include "base/clock.h"

#include <signal.h>
#include <stdatomic.h>

// Supervisors such as timeout(1) send two signals at once, which must count as one.
enum {
    PATIENCE_MILLISECONDS = 1000,
    MILLISECONDS_PER_SECOND = 1000,
};

static const int signals[] = {SIGINT, SIGTERM};
static atomic_bool requested;
static atomic_llong first_request_time; ///< In milliseconds; 0 before the first.

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

static void on_signal(int number)
{
    long long now = (long long)(tecs_clock_seconds() * MILLISECONDS_PER_SECOND);
    long long first = 0;
    if (atomic_compare_exchange_strong(&first_request_time, &first, now)) {
        atomic_store(&requested, true);
    } else if (now - first >= PATIENCE_MILLISECONDS) {
        set_handler(number, SIG_DFL);
        (void)raise(number);
    }
}

static void replace_handlers(void (*from)(int), void (*to)(int))
{
    for (size_t i = 0; i < TECS_COUNT_OF(signals); i++) {
        struct sigaction current;
        if (sigaction(signals[i], NULL, &current) == 0 && current.sa_handler == from) {
            set_handler(signals[i], to);
        }
    }
}

void tecs_interrupt_listen(void)
{
    atomic_store(&requested, false);
    atomic_store(&first_request_time, 0);
    replace_handlers(SIG_DFL, on_signal);
}

void tecs_interrupt_stop_listening(void)
{
    replace_handlers(on_signal, SIG_DFL);
}

bool tecs_interrupt_is_pending(void)
{
    return atomic_load(&requested);
}

bool tecs_interrupt_take(void)
{
    return atomic_exchange(&requested, false);
}
