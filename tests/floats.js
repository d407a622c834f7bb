// A model of binary floating point in exact arithmetic, which shares nothing with the kernels.

/** `specials` is "ieee", "fn" (no infinity; all ones is NaN), "fnuz" (NaN replaces -0) or "none". */
export function floatFormat(exponentBits, fractionBits, specials = "ieee") {
  const bias = 2 ** (exponentBits - 1) - (specials === "fnuz" ? 0 : 1);
  const fraction = BigInt(fractionBits);
  const sign = 1n << BigInt(exponentBits + fractionBits);
  const largest = sign - 1n - { ieee: 1n << fraction, fn: 1n, fnuz: 0n, none: 0n }[specials];
  const isNaN = (bits) =>
    specials === "fnuz" ? bits === sign : bits % sign > largest + (specials === "ieee" ? 1n : 0n);

  /** A finite value as a numerator and a positive denominator. */
  function ratio(bits) {
    const field = (bits % sign) >> fraction;
    const significand = (bits % (1n << fraction)) + (field ? 1n << fraction : 0n);
    const exponent = (field || 1n) - BigInt(bias) - fraction;
    const signed = bits >= sign ? -significand : significand;
    return exponent < 0n ? [signed, 1n << -exponent] : [signed << exponent, 1n];
  }

  const signed = (isNegative, code) => (isNegative && (code || specials !== "fnuz") ? sign | code : code);
  const overflow = specials === "none" ? largest : largest + 1n;

  /** The bits nearest to a ratio, ties to even. */
  function nearest([numerator, denominator], isNegative = numerator < 0n) {
    const size = numerator < 0n ? -numerator : numerator;
    if (!size) return signed(isNegative, 0n);
    const scaled = (exponent) => (exponent < 0n ? [size << -exponent, denominator] : [size, denominator << exponent]);
    let exponent = BigInt(size.toString(2).length - denominator.toString(2).length);
    if (scaled(exponent)[0] < scaled(exponent)[1]) exponent--;
    if (exponent < 1 - bias) exponent = BigInt(1 - bias);
    const [top, bottom] = scaled(exponent - fraction);
    const below = ((exponent + BigInt(bias - 1)) << fraction) + top / bottom;
    const twiceRest = 2n * (top % bottom);
    const code = below + (twiceRest > bottom || (twiceRest === bottom && below % 2n) ? 1n : 0n);
    return signed(isNegative, code > largest ? overflow : code);
  }

  /** For a format that a Number can hold. */
  function toNumber(code) {
    const bits = BigInt(code);
    if (isNaN(bits)) return NaN;
    const [numerator, denominator] = ratio(bits % sign);
    return (bits >= sign ? -1 : 1) * (bits % sign > largest ? Infinity : Number(numerator) / Number(denominator));
  }

  /** Not for NaN. */
  function fromNumber(value) {
    if (!Number.isFinite(value)) return Number(signed(value < 0, overflow));
    const bits = new BigUint64Array(Float64Array.of(value).buffer)[0];
    return Number(nearest(F64.ratio(bits), bits >> 63n === 1n));
  }

  return { isNaN: (bits) => isNaN(BigInt(bits)), ratio, nearest, toNumber, fromNumber, count: Number(2n * sign) };
}

const F64 = floatFormat(11, 52);
export const BF16 = floatFormat(8, 7);

export const floatsOfBits = (bits) => new Float32Array(Uint32Array.from(bits).buffer);
export const bitsOfFloats = (floats) => new Uint32Array(Float32Array.from(floats).buffer);
