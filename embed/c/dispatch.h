/* Choosing the kernels that suit this CPU. `tables.h` lists them with these macros. */
#include <stdint.h>

#ifdef __x86_64__
#include <cpuid.h>
/* Whether the CPU has all of x86-64-v3, and the system saves its registers. */
static int has_avx2(void) {
    const unsigned first = bit_FMA | bit_MOVBE | bit_OSXSAVE | bit_AVX | bit_F16C, seventh = bit_BMI | bit_AVX2 | bit_BMI2;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & first) != first) return 0;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & seventh) != seventh) return 0;
    if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || !(c & bit_LZCNT)) return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6;
}
#else
#define has_avx2() 0
#endif

typedef int32_t Kernel(const int64_t *arguments, int64_t *results);
typedef Kernel *FindKernel(int number, int wide);

#define KERNEL(symbol) Kernel symbol
#define KERNEL_TABLE(name, ...) \
    static Kernel *name(int number, int wide) { \
        static Kernel *const table[] = {__VA_ARGS__}; \
        return table[2 * number + (wide != 0)]; \
    }
