/// Ends playbacks, and passes the news on.
#include "sequence/player.h"
#include "tecs/log.h"

static void finish(tecs_players *players, tecs_player *player, tecs_playback_state state)
{
    while (!player->program->is_timeline && player->script->first_branch != NULL) {
        finish(players, player->script->first_branch, TECS_PLAYBACK_CANCELED);
    }
    player->state = state;
    tecs_player_retire(players, player);
}

static void tell_waiter(tecs_players *players, tecs_player *tween, tecs_tween_outcome outcome)
{
    tween->outcome = outcome;
    tecs_player *waiter = tecs_players_find(players, tween->waiter);
    if (waiter == NULL || waiter->program->is_timeline ||
        waiter->script->tween.id != tecs_player_handle(tween).id) {
        return;
    }
    waiter->script->tween_result = outcome;
    if (waiter->script->wait == TECS_WAIT_TWEEN) {
        waiter->outcome = outcome;
        waiter->script->root->outcome = outcome;
        tecs_script_wake(players, waiter);
    }
}

void tecs_player_end(tecs_players *players, tecs_player *player, tecs_tween_outcome outcome)
{
    tecs_player *parent = tecs_player_is_branch(player) ? player->script->parent : NULL;
    if (player->program->is_timeline) {
        tell_waiter(players, player, outcome);
    }
    bool completed = outcome == TECS_OUTCOME_COMPLETED;
    finish(players, player, completed ? TECS_PLAYBACK_COMPLETED : TECS_PLAYBACK_CANCELED);
    if (parent != NULL && parent->script->first_branch == NULL &&
        parent->script->wait == TECS_WAIT_JOIN) {
        tecs_script_wake(players, parent);
    }
}

void tecs_player_fault(tecs_players *players, tecs_player *player, tecs_sequence_fault fault)
{
    char *message = tecs_duplicate_string(tecs_last_error());
    tecs_log(tecs_logger_get("tecs.sequence"), TECS_LOG_ERROR, "'%s' faulted: %s",
        player->program->name, tecs_last_error());
    if (player->program->is_timeline) {
        tell_waiter(players, player, TECS_OUTCOME_CANCELED);
    }
    // Only the root has a handle that the game knows, and ending it ends the rest.
    if (tecs_player_is_branch(player)) {
        player = player->script->root;
        fault = TECS_FAULT_BRANCH_FAULTED;
    }
    player->fault = fault;
    player->message = message;
    finish(players, player, TECS_PLAYBACK_FAULTED);
}
