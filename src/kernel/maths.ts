/** Functions on four floats at once. */

export function timesPlus(x: v128, y: v128, addend: f32): v128 {
  return f32x4.add(f32x4.mul(x, y), f32x4.splat(addend));
}

/** Lambert's continued fraction, within 0.0001. */
export function tanh(unbounded: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(unbounded, f32x4.splat(-4.97)), f32x4.splat(4.97));
  const square = f32x4.mul(x, x);
  const above = timesPlus(
    timesPlus(f32x4.add(square, f32x4.splat(378)), square, 17325),
    square,
    135135,
  );
  const below = timesPlus(
    timesPlus(timesPlus(f32x4.splat(28), square, 3150), square, 62370),
    square,
    135135,
  );
  return f32x4.div(f32x4.mul(x, above), below);
}
