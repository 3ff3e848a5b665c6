/// Makes sources from files and from samples.
#include "audio/source.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "tecs/io/files.h"

#include <string.h>

enum {
    PROBE_FRAMES = 1024
};

static tecs_audio_source *create(const char *path)
{
    size_t size = strlen(path) + 1;
    tecs_audio_source *source = tecs_allocate_zeroed(1, sizeof *source + size);
    if (source != NULL) {
        atomic_init(&source->holds, 1);
        memcpy(source->path, path, size);
    }
    return source;
}

void tecs_audio_source_release(tecs_audio_source *source)
{
    if (source != NULL && atomic_fetch_sub(&source->holds, 1) == 1) {
        tecs_free(source->planes);
        tecs_free(source->file.bytes);
        tecs_free(source);
    }
}

static tecs_result split_channels(tecs_audio_source *source, const float *interleaved)
{
    size_t frames = source->format.frames;
    size_t channels = source->format.channels;
    source->planes = tecs_allocate(frames * channels * sizeof(float));
    if (source->planes == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t frame = 0; frame < frames; frame++) {
            source->planes[channel * frames + frame] = interleaved[frame * channels + channel];
        }
    }
    return TECS_OK;
}

static tecs_result decode(tecs_audio_source *source, tecs_sound_reader *reader)
{
    float *samples = NULL;
    TECS_TRY(tecs_sound_read_all(reader, &samples, &source->format.frames));
    tecs_result result = split_channels(source, samples);
    tecs_free(samples);
    return result;
}

/// Decoding all of a long sound would take a second. Its two ends show most damage.
static tecs_result probe(tecs_sound_reader *reader)
{
    float samples[PROBE_FRAMES * TECS_MAX_SOUND_CHANNELS];
    uint32_t frames = tecs_sound_format_of(reader).frames;
    uint32_t count = 0;
    TECS_TRY(tecs_sound_read(reader, samples, PROBE_FRAMES, &count));
    TECS_TRY(tecs_sound_seek(reader, TECS_MAX(count, frames - count)));
    return tecs_sound_read(reader, samples, PROBE_FRAMES, &count);
}

static tecs_result load(tecs_audio_source *source, double longest_resident)
{
    tecs_file_contents *file = &source->file;
    TECS_TRY(tecs_file_read(source->path, TECS_MAX_FILE_SIZE, file));
    TECS_TRY(tecs_sound_check_container(source->path, (const uint8_t *)file->bytes, file->size));
    tecs_sound_reader *reader = tecs_sound_open(source->path, file->bytes, file->size);
    if (reader == NULL) {
        return tecs_last_result();
    }
    source->format = tecs_sound_format_of(reader);
    bool resident = source->format.frames <= longest_resident * source->format.frequency;
    tecs_result result = resident ? decode(source, reader) : probe(reader);
    tecs_sound_close(reader);
    if (resident) {
        tecs_free(file->bytes);
        *file = (tecs_file_contents){0};
    }
    return result;
}

tecs_audio_source *tecs_audio_source_read(const char *path, double longest_resident)
{
    tecs_audio_source *source = create(path);
    if (source != NULL && load(source, longest_resident) != TECS_OK) {
        tecs_audio_source_release(source);
        return NULL;
    }
    return source;
}

static tecs_result copy(tecs_audio_source *source, const tecs_asset_sound *sound)
{
    TECS_TRY(
        tecs_sound_check_format(source->path, sound->frequency, sound->channels, sound->frames));
    size_t count = (size_t)sound->frames * sound->channels;
    if (count > TECS_MAX_SOUND_SAMPLES) {
        return tecs_fail(TECS_ERR_LIMIT, "sound '%s' has more than %u samples", source->path,
            TECS_MAX_SOUND_SAMPLES);
    }
    source->format = (tecs_sound_format){sound->frequency, sound->channels, sound->frames};
    TECS_TRY(split_channels(source, sound->samples));
    return tecs_sound_clean(source->path, source->planes, count);
}

tecs_audio_source *tecs_audio_source_copy(const char *name, const tecs_asset_sound *sound)
{
    tecs_audio_source *source = create(name);
    if (source != NULL && copy(source, sound) != TECS_OK) {
        tecs_audio_source_release(source);
        return NULL;
    }
    return source;
}
