/// Prints the share of pixels in which two pictures agree, and fails if it is too low.
///
///     compare OURS.png REFERENCE.png LEAST_PERCENT [DIFFERENCE.png]
#include "base/file.h"
#include "base/memory.h"
#include "formats/image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOLERANCE = 8,
    ALPHA = 3
};

/// Colours are weighed by their alpha, since that of a clear pixel means nothing.
static bool agree(const uint8_t *ours, const uint8_t *theirs)
{
    bool is_close = abs(ours[ALPHA] - theirs[ALPHA]) <= TOLERANCE;
    for (int channel = 0; channel < ALPHA; channel++) {
        int difference = ours[channel] * ours[ALPHA] - theirs[channel] * theirs[ALPHA];
        is_close &= abs(difference) <= TOLERANCE * UINT8_MAX;
    }
    return is_close;
}

/// Paints the pixels of `ours` that differ.
static double percent_agreeing(const tecs_bitmap *ours, const tecs_bitmap *theirs)
{
    static const uint8_t magenta[] = {255, 0, 255, 255};
    size_t size = tecs_bitmap_size(ours);
    size_t agreeing = 0;
    for (size_t at = 0; at < size; at += TECS_BITMAP_PIXEL_SIZE) {
        if (agree(ours->rgba + at, theirs->rgba + at)) {
            agreeing += TECS_BITMAP_PIXEL_SIZE;
        } else {
            memcpy(ours->rgba + at, magenta, sizeof magenta);
        }
    }
    return 100.0 * (double)agreeing / (double)size;
}

static tecs_result compare(tecs_bitmap *ours, tecs_bitmap *theirs, char **words)
{
    TECS_TRY(tecs_bitmap_load(words[0], ours));
    TECS_TRY(tecs_bitmap_load(words[1], theirs));
    if (ours->width != theirs->width || ours->height != theirs->height) {
        return tecs_fail(TECS_ERR_FORMAT, "it is %u by %u, and should be %u by %u", ours->width,
            ours->height, theirs->width, theirs->height);
    }
    double percent = percent_agreeing(ours, theirs);
    printf("%s: %.3f%% of pixels agree\n", words[1], percent);
    if (words[3] != NULL) {
        void *bytes = NULL;
        size_t size = 0;
        TECS_TRY(tecs_png_encode(ours, &bytes, &size));
        tecs_result result = tecs_file_write_atomic(words[3], bytes, size);
        tecs_free(bytes);
        TECS_TRY(result);
    }
    return percent >= strtod(words[2], NULL) ? TECS_OK
                                             : tecs_fail(TECS_ERR_FORMAT, "too few pixels agree");
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        (void)fputs(
            "usage: compare OURS.png REFERENCE.png LEAST_PERCENT [DIFFERENCE.png]\n", stderr);
        return EXIT_FAILURE;
    }
    tecs_bitmap ours = {0};
    tecs_bitmap theirs = {0};
    tecs_result result = compare(&ours, &theirs, argv + 1);
    if (result != TECS_OK) {
        (void)fprintf(stderr, "%s: %s\n", argv[2], tecs_last_error());
    }
    tecs_free(ours.rgba);
    tecs_free(theirs.rgba);
    return result == TECS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
