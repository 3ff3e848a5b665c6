/// The real components that stand for the model's kinds.
#ifndef TECS_TESTS_ECS_MODEL_COMPONENTS_H
#define TECS_TESTS_ECS_MODEL_COMPONENTS_H

#include "ecs/model_plain.h"
#include "ecs/support.h"

extern tecs_component real_kinds[KIND_COUNT];

/// Values that hooks have built and not yet destroyed.
extern int64_t live_boxes;

/// Registers the kinds in a new registry, from `first` round to the one before it.
tecs_registry *register_kinds(uint32_t first);

/// Room for any kind's value, and for what that points to.
typedef struct real_value {
    uint64_t bytes[4];
    char text[12];
    uint32_t number;
} real_value;

static inline tecs_component real_component(model_item item)
{
    return tecs_targeting(real_kinds[item.kind], item.target);
}

/// The item as an argument, which points into `room`. A default value is given as null.
tecs_value real_value_of(model_item item, real_value *room);

/// The text of a key, valid until the next call.
const char *real_key(uint32_t key);

uint32_t real_read(model_kind kind, const void *value);
/// Not for text, which only the world may replace.
void real_write(model_kind kind, void *value, uint32_t number);

/// All that the world shows of an entity.
model_row real_row(tecs_entity entity);

#endif
