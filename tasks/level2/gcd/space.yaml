families:
  - let:
      T: choice(int16, int32, int64)
      x: shape(int(1, 5), 1M, 4M)
      # The most negative value is left out: its absolute value does not fit.
      top: choice(1000, 32767 if T == int16 else 2147483647)
    input_shape:
      - x
      - choice(x, [choice(n, 1) for n in x])
    dtype: T
    value_range: [-top, top]
