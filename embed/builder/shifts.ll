; WebAssembly cannot shift each lane by a count of its own, so LLVM would take the lanes out one by one.
; These multiply by powers of two instead, which is about three times as fast. Counts are from 0 to 31.

declare <16 x i8> @llvm.wasm.swizzle(<16 x i8>, <16 x i8>)

; Byte k of 2^n is entry n - 8k of a table of the first eight powers. An index outside it gives 0.
define internal <4 x i32> @powers_of_two(<4 x i32> %counts) alwaysinline {
  %bytes = bitcast <4 x i32> %counts to <16 x i8>
  %spread = shufflevector <16 x i8> %bytes, <16 x i8> poison, <16 x i32> <
    i32 0, i32 0, i32 0, i32 0, i32 4, i32 4, i32 4, i32 4,
    i32 8, i32 8, i32 8, i32 8, i32 12, i32 12, i32 12, i32 12>
  %indices = sub <16 x i8> %spread, bitcast (<4 x i32> splat (i32 u0x18100800) to <16 x i8>)
  %table = bitcast <2 x i64> <i64 u0x8040201008040201, i64 0> to <16 x i8>
  %found = call <16 x i8> @llvm.wasm.swizzle(<16 x i8> %table, <16 x i8> %indices)
  %powers = bitcast <16 x i8> %found to <4 x i32>
  ret <4 x i32> %powers
}

define internal <8 x i32> @eight_powers_of_two(<8 x i32> %counts) alwaysinline {
  %low = shufflevector <8 x i32> %counts, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %high = shufflevector <8 x i32> %counts, <8 x i32> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %first = call <4 x i32> @powers_of_two(<4 x i32> %low)
  %second = call <4 x i32> @powers_of_two(<4 x i32> %high)
  %both = shufflevector <4 x i32> %first, <4 x i32> %second,
    <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x i32> %both
}

define internal <8 x i32> @lanes_shl(<8 x i32> %values, <8 x i32> %counts) alwaysinline {
  %powers = call <8 x i32> @eight_powers_of_two(<8 x i32> %counts)
  %shifted = mul <8 x i32> %values, %powers
  ret <8 x i32> %shifted
}

; x >> n is the 64-bit product of x and 2^(31 - n), less its low 31 bits.
define internal <8 x i32> @lanes_lshr(<8 x i32> %values, <8 x i32> %counts) alwaysinline {
  %rest = xor <8 x i32> %counts, splat (i32 31)
  %powers = call <8 x i32> @eight_powers_of_two(<8 x i32> %rest)
  %wide_values = zext <8 x i32> %values to <8 x i64>
  %wide_powers = zext <8 x i32> %powers to <8 x i64>
  %products = mul <8 x i64> %wide_values, %wide_powers
  %doubled = add <8 x i64> %products, %products
  %halves = bitcast <8 x i64> %doubled to <16 x i32>
  %shifted = shufflevector <16 x i32> %halves, <16 x i32> poison,
    <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  ret <8 x i32> %shifted
}
