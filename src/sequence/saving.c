/// The snapshot key "tecs.sequence": programs, clocks and slots, then each live playback.
#include "sequence/saving.h"

#include "tecs/ecs/snapshot.h"

enum {
    LAYOUT_VERSION = 1
};

static const uint64_t highest_count = UINT64_MAX / 4;

static uint32_t number_of(const tecs_transfer *transfer, const tecs_program *program)
{
    return (uint32_t)(uintptr_t)tecs_map_get(&transfer->program_numbers, (uintptr_t)program);
}

static void list_program(tecs_transfer *transfer, const tecs_program *program)
{
    if (program == NULL || number_of(transfer, program) != 0) {
        return;
    }
    void *number = (void *)(uintptr_t)(transfer->programs.count + 1);
    bool listed = tecs_array_push(&transfer->programs, program) &&
        tecs_map_set(&transfer->program_numbers, (uintptr_t)program, number);
    if (!tecs_codec_check(&transfer->codec, listed)) {
        return;
    }
    for (uint32_t index = 0; index < program->instructions.count; index++) {
        const tecs_instruction *instruction = &program->instructions.items[index];
        if (instruction->opcode == TECS_OP_PLAY_TWEEN) {
            const tecs_program *played = tecs_program_find(instruction->name);
            list_program(transfer, played != NULL && played->is_timeline ? played : NULL);
        }
    }
}

static const tecs_program *transfer_source(tecs_codec *codec, const tecs_program *program)
{
    const char *name = tecs_codec_text(codec, program->name);
    uint32_t version = (uint32_t)tecs_codec_whole(codec, program->version, INT32_MAX);
    tecs_clock clock = (tecs_clock)tecs_codec_whole(codec, program->clock, TECS_CLOCK_PRESENTATION);
    bool is_timeline = tecs_codec_whole(codec, program->is_timeline, 1);
    tecs_datum rows = tecs_codec_datum(codec, *program->rows);
    if (!tecs_codec_reads(codec) || !tecs_codec_require(codec, version > 0, "a version is 0")) {
        return program;
    }
    tecs_program_kind kind = is_timeline ? TECS_PROGRAM_TIMELINE : TECS_PROGRAM_STEPS;
    tecs_program *compiled = tecs_program_compile(name, kind, clock, &rows);
    tecs_arena_reset(&codec->arena);
    if (!tecs_codec_check(codec, compiled != NULL)) {
        return NULL;
    }
    compiled->version = version;
    return tecs_program_adopt(compiled);
}

static void transfer_programs(tecs_transfer *transfer)
{
    static const tecs_program blank = {.rows = &tecs_datum_nil};
    tecs_codec *codec = &transfer->codec;
    for (uint32_t slot = 0; slot < transfer->players->slots.count; slot++) {
        list_program(transfer, transfer->players->slots.items[slot]->program);
    }
    uint32_t count = tecs_codec_count(codec, transfer->programs.count);
    for (uint32_t index = 0; index < count && codec->result == TECS_OK; index++) {
        if (tecs_codec_reads(codec)) {
            const tecs_program *program = transfer_source(codec, &blank);
            tecs_codec_check(
                codec, program != NULL && tecs_array_push(&transfer->programs, program));
        } else {
            transfer_source(codec, transfer->programs.items[index]);
        }
    }
}

static void transfer_slot(tecs_transfer *transfer, tecs_player *player)
{
    tecs_codec *codec = &transfer->codec;
    player->generation =
        (uint32_t)tecs_codec_whole(codec, player->generation, TECS_LAST_GENERATION);
    player->history = (uint32_t)tecs_codec_whole(codec, player->history, UINT32_MAX);
    player->state = tecs_codec_whole(codec, player->state, TECS_PLAYBACK_FAULTED);
    player->fault = tecs_codec_whole(codec, player->fault, TECS_FAULT_BUDGET_EXCEEDED);
    player->outcome = tecs_codec_whole(codec, player->outcome, TECS_OUTCOME_TARGET_LOST);
    uint64_t number =
        tecs_codec_whole(codec, number_of(transfer, player->program), transfer->programs.count);
    player->program = number > 0 ? transfer->programs.items[number - 1] : NULL;
    bool is_unused = player->state == TECS_PLAYBACK_UNKNOWN;
    tecs_codec_require(codec, player->state != TECS_PLAYBACK_PAUSED && is_unused == (number == 0),
        "a playback has no program or an impossible state");
}

