/// Shorthand for describing the UI's components.
#ifndef TECS_UI_DESCRIBE_H
#define TECS_UI_DESCRIBE_H

#include "scene/describe.h"
#include "tecs/ui/style.h"

#define TECS_UI_SIZE_FIELD(member, name) TECS_RANGE_FIELD(member, name, 0, TECS_UI_MAX_LENGTH)

#endif
