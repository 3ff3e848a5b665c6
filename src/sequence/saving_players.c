/// Saves and loads one live playback.
#include "sequence/saving.h"

static char *transfer_owned_text(tecs_codec *codec, char *text, bool is_optional)
{
    const char *read =
        is_optional ? tecs_codec_optional_text(codec, text) : tecs_codec_text(codec, text);
    if (!tecs_codec_reads(codec) || read == NULL) {
        return text;
    }
    text = tecs_duplicate_string(read);
    tecs_codec_check(codec, text != NULL);
    return text;
}

static uint64_t transfer_id(tecs_codec *codec, uint64_t id)
{
    return tecs_codec_whole(codec, id, UINT64_MAX);
}

/// What only a playback that the game started has.
static void transfer_ownership(tecs_codec *codec, tecs_player *player)
{
    player->owner = transfer_id(codec, player->owner);
    player->channel = transfer_owned_text(codec, player->channel, true);
    player->owner_is_paused = tecs_codec_whole(codec, player->owner_is_paused, 1);
    uint32_t count = tecs_codec_count(codec, player->holders.count);
    for (uint32_t index = 0; index < count && codec->result == TECS_OK; index++) {
        if (!tecs_codec_reads(codec) ||
            tecs_codec_check(codec, tecs_array_push(&player->holders, NULL))) {
            char **holder = &player->holders.items[index];
            *holder = transfer_owned_text(codec, *holder, false);
        }
    }
    player->is_held = player->owner_is_paused || count > 0;
}

static double transfer_within(tecs_codec *codec, double value, double limit)
{
    value = tecs_codec_finite(codec, value);
    tecs_codec_require(codec, fabs(value) <= limit, "a number is too large");
    return value;
}

static void transfer_repeat(tecs_codec *codec, tecs_player *player)
{
    tecs_timeline_params *repeat = &player->repeat;
    repeat->mode = tecs_codec_whole(codec, repeat->mode, TECS_REPEAT_PING_PONG);
    repeat->count = (uint32_t)tecs_codec_whole(codec, repeat->count, UINT32_MAX);
    repeat->speed = transfer_within(codec, repeat->speed, TECS_LONGEST_SECONDS);
    tecs_codec_require(codec,
        repeat->speed > 0 && (player->program->length > 0 || repeat->count == 1),
        "a timeline cannot move");
    const char *easing =
        tecs_codec_optional_text(codec, player->easing != NULL ? player->easing->name : NULL);
    if (tecs_codec_reads(codec) && easing != NULL) {
        player->easing = tecs_easing_find(easing);
        tecs_codec_check(codec, player->easing != NULL);
    }
}

static void transfer_track(tecs_codec *codec, tecs_track *track)
{
    track->has_started = tecs_codec_whole(codec, track->has_started, 1);
    for (uint32_t field = 0; field < track->target->count; field++) {
        track->from[field] = transfer_within(codec, track->from[field], FLT_MAX);
        track->values[field] = transfer_within(codec, track->values[field], FLT_MAX);
    }
}

void tecs_transfer_timeline(tecs_transfer *transfer, tecs_player *player, tecs_clock clock)
{
    tecs_codec *codec = &transfer->codec;
    player = tecs_transfer_live_slot(transfer, player, true);
    if (player == NULL) {
        return;
    }
    transfer_ownership(codec, player);
    transfer_repeat(codec, player);
    player->waiter.id = transfer_id(codec, player->waiter.id);
    if (!tecs_codec_require(codec, player->program->clock == clock, "a clock is wrong")) {
        return;
    }
    if (tecs_codec_reads(codec)) {
        tecs_result result = tecs_tracks_prepare(transfer->sequencer, player, player->program);
        if (!tecs_codec_check(codec, result == TECS_OK)) {
            return;
        }
        tecs_player_enlist(transfer->players, player);
    }
    tecs_glide *glide = &transfer->players->clocks[clock].glides.items[player->lane_place];
    glide->time = transfer_within(codec, glide->time, FLT_MAX);
    for (uint32_t index = 0; index < player->program->track_count; index++) {
        transfer_track(codec, &player->tracks.items[index]);
    }
}

static void transfer_bindings(tecs_codec *codec, tecs_script *script)
{
    uint32_t count = tecs_codec_count(codec, script->bindings.count);
    for (uint32_t index = 0; index < count && codec->result == TECS_OK; index++) {
        if (!tecs_codec_reads(codec) ||
            tecs_codec_check(codec, tecs_array_push(&script->bindings, (tecs_bound_entity){0}))) {
            tecs_bound_entity *binding = &script->bindings.items[index];
            binding->name = transfer_owned_text(codec, binding->name, false);
            binding->entity = transfer_id(codec, binding->entity);
        }
    }
    tecs_datum params =
        tecs_codec_datum(codec, script->params != NULL ? *script->params : tecs_datum_nil);
    if (tecs_codec_reads(codec) && codec->result == TECS_OK) {
        script->params = tecs_datum_copy(&params, &script->params_storage);
        tecs_codec_check(codec, script->params != NULL);
        tecs_arena_reset(&codec->arena);
    }
}

/// The bytes of a live state, or null if its evaluator saves none.
static tecs_buffer *save_state(tecs_transfer *transfer, const void *state, const char *name)
{
    const tecs_hook *hook = tecs_hook_find(transfer->sequencer, TECS_HOOK_EVALUATOR, name);
    if (hook == NULL || hook->evaluator.save == NULL) {
        return NULL;
    }
    tecs_buffer *bytes = &transfer->sequencer->saved_state;
    bytes->size = 0;
    tecs_codec_check(&transfer->codec, hook->evaluator.save(state, bytes, hook->user) == TECS_OK);
    return bytes;
}

