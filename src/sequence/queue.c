/// Keeps waiting scripts in the order in which they fall due.
#include "sequence/player.h"

tecs_clock tecs_script_clock(const tecs_player *player)
{
    tecs_wait_kind wait = player->script->wait;
    if (wait == TECS_WAIT_SIGNAL) {
        return TECS_SIGNAL_QUEUE;
    }
    bool needs_step = wait == TECS_WAIT_FIXED_STEP || wait == TECS_WAIT_QUERY;
    return needs_step ? TECS_CLOCK_FIXED : player->program->clock;
}

static tecs_clock_state *clock_of(tecs_players *players, const tecs_player *player)
{
    return &players->clocks[tecs_script_clock(player)];
}

static bool precedes(const tecs_player *first, const tecs_player *second)
{
    if (first->script->due != second->script->due) {
        return first->script->due < second->script->due;
    }
    return first->order < second->order;
}

static void put(tecs_player_list *heap, uint32_t place, tecs_player *player)
{
    heap->items[place - 1] = player;
    player->script->queue_place = place;
}

/// Puts `player` where it belongs, starting from a place that is vacant.
static void settle(tecs_player_list *heap, uint32_t place, tecs_player *player)
{
    for (; place > 1 && precedes(player, heap->items[place / 2 - 1]); place /= 2) {
        put(heap, place, heap->items[place / 2 - 1]);
    }
    for (uint32_t child = 2 * place; child <= heap->count; child = 2 * place) {
        child += child < heap->count && precedes(heap->items[child], heap->items[child - 1]);
        if (!precedes(heap->items[child - 1], player)) {
            break;
        }
        put(heap, place, heap->items[child - 1]);
        place = child;
    }
    put(heap, place, player);
}

void tecs_queue_add(tecs_players *players, tecs_player *player)
{
    tecs_wait_kind wait = player->script->wait;
    // A signal reaches a script that is held, too.
    bool is_queued = wait == TECS_WAIT_SIGNAL ||
        (!player->is_held && wait != TECS_WAIT_JOIN && wait != TECS_WAIT_TWEEN);
    if (is_queued) {
        tecs_player_list *heap = &clock_of(players, player)->queue;
        settle(heap, ++heap->count, player);
    }
}

void tecs_queue_remove(tecs_players *players, tecs_player *player)
{
    uint32_t place = player->script->queue_place;
    if (place == 0) {
        return;
    }
    tecs_player_list *heap = &clock_of(players, player)->queue;
    tecs_player *last = heap->items[--heap->count];
    if (last != player) {
        settle(heap, place, last);
    }
    player->script->queue_place = 0;
}

void tecs_script_wait(
    tecs_players *players, tecs_player *player, tecs_wait_kind wait, uint64_t ticks)
{
    tecs_queue_remove(players, player);
    player->script->wait = wait;
    player->script->due = ticks + (player->is_held ? 0 : clock_of(players, player)->tick);
    player->order = ++players->last_order;
    tecs_queue_add(players, player);
}

void tecs_script_wake(tecs_players *players, tecs_player *player)
{
    tecs_script_wait(players, player, TECS_WAIT_TICK, players->ticking != player->program->clock);
}

void tecs_player_set_held(tecs_players *players, tecs_player *player, bool held)
{
    player->is_held = held;
    if (player->program->is_timeline) {
        players->clocks[player->program->clock].glides.items[player->lane_place].until =
            TECS_UNPLANNED;
        return;
    }
    tecs_script *script = player->script;
    uint64_t tick = clock_of(players, player)->tick;
    tecs_queue_remove(players, player);
    script->due = held ? TECS_MAX(script->due, tick) - tick : script->due + tick;
    tecs_queue_add(players, player);
}
