/// Reading the members of rows, with messages that say which one is wrong.
#ifndef TECS_SEQUENCE_ROWS_H
#define TECS_SEQUENCE_ROWS_H

#include "sequence/program.h"

/// A failure is reported from the innermost row, and each row around it then adds its part.
void tecs_rows_clear_path(void);
void tecs_rows_prepend_path(const char *member, uint32_t index);

/// Fails unless `list` is a table without names.
tecs_result tecs_row_check_list(const tecs_datum *list, const char *what);

/// Fails unless `row` is a table whose names are all in `keys`, which spaces separate.
tecs_result tecs_row_check_keys(const tecs_datum *row, const char *keys);

/// A text that is not empty.
tecs_result tecs_row_name(const tecs_datum *row, const char *key, const char **name);
/// The same, but an absent one gives null.
tecs_result tecs_row_optional_name(const tecs_datum *row, const char *key, const char **name);

tecs_result tecs_row_number(
    const tecs_datum *row, const char *key, double lowest, double highest, double *number);
tecs_result tecs_row_whole(const tecs_datum *row, const char *key, double lowest, double *number);

/// `choices` ends with null.
tecs_result tecs_row_choice(
    const tecs_datum *row, const char *key, const char *const *choices, uint32_t *index);

static inline bool tecs_row_has(const tecs_datum *row, const char *key)
{
    return tecs_datum_get(row, key)->kind != TECS_DATUM_NIL;
}

tecs_result tecs_row_check_depth(uint32_t depth);

#endif
