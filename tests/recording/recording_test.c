/// The recording format, a C game's replay, and the rewind ring.
#include "app/app.h"
#include "app/fixture.h"
#include "base/memory.h"

#include <string.h>

static tecs_file_contents read_fixture(void)
{
    tecs_file_contents file;
    assert_ok(tecs_file_read(FIXTURE, TECS_MAX_RECORDING_SIZE, &file));
    return file;
}

/// It holds a headless run of 45 frames in which the mouse moves and Space goes down.
static void version_1_is_read(void **state)
{
    (void)state;
    tecs_file_contents file = read_fixture();
    tecs_recording_reader reader;
    assert_ok(tecs_recording_open(&reader, file.bytes, file.size));
    assert_int_equal(reader.updates, 45);
    assert_false(reader.is_cut_off);
    assert_int_equal(tecs_recording_read(&reader).window.size.width, 64);
    tecs_record record = {0};
    while (record.frame != 22 && record.kind != TECS_RECORD_END) {
        record = tecs_recording_read(&reader);
    }
    assert_true(record.dt == 1.0 / 60 && record.event_count == 2 && record.events[0].x == 20 &&
        record.events[1].kind == TECS_EVENT_KEY_DOWN &&
        record.events[1].scancode == TECS_KEY_SPACE);
    tecs_recording_close(&reader);
    tecs_free(file.bytes);
}

static void any_damaged_byte_is_refused_and_any_cut_is_read_up_to(void **state)
{
    (void)state;
    tecs_file_contents file = read_fixture();
    tecs_recording_reader reader;
    uint64_t updates = 0;
    for (size_t at = 0; at < file.size; at++) {
        file.bytes[at] ^= 0x10;
        assert_int_equal(tecs_recording_open(&reader, file.bytes, file.size), TECS_ERR_FORMAT);
        file.bytes[at] ^= 0x10;

        // The header and the start record take 64 bytes.
        assert_int_equal(tecs_recording_open(&reader, file.bytes, at) == TECS_OK, at >= 64);
        assert_true(at < 64 || (reader.is_cut_off && reader.updates >= updates));
        updates = reader.updates;
        tecs_recording_close(&reader);
    }
    assert_int_equal(updates, 45);
    tecs_free(file.bytes);
}

static tecs_entity walker;

static tecs_result walk(tecs_world *own, double dt, void *user)
{
    (void)dt;
    (void)user;
    TECS_GET_MUT(own, walker, tecs_transform2d)->x += 1 + tecs_input_mouse(input).x;
    return TECS_OK;
}

static void start_walking(tecs_app_desc desc)
{
    desc.headless = true;
    create(desc);
    walker = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(0, 0)));
    add_system(TECS_PHASE_UPDATE, walk, NULL);
    assert_ok(tecs_app_start(app));
}

static float walked(void)
{
    return TECS_GET(world, walker, tecs_transform2d)->x;
}

static void a_replay_ignores_live_input_and_names_a_frame_that_differs(void **state)
{
    (void)state;
    start_walking((tecs_app_desc){.record = "run", .max_frames = 5});
    PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = 2);
    PUSH(.kind = TECS_EVENT_DROP_FILE, .text = "größe");
    assert_ok(tecs_app_run(app));

    start_walking((tecs_app_desc){.replay = "run"});
    record_events();
    PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = 70);
    step();
    assert_string_equal(latest[TECS_EVENT_DROP_FILE].text, "größe");
    assert_ok(tecs_app_run(app));
    assert_true(walked() == 15);

    start_walking((tecs_app_desc){.replay = "run"});
    step();
    TECS_GET_MUT(world, walker, tecs_transform2d)->y = 1;
    assert_int_equal(tecs_app_run(app), TECS_ERR_STATE);
    assert_contains(tecs_last_error(), "frame 2 differs");
}

static void the_ring_stays_within_its_size_and_restores_each_frame(void **state)
{
    (void)state;
    start_walking((tecs_app_desc){.debug = true, .rewind_bytes = 8000, .max_frames = MANY_FRAMES});
    tecs_rewind_ring *ring = &app->rewind.ring;
    for (int frame = 0; frame < 100; frame++) {
        // So that the snapshots differ in size.
        assert_int_not_equal(tecs_spawn(world, NULL, 0), 0);
        step();
        assert_true(ring->used <= 8000);
    }
    assert_in_range(ring->count, 3, 50);
    uint64_t oldest = tecs_rewind_ring_at(ring, 0)->moment.frame;
    tecs_moment restored;
    assert_int_equal(
        tecs_rewind_ring_restore(ring, world, oldest - 1, &restored), TECS_ERR_NOT_FOUND);
    for (uint64_t frame = oldest; frame <= 100; frame++) {
        assert_ok(tecs_rewind_ring_restore(ring, world, frame, &restored));
        assert_true(restored.frame == frame && walked() == (float)frame);
    }
    assert_ok(tecs_rewind_ring_offer(ring, world, (tecs_moment){oldest + 1, 0}));
    assert_int_equal(ring->count, 2);

    start_walking((tecs_app_desc){.debug = true, .rewind_bytes = 10, .max_frames = MANY_FRAMES});
    step();
    assert_contains(logged, "rewindBytes is 10");
}

static void running_on_forgets_the_frames_after_a_restored_one(void **state)
{
    (void)state;
    start_walking((tecs_app_desc){.debug = true, .max_frames = MANY_FRAMES});
    tecs_rewind_ring *ring = &app->rewind.ring;
    for (int frame = 0; frame < 10; frame++) {
        step();
    }
    tecs_moment restored;
    assert_ok(tecs_rewind_ring_restore(ring, world, 3, &restored));
    assert_ok(tecs_rewind_ring_offer(ring, world, (tecs_moment){50, 0}));
    assert_ok(tecs_rewind_ring_restore(ring, world, 49, &restored));
    assert_int_equal(restored.frame, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_read),
        cmocka_unit_test(any_damaged_byte_is_refused_and_any_cut_is_read_up_to),
        app_test(a_replay_ignores_live_input_and_names_a_frame_that_differs),
        app_test(the_ring_stays_within_its_size_and_restores_each_frame),
        app_test(running_on_forgets_the_frames_after_a_restored_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
