cases:
  - operator: MaskedScale
    case_id: 1
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [float16, uint8]
    attrs: {scale: 1.0}
    value_range: [[-2, 2], [0, 1]]
    note: Small and aligned

  - operator: MaskedScale
    case_id: 2
    input_shape: [[2048, 2048], [2048, 2048]]
    dtype: [float32, uint8]
    attrs: {scale: 2.0}
    value_range: [[-3, 3], [0, 1]]
    note: Dropout of a half

  - operator: MaskedScale
    case_id: 3
    input_shape: [[8, 512, 768], [8, 512, 768]]
    dtype: [float16, int8]
    attrs: {scale: 1.1111}
    value_range: [[-4, 4], [0, 1]]
    note: BERT-base hidden dropout

  - operator: MaskedScale
    case_id: 4
    input_shape: [[2, 16, 1024, 1024], [2, 16, 1024, 1024]]
    dtype: [bfloat16, uint8]
    attrs: {scale: 1.25}
    value_range: [[0, 1], [0, 1]]
    note: Largest, attention dropout

  - operator: MaskedScale
    case_id: 5
    input_shape: [[2048, 4096], [2048, 4096]]
    dtype: [bfloat16, bfloat16]
    attrs: {scale: 0.5}
    value_range: [[-5, 5], [0, 1]]
    note: Soft mask

  - operator: MaskedScale
    case_id: 6
    input_shape: [[4, 256, 56, 56], [4, 256, 56, 56]]
    dtype: [float32, float32]
    attrs: {scale: 1.5}
    value_range: [[-1, 1], [-2, 2]]
    note: ResNet-50 feature map

  - operator: MaskedScale
    case_id: 7
    input_shape: [[1048583], [1048583]]
    dtype: [float16, uint8]
    attrs: {scale: 0.125}
    value_range: [[-8, 8], [0, 255]]
    note: Prime length, the whole uint8 range

  - operator: MaskedScale
    case_id: 8
    input_shape: [[1021, 1031], [1021, 1031]]
    dtype: [float32, int8]
    attrs: {scale: -0.3}
    value_range: [[-10, 10], [-128, 127]]
    note: Prime extents, the whole int8 range

  - operator: MaskedScale
    case_id: 9
    input_shape: [[127, 129, 131], [127, 129, 131]]
    dtype: [bfloat16, int8]
    attrs: {scale: -2.0}
    value_range: [[-1, 1], [-128, 127]]
    note: Odd extents, negative scale

  - operator: MaskedScale
    case_id: 10
    input_shape: [[3, 7, 13, 61, 67], [3, 7, 13, 61, 67]]
    dtype: [float16, float16]
    attrs: {scale: 3.0}
    value_range: [[-6, 6], [-1, 1]]
    note: Rank 5

  - operator: MaskedScale
    case_id: 11
    input_shape: [[2047, 1025], [2047, 1025]]
    dtype: [float16, float32]
    attrs: {scale: 0.01}
    value_range: [[-3, 3], [-100, 100]]
    note: Mask wider than x

  - operator: MaskedScale
    case_id: 12
    input_shape: [[1025, 1025], [1025, 1025]]
    dtype: [float32, float16]
    attrs: {scale: 100.0}
    value_range: [[-100000, 100000], [0, 1]]
    note: Mask narrower than x

  - operator: MaskedScale
    case_id: 13
    input_shape: [[2, 777, 999], [2, 777, 999]]
    dtype: [bfloat16, float16]
    attrs: {scale: 0.7}
    value_range: [[-20, 20], [-4, 4]]
    note: The two 16-bit floats together

  - operator: MaskedScale
    case_id: 14
    input_shape: [[1023, 1027], [1023, 1027]]
    dtype: [float32, bfloat16]
    attrs: {scale: 0.0}
    value_range: [[-1, 1], [-1, 1]]
    note: Zero scale

  - operator: MaskedScale
    case_id: 15
    input_shape: [[1049, 1051], [1049, 1051]]
    dtype: [float32, uint8]
    attrs: {scale: .inf}
    value_range: [[-1, 1], [0, 3]]
    note: Infinite scale, NaN under a zero mask

  - operator: MaskedScale
    case_id: 16
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [bfloat16, float32]
    attrs: {scale: .nan}
    value_range: [[-1, 1], [0, 1]]
    note: NaN scale

  - operator: MaskedScale
    case_id: 17
    input_shape: [[4096, 1024], [4096, 1024]]
    dtype: [float16, bfloat16]
    attrs: {scale: -1.0}
    value_range: [[-30, 30], [0, 255]]
    note: Large floating mask

  - operator: MaskedScale
    case_id: 18
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [float16, int8]
    attrs: {scale: 2.0}
    value_range: [[-.inf, .inf], [-1, 1]]
    note: Infinities, NaN under a zero mask

  - operator: MaskedScale
    case_id: 19
    input_shape: [[1031, 1033], [1031, 1033]]
    dtype: [bfloat16, uint8]
    attrs: {scale: 1.5}
    value_range: [[.nan, .nan], [0, 1]]
    note: NaN is not masked out

  - operator: MaskedScale
    case_id: 20
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [float32, uint8]
    attrs: {scale: 4.0}
    value_range: [[0, 0], [0, 255]]
    note: All zero
