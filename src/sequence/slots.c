/// Issues and takes back the slots of playbacks.
#include "sequence/player.h"

enum {
    /// So many ended playbacks keep their whole status before the oldest slot is used again.
    RESTING_SLOTS = 256,
    HISTORY_BITS = 2,
    HISTORY_LENGTH = 32 / HISTORY_BITS,
};

static tecs_player *slot_of(const tecs_players *players, tecs_playback playback)
{
    uint32_t slot = (uint32_t)(playback.id & TECS_MOST_PLAYERS) - 1;
    return slot < players->slots.count ? players->slots.items[slot] : NULL;
}

tecs_player *tecs_players_find(const tecs_players *players, tecs_playback playback)
{
    tecs_player *player = slot_of(players, playback);
    bool is_live = player != NULL && player->state == TECS_PLAYBACK_RUNNING &&
        player->generation == playback.id >> TECS_SLOT_BITS;
    return is_live ? player : NULL;
}

tecs_playback_status tecs_players_recall(const tecs_players *players, tecs_playback playback)
{
    const tecs_player *player = slot_of(players, playback);
    uint64_t generation = playback.id >> TECS_SLOT_BITS;
    tecs_playback_status status = {0};
    if (player == NULL || generation > player->generation) {
        return status;
    }
    uint64_t age = player->generation - generation;
    if (age == 0) {
        return (tecs_playback_status){
            player->state, player->program, player->fault, player->message, player->outcome};
    }
    uint32_t ending = age <= HISTORY_LENGTH ? player->history >> (age - 1) * HISTORY_BITS : 0;
    ending %= 1U << HISTORY_BITS;
    status.state = ending != 0 ? TECS_PLAYBACK_PAUSED + ending : TECS_PLAYBACK_UNKNOWN;
    return status;
}

tecs_player *tecs_players_grow(tecs_players *players)
{
    if (players->slots.count >= TECS_MOST_PLAYERS) {
        tecs_fail(TECS_ERR_LIMIT, "a world has at most %u playbacks", TECS_MOST_PLAYERS);
        return NULL;
    }
    tecs_player *player = tecs_array_make_room(&players->slots) ? TECS_NEW(tecs_player) : NULL;
    if (player != NULL) {
        player->slot = players->slots.count;
        tecs_array_append(&players->slots, player);
    }
    return player;
}

void tecs_players_add_free(tecs_players *players, tecs_player *player)
{
    player->next = NULL;
    *(players->free_count > 0 ? &players->newest_free->next : &players->oldest_free) = player;
    players->newest_free = player;
    players->free_count++;
}

