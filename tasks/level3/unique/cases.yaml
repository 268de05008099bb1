cases:
  - operator: Unique
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [int32]
    attrs: {return_inverse: true}
    value_range: [[0, 999]]
    note: Small and aligned

  - operator: Unique
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float16]
    attrs: {return_inverse: true}
    value_range: [[0, 100]]
    note: Aligned

  - operator: Unique
    case_id: 3
    input_shape: [[4096, 8192]]
    dtype: [uint8]
    attrs: {return_inverse: false}
    value_range: [[3, 250]]
    note: Largest

  - operator: Unique
    case_id: 4
    input_shape: [[256, 8192]]
    dtype: [int64]
    attrs: {return_inverse: true}
    value_range: [[0, 128255]]
    note: Token ids of Llama 3

  - operator: Unique
    case_id: 5
    input_shape: [[1048576]]
    dtype: [float32]
    attrs: {return_inverse: true}
    value_range: [[-1000, 1000]]
    note: Nearly every value is distinct

  - operator: Unique
    case_id: 6
    input_shape: [[8, 512, 1024]]
    dtype: [bfloat16]
    attrs: {return_inverse: false}
    value_range: [[-8, 8]]
    note: Activations

  - operator: Unique
    case_id: 7
    input_shape: [[40960, 26]]
    dtype: [int64]
    attrs: {return_inverse: true}
    value_range: [[0, 39999999]]
    note: Embedding ids of a recommender

  - operator: Unique
    case_id: 8
    input_shape: [[1021, 1031]]
    dtype: [int8]
    attrs: {return_inverse: true}
    value_range: [[-128, 127]]
    note: Prime extents and every int8

  - operator: Unique
    case_id: 9
    input_shape: [[3, 1080, 1921]]
    dtype: [uint8]
    attrs: {return_inverse: true}
    value_range: [[0, 255]]
    note: Pixels

  - operator: Unique
    case_id: 10
    input_shape: [[1000003]]
    dtype: [int32]
    attrs: {return_inverse: false}
    value_range: [[-2147483648, 2147483647]]
    note: Prime length and the whole range of int32

  - operator: Unique
    case_id: 11
    input_shape: [[97, 101, 103]]
    dtype: [int64]
    attrs: {return_inverse: false}
    value_range: [[-1152921504606846976, 1152921504606846976]]
    note: Values that need 64 bits

  - operator: Unique
    case_id: 12
    input_shape: [[7, 11, 13, 31, 37]]
    dtype: [float16]
    attrs: {return_inverse: false}
    value_range: [[-60000, 60000]]
    note: Rank 5 and nearly the whole range of float16

  - operator: Unique
    case_id: 13
    input_shape: [[3, 5, 257, 511]]
    dtype: [bfloat16]
    attrs: {return_inverse: true}
    value_range: [[-1.0e+30, 1.0e+30]]
    note: Odd extents and huge values

  - operator: Unique
    case_id: 14
    input_shape: [[1537, 1023]]
    dtype: [float32]
    attrs: {return_inverse: false}
    value_range: [[1, 1.01]]
    note: Neighbouring floats that repeat

  - operator: Unique
    case_id: 15
    input_shape: [[4099, 2047]]
    dtype: [int8]
    attrs: {return_inverse: false}
    value_range: [[-3, 2]]
    note: Six values

  - operator: Unique
    case_id: 16
    input_shape: [[1025, 1023]]
    dtype: [int32]
    attrs: {return_inverse: true}
    value_range: [[-400000, 400000]]
    note: Gaps and repeats on both sides of zero

  - operator: Unique
    case_id: 17
    input_shape: [[1024, 1280]]
    dtype: [float16]
    attrs: {return_inverse: true}
    value_range: [[0, 0.0001]]
    note: Subnormal values

  - operator: Unique
    case_id: 18
    input_shape: [[1031, 1024]]
    dtype: [bfloat16]
    attrs: {return_inverse: true}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Unique
    case_id: 19
    input_shape: [[999, 1001]]
    dtype: [int64]
    attrs: {return_inverse: true}
    value_range: [[9007199254740992, 9007199254745088]]
    note: Neighbours that float64 cannot tell apart

  - operator: Unique
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {return_inverse: true}
    value_range: [[0, 0]]
    note: All zero
