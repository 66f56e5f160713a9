// A program's own allocator may call `munmap` with its locks held, so that must not allocate.
//
// The arguments are libraries with thread-local variables. Once there are many, glibc allocates when the thread next
// reaches such a variable of any library.
#include <assert.h>
#include <dlfcn.h>
#include <sys/mman.h>

void *__libc_malloc(size_t), *__libc_realloc(void *, size_t);
int hipInit(unsigned);

static _Thread_local volatile int allocations;

void *malloc(size_t bytes) { return allocations++, __libc_malloc(bytes); }
void *realloc(void *old, size_t bytes) { return allocations++, __libc_realloc(old, bytes); }

int main(int count, char **arguments) {
    assert(hipInit(0) == 0);
    for (int i = 1; i < count; i++) assert(dlopen(arguments[i], RTLD_NOW));
    void *page = mmap(0, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int before = allocations;
    assert(munmap(page, 4096) == 0 && allocations == before);
}