tecs_result tecs_player_reserve(
    tecs_players *players, tecs_player *player, const tecs_program *program)
{
    bool has_room = tecs_map_reserve(&players->by_owner, players->by_owner.count + 1);
    if (program->is_timeline) {
        tecs_clock_state *clock = &players->clocks[program->clock];
        has_room = has_room && tecs_array_reserve(&player->tracks, program->track_count) &&
            tecs_array_make_room(&clock->lane) && tecs_array_make_room(&clock->glides);
        return has_room ? TECS_OK : TECS_ERR_MEMORY;
    }
    for (uint32_t clock = 0; has_room && clock < TECS_CLOCK_COUNT; clock++) {
        has_room = tecs_array_reserve(&players->clocks[clock].queue, players->script_count + 1);
    }
    if (has_room && player->script == NULL) {
        player->script = TECS_NEW(tecs_script);
    }
    return has_room && player->script != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_player *tecs_players_peek(tecs_players *players, const tecs_program *program)
{
    bool has_unused = players->free_count > 0 && players->oldest_free->program == NULL;
    if (!has_unused && players->free_count <= RESTING_SLOTS) {
        tecs_player *added = tecs_players_grow(players);
        if (added == NULL) {
            return NULL;
        }
        added->next = players->oldest_free;
        players->oldest_free = added;
        if (players->free_count++ == 0) {
            players->newest_free = added;
        }
    }
    tecs_player *player = players->oldest_free;
    return tecs_player_reserve(players, player, program) == TECS_OK ? player : NULL;
}

tecs_player *tecs_players_take(tecs_players *players, const tecs_program *program)
{
    tecs_player *player = players->oldest_free;
    players->oldest_free = player->next;
    players->free_count--;
    bool was_used = player->state != TECS_PLAYBACK_UNKNOWN;
    uint32_t ending = was_used ? player->state - TECS_PLAYBACK_PAUSED : 0;
    tecs_free(player->message);
    *player = (tecs_player){
        .slot = player->slot,
        .generation = (player->generation + was_used) & TECS_LAST_GENERATION,
        .history = player->history << HISTORY_BITS | ending,
        .state = TECS_PLAYBACK_RUNNING,
        .program = program,
        .order = ++players->last_order,
        .script = player->script,
        .tracks = player->tracks,
    };
    return player;
}

static bool has_owner_entry(const tecs_player *player)
{
    return player->owner != 0 || player->channel != NULL;
}

static void link_before(tecs_player *player, tecs_player *first)
{
    player->next = first;
    if (first != NULL) {
        first->previous = player;
    }
}

void tecs_player_enlist(tecs_players *players, tecs_player *player)
{
    if (has_owner_entry(player)) {
        link_before(player, tecs_map_get(&players->by_owner, player->owner));
        tecs_map_set(&players->by_owner, player->owner, player);
    }
    if (!player->program->is_timeline) {
        player->script->root = player;
        players->script_count++;
        return;
    }
    tecs_clock_state *clock = &players->clocks[player->program->clock];
    player->lane_place = clock->lane.count;
    tecs_array_append(&clock->lane, player);
    tecs_array_append(&clock->glides,
        (tecs_glide){.owner = player->owner,
            .time = -player->repeat.delay * player->repeat.speed,
            .speed = player->repeat.speed,
            .until = TECS_UNPLANNED});
}

void tecs_player_add_branch(tecs_players *players, tecs_player *parent, tecs_player *branch)
{
    branch->owner = parent->owner;
    branch->script->root = parent->script->root;
    branch->script->parent = parent;
    link_before(branch, parent->script->first_branch);
    parent->script->first_branch = branch;
    players->script_count++;
}

static void unlink_player(tecs_players *players, const tecs_player *player)
{
    if (player->next != NULL) {
        player->next->previous = player->previous;
    }
    if (player->previous != NULL) {
        player->previous->next = player->next;
    } else if (tecs_player_is_branch(player)) {
        player->script->parent->script->first_branch = player->next;
    } else if (player->next != NULL) {
        // Removed first, since setting a key may want room for one more.
        tecs_map_remove(&players->by_owner, player->owner);
        tecs_map_set(&players->by_owner, player->owner, player->next);
    } else if (has_owner_entry(player)) {
        tecs_map_remove(&players->by_owner, player->owner);
    }
}

void tecs_evaluation_clear(tecs_evaluation *evaluation)
{
    if (evaluation->is_live && evaluation->free_state != NULL) {
        evaluation->free_state(evaluation->state);
    }
    tecs_buffer_free(&evaluation->saved);
    *evaluation = (tecs_evaluation){0};
}

/// Frees what only a live playback needs.
static void clear_player(tecs_player *player)
{
    for (uint32_t index = 0; index < player->holders.count; index++) {
        tecs_free(player->holders.items[index]);
    }
    tecs_array_free(&player->holders);
    tecs_free(player->channel);
    player->channel = NULL;

    tecs_script *script = player->script;
    if (script != NULL) {
        for (uint32_t index = 0; index < script->bindings.count; index++) {
            tecs_free(script->bindings.items[index].name);
        }
        tecs_array_free(&script->bindings);
        tecs_evaluation_clear(&script->evaluation);
        *script = (tecs_script){.params_storage = script->params_storage};
    }
}

void tecs_player_retire(tecs_players *players, tecs_player *player)
{
    if (player->program->is_timeline) {
        tecs_clock_state *clock = &players->clocks[player->program->clock];
        clock->lane.items[player->lane_place] = NULL;
        clock->glides.items[player->lane_place].until = TECS_UNPLANNED;
        clock->lane_holes++;
    } else {
        tecs_queue_remove(players, player);
        players->script_count--;
    }
    unlink_player(players, player);
    clear_player(player);
    tecs_players_add_free(players, player);
}

void tecs_players_free(tecs_players *players)
{
    for (uint32_t slot = 0; slot < players->slots.count; slot++) {
        tecs_player *player = players->slots.items[slot];
        clear_player(player);
        if (player->script != NULL) {
            tecs_buffer_free(&player->script->params_storage);
        }
        tecs_free(player->script);
        tecs_free(player->message);
        tecs_array_free(&player->tracks);
        tecs_free(player);
    }
    for (uint32_t clock = 0; clock < TECS_CLOCK_COUNT; clock++) {
        tecs_array_free(&players->clocks[clock].queue);
        tecs_array_free(&players->clocks[clock].lane);
        tecs_array_free(&players->clocks[clock].glides);
    }
    tecs_array_free(&players->slots);
    tecs_map_free(&players->by_owner);
    *players = (tecs_players){0};
}
