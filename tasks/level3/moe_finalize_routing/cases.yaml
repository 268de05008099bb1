cases:
  - operator: MoeFinalizeRouting
    case_id: 1
    input_shape: [[2048, 512], [2048], [1024, 512], [1024, 512], [8, 512], [1024, 2], [1024, 2]]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-2, 2], [0, 2047], [-1, 1], [-1, 1], [-1, 1], [0, 1], [0, 7]]
    note: Small and aligned, with every input

  - operator: MoeFinalizeRouting
    case_id: 2
    input_shape: [[8192, 2048], [8192], [1024, 2048], null, null, [1024, 8], null]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, float32, int32]
    attrs: {drop_pad_mode: 2}
    value_range: [[-2, 2], [0, 8191], [-1, 1], null, null, [0, 1], null]
    note: Largest, as in OLMoE, with float32 scales

  - operator: MoeFinalizeRouting
    case_id: 3
    input_shape: [[3072, 2048], [3072], [512, 2048], [512, 2048], null, [512, 6], null]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, bfloat16, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-2, 2], [0, 3071], [-1, 1], [-1, 1], null, [0, 1], null]
    note: DeepSeek-V2-Lite with shared experts

  - operator: MoeFinalizeRouting
    case_id: 4
    input_shape: [[2048, 2048], [2048], [512, 2048], null, [60, 2048], [512, 4], [512, 4]]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 2}
    value_range: [[-2, 2], [0, 2047], [-1, 1], null, [-1, 1], [0, 1], [0, 59]]
    note: Qwen1.5-MoE

  - operator: MoeFinalizeRouting
    case_id: 5
    input_shape: [[4096, 1024], [4096], [2048, 1024], null, [8, 1024], [2048, 2], [2048, 2]]
    dtype: [float32, int32, float32, float32, float32, float32, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-2, 2], [0, 4095], [-1, 1], null, [-1, 1], [0, 1], [0, 7]]
    note: Two of eight experts

  - operator: MoeFinalizeRouting
    case_id: 6
    input_shape: [[65536, 32], [65536], null, null, [16, 32], [32768, 2], [32768, 2]]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 2}
    value_range: [[-2, 2], [0, 65535], null, null, [-1, 1], [0, 1], [0, 15]]
    note: Many short rows

  - operator: MoeFinalizeRouting
    case_id: 7
    input_shape: [[4096, 768], [4096], null, null, null, null, null]
    dtype: [float32, int32, float32, float32, float32, float32, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-2, 2], [0, 4095], null, null, null, null, null]
    note: A bare permutation

  - operator: MoeFinalizeRouting
    case_id: 8
    input_shape: [[2039, 509], [2039], [2039, 509], [2039, 509], [11, 509], null, [2039, 1]]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, bfloat16, int32]
    attrs: {drop_pad_mode: 2}
    value_range: [[-2, 2], [0, 2038], [-1, 1], [-1, 1], [-1, 1], null, [0, 10]]
    note: Prime extents without scales

  - operator: MoeFinalizeRouting
    case_id: 9
    input_shape: [[1024, 1024], [1024], [64, 1024], [64, 1024], [64, 1024], [64, 16], [64, 16]]
    dtype: [float32, int32, float32, float32, float32, float32, int32]
    attrs: {drop_pad_mode: 2}
    value_range: [[-2, 2], [0, 1023], [-1, 1], [-1, 1], [-1, 1], [-1, 1], [0, 63]]
    note: Few tokens and the most slots

  - operator: MoeFinalizeRouting
    case_id: 10
    input_shape: [[3063, 257], [3063], null, null, null, [1021, 3], null]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-2, 2], [0, 3062], null, null, null, [-2, 2], null]
    note: Prime extents and scales alone

  - operator: MoeFinalizeRouting
    case_id: 11
    input_shape: [[64, 32, 1024], [2048], [512, 1024], [512, 1024], [64, 1024], [512, 4], [512, 4]]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 1}
    value_range: [[-2, 2], [0, 2047], [-1, 1], [-1, 1], [-1, 1], [0, 1], [0, 63]]
    note: Capacity for nearly every entry

  - operator: MoeFinalizeRouting
    case_id: 12
    input_shape: [[64, 40, 2048], [2560], [320, 2048], null, [64, 2048], [320, 8], [320, 8]]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, float32, int32]
    attrs: {drop_pad_mode: 3}
    value_range: [[-2, 2], [0, 2559], [-1, 1], null, [-1, 1], [0, 1], [0, 63]]
    note: Dropping by token, with float32 scales

  - operator: MoeFinalizeRouting
    case_id: 13
    input_shape: [[31, 23, 1031], [1018], null, null, [31, 1031], [509, 2], [509, 2]]
    dtype: [float32, int32, float32, float32, float32, float32, int32]
    attrs: {drop_pad_mode: 3}
    value_range: [[-2, 2], [0, 712], null, null, [-1, 1], [0, 1], [0, 30]]
    note: Prime extents; some tokens lose every slot

  - operator: MoeFinalizeRouting
    case_id: 14
    input_shape: [[16, 20, 1535], [1024], [1024, 1535], null, [16, 1535], null, [1024, 1]]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, bfloat16, int32]
    attrs: {drop_pad_mode: 1}
    value_range: [[-2, 2], [0, 319], [-1, 1], null, [-1, 1], null, [0, 15]]
    note: Most entries are dropped

  - operator: MoeFinalizeRouting
    case_id: 15
    input_shape: [[37, 29, 2047], [635], [127, 2047], [127, 2047], [37, 2047], [127, 5], [127, 5]]
    dtype: [float32, int32, float32, float32, float32, float32, int32]
    attrs: {drop_pad_mode: 1}
    value_range: [[-2, 2], [0, 1072], [-1, 1], [-1, 1], [-1, 1], [0, 1], [0, 36]]
    note: Odd extents with spare capacity

  - operator: MoeFinalizeRouting
    case_id: 16
    input_shape: [[6993, 255], [6993], [999, 255], null, [24, 255], [999, 7], [999, 7]]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-5000, 5000], [0, 6992], [-1, 1], null, [-1, 1], [0, 1], [0, 23]]
    note: Large values

  - operator: MoeFinalizeRouting
    case_id: 17
    input_shape: [[8192, 384], [8192], [2048, 384], [2048, 384], [32, 384], [2048, 4], [2048, 4]]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, float32, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[-0.5, 0.5], [0, 8191], [-1, 1], [-1, 1], [-1, 1], [0, 0.25], [0, 31]]
    note: Small rows and scales beside the residuals

  - operator: MoeFinalizeRouting
    case_id: 18
    input_shape: [[32, 32, 1024], [1024], [256, 1024], null, [32, 1024], [256, 4], [256, 4]]
    dtype: [float16, int32, float16, float16, float16, float16, int32]
    attrs: {drop_pad_mode: 3}
    value_range: [[-.inf, .inf], [0, 1023], [-1, 1], null, [-1, 1], [0, 1], [0, 31]]
    note: Infinities, which dropped entries must not read

  - operator: MoeFinalizeRouting
    case_id: 19
    input_shape: [[2048, 512], [2048], [1024, 512], null, null, [1024, 2], null]
    dtype: [float32, int32, float32, float32, float32, float32, int32]
    attrs: {drop_pad_mode: 0}
    value_range: [[.nan, .nan], [0, 2047], [-1, 1], null, null, [0, 1], null]
    note: NaN

  - operator: MoeFinalizeRouting
    case_id: 20
    input_shape: [[1024, 1024], [1024], null, null, null, [512, 2], null]
    dtype: [bfloat16, int32, bfloat16, bfloat16, bfloat16, bfloat16, int32]
    attrs: {drop_pad_mode: 2}
    value_range: [[0, 0], [0, 1023], null, null, null, [0, 1], null]
    note: All zero
