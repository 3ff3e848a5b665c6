/// Recording an application's run, and playing one back. With neither, each call does nothing.
#ifndef TECS_APP_RECORDING_H
#define TECS_APP_RECORDING_H

#include "base/file.h"
#include "debug/recording/reader.h"
#include "debug/recording/writer.h"
#include "tecs/app.h"

#include <stdio.h>

typedef struct tecs_app_recording {
    FILE *file; ///< Null unless it is recording.
    tecs_recording_writer writer;
    tecs_file_contents replayed; ///< Empty unless it is replaying.
    tecs_recording_reader reader;
    uint64_t updates;
    double shown_at; ///< When a replay in a window began its latest update.
} tecs_app_recording;

/// Before the window opens.
tecs_result tecs_app_open_replay(tecs_app *app);
/// Once it has.
tecs_result tecs_app_open_recording(tecs_app *app);

/// `why` completes "because ...". It is null at the end of the run.
void tecs_app_end_recording(tecs_app *app, const char *why);

/// Stores the input batch and `dt` of the update that is to begin, or replaces them.
double tecs_app_record_input(tecs_app *app, double dt);
/// Stores a seed that the game has chosen, or replaces it.
uint32_t tecs_app_record_seed(tecs_app *app, uint32_t seed);
/// After the start, as frame 0, and after each update: stores the world's hash, or checks it.
void tecs_app_record_hash(tecs_app *app, uint64_t frame);

// The halves of those calls that play back.
void tecs_app_end_replay(tecs_app *app, const char *why);
double tecs_app_replay_input(tecs_app *app);
uint32_t tecs_app_replay_seed(tecs_app *app, uint32_t seed);
void tecs_app_replay_hash(tecs_app *app, uint64_t frame);

static inline bool tecs_is_replaying(const tecs_app_recording *recording)
{
    return recording->replayed.bytes != NULL;
}

#endif
