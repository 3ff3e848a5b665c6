/// The clipboard and message boxes.
#include "tecs/platform/desktop.h"

#include "base/memory.h"
#include "platform/event_queue.h"
#include "platform/platform.h"
#include "tecs/log.h"

#include <SDL3/SDL.h>

/// The text last read, which with no display is the clipboard itself.
static char *kept_text;

static tecs_result keep(const char *text)
{
    char *copy = tecs_duplicate_string(text);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_free(kept_text);
    kept_text = copy;
    return TECS_OK;
}

void tecs_clipboard_forget(void)
{
    tecs_free(kept_text);
    kept_text = NULL;
}

static tecs_result check_running(void)
{
    if (tecs_platform_current_mode() == TECS_PLATFORM_CLOSED) {
        return tecs_fail(TECS_ERR_STATE, "the clipboard needs a running application");
    }
    return TECS_OK;
}

const char *tecs_clipboard_get(void)
{
    if (check_running() != TECS_OK) {
        return NULL;
    }
    if (tecs_platform_current_mode() != TECS_PLATFORM_WINDOWED) {
        return kept_text != NULL ? kept_text : "";
    }
    char *text = SDL_GetClipboardText();
    tecs_result result = text != NULL ? keep(text) : tecs_sdl_check(false, "read the clipboard");
    SDL_free(text);
    return result == TECS_OK ? kept_text : NULL;
}

tecs_result tecs_clipboard_set(const char *text)
{
    if (text == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the text for the clipboard is null");
    }
    TECS_TRY(check_running());
    if (tecs_platform_current_mode() == TECS_PLATFORM_WINDOWED) {
        return tecs_sdl_check(SDL_SetClipboardText(text), "write the clipboard");
    }
    TECS_TRY(keep(text));
    (void)tecs_event_queue_add(&(tecs_platform_event){.kind = TECS_EVENT_CLIPBOARD_UPDATE});
    return TECS_OK;
}

tecs_result tecs_message_box(const char *title, const char *text)
{
    if (title == NULL || text == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a message box needs a title and a text");
    }
    tecs_platform_mode mode = tecs_platform_current_mode();
    bool unattended = mode == TECS_PLATFORM_HEADLESS || mode == TECS_PLATFORM_OFFSCREEN;
    SDL_Window *parent = mode == TECS_PLATFORM_WINDOWED ? SDL_GetKeyboardFocus() : NULL;
    if (!unattended && SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_INFORMATION, title, text, parent)) {
        return TECS_OK;
    }
    tecs_fail(TECS_ERR_DEVICE, "cannot show a message box: %s",
        unattended ? "the application has no display" : SDL_GetError());
    tecs_log(tecs_logger_get("tecs.platform"), TECS_LOG_WARN, "%s: %s", title, text);
    return TECS_ERR_DEVICE;
}
