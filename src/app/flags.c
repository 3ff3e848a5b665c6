/// Parses the flags of a run.
#include "app/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIMAL = 10,
    HELP_COLUMN = 18,
};

typedef struct flag {
    const char *name;
    const char *value_name; ///< Null for a switch.
    uint32_t maximum;       ///< Of a number; 0 for anything else.
    size_t offset;
    const char *help;
} flag;

#define AT(member) offsetof(tecs_run_flags, member)

static const flag known_flags[] = {
    {"--headless", NULL, 0, AT(headless), "Run with no window and no GPU"},
    {"--offscreen", NULL, 0, AT(offscreen), "Render on the GPU with no display"},
    {"--frames", "N", UINT32_MAX, AT(frames), "Stop after N frames (1 when there is no window)"},
    {"--screenshot", "FILE", 0, AT(screenshot), "Write the last frame as a PNG"},
    {"--debug", NULL, 0, AT(debug), "Check more, write a log file and stay open after an error"},
    {"--watch", NULL, 0, AT(watch), "Reload assets and Lua code when their files change"},
    {"--record", "FILE", 0, AT(record), "Write each frame's time, input and hash"},
    {"--replay", "FILE", 0, AT(replay), "Play a recording back, and fail if a frame differs"},
    {"--mcp-port", "P", UINT16_MAX, AT(mcp_port), "Serve the inspector and MCP on this port"},
    {"--title", "T", 0, AT(title), "Set the window's title"},
    {"--width", "W", TECS_MAX_WINDOW_SIDE, AT(width), "Set the window's width"},
    {"--height", "H", TECS_MAX_WINDOW_SIDE, AT(height), "Set the window's height"},
    {"--help", NULL, 0, AT(help), "Show this text"},
};

bool tecs_is_help_flag(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

void tecs_run_flags_print_help(void)
{
    for (size_t i = 0; i < TECS_COUNT_OF(known_flags); i++) {
        const flag *known = &known_flags[i];
        printf("  %s %-*s %s\n", known->name, HELP_COLUMN - (int)strlen(known->name),
            known->value_name != NULL ? known->value_name : "", known->help);
    }
    printf("  %-*s  %s\n", HELP_COLUMN, "-- ARGS", "Pass the rest to the game");
}

int tecs_report_misuse(const char *command)
{
    (void)fprintf(stderr, "%s: %s\nTry '%s --help'.\n", command, tecs_last_error(), command);
    return TECS_EXIT_MISUSE;
}

tecs_result tecs_run_flags_refuse_word(const char *word)
{
    return tecs_fail(
        TECS_ERR_ARGUMENT, "'%s' is not a flag; put the game's own arguments after --", word);
}

static const flag *find_flag(const char *word)
{
    word = tecs_is_help_flag(word) ? "--help" : word;
    size_t length = strcspn(word, "=");
    for (size_t i = 0; i < TECS_COUNT_OF(known_flags); i++) {
        const char *name = known_flags[i].name;
        if (strlen(name) == length && strncmp(word, name, length) == 0) {
            return &known_flags[i];
        }
    }
    return NULL;
}

static tecs_result store_value(const flag *known, const char *value, void *place)
{
    if (known->maximum == 0) {
        *(const char **)place = value;
        return TECS_OK;
    }
    if (known->offset == AT(mcp_port) && strcmp(value, "0") == 0) {
        *(int32_t *)place = TECS_MCP_ANY_PORT;
        return TECS_OK;
    }
    bool only_digits = value[strspn(value, "0123456789")] == '\0';
    unsigned long long number = only_digits ? strtoull(value, NULL, DECIMAL) : 0;
    if (number < 1 || number > known->maximum) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s takes a whole number from %d to %u, not '%s'",
            known->name, known->offset == AT(mcp_port) ? 0 : 1, known->maximum, value);
    }
    *(uint32_t *)place = (uint32_t)number;
    return TECS_OK;
}

/// Leaves `*cursor` at the last word that it used.
static tecs_result parse_flag(tecs_run_flags *flags, char *const **cursor)
{
    const char *word = **cursor;
    const flag *known = find_flag(word);
    if (known == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "there is no flag '%s'", word);
    }
    void *place = (char *)flags + known->offset;
    const char *equals = strchr(word, '=');
    if (known->value_name == NULL) {
        *(bool *)place = true;
        return equals == NULL ? TECS_OK
                              : tecs_fail(TECS_ERR_ARGUMENT, "%s takes no value", known->name);
    }
    if (equals != NULL) {
        return store_value(known, equals + 1, place);
    }
    const char *next = (*cursor)[1];
    if (next == NULL || strncmp(next, "--", 2) == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s needs a value: %s %s", known->name, known->name,
            known->value_name);
    }
    ++*cursor;
    return store_value(known, next, place);
}

static tecs_result check_together(const tecs_run_flags *flags)
{
    if (flags->headless && flags->offscreen) {
        return tecs_fail(TECS_ERR_ARGUMENT, "give --headless or --offscreen, not both");
    }
    if (flags->headless && flags->screenshot != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "--headless draws nothing for --screenshot to write; use --offscreen");
    }
    if (flags->record != NULL && flags->replay != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "give --record or --replay, not both");
    }
    if (flags->screenshot != NULL && flags->screenshot[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "--screenshot needs the name of a file");
    }
    return TECS_OK;
}

tecs_result tecs_run_flags_parse(tecs_run_flags *flags, char *const *words)
{
    *flags = (tecs_run_flags){0};
    for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
        if ((*words)[0] == '-') {
            TECS_TRY(parse_flag(flags, &words));
        } else if (flags->entry == NULL) {
            flags->entry = *words;
        } else {
            return tecs_run_flags_refuse_word(*words);
        }
    }
    flags->arguments = *words != NULL ? words + 1 : words;
    return check_together(flags);
}

void tecs_run_flags_apply(const tecs_run_flags *flags, tecs_app_desc *desc)
{
    if (flags->headless) {
        desc->headless = true;
        desc->offscreen = false;
        desc->screenshot = NULL;
    }
    if (flags->screenshot != NULL) {
        desc->screenshot = flags->screenshot;
        desc->offscreen = desc->offscreen || desc->headless;
    }
    if (flags->record != NULL || flags->replay != NULL) {
        desc->record = flags->record;
        desc->replay = flags->replay;
    }
    desc->offscreen = desc->offscreen || flags->offscreen;
    desc->watch = desc->watch || flags->watch;
    desc->debug = desc->debug || flags->debug;
    desc->max_frames = flags->frames != 0 ? flags->frames : desc->max_frames;
    desc->mcp_port = flags->mcp_port != 0 ? flags->mcp_port : desc->mcp_port;
    desc->arguments = flags->arguments;

    tecs_window_options *window = &desc->window;
    window->title = flags->title != NULL ? flags->title : window->title;
    window->width = flags->width != 0 ? (int32_t)flags->width : window->width;
    window->height = flags->height != 0 ? (int32_t)flags->height : window->height;
}