/// While reading, a slot's `order` is 0 until it has been put on a list.
static tecs_player *transfer_slot_number(tecs_transfer *transfer, tecs_player *player)
{
    tecs_codec *codec = &transfer->codec;
    const tecs_player_list *slots = &transfer->players->slots;
    uint64_t slot = tecs_codec_whole(codec, player != NULL ? player->slot : 0, UINT32_MAX);
    if (!tecs_codec_reads(codec)) {
        return player;
    }
    bool is_new = slot < slots->count && slots->items[slot]->order == 0;
    if (!tecs_codec_require(codec, is_new, "a playback is listed twice")) {
        return NULL;
    }
    slots->items[slot]->order = 1;
    return slots->items[slot];
}

tecs_player *tecs_transfer_live_slot(tecs_transfer *transfer, tecs_player *player, bool is_timeline)
{
    tecs_codec *codec = &transfer->codec;
    player = transfer_slot_number(transfer, player);
    if (!tecs_codec_reads(codec)) {
        tecs_codec_whole(codec, player->order, highest_count);
        return player;
    }
    uint64_t order = tecs_codec_whole(codec, 0, highest_count);
    bool fits = player != NULL && order > 0 && player->state == TECS_PLAYBACK_RUNNING &&
        player->program->is_timeline == is_timeline;
    if (!tecs_codec_require(codec, fits, "a playback is of the wrong kind") ||
        !tecs_codec_check(
            codec, tecs_player_reserve(transfer->players, player, player->program) == TECS_OK)) {
        return NULL;
    }
    player->order = order;
    return player;
}

static void transfer_slots(tecs_transfer *transfer)
{
    tecs_codec *codec = &transfer->codec;
    tecs_players *players = transfer->players;
    bool reads = tecs_codec_reads(codec);
    uint32_t count = tecs_codec_count(codec, players->slots.count);
    for (uint32_t slot = 0; slot < count && codec->result == TECS_OK; slot++) {
        tecs_player *player = reads ? tecs_players_grow(players) : players->slots.items[slot];
        if (tecs_codec_check(codec, player != NULL)) {
            transfer_slot(transfer, player);
        }
    }
    count = tecs_codec_count(codec, players->free_count);
    tecs_player *next = players->oldest_free;
    for (uint32_t index = 0; index < count && codec->result == TECS_OK; index++) {
        tecs_player *player = transfer_slot_number(transfer, next);
        if (!reads) {
            next = next->next;
        } else if (player != NULL &&
            tecs_codec_require(codec, player->state != TECS_PLAYBACK_RUNNING, "a free slot runs")) {
            tecs_players_add_free(players, player);
        }
    }
}

static void transfer_clock(tecs_transfer *transfer, tecs_clock index)
{
    tecs_codec *codec = &transfer->codec;
    tecs_clock_state *clock = &transfer->players->clocks[index];
    clock->tick = tecs_codec_whole(codec, clock->tick, highest_count);
    uint32_t count = tecs_codec_count(codec, clock->lane.count - clock->lane_holes);
    uint32_t place = 0;
    for (uint32_t done = 0; done < count && codec->result == TECS_OK; done++) {
        tecs_player *player = NULL;
        while (!tecs_codec_reads(codec) && player == NULL) {
            player = clock->lane.items[place++];
        }
        tecs_transfer_timeline(transfer, player, index);
    }
}

