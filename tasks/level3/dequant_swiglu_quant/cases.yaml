cases:
  - operator: DequantSwigluQuant
    case_id: 1
    input_shape: [[1024, 1024], null, null, null]
    dtype: [float16, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-4, 4], null, null, null]
    note: Small and aligned

  - operator: DequantSwigluQuant
    case_id: 2
    input_shape: [[1024, 4096], [1, 4096], [1024], [1, 2048]]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-128, 128], [0.001, 0.05], [0.1, 1], [0.5, 1.5]]
    note: DeepSeek-V3 expert

  - operator: DequantSwigluQuant
    case_id: 3
    input_shape: [[4096, 8192], null, null, null]
    dtype: [bfloat16, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-3, 3], null, null, null]
    note: Largest

  - operator: DequantSwigluQuant
    case_id: 4
    input_shape: [[2048, 2816], [1, 2816], [2048], null]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-128, 128], [-0.05, 0.05], [-1, 1], null]
    note: Qwen1.5-MoE expert, with scales of either sign

  - operator: DequantSwigluQuant
    case_id: 5
    input_shape: [[2048, 1536], null, null, [1, 768]]
    dtype: [bfloat16, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-6, 6], null, null, [0.5, 2]]
    note: Qwen3 30B expert

  - operator: DequantSwigluQuant
    case_id: 6
    input_shape: [[32768, 64], [1, 64], [32768], [1, 32]]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-128, 128], [-0.05, 0.05], [-1, 1], [-2, 2]]
    note: Many short rows

  - operator: DequantSwigluQuant
    case_id: 7
    input_shape: [[16384, 256], null, null, [1, 128]]
    dtype: [float16, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-2, 2], null, null, [-1, 1]]
    note: Smoothing factors of either sign

  - operator: DequantSwigluQuant
    case_id: 8
    input_shape: [[127, 8194], [1, 8194], [127], [1, 4097]]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-100, 100], [-0.05, 0.05], [-1, 1], [0.1, 4]]
    note: Longest rows, with an odd half

  - operator: DequantSwigluQuant
    case_id: 9
    input_shape: [[1021, 2062], null, null, [1, 1031]]
    dtype: [float16, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-8, 8], null, null, [0.5, 1.5]]
    note: Prime rows and half

  - operator: DequantSwigluQuant
    case_id: 10
    input_shape: [[4099, 254], null, null, null]
    dtype: [bfloat16, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-5, 5], null, null, null]
    note: Short prime half

  - operator: DequantSwigluQuant
    case_id: 11
    input_shape: [[513, 3078], [1, 3078], [513], null]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[0, 127], [0.01, 0.1], [-1, -0.1], null]
    note: Negative activation scales

  - operator: DequantSwigluQuant
    case_id: 12
    input_shape: [[2047, 1022], [1, 1022], [2047], [1, 511]]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-3, 3], [-2, 2], [-1, 1], [-1, 1]]
    note: Few distinct integers

  - operator: DequantSwigluQuant
    case_id: 13
    input_shape: [[1024, 2048], [1, 2048], [1024], null]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-128, 128], [-1, 1], [-4, 4], null]
    note: Gates far into both tails

  - operator: DequantSwigluQuant
    case_id: 14
    input_shape: [[1024, 3072], null, null, null]
    dtype: [float16, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-100, 100], null, null, null]
    note: Large values

  - operator: DequantSwigluQuant
    case_id: 15
    input_shape: [[999, 1030], null, null, [1, 515]]
    dtype: [bfloat16, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-0.4, 0.4], null, null, [0.5, 1.5]]
    note: Small values

  - operator: DequantSwigluQuant
    case_id: 16
    input_shape: [[2048, 1024], null, null, null]
    dtype: [float16, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-8, -1], null, null, null]
    note: Every gate is negative

  - operator: DequantSwigluQuant
    case_id: 17
    input_shape: [[512, 4096], [1, 4096], [512], [1, 2048]]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[-128, 128], [0.0005, 0.002], [0.5, 2], [0.5, 1.5]]
    note: Small scales

  - operator: DequantSwigluQuant
    case_id: 18
    input_shape: [[1031, 1024], null, null, null]
    dtype: [float16, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[-.inf, .inf], null, null, null]
    note: Infinities

  - operator: DequantSwigluQuant
    case_id: 19
    input_shape: [[512, 1024], null, null, [1, 512]]
    dtype: [bfloat16, float32, float32, float32]
    attrs: {activate_left: false}
    value_range: [[.nan, .nan], null, null, [0.5, 1.5]]
    note: NaN

  - operator: DequantSwigluQuant
    case_id: 20
    input_shape: [[512, 2048], [1, 2048], [512], null]
    dtype: [int32, float32, float32, float32]
    attrs: {activate_left: true}
    value_range: [[0, 0], [-0.05, 0.05], [-1, 1], null]
    note: All zero
