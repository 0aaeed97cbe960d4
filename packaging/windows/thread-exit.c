// When a thread ends, MinGW frees its thread_local objects before it runs their destructors (GCC
// bug 80816). Each of the two steps is a pthread key, and the older key goes first. So this makes
// the key of the destructors before anything can make the other.

int __cxa_thread_atexit(void (*destructor)(void*), void* object, void* library);

static void doNothing(void* object)
{
    (void)object;
}

// Protobuf has the first priority that is not reserved, and uses thread_local objects at once.
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((constructor(1))) static void putDestructorsFirst(void)
{
    __cxa_thread_atexit(doNothing, 0, 0);
}
