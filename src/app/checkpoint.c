/// Keeps the bytes that a game wants saved if it is put away or ended.
#include "app/app.h"

#include "base/file.h"
#include "base/path.h"
#include "io/files.h"

static tecs_result check_configured(const tecs_app *app, const char *action)
{
    if (app == NULL || app->desc.checkpoint == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "cannot %s a checkpoint: set the application's checkpoint option to a file name",
            action);
    }
    return TECS_OK;
}

static tecs_result find_file(const tecs_app *app, tecs_path *path)
{
    if (app->desc.checkpoint[0] == '/') {
        return tecs_path_join(path, "", app->desc.checkpoint);
    }
    // It may not have started yet.
    tecs_files_set_default_identity(app->desc.identifier, app->desc.name);
    return tecs_files_writable_path(app->desc.checkpoint, path);
}

tecs_result tecs_app_stage_checkpoint(tecs_app *app, const void *bytes, size_t size)
{
    TECS_TRY(check_configured(app, "stage"));
    if (bytes == NULL && size > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot stage a checkpoint from a null pointer");
    }
    if (size > TECS_MAX_FILE_SIZE) {
        return tecs_fail(TECS_ERR_LIMIT, "a checkpoint of %zu bytes is over the limit of %zu", size,
            TECS_MAX_FILE_SIZE);
    }
    if (app->status.state == TECS_APP_STOPPED) {
        return tecs_fail(TECS_ERR_STATE, "cannot stage a checkpoint: the application has stopped");
    }
    tecs_buffer *staged = &app->checkpoint.bytes;
    TECS_TRY(tecs_buffer_reserve(staged, size > staged->size ? size - staged->size : 0));
    staged->size = 0;
    app->checkpoint.pending = true;
    app->checkpoint.tried = false;
    return tecs_buffer_append(staged, bytes, size);
}

tecs_result tecs_app_write_checkpoint(tecs_app *app)
{
    if (!app->checkpoint.pending) {
        return TECS_OK;
    }
    app->checkpoint.tried = true;
    tecs_path path;
    TECS_TRY(find_file(app, &path));
    const tecs_buffer *staged = &app->checkpoint.bytes;
    // Not through the file queue: the process may be frozen or ended before that is served.
    TECS_TRY(tecs_file_write_atomic(path.text, staged->bytes, staged->size));
    app->checkpoint.pending = false;
    return TECS_OK;
}

void tecs_app_checkpoint_in_background(tecs_app *app)
{
    if (!app->checkpoint.tried && tecs_app_write_checkpoint(app) != TECS_OK) {
        tecs_log(tecs_logger_get("tecs.app"), TECS_LOG_ERROR, "the checkpoint is not saved: %s",
            tecs_last_error());
    }
}

tecs_result tecs_app_read_checkpoint(const tecs_app *app, tecs_buffer *bytes)
{
    if (check_configured(app, "read") != TECS_OK) {
        return tecs_fail(
            app != NULL ? TECS_ERR_NOT_FOUND : TECS_ERR_ARGUMENT, "%s", tecs_last_error());
    }
    tecs_path path;
    TECS_TRY(find_file(app, &path));
    return tecs_files_read(path.text, "checkpoint", bytes);
}
