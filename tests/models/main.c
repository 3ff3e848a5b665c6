int run_reading_tests(void);
int run_geometry_tests(void);
int run_bad_input_tests(void);
int run_compression_tests(void);
int run_posing_tests(void);

int main(void)
{
    return run_reading_tests() | run_geometry_tests() | run_bad_input_tests() |
        run_compression_tests() | run_posing_tests();
}
