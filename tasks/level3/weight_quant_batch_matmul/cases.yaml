cases:
  - operator: WeightQuantBatchMatmul
    case_id: 1
    input_shape: [[16, 2048], [2048, 2048], [2048], null, null]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.1, 0.1], [-128, 127], [0.001, 0.01], null, null]
    note: Small and aligned, scales alone

  - operator: WeightQuantBatchMatmul
    case_id: 2
    input_shape: [[1, 4096], [4096, 4096], [4096], [4096], null]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.08, 0.08], [-128, 127], [0.001, 0.01], [-8, 8], null]
    note: Llama attention, one token

  - operator: WeightQuantBatchMatmul
    case_id: 3
    input_shape: [[8, 4096], [4096, 14336], [14336], [14336], [14336]]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.08, 0.08], [-128, 127], [0.001, 0.01], [-8, 8], [-1, 1]]
    note: Llama up projection

  - operator: WeightQuantBatchMatmul
    case_id: 4
    input_shape: [[4, 28672], [28672, 1408], [1408], null, [1408]]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.03, 0.03], [-128, 127], [0.001, 0.01], null, [-1, 1]]
    note: Deepest product

  - operator: WeightQuantBatchMatmul
    case_id: 5
    input_shape: [[32, 2048], [2048, 1408], [1408], [1408], null]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-1, 1], [-128, 127], [0.01, 0.1], [-8, 8], null]
    note: DeepSeek expert

  - operator: WeightQuantBatchMatmul
    case_id: 6
    input_shape: [[128, 4096], [4096, 2048], [2048], [2048], [2048]]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-1, 1], [-128, 127], [0.001, 0.01], [-8, 8], [-10, 10]]
    note: Most tokens

  - operator: WeightQuantBatchMatmul
    case_id: 7
    input_shape: [[1, 7168], [7168, 1536], [1536], null, null]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.006, 0.006], [-128, 127], [0.001, 0.1], null, null]
    note: DeepSeek query down projection

  - operator: WeightQuantBatchMatmul
    case_id: 8
    input_shape: [[64, 3584], [3584, 3584], [3584], null, [3584]]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.08, 0.08], [-128, 127], [0.001, 0.01], null, [-1, 1]]
    note: Qwen query projection

  - operator: WeightQuantBatchMatmul
    case_id: 9
    input_shape: [[2, 8192], [8192, 2048], [2048], [2048], [2048]]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.006, 0.006], [-128, 127], [0.01, 0.1], [-8, 8], [-1, 1]]
    note: Llama down projection, large scales

  - operator: WeightQuantBatchMatmul
    case_id: 10
    input_shape: [[128, 2048], [2048, 5632], [5632], [5632], [5632]]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.1, 0.1], [-128, 127], [0.001, 0.01], [-8, 8], [-1, 1]]
    note: TinyLlama up projection

  - operator: WeightQuantBatchMatmul
    case_id: 11
    input_shape: [[7, 2053], [2053, 1409], [1409], [1409], [1409]]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.1, 0.1], [-128, 127], [0.001, 0.01], [-8, 8], [-1, 1]]
    note: Prime extents

  - operator: WeightQuantBatchMatmul
    case_id: 12
    input_shape: [[127, 2311], [2311, 1511], [1511], [1511], null]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.01, 0.01], [-128, 127], [0.01, 0.1], [-8, 8], null]
    note: Prime extents, many tokens

  - operator: WeightQuantBatchMatmul
    case_id: 13
    input_shape: [[33, 4095], [4095, 1537], [1537], null, null]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.008, 0.008], [-128, 127], [0.001, 0.1], null, null]
    note: Odd extents

  - operator: WeightQuantBatchMatmul
    case_id: 14
    input_shape: [[3, 2049], [2049, 2047], [2047], null, [2047]]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.1, 0.1], [-128, 127], [0.001, 0.01], null, [-1, 1]]
    note: Odd extents with a bias

  - operator: WeightQuantBatchMatmul
    case_id: 15
    input_shape: [[24, 2560], [2560, 2560], [2560], [2560], null]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-0.1, 0.1], [-128, 127], [0.001, 0.01], [-128, 128], null]
    note: Offsets as large as the weights

  - operator: WeightQuantBatchMatmul
    case_id: 16
    input_shape: [[48, 3072], [3072, 1536], [1536], [1536], [1536]]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.1, 0.1], [-8, 7], [0.01, 0.1], [-8, 8], [-1, 1]]
    note: Weights of four bits

  - operator: WeightQuantBatchMatmul
    case_id: 17
    input_shape: [[12, 2048], [2048, 1536], [1536], [1536], [1536]]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[0, 4], [0, 127], [0.001, 0.01], [-8, 8], [-200, 200]]
    note: Positive sums in the thousands

  - operator: WeightQuantBatchMatmul
    case_id: 18
    input_shape: [[20, 2048], [2048, 1408], [1408], null, null]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[-.inf, .inf], [1, 127], [0.001, 0.01], null, null]
    note: Infinite rows, positive weights

  - operator: WeightQuantBatchMatmul
    case_id: 19
    input_shape: [[5, 2048], [2048, 1408], [1408], [1408], [1408]]
    dtype: [bfloat16, int8, bfloat16, bfloat16, float32]
    attrs: {}
    value_range: [[-0.1, 0.1], [-128, 127], [0.001, 0.01], [-8, 8], [.nan, .nan]]
    note: NaN in half of the bias

  - operator: WeightQuantBatchMatmul
    case_id: 20
    input_shape: [[16, 2048], [2048, 1408], [1408], [1408], [1408]]
    dtype: [float16, int8, float16, float16, float16]
    attrs: {}
    value_range: [[0, 0], [-128, 127], [0.001, 0.01], [-8, 8], [-1, 1]]
    note: All-zero activations
