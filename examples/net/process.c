/// Pipes some text through a child process.
#include <tecs/io.h>

#include <stdio.h>

static tecs_result sort_fruit(tecs_scope *scope, void *user)
{
    tecs_process *sorter = tecs_process_start(&(tecs_process_desc){
        .args = (const char *[]){"sort", NULL},
        .timeout_ms = 10000,
    });
    TECS_TRY(tecs_scope_own_process(scope, sorter));
    return tecs_process_communicate(sorter, user);
}

int main(void)
{
    static const char fruit[] = "pear\napple\nfig\n";
    tecs_process_exchange exchange = {.input = fruit, .input_size = sizeof fruit - 1};
    tecs_result result = tecs_scoped("sort", sort_fruit, &exchange);
    if (result == TECS_OK) {
        printf("%.*s", (int)exchange.output.size, (const char *)exchange.output.bytes);
    } else {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_buffer_free(&exchange.output);
    tecs_buffer_free(&exchange.error_output);
    tecs_io_shutdown();
    return result == TECS_OK ? exchange.ending.exit_code : 1;
}
