/// Writing components field by field, without their padding.
#ifndef TECS_ECS_SNAPSHOT_ENCODE_H
#define TECS_ECS_SNAPSHOT_ENCODE_H

#include "base/map.h"
#include "ecs/components/type.h"
#include "ecs/snapshot/sink.h"

/// A run of number fields to copy as bytes, or one text field.
typedef struct tecs_encode_step {
    uint32_t offset;
    uint32_t size;
    const tecs_field *text;
} tecs_encode_step;

typedef struct tecs_encoding {
    const tecs_component_type *type;
    TECS_ARRAY(tecs_encode_step) steps;
} tecs_encoding;

/// Resource and choice names are written once, and by number after that.
typedef struct tecs_name_numbers {
    tecs_map numbers; ///< By name.
    tecs_arena memory;
    /// The latest look-up, since neighbouring rows tend to share a resource.
    const tecs_field *latest_field;
    uint32_t latest_id;
    uint32_t latest_number;
} tecs_name_numbers;

tecs_result tecs_encoding_create(tecs_encoding *encoding, const tecs_component_type *type);

/// Writes the component table's entry for the type.
void tecs_encode_schema(tecs_sink *sink, const tecs_component_type *type);

void tecs_encode_cells(tecs_sink *sink, tecs_name_numbers *names, const tecs_encoding *encoding,
    char *cells, uint32_t count);

#endif
