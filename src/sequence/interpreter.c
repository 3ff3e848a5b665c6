/// Runs the instructions of a program.
///
/// A script stays in its queue while it runs, with its position already past the instruction, so a
/// snapshot that an action saves is whole.
#include "sequence/sequencer.h"
#include "tecs/ecs/world.h"

enum {
    /// Branches have budgets of their own. This many of them bound a whole family, which nested
    /// forks could otherwise keep busy for ever.
    FAMILY_BUDGETS = 256
};

typedef struct turn {
    tecs_sequencer *self;
    tecs_players *players;
    tecs_player *player;
    double dt;
    tecs_result result;
} turn;

// Each step returns whether the script goes on.

static bool fault(const turn *now, tecs_sequence_fault reason)
{
    tecs_player_fault(now->players, now->player, reason);
    return false;
}

static bool wait_for(const turn *now, tecs_wait_kind wait, uint64_t ticks)
{
    tecs_script_wait(now->players, now->player, wait, ticks);
    return false;
}

static bool run_call(turn *now, const tecs_instruction *instruction)
{
    const tecs_hook *hook = tecs_hook_find(now->self, TECS_HOOK_ACTION, instruction->name);
    if (hook == NULL) {
        return fault(now, TECS_FAULT_UNREGISTERED_ACTION);
    }
    tecs_bookmark bookmark = tecs_bookmark_of(now->self, now->player);
    tecs_sequence_cursor cursor;
    tecs_result result = tecs_script_cursor(now->self, now->player, instruction->data, &cursor);
    if (result == TECS_OK) {
        result = hook->action.run(now->self->world, &cursor, hook->user);
    }
    if (tecs_bookmark_find(now->self, bookmark) == NULL) {
        return false;
    }
    return result == TECS_OK || fault(now, TECS_FAULT_ACTION_ERROR);
}

static bool run_emit(turn *now, const tecs_instruction *instruction)
{
    tecs_bookmark bookmark = tecs_bookmark_of(now->self, now->player);
    tecs_sequence_cursor cursor;
    now->result = tecs_script_cursor(now->self, now->player, instruction->data, &cursor);
    if (now->result == TECS_OK) {
        tecs_sequence_event event = {instruction->name, cursor.data, cursor.playback};
        now->result = tecs_emit(now->self->world, 0, tecs_sequence_event_type(), &event);
    }
    return now->result == TECS_OK && tecs_bookmark_find(now->self, bookmark) != NULL;
}

static bool run_wait(const turn *now, double seconds)
{
    static const double most_ticks = 0x1p52;
    const tecs_world_desc *options = tecs_world_options(now->self->world);
    bool is_fixed = now->player->program->clock == TECS_CLOCK_FIXED;
    double ticks = round(seconds / (is_fixed ? options->timestep : options->nominal_frame_time));
    return wait_for(now, TECS_WAIT_TICK, (uint64_t)TECS_MAX(TECS_MIN(ticks, most_ticks), 1));
}

static bool run_loop(const turn *now, const tecs_instruction *instruction)
{
    tecs_script *script = now->player->script;
    uint32_t *counter = &script->counters[instruction->depth];
    if (instruction->opcode == TECS_OP_LOOP) {
        *counter = (uint32_t)instruction->amount;
        if (!instruction->endless && *counter == 0) {
            script->position = instruction->jump;
        }
    } else if (instruction->endless || --*counter > 0) {
        script->position = instruction->jump;
    }
    return true;
}

static bool run_fork(const turn *now, const tecs_instruction *instruction)
{
    tecs_player *parent = now->player;
    if (tecs_players_peek(now->players, parent->program) == NULL) {
        return fault(now, TECS_FAULT_BRANCH_FAULTED);
    }
    tecs_player *branch = tecs_players_take(now->players, parent->program);
    tecs_player_add_branch(now->players, parent, branch);
    branch->script->position = parent->script->position;
    parent->script->position = instruction->jump;
    tecs_script_wake(now->players, branch);
    return true;
}

static bool run_play_tween(const turn *now, const tecs_instruction *instruction)
{
    tecs_script *script = now->player->script;
    const tecs_program *timeline = tecs_program_find(instruction->name);
    if (timeline == NULL || !timeline->is_timeline) {
        tecs_fail(TECS_ERR_NOT_FOUND, "no timeline '%s' is defined", instruction->name);
        return fault(now, TECS_FAULT_UNREGISTERED_TWEEN);
    }
    tecs_play_desc desc = {
        .owner = tecs_script_entity(now->self, now->player, instruction->binding),
        .channel = instruction->channel,
        .timeline = instruction->timeline,
    };
    script->tween = (tecs_playback){0};
    script->tween_result = TECS_OUTCOME_TARGET_LOST;
    if (desc.owner == 0) {
        return true;
    }
    tecs_playback waiter = tecs_player_handle(now->player);
    tecs_player *tween = tecs_sequencer_play(now->self, timeline, &desc);
    if (tween == NULL) {
        return fault(now, TECS_FAULT_ACTION_ERROR);
    }
    // The tween may have taken the channel of the very playback that started it.
    if (tecs_players_find(now->players, waiter) == NULL) {
        return false;
    }
    tween->waiter = waiter;
    script->tween = tecs_player_handle(tween);
    script->tween_result = TECS_OUTCOME_NONE;
    return true;
}

