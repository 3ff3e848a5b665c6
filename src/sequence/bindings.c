/// The entities that a playback knows by name.
#include "sequence/sequencer.h"

#include <string.h>

static tecs_bound_entity *find_binding(const tecs_script *root, const char *name)
{
    for (uint32_t index = 0; index < root->bindings.count; index++) {
        if (strcmp(root->bindings.items[index].name, name) == 0) {
            return &root->bindings.items[index];
        }
    }
    return NULL;
}

tecs_result tecs_script_bind(tecs_script *root, const char *name, tecs_entity entity)
{
    if (name == NULL || name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a binding needs a name that is not empty");
    }
    tecs_bound_entity *known = find_binding(root, name);
    if (known != NULL) {
        known->entity = entity;
        return TECS_OK;
    }
    char *copy = tecs_array_make_room(&root->bindings) ? tecs_duplicate_string(name) : NULL;
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&root->bindings, (tecs_bound_entity){copy, entity});
    return TECS_OK;
}

tecs_entity tecs_script_entity(
    const tecs_sequencer *self, const tecs_player *player, const char *name)
{
    tecs_entity entity = player->owner;
    if (name != NULL) {
        const tecs_bound_entity *bound = find_binding(player->script->root->script, name);
        entity = bound != NULL ? bound->entity : 0;
    }
    return tecs_entity_lasts(self->world, entity) ? entity : 0;
}

static void resolve(const tecs_sequencer *self, const tecs_player *player, tecs_datum *datum)
{
    if (datum->kind == TECS_DATUM_BINDING) {
        tecs_entity entity = tecs_script_entity(self, player, datum->text);
        tecs_datum_kind kind = entity != 0 ? TECS_DATUM_NUMBER : TECS_DATUM_NIL;
        *datum = (tecs_datum){.kind = kind, .key = datum->key, .number = (double)entity};
    }
    for (uint32_t index = 0; index < datum->count; index++) {
        resolve(self, player, (tecs_datum *)&datum->items[index]);
    }
}

tecs_result tecs_script_cursor(tecs_sequencer *self, const tecs_player *player,
    const tecs_datum *data, tecs_sequence_cursor *cursor)
{
    const tecs_player *root = player->script->root;
    tecs_datum *resolved = tecs_datum_copy(data, &self->call_data);
    *cursor = (tecs_sequence_cursor){
        .playback = tecs_player_handle(root),
        .owner = root->owner,
        .data = resolved,
        .params = tecs_datum_copy(root->script->params, &self->call_params),
        .tween_outcome = player->outcome,
    };
    if (resolved == NULL || cursor->params == NULL) {
        return tecs_last_result();
    }
    resolve(self, player, resolved);
    return TECS_OK;
}

static tecs_player *find_script(const tecs_sequencer *self, tecs_playback playback)
{
    tecs_player *player = self != NULL ? tecs_players_find(&self->players, playback) : NULL;
    return player != NULL && !player->program->is_timeline ? player : NULL;
}

tecs_entity tecs_sequence_entity(const tecs_world *world, tecs_playback playback, const char *name)
{
    const tecs_sequencer *self = tecs_sequencer_of(world);
    const tecs_player *player = find_script(self, playback);
    return player != NULL && name != NULL ? tecs_script_entity(self, player, name) : 0;
}

tecs_result tecs_sequence_bind(
    tecs_world *world, tecs_playback playback, const char *name, tecs_entity entity)
{
    const tecs_sequencer *self = tecs_sequencer_require(world);
    if (self == NULL) {
        return tecs_last_result();
    }
    tecs_player *player = find_script(self, playback);
    if (player == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "cannot bind: that is no running program");
    }
    return tecs_script_bind(player->script->root->script, name, entity);
}
