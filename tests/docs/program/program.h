/// What every C block of the manual is compiled with.
#ifndef MANUAL_PROGRAM_H
#define MANUAL_PROGRAM_H

#include <stdio.h>
#include <stdlib.h>

#include <tecs/tecs.h>

typedef tecs_result manual_statements(tecs_world *world, tecs_scope *scope);

typedef struct manual_block {
    const char *page;
    int line;
    manual_statements *run;
    bool is_program; ///< It runs an application of its own, and gets no world.
} manual_block;

/// Ends with a null page.
extern const manual_block blocks[];

/// A command line for a few headless frames.
extern int argc;
extern char *argv[];

#endif
