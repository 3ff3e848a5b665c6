#include "app/package.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/packaged.h"
#include "base/path.h"
#include "gpu/glsl.h"

#include <SDL3/SDL_filesystem.h>
#include <stdio.h>
#include <stdlib.h>

/// `tecs package` runs the game with this set to where the pack is to go.
static const char pack_variable[] = "TECS_SHADER_PACK";
static const size_t largest_pack = (size_t)1 << 30;

static tecs_path game_folder;

const char *tecs_package_game_folder(void)
{
    return game_folder.text;
}

static void write_shader_pack(void)
{
    tecs_buffer pack = {0};
    if (tecs_glsl_pack_write(&pack) != TECS_OK ||
        tecs_file_write_atomic(getenv(pack_variable), pack.bytes, pack.size) != TECS_OK) {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_buffer_free(&pack);
}

static tecs_result read_shader_pack(const char *root)
{
    tecs_path path;
    tecs_file_contents pack;
    TECS_TRY(tecs_path_join(&path, root, "share/tecs/shaders.pack"));
    TECS_TRY(tecs_file_read(path.text, largest_pack, &pack));
    tecs_result result = tecs_glsl_pack_read(path.text, pack.bytes, pack.size);
    tecs_free(pack.bytes);
    return result;
}

static bool find_root(tecs_path *root)
{
    const char *executable_folder = SDL_GetBasePath();
    tecs_path path;
    return executable_folder != NULL && tecs_path_join(&path, executable_folder, "..") == TECS_OK &&
        tecs_path_resolve(root, path.text) == TECS_OK &&
        tecs_path_find_file(&path, root->text, "share/tecs/build.json");
}

tecs_result tecs_package_open(void)
{
    static bool is_open;
    if (is_open) {
        return TECS_OK;
    }
    tecs_path root;
    if (find_root(&root)) {
        tecs_path assets;
        tecs_mark_packaged();
        TECS_TRY(tecs_path_join(&game_folder, root.text, "game"));
        TECS_TRY(tecs_path_join(&assets, game_folder.text, "assets"));
        tecs_asset_root_set(&assets);
        TECS_TRY(read_shader_pack(root.text));
    } else if (getenv(pack_variable) != NULL && atexit(write_shader_pack) != 0) {
        return tecs_fail(TECS_ERR_MEMORY, "cannot arrange to write the shader pack");
    }
    is_open = true;
    return TECS_OK;
}

static bool find_project_assets(tecs_path *assets, const char *start)
{
    tecs_path folder;
    tecs_path manifest;
    return start != NULL && tecs_path_resolve(&folder, start) == TECS_OK &&
        tecs_path_find_file_upward(&manifest, &folder, "tecs.lua") &&
        tecs_path_join(assets, folder.text, "assets") == TECS_OK &&
        tecs_path_kind_of(assets->text) == TECS_PATH_FOLDER;
}

void tecs_package_use_project_assets(void)
{
    tecs_path assets;
    if (!tecs_is_packaged() &&
        (find_project_assets(&assets, SDL_GetBasePath()) || find_project_assets(&assets, "."))) {
        tecs_asset_root_set(&assets);
    }
}
