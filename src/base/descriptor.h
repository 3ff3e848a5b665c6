/// Reading and writing sockets and pipes without blocking.
///
/// A function that can fail returns 0 or a count, or else a negated `errno` value, which libuv can
/// name. `-EAGAIN` means that it would have blocked. None raises SIGPIPE.
#ifndef TECS_BASE_DESCRIPTOR_H
#define TECS_BASE_DESCRIPTOR_H

#include "tecs/api.h"

/// 0 at the end.
ptrdiff_t tecs_descriptor_read(int descriptor, void *bytes, size_t capacity);

/// For a socket, `tecs_socket_send` is quicker.
ptrdiff_t tecs_descriptor_write(int descriptor, const void *bytes, size_t size);

/// These are also true when the call would fail at once.
bool tecs_descriptor_can_read(int descriptor);
bool tecs_descriptor_can_write(int descriptor);

/// Another descriptor for the same thing, which no child inherits.
int tecs_descriptor_duplicate(int descriptor);

/// A negative descriptor is ignored.
void tecs_descriptor_close(int descriptor);

#endif
