#include "sequence/easing.h"

#include "base/array.h"
#include "base/lock.h"

#include <float.h>
#include <string.h>

// clang-format off
#define FORMS(name, curve) \
    {name "In", curve, TECS_EASE_IN, NULL}, {name "Out", curve, TECS_EASE_OUT, NULL}, \
    {name "InOut", curve, TECS_EASE_IN_OUT, NULL}, {name "OutIn", curve, TECS_EASE_OUT_IN, NULL}
// clang-format on

static const tecs_easing standard[] = {
    {"linear", TECS_CURVE_LINEAR, TECS_EASE_IN, NULL},
    FORMS("quad", TECS_CURVE_QUAD),
    FORMS("cubic", TECS_CURVE_CUBIC),
    FORMS("quart", TECS_CURVE_QUART),
    FORMS("quint", TECS_CURVE_QUINT),
    FORMS("sine", TECS_CURVE_SINE),
    FORMS("expo", TECS_CURVE_EXPO),
    FORMS("back", TECS_CURVE_BACK),
    FORMS("elastic", TECS_CURVE_ELASTIC),
    FORMS("bounce", TECS_CURVE_BOUNCE),
};

const tecs_easing *const tecs_easing_linear = standard;

typedef struct registered_easing {
    tecs_easing easing;
    float samples[TECS_EASING_PIECES + 1];
    char name[];
} registered_easing;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(registered_easing *) registered;

static const double half_turn = 3.14159265358979323846;

/// Four arcs of one parabola, each a quarter of the height of the one before.
static double bounce_out(double progress)
{
    static const double ends[] = {1, 2, 2.5};
    static const double middles[] = {0, 1.5, 2.25, 2.625};
    static const double lowest[] = {0, 0.75, 0.9375, 0.984375};
    double position = progress * 2.75;
    size_t arc = 0;
    while (arc < TECS_COUNT_OF(ends) && position >= ends[arc]) {
        arc++;
    }
    return (position - middles[arc]) * (position - middles[arc]) + lowest[arc];
}

static double between_samples(const float *samples, double progress)
{
    double position = progress * TECS_EASING_PIECES;
    int piece = (int)TECS_MIN(TECS_MAX(position, 0), TECS_EASING_PIECES - 1);
    return samples[piece] + ((double)samples[piece + 1] - samples[piece]) * (position - piece);
}

double tecs_ease_in_slowly(const tecs_easing *easing, double progress)
{
    static const double overshoot = 1.70158;
    static const double period = 0.3;
    if (easing->curve == TECS_CURVE_SAMPLED) {
        return between_samples(easing->samples, progress);
    }
    if (progress <= 0 || progress >= 1) {
        return progress >= 1;
    }
    double squared = progress * progress;
    switch (easing->curve) {
    case TECS_CURVE_QUART:
        return squared * squared;
    case TECS_CURVE_QUINT:
        return squared * squared * progress;
    case TECS_CURVE_SINE:
        return 1 - cos(progress * half_turn / 2);
    case TECS_CURVE_EXPO:
        return exp2(10 * (progress - 1));
    case TECS_CURVE_BACK:
        return squared * ((overshoot + 1) * progress - overshoot);
    case TECS_CURVE_ELASTIC:
        return exp2(10 * (progress - 1)) * cos((progress - 1) * 2 * half_turn / period);
    default:
        return 1 - bounce_out(1 - progress);
    }
}

double tecs_ease(const tecs_easing *easing, double progress)
{
    progress = progress > 0 ? TECS_MIN(progress, 1) : 0;
    return easing != NULL ? tecs_ease_inside(easing, progress) : progress;
}

static const tecs_easing *find_standard(const char *name)
{
    for (size_t index = 0; index < TECS_COUNT_OF(standard); index++) {
        if (strcmp(standard[index].name, name) == 0) {
            return &standard[index];
        }
    }
    return NULL;
}

static registered_easing *find_registered(const char *name)
{
    for (uint32_t index = 0; index < registered.count; index++) {
        if (strcmp(registered.items[index]->name, name) == 0) {
            return registered.items[index];
        }
    }
    return NULL;
}

const tecs_easing *tecs_easing_find(const char *name)
{
    name = name != NULL ? name : "";
    const tecs_easing *found = find_standard(name);
    if (found != NULL) {
        return found;
    }
    tecs_lock_acquire(&lock);
    const registered_easing *own = find_registered(name);
    tecs_lock_release(&lock);
    if (own == NULL) {
        tecs_fail(TECS_ERR_NOT_FOUND,
            "there is no easing '%s'; use a name such as linear or quadInOut, or register it",
            name);
        return NULL;
    }
    return &own->easing;
}

const char *tecs_easing_name_at(uint32_t index)
{
    if (index < TECS_COUNT_OF(standard)) {
        return standard[index].name;
    }
    index -= TECS_COUNT_OF(standard);
    tecs_lock_acquire(&lock);
    const char *name = index < registered.count ? registered.items[index]->name : NULL;
    tecs_lock_release(&lock);
    return name;
}

static tecs_result take_samples(
    registered_easing *easing, double (*curve)(double progress, void *user), void *user)
{
    for (int index = 0; index <= TECS_EASING_PIECES; index++) {
        double progress = (double)index / TECS_EASING_PIECES;
        double value = curve(progress, user);
        if (!(fabs(value) <= FLT_MAX)) {
            return tecs_fail(TECS_ERR_ARGUMENT, "easing '%s' gives %g at %g; it must be finite",
                easing->name, value, progress);
        }
        easing->samples[index] = (float)value;
    }
    return TECS_OK;
}

/// Takes `fresh`. Timelines point at a curve, so one that exists is overwritten in place.
static tecs_result publish(registered_easing *fresh)
{
    tecs_lock_acquire(&lock);
    registered_easing *existing = find_registered(fresh->name);
    if (existing != NULL) {
        memcpy(existing->samples, fresh->samples, sizeof fresh->samples);
    }
    bool added = existing == NULL && tecs_array_push(&registered, fresh);
    tecs_lock_release(&lock);
    if (!added) {
        tecs_free(fresh);
    }
    return added || existing != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_easing_register(
    const char *name, double (*curve)(double progress, void *user), void *user)
{
    if (name == NULL || name[0] == '\0' || curve == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "an easing needs a name and a function");
    }
    if (find_standard(name) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "'%s' is a standard easing; choose another name", name);
    }
    size_t name_size = strlen(name) + 1;
    registered_easing *fresh = tecs_allocate(sizeof *fresh + name_size);
    if (fresh == NULL) {
        return TECS_ERR_MEMORY;
    }
    memcpy(fresh->name, name, name_size);
    fresh->easing = (tecs_easing){fresh->name, TECS_CURVE_SAMPLED, TECS_EASE_IN, fresh->samples};
    tecs_result result = take_samples(fresh, curve, user);
    if (result != TECS_OK) {
        tecs_free(fresh);
        return result;
    }
    return publish(fresh);
}
