cases:
  - operator: SparseFlashAttention
    case_id: 1
    input_shape: [[2, 16, 32, 128], [2, 1024, 1, 128], [2, 1024, 1, 128], [2, 16, 1, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.0884, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1023]]
    note: Small and aligned

  - operator: SparseFlashAttention
    case_id: 2
    input_shape: [[1, 1, 128, 576], [1, 8192, 1, 576], [1, 8192, 1, 512], [1, 1, 1, 1024]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.0417, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 8191]]
    note: DeepSeek decoding, longest cache

  - operator: SparseFlashAttention
    case_id: 3
    input_shape: [[8, 1, 128, 576], [8, 2048, 1, 576], [8, 2048, 1, 512], [8, 1, 1, 1024]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.1352, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 2047]]
    note: DeepSeek decoding

  - operator: SparseFlashAttention
    case_id: 4
    input_shape: [[4, 128, 2, 576], [4, 1, 4096, 576], [4, 1, 4096, 512], [4, 1, 2, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.0417, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 4095]]
    note: Decoding two tokens, heads first

  - operator: SparseFlashAttention
    case_id: 5
    input_shape: [[1, 128, 64, 576], [1, 2048, 1, 576], [1, 2048, 1, 512], [1, 128, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.0417, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 2047]]
    note: DeepSeek prefill chunk

  - operator: SparseFlashAttention
    case_id: 6
    input_shape: [[32, 1, 32, 128], [32, 1024, 1, 128], [32, 1024, 1, 128], [32, 1, 1, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.25, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1023]]
    note: Largest batch

  - operator: SparseFlashAttention
    case_id: 7
    input_shape: [[2, 1, 32, 128], [2, 4096, 8, 128], [2, 4096, 8, 128], [2, 1, 8, 1024]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.25, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 4095]]
    note: Llama decoding

  - operator: SparseFlashAttention
    case_id: 8
    input_shape: [[2, 64, 4, 192], [2, 8, 2048, 192], [2, 8, 2048, 128], [2, 8, 4, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.0722, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 2047]]
    note: Narrower values, heads first

  - operator: SparseFlashAttention
    case_id: 9
    input_shape: [[2, 1024, 32, 128], [2, 1024, 1, 128], [2, 1024, 1, 128], [2, 1024, 1, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.0884, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1023]]
    note: Whole prefill, where early queries may see no key

  - operator: SparseFlashAttention
    case_id: 10
    input_shape: [[1, 32, 1024, 192], [1, 1, 1024, 192], [1, 1, 1024, 128], [1, 1, 1024, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.2, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1023]]
    note: Whole prefill, heads first

  - operator: SparseFlashAttention
    case_id: 11
    input_shape: [[1, 128, 32, 128], [1, 2048, 8, 128], [1, 2048, 8, 128], [1, 128, 8, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.0884, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 2047]]
    note: Prefill chunk, eight key heads

  - operator: SparseFlashAttention
    case_id: 12
    input_shape: [[2, 64, 32, 512], [2, 1, 2048, 512], [2, 1, 2048, 512], [2, 1, 32, 1024]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.0442, inputLayout: BNSD, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 2047]]
    note: Values equal to the keys

  - operator: SparseFlashAttention
    case_id: 13
    input_shape: [[2, 8, 64, 512], [2, 1024, 1, 512], [2, 1024, 1, 512], [2, 8, 1, 1024]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.1, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1023]]
    note: Every key is listed

  - operator: SparseFlashAttention
    case_id: 14
    input_shape: [[3, 7, 40, 192], [3, 1031, 8, 192], [3, 1031, 8, 128], [3, 7, 8, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.0722, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1030]]
    note: Prime extents, groups of five

  - operator: SparseFlashAttention
    case_id: 15
    input_shape: [[5, 48, 3, 128], [5, 1, 4093, 128], [5, 1, 4093, 128], [5, 1, 3, 1024]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.5, inputLayout: BNSD, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 4092]]
    note: Prime extents, heads first

  - operator: SparseFlashAttention
    case_id: 16
    input_shape: [[1, 32, 127, 128], [1, 8, 1153, 128], [1, 8, 1153, 128], [1, 8, 127, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.3, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 1152]]
    note: Prime lengths, eight key heads

  - operator: SparseFlashAttention
    case_id: 17
    input_shape: [[1, 33, 96, 192], [1, 8191, 1, 192], [1, 8191, 1, 128], [1, 33, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 8190]]
    note: Odd lengths, peaked weights

  - operator: SparseFlashAttention
    case_id: 18
    input_shape: [[1, 32, 32, 512], [1, 1, 2048, 512], [1, 1, 2048, 512], [1, 1, 32, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 0.01, inputLayout: BNSD, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, 2047]]
    note: As many queries as heads, small scale

  - operator: SparseFlashAttention
    case_id: 19
    input_shape: [[2, 16, 32, 128], [2, 1024, 1, 128], [2, 1024, 1, 128], [2, 16, 1, 512]]
    dtype: [float16, float16, float16, int32]
    attrs: {scaleValue: 3.0, inputLayout: BSND, is_causal: true}
    value_range: [[0, 1], [0, 1], [0, 1], [0, 1023]]
    note: Scores whose exponentials overflow float32

  - operator: SparseFlashAttention
    case_id: 20
    input_shape: [[1, 64, 32, 128], [1, 1024, 8, 128], [1, 1024, 8, 128], [1, 64, 8, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, int32]
    attrs: {scaleValue: 0.0884, inputLayout: BSND, is_causal: true}
    value_range: [[0, 0], [-1, 1], [-1, 1], [0, 1023]]
    note: All-zero queries give plain means
