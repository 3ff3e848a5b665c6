/// Reading saved components into today's layouts, matching fields by name.
#ifndef TECS_ECS_SNAPSHOT_DECODE_H
#define TECS_ECS_SNAPSHOT_DECODE_H

#include "ecs/snapshot/loading.h"
#include "ecs/snapshot/reader.h"

/// One saved field, or a run of number fields that are copied as they are.
typedef struct tecs_decode_step {
    tecs_type saved_type;
    uint32_t length;         ///< In elements.
    const tecs_field *field; ///< Null if the field has vanished, or for a run.
    uint32_t run_offset;
    uint32_t run_size; ///< Above 0 for a run.
    /// The latest name that was looked up for this field, and its id.
    const char *latest_name;
    uint32_t latest_id;
} tecs_decode_step;

/// An entry of the component table.
typedef struct tecs_decoding {
    const tecs_component_type *type;
    uint32_t form;
    tecs_decode_step *steps;
    uint32_t step_count;
    size_t least_size;         ///< Of one saved value.
    const char **requirements; ///< Their names, when the snapshot was saved.
    uint32_t requirement_count;
} tecs_decoding;

typedef struct tecs_decoder {
    tecs_reader reader;
    tecs_loading *loading;
    TECS_ARRAY(const char *) names; ///< Of resources and choices, by number.
} tecs_decoder;

tecs_result tecs_decode_schema(tecs_decoder *decoder, tecs_decoding *decoding);

/// Reads `count` cells.
tecs_result tecs_decode_column(tecs_decoder *decoder, const tecs_decoding *decoding, uint32_t count,
    tecs_loaded_column *column);

#endif
