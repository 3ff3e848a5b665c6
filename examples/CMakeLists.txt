# Every example runs in the tests.
