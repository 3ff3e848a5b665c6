/// Timelines, which move the fields of their owner's components over time.
#ifndef TECS_SEQUENCE_TIMELINE_H
#define TECS_SEQUENCE_TIMELINE_H

#include "tecs/gfx/types.h"
#include "tecs/sequence/playback.h"

TECS_BEGIN_DECLARATIONS

#define TECS_TWEEN_FIELDS 4

/// Number fields of one component. They go by name, since a timeline outlasts any world.
typedef struct tecs_tween_fields {
    /// With no fields, one of "transform.x", ".y", ".xy", ".rotation", ".rotationShortest",
    /// ".scaleX", ".scaleY", ".scaleXY", "color.a" and "color.rgba".
    const char *component;
    const char *fields[TECS_TWEEN_FIELDS];
    bool angle; ///< Turns the short way round.
} tecs_tween_fields;

/// Fields that are read on every tick, and are 0 while absent. They are the owner's, unless one of
/// the other members names an entity.
typedef struct tecs_tween_source {
    tecs_tween_fields values;
    const char *key;          ///< The entity that holds this key.
    const char *relationship; ///< The target of the owner's edge.
    bool tracked;             ///< The entity that the owner's `TrackingTarget` names.
} tecs_tween_source;

/// "TrackingTarget": an entity, or if that is 0 the holder of a key.
typedef struct tecs_tracking_target {
    tecs_entity entity;
    const char *key;
} tecs_tracking_target;

TECS_ENGINE_COMPONENT_(tecs_tracking_target);

/// Each comment lists the members of `tecs_tween_entry` that the entry uses.
typedef enum tecs_tween_kind {
    TECS_TWEEN_TO = 1,   ///< `seconds`, `easing`, `target`, `values`.
    TECS_TWEEN_ADJUST,   ///< The same, with values that are added to those at the start.
    TECS_TWEEN_TRACK,    ///< `seconds`, `easing`, `target`, `source`.
    TECS_TWEEN_WAIT,     ///< `seconds`.
    TECS_TWEEN_EMIT,     ///< `name`, on forward passes.
    TECS_TWEEN_RUN,      ///< `entries` in order, `mode`, and unless that is once, `count`.
    TECS_TWEEN_PARALLEL, ///< `entries` together. Later ones write last.
} tecs_tween_kind;

typedef struct tecs_tween_entries {
    const struct tecs_tween_entry *items;
    uint32_t count;
} tecs_tween_entries;

typedef struct tecs_tween_entry {
    tecs_tween_kind kind;
    double seconds;
    const char *easing; ///< Null for linear.
    tecs_tween_fields target;
    double values[TECS_TWEEN_FIELDS];
    tecs_tween_source source;
    const char *name;
    tecs_tween_entries entries;
    tecs_repeat_mode mode;
    uint32_t count;
} tecs_tween_entry;

/// Entries run in order. It shares its names and versions with `tecs_sequence_define`, and is
/// played in the same way. The frame clock is refused.
TECS_API const tecs_program *tecs_timeline_define(
    const char *name, tecs_clock clock, tecs_tween_entries entries);

typedef enum tecs_tween_property {
    TECS_TWEEN_X = 1 << 0,
    TECS_TWEEN_Y = 1 << 1,
    TECS_TWEEN_ROTATION = 1 << 2,
    TECS_TWEEN_SCALE_X = 1 << 3,
    TECS_TWEEN_SCALE_Y = 1 << 4,
    TECS_TWEEN_ALPHA = 1 << 5,
} tecs_tween_property;

typedef struct tecs_tween_desc {
    double seconds;
    uint32_t properties; ///< Which of the values count, as `tecs_tween_property` bits.
    double x, y, rotation, scale_x, scale_y, alpha;
    const char *easing; ///< Null for linear.
} tecs_tween_desc;

/// Plays a one-off timeline on the presentation clock. Returns a null handle on failure.
TECS_API tecs_playback tecs_tween(
    tecs_world *world, tecs_entity entity, const tecs_tween_desc *desc);

TECS_END_DECLARATIONS

/// The initialiser of a `tecs_tween_entries`, for C.
// clang-format off
#define TECS_TWEENS(...) {TECS_ITEMS_(tecs_tween_entry, __VA_ARGS__)}
// clang-format on

#endif
