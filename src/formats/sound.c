/// Decodes sounds with libsndfile.
#include "formats/sound.h"

#include "base/compiler.h"
#include "base/lock.h"
#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 18
};

static const float loudest = 64;
static const float quietest = 1e-12F;

struct tecs_sound_reader {
    const char *path;
    const uint8_t *bytes;
    sf_count_t size, offset;
    SNDFILE *file;
    tecs_sound_format format;
    bool length_is_exact;
    uint32_t position;
};

static sf_count_t length_of_bytes(void *user)
{
    return ((tecs_sound_reader *)user)->size;
}

static sf_count_t tell_in_bytes(void *user)
{
    return ((tecs_sound_reader *)user)->offset;
}

static sf_count_t seek_in_bytes(sf_count_t offset, int whence, void *user)
{
    tecs_sound_reader *reader = user;
    sf_count_t origin = whence == SEEK_END ? reader->size : 0;
    origin = whence == SEEK_CUR ? reader->offset : origin;
    if (offset < -origin || offset > INT64_MAX - origin) {
        return -1;
    }
    reader->offset = origin + offset;
    return reader->offset;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *user)
{
    tecs_sound_reader *reader = user;
    count = TECS_MIN(count, reader->size - reader->offset);
    if (count <= 0) {
        return 0;
    }
    memcpy(to, reader->bytes + reader->offset, (size_t)count);
    reader->offset += count;
    return count;
}

tecs_result tecs_sound_check_format(
    const char *path, int64_t rate, int64_t channels, int64_t frames)
{
    if (rate < TECS_MIN_SOUND_FREQUENCY || rate > TECS_MAX_SOUND_FREQUENCY) {
        return tecs_fail(TECS_ERR_LIMIT, "sound '%s' is at %" PRId64 " Hz; use %u to %u", path,
            rate, TECS_MIN_SOUND_FREQUENCY, TECS_MAX_SOUND_FREQUENCY);
    }
    if (channels < 1 || channels > TECS_MAX_SOUND_CHANNELS) {
        return tecs_fail(TECS_ERR_LIMIT, "sound '%s' has %" PRId64 " channels; use mono or stereo",
            path, channels);
    }
    if (frames < 1 || frames > TECS_MAX_SOUND_FRAMES) {
        return tecs_fail(TECS_ERR_FORMAT, "sound '%s' %s", path,
            frames < 1 ? "has no samples" : "does not state a length of under 2^32 frames");
    }
    return TECS_OK;
}

static tecs_result open_file(tecs_sound_reader *reader)
{
    static SF_VIRTUAL_IO memory = {length_of_bytes, seek_in_bytes, read_bytes, NULL, tell_in_bytes};
    // libsndfile keeps the cause of a failure to open in one variable for the process.
    static tecs_lock lock = TECS_LOCK_INITIALIZER;

    SF_INFO info = {0};
    tecs_lock_acquire(&lock);
    reader->file = sf_open_virtual(&memory, SFM_READ, &info, reader);
    if (reader->file == NULL) {
        tecs_fail(TECS_ERR_FORMAT,
            "cannot read sound '%s': its header is damaged or unsupported (%s)", reader->path,
            sf_strerror(NULL));
    }
    tecs_lock_release(&lock);
    if (reader->file == NULL) {
        return TECS_ERR_FORMAT;
    }
    TECS_TRY(tecs_sound_check_format(reader->path, info.samplerate, info.channels, info.frames));
    reader->format = (tecs_sound_format){
        (uint32_t)info.samplerate, (uint32_t)info.channels, (uint32_t)info.frames};
    reader->length_is_exact = (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG ||
        tecs_mp3_states_length(reader->bytes, (size_t)reader->size);
    return TECS_OK;
}

tecs_sound_reader *tecs_sound_open(const char *path, const void *bytes, size_t size)
{
    tecs_sound_reader *reader = TECS_NEW(tecs_sound_reader);
    if (reader == NULL) {
        return NULL;
    }
    *reader = (tecs_sound_reader){.path = path, .bytes = bytes, .size = (sf_count_t)size};
    if (open_file(reader) != TECS_OK) {
        tecs_sound_close(reader);
        return NULL;
    }
    return reader;
}

void tecs_sound_close(tecs_sound_reader *reader)
{
    if (reader != NULL && reader->file != NULL) {
        (void)sf_close(reader->file);
    }
    tecs_free(reader);
}

tecs_sound_format tecs_sound_format_of(const tecs_sound_reader *reader)
{
    return reader->format;
}

tecs_result tecs_sound_clean(const char *path, float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float size = fabsf(samples[i]);
        if (size >= quietest && size <= loudest) {
            continue;
        }
        if (!isfinite(size)) {
            return tecs_fail(TECS_ERR_FORMAT, "sound '%s' has a sample that is not finite", path);
        }
        samples[i] = size < quietest ? 0 : copysignf(loudest, samples[i]);
    }
    return TECS_OK;
}

