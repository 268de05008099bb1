cases:
  - operator: QuantMatmul
    case_id: 1
    input_shape: [[128, 256], [256, 512], [512], null, null, null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, null]
    note: Small and aligned, default output dtype

  - operator: QuantMatmul
    case_id: 2
    input_shape: [[1, 4096], [4096, 4096], [4096], null, [1], null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], null]
    note: Llama decoding, one token

  - operator: QuantMatmul
    case_id: 3
    input_shape: [[16, 4096], [4096, 14336], [14336], null, [16], null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], null]
    note: Llama up projection

  - operator: QuantMatmul
    case_id: 4
    input_shape: [[32, 7168], [7168, 1536], [1536], null, null, null]
    dtype: [int8, int8, bfloat16, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, null]
    note: DeepSeek query down projection

  - operator: QuantMatmul
    case_id: 5
    input_shape: [[64, 2048], [2048, 7168], [7168], null, [64], [7168]]
    dtype: [int8, int8, float32, float32, float32, bfloat16]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], [-8, 8]]
    note: DeepSeek expert down projection

  - operator: QuantMatmul
    case_id: 6
    input_shape: [[512, 4096], [4096, 4096], [4096], null, null, [4096]]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, [-200000, 200000]]
    note: Prefill with an integer bias

  - operator: QuantMatmul
    case_id: 7
    input_shape: [[4096, 1024], [1024, 2048], [2048], null, [4096], null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], null]
    note: Longest prefill

  - operator: QuantMatmul
    case_id: 8
    input_shape: [[1024, 3584], [3584, 512], [512], null, [1024], [512]]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], [-200000, 200000]]
    note: Qwen key projection

  - operator: QuantMatmul
    case_id: 9
    input_shape: [[256, 1536], [1536, 6144], [1], null, null, null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, null]
    note: One scale for all columns

  - operator: QuantMatmul
    case_id: 10
    input_shape: [[2048, 512], [512, 4096], [4096], null, null, [4096]]
    dtype: [int8, int8, bfloat16, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, [-200000, 200000]]
    note: bfloat16 scales with an integer bias

  - operator: QuantMatmul
    case_id: 11
    input_shape: [[4, 128, 1024], [4, 1024, 1024], [1024], null, null, [1024]]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, [-200000, 200000]]
    note: A batch of products

  - operator: QuantMatmul
    case_id: 12
    input_shape: [[7, 5120], [5120, 5120], [1], null, [7], null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], null]
    note: Seven tokens, one scale

  - operator: QuantMatmul
    case_id: 13
    input_shape: [[127, 1021], [1021, 2053], [2053], null, [127], [2053]]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], [-200000, 200000]]
    note: Prime extents

  - operator: QuantMatmul
    case_id: 14
    input_shape: [[509, 257], [257, 1031], [1031], null, [509], [1031]]
    dtype: [int8, int8, float32, float32, float32, bfloat16]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], [-8, 8]]
    note: Prime extents, float bias

  - operator: QuantMatmul
    case_id: 15
    input_shape: [[33, 4095], [4095, 1025], [1], null, null, null]
    dtype: [int8, int8, bfloat16, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, null]
    note: Odd extents, one bfloat16 scale

  - operator: QuantMatmul
    case_id: 16
    input_shape: [[1000, 768], [768, 3072], [3072], null, null, [3072]]
    dtype: [int8, int8, float32, float32, float32, bfloat16]
    attrs: {output_dtype: bfloat16}
    value_range: [[-8, 7], [-128, 127], [0.001, 0.01], null, null, [-8, 8]]
    note: Small activations, float bias alone

  - operator: QuantMatmul
    case_id: 17
    input_shape: [[3, 7168], [7168, 576], [576], null, null, [576]]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, -100], [-128, -73], [0.001, 0.01], null, null, [-20000000, 20000000]]
    note: Sums far above 2^24

  - operator: QuantMatmul
    case_id: 18
    input_shape: [[96, 2048], [2048, 768], [768], null, null, null]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[0, 127], [0, 127], [0.001, 0.01], null, null, null]
    note: Some columns overflow float16

  - operator: QuantMatmul
    case_id: 19
    input_shape: [[48, 512], [512, 640], [640], null, [48], [640]]
    dtype: [int8, int8, float32, float32, float32, bfloat16]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], [.nan, .nan]]
    note: NaN in half of the bias

  - operator: QuantMatmul
    case_id: 20
    input_shape: [[64, 1024], [1024, 1024], [1024], null, null, [1024]]
    dtype: [int8, int8, float32, float32, float32, int32]
    attrs: {output_dtype: float16}
    value_range: [[0, 0], [-128, 127], [0.001, 0.01], null, null, [-200000, 200000]]
    note: All-zero activations
