/// Moves a timeline from one time to another, whatever lies between.
#include "sequence/sequencer.h"
#include "tecs/ecs/builtins.h"

/// Sixty sixtieths of a second must reach a whole one, however they round.
static const double tolerance = 1e-9;
static const double full_turn = 6.283185307179586;

typedef struct sweep {
    tecs_sequencer *self;
    tecs_player *player;
    uint32_t passes;
    bool lost_target;
    tecs_sequence_fault fault;
} sweep;

/// Cues that share a time, and the part of that time to cover. It runs backwards if `to < from`.
typedef struct stretch {
    const tecs_cue *cues;
    uint32_t count;
    double from;
    double to;
    bool emits;
} stretch;

static void cover_passes(
    sweep *now, stretch all, double length, const tecs_timeline_params *repeat);

static tecs_entity source_of(const sweep *now, const tecs_cue *cue, const tecs_track *track)
{
    const tecs_world *world = now->self->world;
    tecs_entity owner = now->player->owner;
    if (cue->source.key != NULL) {
        return tecs_by_key(world, cue->source.key);
    }
    if (track->relationship != 0) {
        const tecs_entity *edge =
            tecs_get(world, owner, tecs_component_from_id(track->relationship));
        return edge != NULL ? *edge : 0;
    }
    if (!cue->source.tracked) {
        return owner;
    }
    const tecs_tracking_target *target = TECS_GET(world, owner, tecs_tracking_target);
    if (target == NULL) {
        return 0;
    }
    return target->entity != 0 || target->key == NULL ? target->entity
                                                      : tecs_by_key(world, target->key);
}

static void find_goal(const sweep *now, const tecs_cue *cue, const tecs_track *track, double *goal)
{
    if (cue->kind == TECS_TWEEN_TRACK) {
        tecs_access_read(track->source, now->self->world, source_of(now, cue, track), goal);
    }
    for (uint32_t field = 0; field < cue->field_count; field++) {
        double from = track->from[field];
        if (cue->kind != TECS_TWEEN_TRACK) {
            goal[field] = track->values[field] + (cue->kind == TECS_TWEEN_ADJUST ? from : 0);
        }
        if (cue->target.angle) {
            goal[field] = from + remainder(goal[field] - from, full_turn);
        }
    }
}

static const tecs_easing *easing_of(const sweep *now, const tecs_cue *cue)
{
    return now->player->easing != NULL ? now->player->easing : cue->easing;
}

static void move_fields(sweep *now, const tecs_cue *cue, double time)
{
    tecs_world *world = now->self->world;
    tecs_track *track = &now->player->tracks.items[cue->track];
    if (!track->has_started) {
        track->has_started = true;
        tecs_access_read(track->target, world, now->player->owner, track->from);
    }
    double progress =
        time >= cue->end - tolerance ? 1 : (time - cue->start) / (cue->end - cue->start);
    double eased = tecs_ease(easing_of(now, cue), time <= cue->start + tolerance ? 0 : progress);
    double values[TECS_TWEEN_FIELDS] = {0};
    find_goal(now, cue, track, values);
    for (uint32_t field = 0; eased != 1 && field < cue->field_count; field++) {
        values[field] = track->from[field] + (values[field] - track->from[field]) * eased;
    }
    now->lost_target |= !tecs_access_write(track->target, world, now->player->owner, values);
}

static void emit(sweep *now, const tecs_cue *cue)
{
    static const tecs_datum no_arguments = {.kind = TECS_DATUM_TABLE};
    tecs_sequence_event event = {cue->name, &no_arguments, tecs_player_handle(now->player)};
    if (!tecs_array_push(&now->self->emitted, event)) {
        now->fault = TECS_FAULT_ACTION_ERROR;
    }
}

