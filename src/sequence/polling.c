/// The waits that are asked on each tick: queries, awaitables and evaluators.
#include "sequence/sequencer.h"

/// An answer from game code.
typedef struct answer {
    bool is_over;
    tecs_sequence_fault fault;
} answer;

static answer answer_of(tecs_result result, bool is_over)
{
    return (answer){is_over, result == TECS_OK ? TECS_FAULT_NONE : TECS_FAULT_ACTION_ERROR};
}

static answer ask_query(const tecs_sequencer *self, const tecs_instruction *instruction)
{
    const tecs_hook *hook = tecs_hook_find(self, TECS_HOOK_QUERY, instruction->name);
    if (hook == NULL) {
        return (answer){.fault = TECS_FAULT_UNREGISTERED_QUERY};
    }
    return (answer){.is_over = (tecs_query_count(hook->query) == 0) == instruction->until_empty};
}

static answer ask_awaitable(
    const tecs_sequencer *self, tecs_entity awaited, const tecs_instruction *instruction)
{
    const tecs_hook *hook = tecs_hook_find(self, TECS_HOOK_AWAITABLE, instruction->name);
    if (hook == NULL) {
        return (answer){.fault = TECS_FAULT_UNREGISTERED_AWAITABLE};
    }
    bool pending = false;
    tecs_result result = TECS_OK;
    if (tecs_entity_lasts(self->world, awaited)) {
        result = hook->awaitable.is_pending(
            self->world, awaited, instruction->data, &pending, hook->user);
    }
    return answer_of(result, !pending);
}

static tecs_result make_state(tecs_world *world, const tecs_evaluator *evaluator,
    const tecs_sequence_cursor *cursor, tecs_evaluation *evaluation)
{
    void *state = NULL;
    if (evaluation->is_saved && evaluator->load != NULL) {
        const tecs_buffer *saved = &evaluation->saved;
        TECS_TRY(evaluator->load(saved->bytes, saved->size, &state, evaluator->user));
    } else if (evaluator->new_state != NULL) {
        TECS_TRY(evaluator->new_state(world, cursor, &state, evaluator->user));
    }
    tecs_evaluation_clear(evaluation);
    *evaluation =
        (tecs_evaluation){.is_live = true, .state = state, .free_state = evaluator->free_state};
    return TECS_OK;
}

static answer ask_evaluator(
    tecs_sequencer *self, tecs_player *player, const tecs_instruction *instruction, double dt)
{
    const tecs_hook *hook = tecs_hook_find(self, TECS_HOOK_EVALUATOR, instruction->name);
    if (hook == NULL) {
        return (answer){.fault = TECS_FAULT_UNREGISTERED_EVALUATOR};
    }
    // The state is taken out meanwhile, so that it outlasts a step which cancels its own playback.
    tecs_bookmark bookmark = tecs_bookmark_of(self, player);
    tecs_evaluation evaluation = player->script->evaluation;
    player->script->evaluation = (tecs_evaluation){0};
    tecs_sequence_cursor cursor;
    bool done = false;
    tecs_result result = tecs_script_cursor(self, player, instruction->data, &cursor);
    if (result == TECS_OK && !evaluation.is_live) {
        result = make_state(self->world, &hook->evaluator, &cursor, &evaluation);
    }
    if (result == TECS_OK) {
        result =
            hook->evaluator.step(self->world, &cursor, evaluation.state, dt, &done, hook->user);
    }
    if (!done && tecs_bookmark_find(self, bookmark) != NULL) {
        player->script->evaluation = evaluation;
    } else {
        tecs_evaluation_clear(&evaluation);
    }
    return answer_of(result, done);
}

static answer ask(tecs_sequencer *self, tecs_player *player, double dt)
{
    const tecs_script *script = player->script;
    const tecs_instruction *waiting = &player->program->instructions.items[script->position - 1];
    switch (script->wait) {
    case TECS_WAIT_QUERY:
        return ask_query(self, waiting);
    case TECS_WAIT_AWAITABLE:
        return ask_awaitable(self, script->awaited, waiting);
    case TECS_WAIT_EVALUATOR:
        return ask_evaluator(self, player, waiting, dt);
    default:
        return (answer){.is_over = true};
    }
}

bool tecs_script_poll(tecs_sequencer *self, tecs_player *player, double dt)
{
    tecs_players *players = &self->players;
    tecs_wait_kind wait = player->script->wait;
    if (wait == TECS_WAIT_TICK) {
        return true;
    }
    tecs_bookmark bookmark = tecs_bookmark_of(self, player);
    answer got = ask(self, player, dt);
    if (tecs_bookmark_find(self, bookmark) == NULL) {
        return false;
    }
    if (got.fault != TECS_FAULT_NONE) {
        tecs_player_fault(players, player, got.fault);
    } else if (!got.is_over) {
        tecs_script_wait(players, player, wait, 1);
    } else if (tecs_script_clock(player) != player->program->clock) {
        tecs_script_wake(players, player);
    } else {
        player->script->wait = TECS_WAIT_TICK;
        player->script->awaited = 0;
        return true;
    }
    return false;
}
