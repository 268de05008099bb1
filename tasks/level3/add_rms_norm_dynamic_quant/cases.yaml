cases:
  - operator: AddRmsNormDynamicQuant
    case_id: 1
    input_shape: [[1024, 1024], [1024, 1024], [1024]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-1, 1], [-1, 1], [-2, 2]]
    note: Small and aligned

  - operator: AddRmsNormDynamicQuant
    case_id: 2
    input_shape: [[1024, 4096], [1024, 4096], [4096]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-05}
    value_range: [[-4, 4], [-4, 4], [0.5, 1.5]]
    note: Llama 3 8B

  - operator: AddRmsNormDynamicQuant
    case_id: 3
    input_shape: [[131072, 128], [131072, 128], [128]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-2, 2], [-2, 2], [-2, 2]]
    note: Largest, with many short rows

  - operator: AddRmsNormDynamicQuant
    case_id: 4
    input_shape: [[512, 7168], [512, 7168], [7168]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-3, 3], [-3, 3], [0.1, 1]]
    note: DeepSeek-V3

  - operator: AddRmsNormDynamicQuant
    case_id: 5
    input_shape: [[512, 8192], [512, 8192], [8192]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-05}
    value_range: [[-8, 8], [-8, 8], [0.5, 1.5]]
    note: Llama 3 70B

  - operator: AddRmsNormDynamicQuant
    case_id: 6
    input_shape: [[256, 16384], [256, 16384], [16384]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-05}
    value_range: [[-2, 2], [-2, 2], [-2, 2]]
    note: Longest rows

  - operator: AddRmsNormDynamicQuant
    case_id: 7
    input_shape: [[512, 3584], [512, 3584], [3584]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-50, 50], [-0.5, 0.5], [-2, 2]]
    note: Qwen2 7B with a residual far above the update

  - operator: AddRmsNormDynamicQuant
    case_id: 8
    input_shape: [[384, 5120], [384, 5120], [5120]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[0, 4], [0, 4], [-1.5, -0.5]]
    note: Positive values

  - operator: AddRmsNormDynamicQuant
    case_id: 9
    input_shape: [[1021, 1031], [1021, 1031], [1031]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-5, 5], [-5, 5], [-2, 2]]
    note: Prime extents

  - operator: AddRmsNormDynamicQuant
    case_id: 10
    input_shape: [[257, 4099], [257, 4099], [4099]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-05}
    value_range: [[-1, 1], [-1, 1], [-2, 2]]
    note: Prime extents and long rows

  - operator: AddRmsNormDynamicQuant
    case_id: 11
    input_shape: [[8191, 129], [8191, 129], [129]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-10, 10], [-10, 10], [-2, 2]]
    note: Short odd rows

  - operator: AddRmsNormDynamicQuant
    case_id: 12
    input_shape: [[999, 1535], [999, 1535], [1535]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-12}
    value_range: [[-0.001, 0.001], [-0.001, 0.001], [-2, 2]]
    note: Small values and a tiny epsilon

  - operator: AddRmsNormDynamicQuant
    case_id: 13
    input_shape: [[2048, 768], [2048, 768], [768]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 0.001}
    value_range: [[-0.02, 0.02], [-0.02, 0.02], [-2, 2]]
    note: Epsilon exceeds the mean square

  - operator: AddRmsNormDynamicQuant
    case_id: 14
    input_shape: [[4097, 255], [4097, 255], [255]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 0.01}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-2, 2]]
    note: Large epsilon

  - operator: AddRmsNormDynamicQuant
    case_id: 15
    input_shape: [[512, 2048], [512, 2048], [2048]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-30000, 30000], [-30000, 30000], [-2, 2]]
    note: Squares overflow float16

  - operator: AddRmsNormDynamicQuant
    case_id: 16
    input_shape: [[2048, 512], [2048, 512], [512]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[99, 101], [-101, -99], [-2, 2]]
    note: The addends nearly cancel

  - operator: AddRmsNormDynamicQuant
    case_id: 17
    input_shape: [[1024, 1280], [1024, 1280], [1280]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-1, 1], [-1, 1], [-1000, 1000]]
    note: Large weights

  - operator: AddRmsNormDynamicQuant
    case_id: 18
    input_shape: [[1031, 1024], [1031, 1024], [1024]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[-.inf, .inf], [-1, 1], [-2, 2]]
    note: Infinities

  - operator: AddRmsNormDynamicQuant
    case_id: 19
    input_shape: [[512, 1024], [512, 1024], [1024]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[.nan, .nan], [-1, 1], [-2, 2]]
    note: NaN

  - operator: AddRmsNormDynamicQuant
    case_id: 20
    input_shape: [[512, 2048], [512, 2048], [2048]]
    dtype: [float16, float16, float16]
    attrs: {epsilon: 1.0e-06}
    value_range: [[0, 0], [0, 0], [-2, 2]]
    note: All zero
