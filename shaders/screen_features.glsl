// The choices that are made as one of the engine's own passes is built.

#include "render/light_layout.h"

layout(constant_id = 0) const uint FEATURES = 0xFFFFFFFFu;
#define USES(feature) ((FEATURES & (feature)) != 0u)
