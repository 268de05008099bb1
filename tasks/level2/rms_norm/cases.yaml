cases:
  - operator: RmsNorm
    case_id: 1
    input_shape: [[40, 1, 4096], [4096]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-5}
    value_range: [[-3, 3], [0.5, 1.5]]
    note: Smallest, one decoding step

  - operator: RmsNorm
    case_id: 2
    input_shape: [[1024, 1024], [1024]]
    dtype: [float32, float32]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-1, 1], [-1, 1]]
    note: Small and aligned

  - operator: RmsNorm
    case_id: 3
    input_shape: [[4, 2048, 4096], [4096]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-5}
    value_range: [[-4, 4], [0.5, 1.5]]
    note: Largest, Llama 3 8B

  - operator: RmsNorm
    case_id: 4
    input_shape: [[4096, 8192], [8192]]
    dtype: [float16, float16]
    attrs: {epsilon: 1.0e-5}
    value_range: [[-8, 8], [0.5, 1.5]]
    note: Largest, Llama 2 70B

  - operator: RmsNorm
    case_id: 5
    input_shape: [[2, 2048, 5120], [5120]]
    dtype: [float16, float16]
    attrs: {epsilon: 1.0e-5}
    value_range: [[-2, 2], [0, 2]]
    note: Llama 2 13B

  - operator: RmsNorm
    case_id: 6
    input_shape: [[4096, 7168], [7168]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-5, 5], [-1, 1]]
    note: DeepSeek-V3

  - operator: RmsNorm
    case_id: 7
    input_shape: [[64, 512, 768], [768]]
    dtype: [float32, float32]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-10, 10], [0.5, 1.5]]
    note: T5-base

  - operator: RmsNorm
    case_id: 8
    input_shape: [[2, 4096, 3584], [3584]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-20, 20], [0, 4]]
    note: Qwen2 7B

  - operator: RmsNorm
    case_id: 9
    input_shape: [[2, 3072, 32, 128], [128]]
    dtype: [float16, float16]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-3, 3], [0.5, 1.5]]
    note: Queries, normalised per head

  - operator: RmsNorm
    case_id: 10
    input_shape: [[8, 1500, 2048], [2048]]
    dtype: [float32, float32]
    attrs: {epsilon: 1.0e-12}
    value_range: [[-1, 3], [-2, 2]]
    note: Non-zero mean, smallest epsilon

  - operator: RmsNorm
    case_id: 11
    input_shape: [[4093, 4099], [4099]]
    dtype: [float32, float32]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-2, 2], [-1, 1]]
    note: Prime extents

  - operator: RmsNorm
    case_id: 12
    input_shape: [[7, 509, 8191], [8191]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-8}
    value_range: [[-1, 1], [0.5, 1.5]]
    note: Long prime rows

  - operator: RmsNorm
    case_id: 13
    input_shape: [[3, 5, 7, 211, 1025], [1025]]
    dtype: [float16, float16]
    attrs: {epsilon: 1.0e-5}
    value_range: [[-6, 6], [-2, 2]]
    note: Rank 5, odd rows

  - operator: RmsNorm
    case_id: 14
    input_shape: [[2097152, 2], [2]]
    dtype: [float32, float32]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-5, 5], [0.5, 1.5]]
    note: Shortest rows

  - operator: RmsNorm
    case_id: 15
    input_shape: [[131071, 67], [67]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 0.0001}
    value_range: [[-2, 2], [-1, 1]]
    note: Short prime rows

  - operator: RmsNorm
    case_id: 16
    input_shape: [[6144, 3072], [3072]]
    dtype: [float16, float16]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-65504, 65504], [0.5, 1.5]]
    note: Squares overflow float16

  - operator: RmsNorm
    case_id: 17
    input_shape: [[12288, 1536], [1536]]
    dtype: [float32, float32]
    attrs: {epsilon: 0.001}
    value_range: [[-0.02, 0.02], [0.5, 1.5]]
    note: Epsilon outweighs the mean square

  - operator: RmsNorm
    case_id: 18
    input_shape: [[2039, 2048], [2048]]
    dtype: [float16, float16]
    attrs: {epsilon: 1.0e-6}
    value_range: [[-.inf, .inf], [0.5, 1.5]]
    note: Infinities, two rows only partly infinite

  - operator: RmsNorm
    case_id: 19
    input_shape: [[699053, 3], [3]]
    dtype: [float32, float32]
    attrs: {epsilon: 1.0e-6}
    value_range: [[.nan, .nan], [0.5, 1.5]]
    note: NaN, in rows short enough for some to have none

  - operator: RmsNorm
    case_id: 20
    input_shape: [[2048, 2304], [2304]]
    dtype: [bfloat16, bfloat16]
    attrs: {epsilon: 1.0e-6}
    value_range: [[0, 0], [0.5, 1.5]]
    note: All zero