static void cover_cue(sweep *now, const tecs_cue *cue, const stretch *part)
{
    if (cue->kind == TECS_TWEEN_EMIT) {
        // One at the very start belongs to the tick that leaves the start.
        bool was_ahead = part->from < cue->start - tolerance ||
            (part->from <= tolerance && cue->start <= tolerance);
        if (part->emits && was_ahead && part->to >= cue->start - tolerance) {
            emit(now, cue);
        }
        return;
    }
    if (TECS_MAX(part->from, part->to) <= cue->start + tolerance ||
        TECS_MIN(part->from, part->to) >= cue->end - tolerance) {
        return;
    }
    if (cue->kind != TECS_TWEEN_RUN) {
        move_fields(now, cue, part->to);
        return;
    }
    stretch inner = {
        cue + 1, cue->inner_count, part->from - cue->start, part->to - cue->start, part->emits};
    cover_passes(now, inner, cue->pass_length, &cue->repeat);
}

/// The cues that a backward pass has left behind, last first, so that the earliest start stands.
static void rewind_cues(sweep *now, const stretch *part)
{
    for (uint32_t index = part->count; index-- > 0;) {
        const tecs_cue *cue = &part->cues[index];
        if (cue->depth == part->cues[0].depth && part->to <= cue->start + tolerance) {
            cover_cue(now, cue, part);
        }
    }
}

static void cover_cues(sweep *now, stretch part)
{
    bool backward = part.to < part.from;
    part.emits &= !backward;
    if (backward) {
        rewind_cues(now, &part);
    }
    for (uint32_t index = 0; index < part.count; index += 1 + part.cues[index].inner_count) {
        const tecs_cue *cue = &part.cues[index];
        if (!backward || part.to > cue->start + tolerance) {
            cover_cue(now, cue, &part);
        }
    }
}

static bool runs_backward(const tecs_timeline_params *repeat, double pass)
{
    return repeat->mode == TECS_REPEAT_PING_PONG && fmod(pass, 2) == 1;
}

static double time_in_pass(
    double time, double pass, double length, const tecs_timeline_params *repeat)
{
    double inside = TECS_MIN(TECS_MAX(time - pass * length, 0), length);
    return runs_backward(repeat, pass) ? length - inside : inside;
}

static void cover_passes(sweep *now, stretch all, double length, const tecs_timeline_params *repeat)
{
    double first = TECS_MAX(floor((TECS_MIN(all.from, all.to) + tolerance) / length), 0);
    double last = ceil((TECS_MAX(all.from, all.to) - tolerance) / length) - 1;
    last = repeat->count > 0 ? TECS_MIN(last, repeat->count - 1) : last;
    double count = last - first + 1;
    // With nothing to emit, the passes in the middle leave no trace.
    bool skips = count > 2 && !(all.emits && now->player->program->emits);
    for (uint32_t index = 0; index < (skips ? 2 : count); index++) {
        if (now->passes++ >= TECS_MAX(now->self->budget, 2 * now->player->program->entries.count)) {
            tecs_fail(
                TECS_ERR_LIMIT, "it repeated more than %u times in one tick", now->self->budget);
            now->fault = TECS_FAULT_BUDGET_EXCEEDED;
            return;
        }
        double offset = skips ? index * (count - 1) : index;
        double pass = all.to >= all.from ? first + offset : last - offset;
        stretch part = all;
        part.from = time_in_pass(all.from, pass, length, repeat);
        part.to = time_in_pass(all.to, pass, length, repeat);
        if (part.from != part.to) {
            cover_cues(now, part);
        }
    }
}

/// The only cue that is under way at `time`, and through `distance` how long that stays so.
/// False if there are several.
static bool find_lone_cue(const tecs_program *timeline, double time, bool backward,
    const tecs_cue **lone, double *distance)
{
    const tecs_cue *cues = timeline->entries.items;
    *distance = backward ? time : timeline->length - time;
    for (uint32_t index = 0; index < timeline->entries.count;
         index += 1 + cues[index].inner_count) {
        const tecs_cue *cue = &cues[index];
        double to_near_edge = backward ? time - cue->end : cue->start - time;
        double to_far_edge = backward ? time - cue->start : cue->end - time;
        if (to_far_edge <= tolerance) {
            continue;
        }
        if (to_near_edge >= -tolerance) {
            *distance = TECS_MIN(*distance, to_near_edge);
            continue;
        }
        if (*lone != NULL) {
            return false;
        }
        *lone = cue;
        *distance = TECS_MIN(*distance, to_far_edge);
    }
    return true;
}

