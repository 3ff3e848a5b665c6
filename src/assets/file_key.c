#include "assets/file_key.h"

#include "base/path.h"
#include "io/loop.h"

#include <stdio.h>
#include <string.h>

static void drop_dots(tecs_path *absolute, const char *path)
{
    size_t length = 0;
    for (const char *name = path; *name != '\0'; name += strspn(name, "/")) {
        size_t size = strcspn(name, "/");
        if (size == 2 && strncmp(name, "..", 2) == 0) {
            while (length > 0 && absolute->text[--length] != '/') {
            }
        } else if (size > 1 || (size == 1 && name[0] != '.')) {
            absolute->text[length++] = '/';
            memcpy(absolute->text + length, name, size);
            length += size;
        }
        name += size;
    }
    if (length == 0) {
        absolute->text[length++] = '/';
    }
    absolute->text[length] = '\0';
}

tecs_result tecs_path_make_absolute(tecs_path *absolute, const char *path)
{
    tecs_path joined = {""};
    size_t size = sizeof joined.text;
    int status = path[0] != '/' ? uv_cwd(joined.text, &size) : 0;
    if (status != 0) {
        return tecs_fail_uv(status, "find the working directory for '%s'", path);
    }
    TECS_TRY(tecs_path_join(&joined, joined.text, path));
    drop_dots(absolute, joined.text);
    return TECS_OK;
}

tecs_result tecs_file_key(tecs_path *key, const char *kind, const char *path)
{
    tecs_path file;
    TECS_TRY(tecs_path_make_absolute(&file, path));
    if (snprintf(key->text, sizeof key->text, "%s:%s", kind, file.text) >= TECS_PATH_CAPACITY) {
        return tecs_fail(TECS_ERR_LIMIT, "the path '%.200s...' is too long", file.text);
    }
    return TECS_OK;
}

const char *tecs_asset_name(const char *location)
{
    tecs_path probe;
    if (tecs_asset_path(&probe, "x") != TECS_OK) {
        return location;
    }
    size_t root_length = strlen(probe.text) - 1;
    return strncmp(location, probe.text, root_length) == 0 ? location + root_length : location;
}
