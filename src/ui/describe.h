/// Shorthand for describing the UI's components.
#ifndef TECS_UI_DESCRIBE_H
#define TECS_UI_DESCRIBE_H

#include "scene/describe.h"
#include "tecs/ui/style.h"

#define TECS_UI_SIZE_FIELD(member, name) TECS_RANGE_FIELD(member, name, 0, TECS_UI_MAX_LENGTH)

/// Sets at most four requirements, for a `configure` function.
#define TECS_UI_REQUIRE(desc, ...) tecs_ui_set_requirements(desc, TECS_VALUES(__VA_ARGS__))

void tecs_ui_set_requirements(tecs_component_desc *desc, const tecs_value *values, uint32_t count);

#endif
