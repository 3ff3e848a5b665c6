/// Whether this process is a game that `tecs package` made, which leaves out what developers use.
#ifndef TECS_BASE_PACKAGED_H
#define TECS_BASE_PACKAGED_H

#include "tecs/api.h"

bool tecs_is_packaged(void);

/// There is no way back.
void tecs_mark_packaged(void);

#endif
