/// The clipboard, message boxes and file dialogs. Call these from the main thread.
#ifndef TECS_PLATFORM_DESKTOP_H
#define TECS_PLATFORM_DESKTOP_H

#include "tecs/io/files.h"

TECS_BEGIN_DECLARATIONS

/// UTF-8 text, empty if there is none, and valid until the next call or the application's end.
/// Null on failure. An application with no display has a clipboard of its own.
TECS_API const char *tecs_clipboard_get(void);
TECS_API tecs_result tecs_clipboard_set(const char *text);

/// Blocks until the user dismisses it. With no display it logs the text and fails.
TECS_API tecs_result tecs_message_box(const char *title, const char *text);

#define TECS_MAX_FILE_FILTERS 64

typedef struct tecs_file_filter {
    const char *name;
    const char *pattern; ///< Extensions, as in "png;jpg", or "*".
} tecs_file_filter;

/// Each is a hint, which a desktop may ignore.
typedef struct tecs_dialog_options {
    const char *title;
    const char *location; ///< The folder or file to start at.
    bool many;            ///< Several may be chosen. Not for saving.
    const tecs_file_filter *filters;
    uint32_t filter_count;
} tecs_dialog_options;

/// Each waits for the user, then replaces what `chosen` holds: with nothing if the dialog was
/// dismissed. `options` may be null. With no window they fail with `TECS_ERR_DEVICE`.
TECS_API tecs_result tecs_dialog_open_file(
    const tecs_dialog_options *options, tecs_file_list *chosen);
TECS_API tecs_result tecs_dialog_save_file(
    const tecs_dialog_options *options, tecs_file_list *chosen);
TECS_API tecs_result tecs_dialog_open_folder(
    const tecs_dialog_options *options, tecs_file_list *chosen);

TECS_END_DECLARATIONS

#endif
