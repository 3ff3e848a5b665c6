/// Saving and loading playbacks. Each function here describes its part for both directions.
#ifndef TECS_SEQUENCE_SAVING_H
#define TECS_SEQUENCE_SAVING_H

#include "sequence/sequencer.h"

typedef struct tecs_transfer {
    tecs_codec codec;
    tecs_sequencer *sequencer;
    tecs_players *players;
    TECS_ARRAY(const tecs_program *) programs;
    tecs_map program_numbers; ///< When writing: from a program's address to its number, from 1.
} tecs_transfer;

/// A slot by number. When reading it is one in use that was not listed before, or null.
tecs_player *tecs_transfer_live_slot(
    tecs_transfer *transfer, tecs_player *player, bool is_timeline);

/// What a live timeline, or a program with its branches, holds beyond its slot.
void tecs_transfer_timeline(tecs_transfer *transfer, tecs_player *player, tecs_clock clock);
void tecs_transfer_program(tecs_transfer *transfer, tecs_player *player);

#endif
