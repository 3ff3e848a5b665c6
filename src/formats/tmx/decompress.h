/// Unpacks data whose size is known beforehand.
#ifndef TECS_FORMATS_TMX_DECOMPRESS_H
#define TECS_FORMATS_TMX_DECOMPRESS_H

#include "tecs/buffer.h"

/// Each replaces the contents of `output` with at most `most` bytes, which is below 4 GiB, and
/// stops there if there are more. Memory is taken only as the bytes come.
tecs_result tecs_inflate(const tecs_buffer *zlib_or_gzip, size_t most, tecs_buffer *output);
tecs_result tecs_unzstd(const tecs_buffer *input, size_t most, tecs_buffer *output);

#endif
