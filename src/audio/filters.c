/// Computes the resampler's filters: sincs under a Kaiser window.
#include "audio/resample.h"

#include "base/lock.h"

#include <math.h>

enum {
    PHASES = 1 << TECS_PHASE_BITS,
    BESSEL_TERMS = 20,
};

/// About 70 dB between what is kept and what is cut.
static const double kaiser_beta = 7;

static const struct {
    double fastest; ///< The highest step that it is used for.
    double stretch; ///< It cuts at the source's Nyquist frequency divided by this.
    uint32_t taps;
} bands[] = {
    {1.1, 1, 16}, {1.3, 1.25, 24}, {1.6, 1.5, 24}, {2.2, 2, 32}, {3.2, 3, 48}, {INFINITY, 4, 64}};

static _Alignas(64) float tables[TECS_COUNT_OF(bands)][PHASES * 2 * TECS_WINDOW_FRAMES];

static double bessel(double x)
{
    double sum = 1;
    double term = 1;
    for (int k = 1; k < BESSEL_TERMS; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/// They sum to 1, so that a steady level comes out steady.
static void weigh(double *weights, uint32_t taps, double stretch, double fraction)
{
    double half = taps / 2.0;
    double sum = 0;
    for (uint32_t tap = 0; tap < taps; tap++) {
        double distance = tap - (half - 1) - fraction;
        double angle = M_PI * distance / stretch;
        double window = bessel(kaiser_beta * sqrt(1 - distance * distance / (half * half)));
        weights[tap] = window * (distance == 0 ? 1 : sin(angle) / angle);
        sum += weights[tap];
    }
    for (uint32_t tap = 0; tap < taps; tap++) {
        weights[tap] /= sum;
    }
}

static void fill(float *table, uint32_t taps, double stretch)
{
    double rows[2][TECS_WINDOW_FRAMES];
    weigh(rows[0], taps, stretch, 0);
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        const double *own = rows[phase % 2];
        double *next = rows[(phase + 1) % 2];
        weigh(next, taps, stretch, (phase + 1.0) / PHASES);
        float *row = table + (size_t)phase * 2 * taps;
        for (uint32_t tap = 0; tap < taps; tap++) {
            row[tap] = (float)own[tap];
            row[taps + tap] = (float)(next[tap] - own[tap]);
        }
    }
}

void tecs_filters_prepare(void)
{
    static tecs_lock lock = TECS_LOCK_INITIALIZER;
    static bool prepared;

    tecs_lock_acquire(&lock);
    for (size_t band = 0; !prepared && band < TECS_COUNT_OF(bands); band++) {
        fill(tables[band], bands[band].taps, bands[band].stretch);
    }
    prepared = true;
    tecs_lock_release(&lock);
}

tecs_filter tecs_filter_for(uint64_t step)
{
    size_t band = 0;
    while ((double)step / TECS_UNIT_STEP > bands[band].fastest) {
        band++;
    }
    return (tecs_filter){bands[band].taps, tables[band]};
}