static bool is_root_script(const tecs_player *player)
{
    return player->state == TECS_PLAYBACK_RUNNING && !player->program->is_timeline &&
        !tecs_player_is_branch(player);
}

static void transfer_scripts(tecs_transfer *transfer)
{
    tecs_codec *codec = &transfer->codec;
    const tecs_player_list *slots = &transfer->players->slots;
    if (tecs_codec_reads(codec)) {
        while (tecs_codec_whole(codec, 0, 1) == 1) {
            tecs_transfer_program(transfer, NULL);
        }
        return;
    }
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        if (is_root_script(slots->items[slot])) {
            tecs_codec_whole(codec, 1, 1);
            tecs_transfer_program(transfer, slots->items[slot]);
        }
    }
    tecs_codec_whole(codec, 0, 1);
}

/// Frees what the transfer holds.
static tecs_result transfer_all(tecs_transfer *transfer)
{
    tecs_codec *codec = &transfer->codec;
    tecs_players *players = transfer->players;
    uint64_t version = tecs_codec_whole(codec, LAYOUT_VERSION, UINT64_MAX);
    if (version != LAYOUT_VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the saved sequences have layout version %llu, and this release reads %d",
            (unsigned long long)version, LAYOUT_VERSION);
    }
    transfer_programs(transfer);
    transfer_slots(transfer);
    players->sweep = (uint32_t)tecs_codec_whole(codec, players->sweep, TECS_MOST_PLAYERS);
    players->last_order = tecs_codec_whole(codec, players->last_order, highest_count);
    for (tecs_clock clock = TECS_CLOCK_FIXED; clock < TECS_CLOCK_COUNT; clock++) {
        transfer_clock(transfer, clock);
    }
    transfer_scripts(transfer);
    tecs_arena_free(&codec->arena);
    tecs_array_free(&transfer->programs);
    tecs_map_free(&transfer->program_numbers);
    return codec->result;
}

static tecs_result save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    tecs_sequencer *self = user;
    if (self->players.last_order == 0) {
        return TECS_OK;
    }
    return transfer_all(
        &(tecs_transfer){.codec.out = out, .sequencer = self, .players = &self->players});
}

static tecs_result validate(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    tecs_sequencer *self = user;
    tecs_players_free(&self->prepared);
    tecs_transfer transfer = {.codec = {.next = data->bytes, .left = data->size},
        .sequencer = self,
        .players = &self->prepared};
    TECS_TRY(transfer_all(&transfer));
    bool is_whole = transfer.codec.left == 0;
    for (uint32_t slot = 0; slot < self->prepared.slots.count; slot++) {
        is_whole &= self->prepared.slots.items[slot]->order != 0;
    }
    tecs_codec_require(&transfer.codec, is_whole, "some of it is left over");
    return transfer.codec.result;
}

static tecs_result drop_players(tecs_world *world, const void *payload, void *user)
{
    (void)world;
    (void)payload;
    tecs_sequencer *self = user;
    tecs_players_free(&self->players);
    self->loads++;
    return TECS_OK;
}

static tecs_result load(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)data;
    tecs_sequencer *self = user;
    drop_players(world, NULL, self);
    self->players = self->prepared;
    self->prepared = (tecs_players){0};
    return tecs_holds_follow_load(self);
}

tecs_result tecs_sequencer_add_snapshot_handler(tecs_sequencer *self)
{
    // A snapshot without the key ends the playbacks too, before any of the game's load callbacks.
    tecs_observer_desc observer = {.event = TECS_ON_SNAPSHOT_LOAD_START,
        .name = "tecs.sequence",
        .run = drop_players,
        .user = self};
    tecs_bus_stop_observing(tecs_world_bus(self->world), &observer);
    TECS_TRY(tecs_observe(self->world, &observer));
    return tecs_snapshot_add_handler(self->world,
        &(tecs_snapshot_handler){.name = "tecs.sequence",
            .save = save,
            .validate = validate,
            .load = load,
            .user = self});
}