static bool run_wait_tween(const turn *now)
{
    tecs_script *script = now->player->script;
    if (tecs_players_find(now->players, script->tween) != NULL) {
        return wait_for(now, TECS_WAIT_TWEEN, 0);
    }
    now->player->outcome = script->tween_result;
    script->root->outcome = script->tween_result;
    return true;
}

static bool run_polled(const turn *now, const tecs_instruction *instruction, tecs_wait_kind wait)
{
    tecs_script *script = now->player->script;
    script->wait = wait;
    if (wait == TECS_WAIT_AWAITABLE) {
        script->awaited = tecs_script_entity(now->self, now->player, instruction->binding);
    }
    return tecs_script_poll(now->self, now->player, now->dt);
}

static bool has_branch_due(const tecs_player *player, uint64_t tick)
{
    for (const tecs_player *branch = player->script->first_branch; branch; branch = branch->next) {
        bool is_due = branch->script->wait == TECS_WAIT_TICK && branch->script->due <= tick;
        if (is_due || has_branch_due(branch, tick)) {
            return true;
        }
    }
    return false;
}

/// Branches end with their parent, but first get the turn that is theirs in this tick.
static bool run_end(const turn *now)
{
    tecs_player *player = now->player;
    if (has_branch_due(player, now->players->clocks[player->program->clock].tick)) {
        player->script->position--;
        return wait_for(now, TECS_WAIT_TICK, 0);
    }
    tecs_player_end(now->players, player, TECS_OUTCOME_COMPLETED);
    return false;
}

static bool run_instruction(turn *now, const tecs_instruction *instruction)
{
    switch (instruction->opcode) {
    case TECS_OP_CALL:
        return run_call(now, instruction);
    case TECS_OP_EMIT:
        return run_emit(now, instruction);
    case TECS_OP_WAIT:
        return run_wait(now, instruction->amount);
    case TECS_OP_WAIT_STEPS:
        return wait_for(now, TECS_WAIT_TICK, (uint64_t)TECS_MAX(instruction->amount, 1));
    case TECS_OP_WAIT_SIGNAL:
        return wait_for(now, TECS_WAIT_SIGNAL, 0);
    case TECS_OP_WAIT_QUERY:
        return wait_for(now, TECS_WAIT_QUERY, 1);
    case TECS_OP_LOOP:
    case TECS_OP_REPEAT:
        return run_loop(now, instruction);
    case TECS_OP_FORK:
        return run_fork(now, instruction);
    case TECS_OP_JOIN:
        return now->player->script->first_branch == NULL || wait_for(now, TECS_WAIT_JOIN, 0);
    case TECS_OP_PLAY_TWEEN:
        return run_play_tween(now, instruction);
    case TECS_OP_WAIT_TWEEN:
        return run_wait_tween(now);
    case TECS_OP_AWAIT:
        return run_polled(now, instruction, TECS_WAIT_AWAITABLE);
    case TECS_OP_EVAL:
        return run_polled(now, instruction, TECS_WAIT_EVALUATOR);
    case TECS_OP_END:
        break;
    }
    return run_end(now);
}

static void renew_budget(tecs_script *script, uint64_t tick)
{
    if (script->spent_tick != tick) {
        script->spent_tick = tick;
        script->spent = 0;
        script->family_spent = 0;
    }
}

static bool spend(const turn *now)
{
    tecs_script *script = now->player->script;
    tecs_script *root = script->root->script;
    uint64_t budget = now->self->budget;
    uint64_t tick = now->players->clocks[now->player->program->clock].tick;
    renew_budget(script, tick);
    renew_budget(root, tick);
    if (script->spent++ < budget && root->family_spent++ < budget * FAMILY_BUDGETS) {
        return true;
    }
    tecs_fail(TECS_ERR_LIMIT,
        "it ran more than %u instructions in one tick; does a loop lack a wait?",
        now->self->budget);
    return fault(now, TECS_FAULT_BUDGET_EXCEEDED);
}

/// Any action may have despawned the owner or paused the playback.
static bool may_go_on(const turn *now)
{
    if (tecs_player_is_orphan(now->self, now->player)) {
        tecs_player *root = now->player->script->root;
        const tecs_instruction *code = root->program->instructions.items;
        bool is_done = root == now->player && root->script->wait == TECS_WAIT_TICK &&
            code[root->script->position].opcode == TECS_OP_END;
        tecs_player_end(
            now->players, root, is_done ? TECS_OUTCOME_COMPLETED : TECS_OUTCOME_TARGET_LOST);
        return false;
    }
    return !now->player->is_held;
}

tecs_result tecs_script_run(tecs_sequencer *self, tecs_player *player, double dt)
{
    turn now = {self, &self->players, player, dt, TECS_OK};
    if (tecs_player_is_orphan(self, player)) {
        tecs_player_end(now.players, player->script->root, TECS_OUTCOME_TARGET_LOST);
        return TECS_OK;
    }
    bool goes_on = tecs_script_poll(self, player, dt);
    while (goes_on && may_go_on(&now)) {
        const tecs_instruction *next =
            &player->program->instructions.items[player->script->position++];
        goes_on = (next->opcode == TECS_OP_END || spend(&now)) && run_instruction(&now, next);
    }
    return now.result;
}
