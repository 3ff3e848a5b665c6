#include "base/packaged.h"

#include <stdatomic.h>

static atomic_bool packaged;

bool tecs_is_packaged(void)
{
    return packaged;
}

void tecs_mark_packaged(void)
{
    packaged = true;
}
