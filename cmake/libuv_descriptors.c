/// Linked into every program that is built with ThreadSanitizer.
///
/// libuv closes descriptors with a raw system call, which the sanitizer does not see. When another
/// thread is then given the same number, it reports a race with the call that libuv opened it with.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
const char *__tsan_default_suppressions(void);

__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void)
{
    return "race:epoll_create1$\n"
           "race:eventfd$\n"
           "race:open64$\n"
           "race:pipe2$\n";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
