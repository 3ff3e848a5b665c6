/// Starts, cancels and reports on playbacks.
#include "sequence/sequencer.h"
#include "tecs/ecs/builtins.h"

#include <string.h>

static tecs_result prepare_track(tecs_sequencer *self, const tecs_cue *cue, tecs_track *track)
{
    *track = (tecs_track){0};
    memcpy(track->values, cue->values, sizeof track->values);
    track->target = tecs_access_require(&self->accesses, self->world, &cue->target);
    if (track->target == NULL || cue->kind != TECS_TWEEN_TRACK) {
        return track->target != NULL ? TECS_OK : tecs_last_result();
    }
    if (cue->source.relationship != NULL) {
        tecs_component edge = tecs_access_find_component(self->world, cue->source.relationship);
        if (edge.id == 0 || !tecs_component_describe(edge)->relationship) {
            return tecs_fail(TECS_ERR_ARGUMENT, "a timeline follows '%s', which is no relationship",
                cue->source.relationship);
        }
        track->relationship = edge.id;
    }
    track->source = tecs_access_require(&self->accesses, self->world, &cue->source.values);
    return track->source != NULL ? TECS_OK : tecs_last_result();
}

tecs_result tecs_tracks_prepare(
    tecs_sequencer *self, tecs_player *player, const tecs_program *timeline)
{
    for (uint32_t index = 0; index < timeline->entries.count; index++) {
        const tecs_cue *cue = &timeline->entries.items[index];
        if (cue->field_count > 0) {
            TECS_TRY(prepare_track(self, cue, &player->tracks.items[cue->track]));
        }
    }
    return TECS_OK;
}

static tecs_result check_play(
    const tecs_sequencer *self, const tecs_program *program, tecs_play_desc *desc)
{
    if (program == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "there is no program to play");
    }
    if (desc->owner != 0 && tecs_spawn_order(self->world, desc->owner) == 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "cannot play '%s': its owner, entity %llu, is dead",
            program->name, (unsigned long long)desc->owner);
    }
    if (desc->bindings == NULL && desc->binding_count > 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "cannot play '%s': its bindings are null", program->name);
    }
    TECS_TRY(tecs_timeline_params_complete(&desc->timeline));
    if (program->is_timeline && desc->owner == 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "cannot play '%s': a timeline needs an owner", program->name);
    }
    if (program->is_timeline && program->length == 0 && desc->timeline.count != 1) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "cannot repeat '%s', which takes no time", program->name);
    }
    return TECS_OK;
}

static tecs_result prepare_script(tecs_script *script, const tecs_play_desc *desc)
{
    script->params = &tecs_datum_nil;
    if (desc->params.kind != TECS_DATUM_NIL) {
        script->params = tecs_datum_copy(&desc->params, &script->params_storage);
    }
    tecs_result result = script->params != NULL ? TECS_OK : tecs_last_result();
    for (uint32_t index = 0; result == TECS_OK && index < desc->binding_count; index++) {
        result = tecs_script_bind(script, desc->bindings[index].name, desc->bindings[index].entity);
    }
    while (result != TECS_OK && script->bindings.count > 0) {
        tecs_free(script->bindings.items[--script->bindings.count].name);
    }
    return result;
}

static tecs_player *find_on_channel(tecs_players *players, tecs_entity owner, const char *channel)
{
    tecs_player *player = channel != NULL ? tecs_map_get(&players->by_owner, owner) : NULL;
    while (player != NULL && (player->channel == NULL || strcmp(player->channel, channel) != 0)) {
        player = player->next;
    }
    return player;
}

/// Nothing here can fail. It takes `channel`.
static tecs_player *start(
    tecs_sequencer *self, const tecs_program *program, const tecs_play_desc *desc, char *channel)
{
    tecs_players *players = &self->players;
    tecs_player *replaced = find_on_channel(players, desc->owner, channel);
    tecs_player *player = tecs_players_take(players, program);
    player->owner = desc->owner;
    player->channel = channel;
    player->repeat = desc->timeline;
    // One that is not published yet is held by its barrier.
    player->owner_is_paused =
        tecs_is_alive(self->world, desc->owner) && TECS_HAS(self->world, desc->owner, tecs_paused);
    player->is_held = player->owner_is_paused;
    tecs_player_enlist(players, player);
    if (replaced != NULL) {
        tecs_player_end(players, replaced, TECS_OUTCOME_REPLACED);
    }
    if (!program->is_timeline) {
        tecs_script_wait(players, player, TECS_WAIT_TICK, 1);
    }
    return player;
}

tecs_player *tecs_sequencer_play(
    tecs_sequencer *self, const tecs_program *program, const tecs_play_desc *given)
{
    tecs_play_desc desc = given != NULL ? *given : (tecs_play_desc){0};
    if (check_play(self, program, &desc) != TECS_OK) {
        return NULL;
    }
    tecs_player *slot = tecs_players_peek(&self->players, program);
    char *channel = desc.channel != NULL ? tecs_duplicate_string(desc.channel) : NULL;
    tecs_result result = TECS_ERR_MEMORY;
    if (slot != NULL && (channel != NULL || desc.channel == NULL)) {
        result = program->is_timeline ? tecs_tracks_prepare(self, slot, program)
                                      : prepare_script(slot->script, &desc);
    }
    if (result != TECS_OK) {
        tecs_free(channel);
        return NULL;
    }
    return start(self, program, &desc, channel);
}

tecs_playback tecs_sequence_play(
    tecs_world *world, const tecs_program *program, const tecs_play_desc *desc)
{
    tecs_sequencer *self = tecs_sequencer_require(world);
    const tecs_player *player = self != NULL ? tecs_sequencer_play(self, program, desc) : NULL;
    return player != NULL ? tecs_player_handle(player) : (tecs_playback){0};
}

bool tecs_sequence_cancel(tecs_world *world, tecs_playback playback)
{
    tecs_sequencer *self = tecs_sequencer_require(world);
    tecs_player *player = self != NULL ? tecs_players_find(&self->players, playback) : NULL;
    if (player == NULL || tecs_player_is_orphan(self, player)) {
        return false;
    }
    tecs_player_end(&self->players, player, TECS_OUTCOME_CANCELED);
    return true;
}

tecs_playback_status tecs_sequence_status(const tecs_world *world, tecs_playback playback)
{
    const tecs_sequencer *self = tecs_sequencer_of(world);
    if (self == NULL) {
        return (tecs_playback_status){0};
    }
    tecs_playback_status status = tecs_players_recall(&self->players, playback);
    const tecs_player *player = tecs_players_find(&self->players, playback);
    if (player != NULL && tecs_player_is_orphan(self, player)) {
        status.state = TECS_PLAYBACK_CANCELED;
        status.tween_outcome =
            player->program->is_timeline ? TECS_OUTCOME_TARGET_LOST : status.tween_outcome;
    } else if (player != NULL && player->is_held) {
        status.state = TECS_PLAYBACK_PAUSED;
    }
    return status;
}
