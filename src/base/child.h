/// Collecting a child process without an event loop.
#ifndef TECS_BASE_CHILD_H
#define TECS_BASE_CHILD_H

/// Blocks until the child has ended, so kill it first.
void tecs_child_reap(int process_id);

#endif
