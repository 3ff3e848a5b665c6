/// Pausing: by named holders, and by an owner that is `Paused`.
#include "ecs/schedule/task.h"
#include "sequence/sequencer.h"
#include "tecs/ecs/builtins.h"
#include "tecs/ecs/world.h"

#include <string.h>

typedef TECS_ARRAY(tecs_bookmark) bookmark_list;

/// Holds or frees the whole family, and lists those in it that await something.
static tecs_result set_held(
    tecs_sequencer *self, tecs_player *player, bool held, bookmark_list *awaiting)
{
    tecs_player_set_held(&self->players, player, held);
    if (player->program->is_timeline) {
        return TECS_OK;
    }
    bool listed = player->script->wait != TECS_WAIT_AWAITABLE ||
        tecs_array_push(awaiting, tecs_bookmark_of(self, player));
    for (tecs_player *branch = player->script->first_branch; branch; branch = branch->next) {
        listed &= set_held(self, branch, held, awaiting) == TECS_OK;
    }
    return listed ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result apply_holds(tecs_sequencer *self, tecs_player *player, bookmark_list *awaiting)
{
    bool held = player->holders.count > 0 || player->owner_is_paused;
    return held != player->is_held ? set_held(self, player, held, awaiting) : TECS_OK;
}

static tecs_result tell_awaitable(tecs_sequencer *self, const tecs_player *player)
{
    const tecs_script *script = player->script;
    const tecs_instruction *await = &player->program->instructions.items[script->position - 1];
    const tecs_hook *hook = tecs_hook_find(self, TECS_HOOK_AWAITABLE, await->name);
    if (hook == NULL || hook->awaitable.set_paused == NULL ||
        !tecs_entity_lasts(self->world, script->awaited)) {
        return TECS_OK;
    }
    return hook->awaitable.set_paused(
        self->world, script->awaited, await->data, player->is_held, hook->user);
}

/// Frees the list.
static void tell_awaitables(tecs_sequencer *self, bookmark_list *awaiting)
{
    tecs_task_pin();
    for (uint32_t index = 0; index < awaiting->count; index++) {
        tecs_player *player = tecs_bookmark_find(self, awaiting->items[index]);
        bool failed = player != NULL && player->script->wait == TECS_WAIT_AWAITABLE &&
            tell_awaitable(self, player) != TECS_OK;
        player = tecs_bookmark_find(self, awaiting->items[index]);
        if (failed && player != NULL) {
            tecs_player_fault(&self->players, player, TECS_FAULT_ACTION_ERROR);
        }
    }
    tecs_task_unpin();
    tecs_array_free(awaiting);
}

static tecs_result set_holder(tecs_player *player, const char *holder, bool holds)
{
    uint32_t index = 0;
    while (index < player->holders.count && strcmp(player->holders.items[index], holder) != 0) {
        index++;
    }
    bool is_holder = index < player->holders.count;
    if (is_holder && !holds) {
        tecs_free(player->holders.items[index]);
        tecs_array_remove(&player->holders, index);
    } else if (!is_holder && holds) {
        char *copy = tecs_array_make_room(&player->holders) ? tecs_duplicate_string(holder) : NULL;
        if (copy == NULL) {
            return TECS_ERR_MEMORY;
        }
        tecs_array_append(&player->holders, copy);
    }
    return TECS_OK;
}

static tecs_result hold(tecs_world *world, tecs_playback playback, const char *holder, bool holds)
{
    tecs_sequencer *self = tecs_sequencer_require(world);
    if (self == NULL) {
        return tecs_last_result();
    }
    tecs_player *player = tecs_players_find(&self->players, playback);
    if (player == NULL || tecs_player_is_branch(player)) {
        return TECS_OK;
    }
    TECS_TRY(set_holder(player, holder != NULL ? holder : "user", holds));
    bookmark_list awaiting = {0};
    tecs_result result = apply_holds(self, player, &awaiting);
    tell_awaitables(self, &awaiting);
    return result;
}

tecs_result tecs_sequence_pause(tecs_world *world, tecs_playback playback, const char *holder)
{
    return hold(world, playback, holder, true);
}

tecs_result tecs_sequence_resume(tecs_world *world, tecs_playback playback, const char *holder)
{
    return hold(world, playback, holder, false);
}

static tecs_result follow_owners(const tecs_rows *rows, bool paused)
{
    tecs_sequencer *self = rows->user;
    if (self->players.by_owner.count == 0 || tecs_world_is_loading(rows->world)) {
        return TECS_OK;
    }
    bookmark_list awaiting = {0};
    bool listed = true;
    for (uint32_t row = 0; row < rows->count; row++) {
        tecs_player *player = tecs_map_get(&self->players.by_owner, rows->entities[row]);
        for (; player != NULL; player = player->next) {
            player->owner_is_paused = paused;
            listed &= apply_holds(self, player, &awaiting) == TECS_OK;
        }
    }
    tell_awaitables(self, &awaiting);
    return listed ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result on_paused(tecs_rows *rows)
{
    return follow_owners(rows, true);
}

static tecs_result on_unpaused(tecs_rows *rows)
{
    return follow_owners(rows, false);
}

tecs_result tecs_holds_follow_load(tecs_sequencer *self)
{
    bookmark_list awaiting = {0};
    bool listed = true;
    for (uint32_t slot = 0; slot < self->players.slots.count; slot++) {
        tecs_player *player = self->players.slots.items[slot];
        if (player->state == TECS_PLAYBACK_RUNNING && !tecs_player_is_branch(player) &&
            tecs_is_alive(self->world, player->owner)) {
            player->owner_is_paused = TECS_HAS(self->world, player->owner, tecs_paused);
            listed &= apply_holds(self, player, &awaiting) == TECS_OK;
        }
    }
    tell_awaitables(self, &awaiting);
    return listed ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_holds_install(tecs_sequencer *self)
{
    tecs_query_desc desc = {
        .name = "tecs.SequenceOwners",
        .include = {TECS_ID(tecs_paused)},
        .type = TECS_QUERY_UNFILTERED,
        .on_added = on_paused,
        .on_removed = on_unpaused,
        .user = self,
    };
    return tecs_query_create(self->world, &desc) != NULL ? TECS_OK : tecs_last_result();
}
