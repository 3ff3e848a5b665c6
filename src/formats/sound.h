/// Decodes WAV, AIFF, FLAC, Ogg Vorbis, Opus and MP3 from memory. Every error names the file.
#ifndef TECS_FORMATS_SOUND_H
#define TECS_FORMATS_SOUND_H

#include "tecs/error.h"

#define TECS_MIN_SOUND_FREQUENCY 1000U
#define TECS_MAX_SOUND_FREQUENCY 384000U
#define TECS_MAX_SOUND_CHANNELS 2U
#define TECS_MAX_SOUND_FRAMES UINT32_MAX
/// Decoded at once, over all channels.
#define TECS_MAX_SOUND_SAMPLES (1U << 28)

typedef struct tecs_sound_format {
    uint32_t frequency;
    uint32_t channels;
    uint32_t frames;
} tecs_sound_format;

typedef struct tecs_sound_reader tecs_sound_reader;

/// Checks the container for damage, which libsndfile would pass over as a shorter sound.
tecs_result tecs_sound_check_container(const char *path, const uint8_t *bytes, size_t size);

/// Borrows `path` and `bytes`. Returns null on failure.
tecs_sound_reader *tecs_sound_open(const char *path, const void *bytes, size_t size);
void tecs_sound_close(tecs_sound_reader *reader);

/// Of an MP3 that does not state its length, `frames` is an estimate.
tecs_sound_format tecs_sound_format_of(const tecs_sound_reader *reader);

/// Interleaved. Fewer than `frames` means that the sound has ended.
tecs_result tecs_sound_read(
    tecs_sound_reader *reader, float *samples, uint32_t frames, uint32_t *count);
tecs_result tecs_sound_seek(tecs_sound_reader *reader, uint32_t frame);

/// For a new reader. Free `*samples` with `tecs_free`.
tecs_result tecs_sound_read_all(tecs_sound_reader *reader, float **samples, uint32_t *frames);

/// Fails for NaN or infinity. Brings the rest into a range in which mixing is quick and finite.
tecs_result tecs_sound_clean(const char *path, float *samples, size_t count);
tecs_result tecs_sound_check_format(
    const char *path, int64_t rate, int64_t channels, int64_t frames);

/// Null past the last.
const char *tecs_sound_decoder(uint32_t index);

/// Whether an MP3 begins with the frame that states its length.
bool tecs_mp3_states_length(const uint8_t *bytes, size_t size);

#endif
