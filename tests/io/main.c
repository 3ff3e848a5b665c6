/// Runs the I/O tests.
int run_parking_tests(void);
int run_jobs_tests(void);
int run_files_tests(void);

int main(void)
{
    return run_parking_tests() + run_jobs_tests() + run_files_tests() != 0;
}
