/// Growable byte buffers.
#include "base/scratch.h"
#include "tecs/buffer.h"

static void a_buffer_can_append_its_own_bytes(void **state)
{
    (void)state;
    tecs_buffer buffer = {0};
    assert_int_equal(tecs_buffer_append(&buffer, "abcd", 4), TECS_OK);
    while (buffer.size < 4096) {
        assert_int_equal(tecs_buffer_append(&buffer, buffer.bytes, buffer.size), TECS_OK);
    }
    for (size_t index = 0; index < buffer.size; index += 4) {
        assert_memory_equal(buffer.bytes + index, "abcd", 4);
    }
    tecs_buffer_free(&buffer);
}

static void a_null_buffer_is_refused(void **state)
{
    (void)state;
    assert_int_equal(tecs_buffer_append(NULL, "abcd", 4), TECS_ERR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_can_append_its_own_bytes),
        cmocka_unit_test(a_null_buffer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
