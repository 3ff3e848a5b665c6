/// The entry for libFuzzer. Without that, a program which expects a target to take its seeds.
#include "base/file.h"
#include "base/path.h"
#include "fuzz/target.h"
#include "tecs/io/files.h"
#include "tecs/io/wait.h"
#include "tecs/log.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

char *fuzz_copy(const uint8_t *bytes, size_t size)
{
    char *copy = tecs_allocate_zeroed(size + 1, 1);
    fuzz_require(copy != NULL, "there is memory for a copy");
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    (void)tecs_log_set_level(TECS_LOG_CRITICAL);
    (void)tecs_fail(TECS_OK, "%s", "");
    fuzz_require(fuzz_read(bytes, size) || tecs_last_error()[0] != '\0', "a refusal has a message");
    return 0;
}

#ifndef TECS_FUZZING
/// Then gives it the seed cut short at a few places.
static void try_seed(const char *folder, const char *name)
{
    tecs_path path;
    tecs_file_contents seed;
    fuzz_require(tecs_path_join(&path, folder, name) == TECS_OK, name);
    fuzz_require(tecs_file_read(path.text, (size_t)1 << 24, &seed) == TECS_OK, name);
    fuzz_require(fuzz_read((const uint8_t *)seed.bytes, seed.size), name);
    for (size_t size = 0; size < seed.size; size += 1 + seed.size / 8) {
        LLVMFuzzerTestOneInput((const uint8_t *)seed.bytes, size);
    }
    tecs_free(seed.bytes);
}

int main(int argc, char **argv)
{
    tecs_file_list seeds = {0};
    fuzz_require(argc == 2 && tecs_files_glob(argv[1], "*", &seeds) == TECS_OK && seeds.count > 0,
        "the argument is a folder of seeds");
    for (size_t index = 0; index < seeds.count; index++) {
        try_seed(argv[1], seeds.names[index]);
    }
    tecs_file_list_free(&seeds);
    tecs_io_shutdown();
    return 0;
}
#endif
