/// Gives a texture new pixels when the file that it is named after changes.
#include "assets/assets.h"
#include "assets/file_key.h"
#include "assets/watcher.h"
#include "base/path.h"
#include "gfx3d/draw/domain.h"

#include <string.h>

/// A renderer lives on one thread, so no other may touch its textures.
static _Thread_local tecs_mesh_domain *followers;

static bool is_named_after(const tecs_texture_record *record, const char *file)
{
    tecs_path path;
    return record->desc.name[0] != '\0' && tecs_asset_path(&path, record->desc.name) == TECS_OK &&
        tecs_path_make_absolute(&path, path.text) == TECS_OK && strcmp(path.text, file) == 0;
}

static bool is_followed(const char *file)
{
    for (const tecs_mesh_domain *domain = followers; domain != NULL;
         domain = domain->next_follower) {
        for (uint32_t index = 0; index < domain->meshes->textures.count; index++) {
            if (is_named_after(domain->meshes->textures.items[index], file)) {
                return true;
            }
        }
    }
    return false;
}

static tecs_result replace_textures(const char *file, tecs_texture_desc fresh)
{
    for (tecs_mesh_domain *domain = followers; domain != NULL; domain = domain->next_follower) {
        for (uint32_t index = 0; index < domain->meshes->textures.count; index++) {
            tecs_texture_record *record = domain->meshes->textures.items[index];
            if (is_named_after(record, file)) {
                TECS_TRY(tecs_meshes_replace_pixels(domain->meshes, record, &fresh));
                // Another size or format may move every texture, and so change every material.
                domain->must_resend = true;
            }
        }
    }
    return TECS_OK;
}

static tecs_texture_desc describe_image(const tecs_asset_image *image)
{
    return (tecs_texture_desc){.width = image->width,
        .height = image->height,
        .pixels = image->pixels,
        .size = (size_t)image->width * image->height * 4};
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    bool is_image = strcmp(change->kind, "image") == 0;
    if (!(is_image || strcmp(change->kind, "texture") == 0) || !is_followed(change->file)) {
        return TECS_OK;
    }
    tecs_asset asset;
    TECS_TRY(tecs_assets_start_afresh(tecs_assets_current(), change->kind, change->file, &asset));
    tecs_result result = tecs_asset_wait(asset);
    if (result == TECS_OK) {
        const void *value = tecs_asset_value(asset);
        result = replace_textures(
            change->file, is_image ? describe_image(value) : tecs_texture_describe_asset(value));
    }
    tecs_asset_release(asset);
    return result;
}

tecs_result tecs_mesh_follow_files(tecs_mesh_domain *domain)
{
    TECS_TRY(tecs_watcher_add_reloader(reload_changed));
    domain->next_follower = followers;
    followers = domain;
    return TECS_OK;
}

void tecs_mesh_stop_following_files(const tecs_mesh_domain *domain)
{
    for (tecs_mesh_domain **link = &followers; *link != NULL; link = &(*link)->next_follower) {
        if (*link == domain) {
            *link = domain->next_follower;
            return;
        }
    }
}
