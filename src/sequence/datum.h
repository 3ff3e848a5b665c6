/// Copying, comparing and saving plain data.
#ifndef TECS_SEQUENCE_INTERNAL_DATUM_H
#define TECS_SEQUENCE_INTERNAL_DATUM_H

#include "sequence/codec.h"
#include "tecs/sequence/datum.h"

extern const tecs_datum tecs_datum_nil;

/// Checks the datum, and replaces the contents of `storage` with a copy. Null on failure.
tecs_datum *tecs_datum_copy(const tecs_datum *datum, tecs_buffer *storage);

bool tecs_datum_equal(const tecs_datum *first, const tecs_datum *second);

/// As the calls in codec.h. What is read lasts as long as the codec's arena and bytes.
tecs_datum tecs_codec_datum(tecs_codec *codec, tecs_datum datum);

#endif
