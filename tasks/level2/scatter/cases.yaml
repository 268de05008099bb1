cases:
  - operator: Scatter
    case_id: 1
    input_shape: [[1024, 1024], [1024, 512], [1024, 512]]
    dtype: [float32, int64, float32]
    attrs: {dim: 1, reduce: null}
    value_range: [[-4, 4], [0, 1023], [-4, 4]]
    note: Small and aligned

  - operator: Scatter
    case_id: 2
    input_shape: [[2048, 2048], [1024, 2048], [1024, 2048]]
    dtype: [float16, int32, float16]
    attrs: {dim: 0, reduce: null}
    value_range: [[-4, 4], [0, 2047], [-4, 4]]
    note: First axis

  - operator: Scatter
    case_id: 3
    input_shape: [[4096, 4096], [4096, 2048], [4096, 2048]]
    dtype: [bfloat16, int32, bfloat16]
    attrs: {dim: -1, reduce: update}
    value_range: [[-2, 2], [0, 4095], [-2, 2]]
    note: Largest

  - operator: Scatter
    case_id: 4
    input_shape: [[2, 8, 2048, 128], [2, 8, 256, 128], [2, 8, 256, 128]]
    dtype: [float16, int64, float16]
    attrs: {dim: 2, reduce: null}
    value_range: [[-3, 3], [0, 2047], [-3, 3]]
    note: Writing into a key cache

  - operator: Scatter
    case_id: 5
    input_shape: [[64, 50257], [64, 1024], [64, 1024]]
    dtype: [float32, int64, float32]
    attrs: {dim: -1, reduce: multiply}
    value_range: [[-10, 10], [0, 50256], [0.5, 1]]
    note: Repetition penalty on GPT-2 logits

  - operator: Scatter
    case_id: 6
    input_shape: [[16384, 128], [8192, 128], [8192, 128]]
    dtype: [float32, int64, float32]
    attrs: {dim: 0, reduce: add}
    value_range: [[-1, 1], [0, 16383], [-1, 1]]
    note: Summing graph messages

  - operator: Scatter
    case_id: 7
    input_shape: [[2048, 2048], [2048, 1024], [2048, 1024]]
    dtype: [float16, int32, float16]
    attrs: {dim: 1, reduce: add}
    value_range: [[0, 2], [0, 2047], [0, 2]]
    note: Sums in float16

  - operator: Scatter
    case_id: 8
    input_shape: [[4, 64, 4096], [4, 64, 2048], [4, 64, 2048]]
    dtype: [bfloat16, int64, bfloat16]
    attrs: {dim: 2, reduce: amax}
    value_range: [[-5, 5], [0, 4095], [-5, 5]]
    note: Pooling points into cells

  - operator: Scatter
    case_id: 9
    input_shape: [[1048583], [524309], [524309]]
    dtype: [float32, int32, float32]
    attrs: {dim: 0, reduce: amin}
    value_range: [[-9, 9], [0, 1048582], [-9, 9]]
    note: Prime length

  - operator: Scatter
    case_id: 10
    input_shape: [[1021, 1031], [509, 1013], [509, 1013]]
    dtype: [int32, int32, int32]
    attrs: {dim: 0, reduce: add}
    value_range: [[-100000000, 100000000], [0, 1020], [-100000000, 100000000]]
    note: Prime extents, shorter on both axes

  - operator: Scatter
    case_id: 11
    input_shape: [[127, 129, 131], [101, 64, 113], [101, 64, 113]]
    dtype: [int64, int64, int64]
    attrs: {dim: -2, reduce: null}
    value_range: [[-1000000000000000, 1000000000000000], [0, 128], [-1000000000000000, 1000000000000000]]
    note: Odd extents, values beyond 32 bits

  - operator: Scatter
    case_id: 12
    input_shape: [[3, 7, 13, 61, 67], [3, 7, 13, 30, 67], [3, 7, 13, 30, 67]]
    dtype: [bfloat16, int32, bfloat16]
    attrs: {dim: 3, reduce: multiply}
    value_range: [[-2, 2], [0, 60], [-1.5, 1.5]]
    note: Rank 5

  - operator: Scatter
    case_id: 13
    input_shape: [[1025, 1025], [1025, 1025], [1025, 1025]]
    dtype: [int32, int64, int32]
    attrs: {dim: 1, reduce: update}
    value_range: [[-2147483648, 2147483647], [0, 1024], [-2147483648, 2147483647]]
    note: Every element overwritten

  - operator: Scatter
    case_id: 14
    input_shape: [[2047, 513], [2047, 256], [2047, 256]]
    dtype: [int64, int32, int64]
    attrs: {dim: -1, reduce: amax}
    value_range: [[-1000000000000, -1], [0, 512], [-1000000000000, -1]]
    note: Negative integers

  - operator: Scatter
    case_id: 15
    input_shape: [[1023, 1027], [511, 1027], [511, 1027]]
    dtype: [int32, int32, int32]
    attrs: {dim: 0, reduce: multiply}
    value_range: [[-100, 100], [0, 1022], [-3, 3]]
    note: Integer products

  - operator: Scatter
    case_id: 16
    input_shape: [[2048, 512], [2048, 512], [2048, 512]]
    dtype: [float32, int64, float32]
    attrs: {dim: 0, reduce: add}
    value_range: [[0, 1], [0, 15], [0, 1]]
    note: Many updates for few targets

  - operator: Scatter
    case_id: 17
    input_shape: [[2, 777, 999], [2, 777, 499], [2, 777, 499]]
    dtype: [bfloat16, int64, bfloat16]
    attrs: {dim: 2, reduce: add}
    value_range: [[1, 3], [0, 998], [1, 3]]
    note: Sums in bfloat16

  - operator: Scatter
    case_id: 18
    input_shape: [[1024, 1024], [512, 1024], [512, 1024]]
    dtype: [float32, int32, float32]
    attrs: {dim: 0, reduce: add}
    value_range: [[-.inf, .inf], [0, 1023], [-.inf, .inf]]
    note: Infinities, which may cancel to NaN

  - operator: Scatter
    case_id: 19
    input_shape: [[1031, 1033], [1031, 516], [1031, 516]]
    dtype: [float16, int64, float16]
    attrs: {dim: 1, reduce: amin}
    value_range: [[.nan, .nan], [0, 1032], [.nan, .nan]]
    note: NaN on either side

  - operator: Scatter
    case_id: 20
    input_shape: [[1024, 1024], [1024, 512], [1024, 512]]
    dtype: [float16, int32, float16]
    attrs: {dim: 1, reduce: amax}
    value_range: [[0, 0], [0, 1023], [0, 0]]
    note: All zero