static tecs_result fail_at(const tecs_sound_reader *reader, uint32_t frame)
{
    return tecs_fail(TECS_ERR_FORMAT,
        "cannot read sound '%s': it is damaged or cut short near frame %u of %u", reader->path,
        frame, reader->format.frames);
}

tecs_result tecs_sound_read(
    tecs_sound_reader *reader, float *samples, uint32_t frames, uint32_t *count)
{
    uint32_t wanted = TECS_MIN(frames, reader->format.frames - reader->position);
    sf_count_t got = wanted > 0 ? sf_readf_float(reader->file, samples, wanted) : 0;
    *count = (uint32_t)TECS_MAX(got, 0);
    reader->position += *count;
    bool ended_early = *count < wanted && (reader->length_is_exact || reader->position == 0);
    if (ended_early || (reader->length_is_exact && sf_error(reader->file) != SF_ERR_NO_ERROR)) {
        return fail_at(reader, reader->position);
    }
    return tecs_sound_clean(reader->path, samples, (size_t)*count * reader->format.channels);
}

tecs_result tecs_sound_seek(tecs_sound_reader *reader, uint32_t frame)
{
    frame = TECS_MIN(frame, reader->format.frames);
    if (frame != reader->position && frame != reader->format.frames &&
        sf_seek(reader->file, frame, SEEK_SET) < 0) {
        if (reader->length_is_exact) {
            return fail_at(reader, frame);
        }
        // The estimate was too long, and this is past the real end.
        frame = reader->format.frames;
    }
    reader->position = frame;
    return TECS_OK;
}

/// The memory grows with what is decoded, so a header that lies costs little.
static tecs_result read_growing(tecs_sound_reader *reader, float **samples)
{
    size_t channels = reader->format.channels;
    for (uint32_t capacity = 0; reader->position == capacity && capacity < reader->format.frames;) {
        capacity = TECS_MIN(TECS_MAX(capacity * 2, FIRST_CAPACITY), reader->format.frames);
        float *grown = tecs_reallocate(*samples, capacity * channels * sizeof(float));
        if (grown == NULL) {
            return tecs_fail(
                TECS_ERR_MEMORY, "cannot load '%s': %s", reader->path, tecs_last_error());
        }
        *samples = grown;
        uint32_t count = 0;
        TECS_TRY(tecs_sound_read(
            reader, grown + reader->position * channels, capacity - reader->position, &count));
    }
    return TECS_OK;
}

tecs_result tecs_sound_read_all(tecs_sound_reader *reader, float **samples, uint32_t *frames)
{
    *samples = NULL;
    if (reader->format.frames > TECS_MAX_SOUND_SAMPLES / reader->format.channels) {
        return tecs_fail(TECS_ERR_LIMIT, "sound '%s' has more than %u samples; stream it instead",
            reader->path, TECS_MAX_SOUND_SAMPLES);
    }
    tecs_result result = read_growing(reader, samples);
    if (result != TECS_OK) {
        tecs_free(*samples);
        *samples = NULL;
    }
    *frames = reader->position;
    return result;
}

const char *tecs_sound_decoder(uint32_t index)
{
    static const struct {
        const char *name;
        int encoding;
    } decoders[] = {
        {"wav", SF_FORMAT_PCM_16},
        {"aiff", SF_FORMAT_PCM_16},
        // Builds of libsndfile have these three together or not at all.
        {"flac", SF_FORMAT_VORBIS},
        {"vorbis", SF_FORMAT_VORBIS},
        {"opus", SF_FORMAT_OPUS},
        {"mp3", SF_FORMAT_MPEG_LAYER_III},
    };
    for (size_t i = 0; i < TECS_COUNT_OF(decoders); i++) {
        SF_FORMAT_INFO info = {.format = decoders[i].encoding};
        if (sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 && index-- == 0) {
            return decoders[i].name;
        }
    }
    return NULL;
}
