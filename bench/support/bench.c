#include "support/bench.h"

#include "base/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_ROUNDS = 9,
    WARM_UP_ROUNDS = 2,
    MOST_ROUNDS = 1001,
    MOST_NAMES = 64
};

static bool prints_json;
static const char *names[MOST_NAMES];
static bool name_found[MOST_NAMES];
static int name_count;

void bench_start(int argument_count, char **arguments)
{
    for (int index = 1; index < argument_count; index++) {
        if (strcmp(arguments[index], "--json") == 0) {
            prints_json = true;
        } else {
            bench_require(name_count < MOST_NAMES, "at most 64 cases are named");
            names[name_count++] = arguments[index];
        }
    }
}

bool bench_wants(const char *name)
{
    bool wanted = name_count == 0;
    for (int index = 0; index < name_count; index++) {
        if (strcmp(names[index], name) == 0) {
            name_found[index] = true;
            wanted = true;
        }
    }
    return wanted;
}

int bench_finish(void)
{
    for (int index = 0; index < name_count; index++) {
        if (!name_found[index]) {
            (void)fprintf(stderr, "there is no case or option '%s'\n", names[index]);
            return 2;
        }
    }
    return 0;
}

void bench_require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "benchmark check failed: %s\n", what);
        exit(1);
    }
}

void bench_ok(tecs_result result)
{
    if (result != TECS_OK) {
        bench_require(false, tecs_last_error());
    }
}

static int compare_numbers(const void *first, const void *second)
{
    double left = *(const double *)first;
    double right = *(const double *)second;
    return (left > right) - (left < right);
}

double bench_median(double *values, uint32_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void print_json(bench_case work, double ours, double theirs)
{
    if (work.against == NULL) {
        printf(
            "{\"case\": \"%s\", \"ours\": %.7g, \"unit\": \"%s\"}\n", work.name, ours, work.unit);
        return;
    }
    printf("{\"case\": \"%s\", \"against\": \"%s\", \"ours\": %.7g, \"theirs\": %.7g, "
           "\"unit\": \"%s\", \"ratio\": %.4g}\n",
        work.name, work.against, ours, theirs, work.unit, ours / theirs);
}

static void print_text(bench_case work, double ours, double theirs)
{
    printf("%-32s %10.4g %-5s", work.name, ours, work.unit);
    if (work.against != NULL) {
        printf(" %-12s %10.4g  ratio %-8.3g", work.against, theirs, ours / theirs);
    }
    if (work.target > 0) {
        printf(" target %g%s", work.target, ours / theirs <= work.target ? "" : ", missed");
    }
    printf("\n");
}

void bench_print(bench_case work, double ours, double theirs)
{
    (prints_json ? print_json : print_text)(work, ours, theirs);
    (void)fflush(stdout);
}

static void call(void (*step)(void *state), void *state)
{
    if (step != NULL) {
        step(state);
    }
}

static double time_round(bench_side side)
{
    call(side.prepare, side.state);
    double start = tecs_clock_seconds();
    call(side.run, side.state);
    double seconds = tecs_clock_seconds() - start;
    call(side.check, side.state);
    return seconds;
}

static double units_per_second(const char *unit)
{
    if (strcmp(unit, "ns") == 0) {
        return 1e9;
    }
    return strcmp(unit, "us") == 0 ? 1e6 : 1e3;
}

void bench_compare(bench_case work, bench_side ours, bench_side theirs)
{
    uint32_t rounds = work.rounds > 0 ? work.rounds : USUAL_ROUNDS;
    bench_require(rounds <= MOST_ROUNDS, "a case has at most 1001 rounds");
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        time_round(ours);
        time_round(theirs);
    }
    double our_times[MOST_ROUNDS];
    double their_times[MOST_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        our_times[round] = time_round(ours);
        their_times[round] = time_round(theirs);
    }
    call(ours.destroy, ours.state);
    call(theirs.destroy, theirs.state);

    double scale = units_per_second(work.unit) / (work.items > 0 ? work.items : 1);
    bench_print(
        work, bench_median(our_times, rounds) * scale, bench_median(their_times, rounds) * scale);
}
