cases:
  - operator: Gather
    case_id: 1
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [float32, int64]
    attrs: {dim: 0}
    value_range: [[-10, 10], [0, 1023]]
    note: Small and aligned, first axis

  - operator: Gather
    case_id: 2
    input_shape: [[2048, 2048], [2048, 2048]]
    dtype: [float16, int32]
    attrs: {dim: 1}
    value_range: [[-10, 10], [0, 2047]]
    note: Aligned, last axis

  - operator: Gather
    case_id: 3
    input_shape: [[32768, 4096], [2048, 4096]]
    dtype: [float16, int32]
    attrs: {dim: 0}
    value_range: [[-1, 1], [0, 32767]]
    note: Largest, a table read sparsely

  - operator: Gather
    case_id: 4
    input_shape: [[512, 50257], [512, 1]]
    dtype: [float32, int64]
    attrs: {dim: 1}
    value_range: [[-20, 0], [0, 50256]]
    note: GPT-2, one log-probability per token

  - operator: Gather
    case_id: 5
    input_shape: [[512, 128256], [512, 50]]
    dtype: [bfloat16, int64]
    attrs: {dim: 1}
    value_range: [[-15, 15], [0, 128255]]
    note: Llama 3, 50 candidates per token

  - operator: Gather
    case_id: 6
    input_shape: [[16384, 256], [16384, 8]]
    dtype: [float32, int32]
    attrs: {dim: 1}
    value_range: [[0, 1], [0, 255]]
    note: Router weights of 8 experts

  - operator: Gather
    case_id: 7
    input_shape: [[128, 196, 768], [128, 49, 768]]
    dtype: [bfloat16, int64]
    attrs: {dim: 1}
    value_range: [[-4, 4], [0, 195]]
    note: Masked autoencoder, visible patches

  - operator: Gather
    case_id: 8
    input_shape: [[1, 8, 4096, 128], [1, 8, 1024, 128]]
    dtype: [float16, int32]
    attrs: {dim: 2}
    value_range: [[-3, 3], [0, 4095]]
    note: Pruning a key cache

  - operator: Gather
    case_id: 9
    input_shape: [[1, 12, 512, 1023], [1, 12, 512, 512]]
    dtype: [bfloat16, int32]
    attrs: {dim: 3}
    value_range: [[-8, 8], [0, 1022]]
    note: Relative position scores

  - operator: Gather
    case_id: 10
    input_shape: [[1048583], [3000017]]
    dtype: [float32, int32]
    attrs: {dim: 0}
    value_range: [[-1000, 1000], [0, 1048582]]
    note: Rank 1, prime lengths, more indices than values

  - operator: Gather
    case_id: 11
    input_shape: [[2039, 4093], [1021, 4093]]
    dtype: [int32, int64]
    attrs: {dim: 0}
    value_range: [[-2147483648, 2147483647], [0, 2038]]
    note: Prime extents, the whole int32 range

  - operator: Gather
    case_id: 12
    input_shape: [[255, 257, 129], [255, 100, 129]]
    dtype: [int8, int32]
    attrs: {dim: 1}
    value_range: [[-128, 127], [0, 256]]
    note: Odd extents, one-byte values

  - operator: Gather
    case_id: 13
    input_shape: [[4096, 1024], [4096, 512]]
    dtype: [int64, int64]
    attrs: {dim: 1}
    value_range: [[-1125899906842624, 1125899906842624], [0, 1023]]
    note: Values that need 64 bits

  - operator: Gather
    case_id: 14
    input_shape: [[3, 7, 31, 61, 67], [3, 7, 17, 61, 67]]
    dtype: [float16, int64]
    attrs: {dim: 2}
    value_range: [[-100, 100], [0, 30]]
    note: Rank 5

  - operator: Gather
    case_id: 15
    input_shape: [[128, 256, 256], [100, 200, 64]]
    dtype: [float32, int32]
    attrs: {dim: 2}
    value_range: [[-5, 5], [0, 255]]
    note: Index smaller than x on every axis

  - operator: Gather
    case_id: 16
    input_shape: [[2, 1024, 1024], [5, 1024, 1024]]
    dtype: [int8, int32]
    attrs: {dim: 0}
    value_range: [[-128, 127], [0, 1]]
    note: Axis of extent 2

  - operator: Gather
    case_id: 17
    input_shape: [[32, 16384, 3], [32, 4096, 3]]
    dtype: [int32, int32]
    attrs: {dim: 1}
    value_range: [[-100000, 100000], [0, 16383]]
    note: Sampling a voxelised point cloud

  - operator: Gather
    case_id: 18
    input_shape: [[1537, 1365], [1537, 700]]
    dtype: [float32, int64]
    attrs: {dim: 1}
    value_range: [[-.inf, .inf], [0, 1364]]
    note: Infinities

  - operator: Gather
    case_id: 19
    input_shape: [[1031, 2048], [515, 2048]]
    dtype: [bfloat16, int32]
    attrs: {dim: 0}
    value_range: [[.nan, .nan], [0, 1030]]
    note: NaN

  - operator: Gather
    case_id: 20
    input_shape: [[64, 128, 256], [64, 64, 256]]
    dtype: [float16, int64]
    attrs: {dim: 1}
    value_range: [[0, 0], [0, 127]]
    note: All zero
