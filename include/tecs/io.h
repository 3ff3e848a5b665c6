/// Input and output that wait without callbacks. Link `tecs::engine`.
#ifndef TECS_IO_H
#define TECS_IO_H

#include "tecs/io/files.h"
#include "tecs/io/http.h"
#include "tecs/io/net.h"
#include "tecs/io/process.h"
#include "tecs/io/scope.h"
#include "tecs/io/stream.h"
#include "tecs/io/wait.h"

#endif
