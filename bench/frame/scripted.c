/// The same Lua scene in Tecs and in LÖVE.
///
/// Each round is a process of its own. Two open windows would overlap, and the covered one would
/// have less to present.
#include "frame/frame.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 7,
    LINE_CAPACITY = 512,
    MOST_GROWTH_KIBIBYTES = 1024,
};

/// What scene/workload.lua reports, in its order.
enum {
    CPU_SECONDS,
    FRAME_SECONDS,
    POSITION_SUM,
    LIT_PIXELS,
    FIGURE_COUNT,
};

// The paths go through the environment, so that the shell never parses them.
static const char our_command[] = "\"$TECS_PROGRAM\" run \"$SCENE_FOLDER/ours.lua\" --";
static const char churn_command[] = "\"$TECS_PROGRAM\" run \"$SCENE_FOLDER/churn.lua\" --";
static const char love_command[] = "love \"$SCENE_FOLDER\"";

/// Reads the numbers on the last line that the command prints.
static void run_scene(const char *command, int sprites, int frames, double *figures, int count)
{
    char line[LINE_CAPACITY];
    (void)snprintf(line, sizeof line, "%s %d %d", command, sprites, frames);
    FILE *output = popen(line, "r"); // NOLINT(cert-env33-c): the commands are constants.
    bench_require(output != NULL, "a process can be started");
    line[0] = '\0';
    while (fgets(line, sizeof line, output) != NULL) {
    }
    bench_require(pclose(output) == 0, command);
    char *rest = line;
    for (int index = 0; index < count; index++) {
        const char *start = rest;
        figures[index] = strtod(start, &rest);
        bench_require(rest != start, "a scene prints its figures");
    }
}

static void check_same_work(const double *ours, const double *theirs)
{
    // An edge that lies on a pixel's centre may go either way.
    const double pixel_tolerance = 0.002;
    bench_require(ours[POSITION_SUM] == theirs[POSITION_SUM], "both sides move the sprites alike");
    bench_require(fabs(ours[LIT_PIXELS] / theirs[LIT_PIXELS] - 1) < pixel_tolerance,
        "both sides cover the same pixels");
}

typedef struct rounds {
    double ours[ROUNDS][FIGURE_COUNT];
    double theirs[ROUNDS][FIGURE_COUNT];
} rounds;

static rounds run_in_turn(int sprites, int frames)
{
    rounds all;
    for (int round = 0; round < ROUNDS; round++) {
        run_scene(our_command, sprites, frames, all.ours[round], FIGURE_COUNT);
        run_scene(love_command, sprites, frames, all.theirs[round], FIGURE_COUNT);
        check_same_work(all.ours[round], all.theirs[round]);
    }
    return all;
}

static void print_figure(const char *name, double target, const rounds *all, int figure)
{
    if (!bench_wants(name)) {
        return;
    }
    double ours[ROUNDS];
    double theirs[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = MILLISECONDS * all->ours[round][figure];
        theirs[round] = MILLISECONDS * all->theirs[round][figure];
    }
    bench_print((bench_case){.name = name, .against = "love", .unit = "ms", .target = target},
        bench_median(ours, ROUNDS), bench_median(theirs, ROUNDS));
}

void bench_scripted(void)
{
    bench_require(setenv("TECS_PROGRAM", TECS_PROGRAM, 1) == 0 &&
            setenv("SCENE_FOLDER", SCENE_FOLDER, 1) == 0,
        "the environment can be set");
    if (bench_wants("lua_cpu") || bench_wants("whole_frame")) {
        rounds all = run_in_turn(100000, 21);
        print_figure("lua_cpu", 0.1, &all, CPU_SECONDS);
        print_figure("whole_frame", 0.8, &all, FRAME_SECONDS);
    }
    if (bench_wants("whole_frame_1000")) {
        rounds all = run_in_turn(1000, 101);
        print_figure("whole_frame_1000", 0, &all, FRAME_SECONDS);
    }
    bench_case memory = {.name = "memory_growth_2000_frames", .unit = "KiB"};
    if (bench_wants(memory.name)) {
        double growth = 0;
        run_scene(churn_command, 1000, 2000, &growth, 1);
        bench_print(memory, growth, 0);
        bench_require(growth < MOST_GROWTH_KIBIBYTES, "memory stays flat");
    }
}
