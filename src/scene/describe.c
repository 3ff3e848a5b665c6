#include "scene/describe.h"

#include <string.h>

void tecs_set_requirements(tecs_component_desc *desc, const tecs_value *values, uint32_t count)
{
    // Registration copies the list before this thread can fill it again.
    static _Thread_local tecs_value requirements[TECS_MOST_REQUIREMENTS];
    memcpy(requirements, values, count * sizeof *values);
    desc->requirements = requirements;
    desc->requirement_count = count;
}