/// Fills in all of the glide but `until`. False if the cue needs more than a glide can do.
static bool aim_glide(const sweep *now, const tecs_cue *cue, double pass, tecs_glide *glide)
{
    if (cue->kind != TECS_TWEEN_TO && cue->kind != TECS_TWEEN_ADJUST) {
        return false;
    }
    const tecs_track *track = &now->player->tracks.items[cue->track];
    double length = now->player->program->length;
    bool backward = runs_backward(&now->player->repeat, pass);
    double goal[TECS_TWEEN_FIELDS] = {0};
    find_goal(now, cue, track, goal);
    bool fits = track->target->can_glide && track->has_started;
    for (uint32_t field = 0; fits && field < cue->field_count; field++) {
        double change = goal[field] - track->from[field];
        fits = fabs(change) <= FLT_MAX;
        glide->from[field] = (float)track->from[field];
        glide->change[field] = fits ? (float)change : 0;
    }
    glide->origin = pass * length + (backward ? length - cue->start : cue->start);
    glide->rate = (backward ? -1 : 1) / (cue->end - cue->start);
    glide->easing = easing_of(now, cue);
    glide->target = track->target;
    return fits;
}

/// Does what the lane does, for an owner that it cannot reach. False if the component is absent.
static bool write_glide(const sweep *now, const tecs_glide *glide)
{
    double eased = tecs_glide_eased(glide, glide->time);
    double values[TECS_TWEEN_FIELDS] = {0};
    for (uint32_t field = 0; field < TECS_COUNT_OF(glide->from); field++) {
        values[field] = glide->from[field] + glide->change[field] * eased;
    }
    return tecs_access_write(glide->target, now->self->world, glide->owner, values);
}

/// With no glide to be had, it leaves one that ends at 0, where a delay does.
static void plan_glide(const sweep *now, tecs_glide *glide)
{
    const tecs_program *timeline = now->player->program;
    const tecs_timeline_params *repeat = &now->player->repeat;
    glide->target = NULL;
    glide->until = 0;
    if (glide->time <= tolerance || timeline->length == 0) {
        return;
    }
    // Rounding grows with the time, and progress must stay within 0..1.
    double margin = 2 * tolerance + glide->time * 0x1p-48;
    double pass = floor(glide->time / timeline->length);
    double inside = time_in_pass(glide->time, pass, timeline->length, repeat);
    const tecs_cue *cue = NULL;
    double distance = 0;
    if (glide->time - pass * timeline->length > margin &&
        find_lone_cue(timeline, inside, runs_backward(repeat, pass), &cue, &distance) &&
        (cue == NULL || aim_glide(now, cue, pass, glide))) {
        glide->until = glide->time + distance - margin;
    }
}

/// Returns whether the timeline is over.
static bool cover_timeline(sweep *now, double from, double to)
{
    const tecs_program *timeline = now->player->program;
    const tecs_timeline_params *repeat = &now->player->repeat;
    stretch all = {timeline->entries.items, timeline->entries.count, from, to, true};
    if (timeline->length > 0) {
        cover_passes(now, all, timeline->length, repeat);
    } else {
        cover_cues(now, all);
    }
    return repeat->count > 0 && to >= timeline->length * repeat->count - tolerance;
}

void tecs_timeline_advance(
    tecs_sequencer *self, tecs_player *player, tecs_glide *glide, double time)
{
    sweep now = {.self = self, .player = player};
    if (glide->until == TECS_UNPLANNED) {
        plan_glide(&now, glide);
    }
    double from = glide->time;
    bool glides = time < glide->until;
    glide->time = time;
    now.lost_target = tecs_spawn_order(self->world, player->owner) == 0 ||
        (glides && glide->target != NULL && !write_glide(&now, glide));
    bool is_over =
        !now.lost_target && !glides && time > tolerance && cover_timeline(&now, from, time);
    if (now.fault != TECS_FAULT_NONE) {
        tecs_player_fault(&self->players, player, now.fault);
    } else if (now.lost_target) {
        tecs_player_end(&self->players, player, TECS_OUTCOME_TARGET_LOST);
    } else if (is_over) {
        tecs_player_end(&self->players, player, TECS_OUTCOME_COMPLETED);
    } else if (!glides) {
        plan_glide(&now, glide);
    }
}
