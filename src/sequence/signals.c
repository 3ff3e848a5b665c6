/// Signals, which reach those who are waiting and are then forgotten.
#include "base/sort.h"
#include "sequence/sequencer.h"

#include <string.h>

static bool waits_for(const tecs_player *player, const char *name)
{
    const tecs_instruction *instructions = player->program->instructions.items;
    return strcmp(instructions[player->script->position - 1].name, name) == 0;
}

static bool waited_longer(const void *first, const void *second)
{
    return (*(tecs_player *const *)first)->order < (*(tecs_player *const *)second)->order;
}

static tecs_result check_signal(const tecs_sequencer *self, const char *name)
{
    if (self == NULL) {
        return tecs_last_result();
    }
    if (name == NULL || name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a signal needs a name that is not empty");
    }
    return TECS_OK;
}

tecs_result tecs_sequence_signal(tecs_world *world, const char *name)
{
    tecs_sequencer *self = tecs_sequencer_require(world);
    TECS_TRY(check_signal(self, name));
    const tecs_player_list *waiting = &self->players.clocks[TECS_SIGNAL_QUEUE].queue;
    tecs_player_list *woken = &self->signalled;
    if (!tecs_array_reserve(woken, waiting->count)) {
        return TECS_ERR_MEMORY;
    }
    woken->count = 0;
    for (uint32_t index = 0; index < waiting->count; index++) {
        if (waits_for(waiting->items[index], name)) {
            tecs_array_append(woken, waiting->items[index]);
        }
    }
    tecs_sort((void *)woken->items, woken->count, sizeof(tecs_player *), waited_longer);
    for (uint32_t index = 0; index < woken->count; index++) {
        tecs_script_wait(&self->players, woken->items[index], TECS_WAIT_FIXED_STEP, 1);
    }
    return TECS_OK;
}

static tecs_result signal_event(tecs_world *world, const void *payload, void *name)
{
    (void)payload;
    return tecs_sequence_signal(world, name);
}

static void free_name(void *name)
{
    tecs_free(name);
}

tecs_result tecs_sequence_signal_on_event(tecs_world *world, const char *name, tecs_event event)
{
    TECS_TRY(check_signal(tecs_sequencer_require(world), name));
    char *copy = tecs_duplicate_string(name);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_result result = tecs_observe(world,
        &(tecs_observer_desc){
            .event = event, .run = signal_event, .user = copy, .release = free_name});
    if (result != TECS_OK) {
        tecs_free(copy);
    }
    return result;
}