/// A loaded state stays as bytes until its next step, when its evaluator is sure to be registered.
static void transfer_evaluation(
    tecs_transfer *transfer, tecs_evaluation *evaluation, const char *name)
{
    tecs_codec *codec = &transfer->codec;
    tecs_buffer *bytes = evaluation->is_saved ? &evaluation->saved : NULL;
    if (evaluation->is_live) {
        bytes = save_state(transfer, evaluation->state, name);
    }
    if (tecs_codec_whole(codec, bytes != NULL, 1) == 0) {
        return;
    }
    bytes = bytes != NULL ? bytes : &evaluation->saved;
    size_t size = tecs_codec_whole(codec, bytes->size, codec->left);
    if (tecs_codec_reads(codec)) {
        evaluation->is_saved = true;
        bytes->size =
            tecs_codec_check(codec, tecs_buffer_reserve(bytes, size) == TECS_OK) ? size : 0;
    }
    tecs_codec_bytes(codec, bytes->bytes, bytes->size);
}

static bool waits_at_its_instruction(const tecs_player *player)
{
    static const tecs_opcode opcodes[] = {
        [TECS_WAIT_SIGNAL] = TECS_OP_WAIT_SIGNAL,
        [TECS_WAIT_FIXED_STEP] = TECS_OP_WAIT_SIGNAL,
        [TECS_WAIT_QUERY] = TECS_OP_WAIT_QUERY,
        [TECS_WAIT_JOIN] = TECS_OP_JOIN,
        [TECS_WAIT_TWEEN] = TECS_OP_WAIT_TWEEN,
        [TECS_WAIT_AWAITABLE] = TECS_OP_AWAIT,
        [TECS_WAIT_EVALUATOR] = TECS_OP_EVAL,
    };
    const tecs_script *script = player->script;
    const tecs_instruction *code = player->program->instructions.items;
    return script->wait == TECS_WAIT_TICK ||
        (script->position > 0 && code[script->position - 1].opcode == opcodes[script->wait]);
}

static void transfer_place(tecs_transfer *transfer, tecs_player *player)
{
    tecs_codec *codec = &transfer->codec;
    tecs_script *script = player->script;
    const tecs_program *program = player->program;
    script->position =
        (uint32_t)tecs_codec_whole(codec, script->position, program->instructions.count - 1);
    for (uint32_t depth = 0; depth < TECS_MAX_SEQUENCE_DEPTH; depth++) {
        uint32_t *counter = &script->counters[depth];
        *counter = (uint32_t)tecs_codec_whole(codec, *counter, UINT32_MAX);
    }
    script->wait = tecs_codec_whole(codec, script->wait, TECS_WAIT_EVALUATOR);
    script->due = tecs_codec_whole(codec, script->due, UINT64_MAX / 2);
    script->tween.id = transfer_id(codec, script->tween.id);
    script->tween_result = tecs_codec_whole(codec, script->tween_result, TECS_OUTCOME_TARGET_LOST);
    script->awaited = transfer_id(codec, script->awaited);
    if (tecs_codec_require(codec, waits_at_its_instruction(player), "a wait is out of place") &&
        script->wait == TECS_WAIT_EVALUATOR) {
        const char *name = program->instructions.items[script->position - 1].name;
        transfer_evaluation(transfer, &script->evaluation, name);
    }
}

static void transfer_script(tecs_transfer *transfer, tecs_player *player, uint32_t depth);

/// Oldest first, which is the order in which they are added.
static void write_branches(tecs_transfer *transfer, const tecs_player *parent, uint32_t depth)
{
    tecs_player *branch = parent->script->first_branch;
    while (branch != NULL && branch->next != NULL) {
        branch = branch->next;
    }
    for (; branch != NULL; branch = branch->previous) {
        tecs_codec_whole(&transfer->codec, 1, 1);
        transfer_script(transfer, tecs_transfer_live_slot(transfer, branch, false), depth + 1);
    }
    tecs_codec_whole(&transfer->codec, 0, 1);
}

static void read_branches(tecs_transfer *transfer, tecs_player *parent, uint32_t depth)
{
    while (tecs_codec_whole(&transfer->codec, 0, 1) == 1) {
        tecs_player *branch = tecs_transfer_live_slot(transfer, NULL, false);
        if (branch == NULL) {
            return;
        }
        bool fits = branch->program == parent->program && depth < TECS_MAX_SEQUENCE_DEPTH;
        if (tecs_codec_require(&transfer->codec, fits, "a branch is out of place")) {
            branch->is_held = parent->is_held;
            tecs_player_add_branch(transfer->players, parent, branch);
            transfer_script(transfer, branch, depth + 1);
        }
    }
}

static void transfer_script(tecs_transfer *transfer, tecs_player *player, uint32_t depth)
{
    transfer_place(transfer, player);
    if (!tecs_codec_reads(&transfer->codec)) {
        write_branches(transfer, player, depth);
        return;
    }
    tecs_queue_add(transfer->players, player);
    read_branches(transfer, player, depth);
}

void tecs_transfer_program(tecs_transfer *transfer, tecs_player *player)
{
    player = tecs_transfer_live_slot(transfer, player, false);
    if (player == NULL) {
        return;
    }
    transfer_ownership(&transfer->codec, player);
    transfer_bindings(&transfer->codec, player->script);
    if (tecs_codec_reads(&transfer->codec)) {
        tecs_player_enlist(transfer->players, player);
    }
    transfer_script(transfer, player, 0);
}
