families:
  - let:
      T: choice(float16, bfloat16, float32, int8, uint8, int32, int64)
      top: size(16, 127) if T == int8 or T == uint8 else size(16, 60000)
      # Floats keep to one sign, since a tiny negative value could round to -0.
      signed: T == int8 or T == int32 or T == int64
    input_shape:
      - shape(int(1, 5), 1M, 4M)
    dtype: T
    attrs:
      return_inverse: choice(false, true)
    value_range: [-top if signed else 1, top]
