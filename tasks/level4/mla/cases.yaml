cases:
  - operator: MLA
    case_id: 1
    input_shape: [[2, 16, 64, 512], [2, 16, 64, 64], [2, 128, 1, 512], [2, 128, 1, 64], [2, 128, 1, 512]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Small and aligned

  - operator: MLA
    case_id: 2
    input_shape: [[1, 1, 128, 512], [1, 1, 128, 64], [1, 2048, 1, 512], [1, 2048, 1, 64], [1, 2048, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: DeepSeek decoding, one sequence

  - operator: MLA
    case_id: 3
    input_shape: [[16, 1, 128, 512], [16, 1, 128, 64], [16, 1024, 1, 512], [16, 1024, 1, 64], [16, 1024, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: DeepSeek decoding

  - operator: MLA
    case_id: 4
    input_shape: [[8, 128, 1, 512], [8, 128, 1, 64], [8, 1, 2048, 512], [8, 1, 2048, 64], [8, 1, 2048, 512]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Decoding, heads first

  - operator: MLA
    case_id: 5
    input_shape: [[128, 1, 64, 512], [128, 1, 64, 64], [128, 128, 1, 512], [128, 128, 1, 64], [128, 128, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Largest batch

  - operator: MLA
    case_id: 6
    input_shape: [[8, 2, 128, 512], [8, 2, 128, 64], [8, 1024, 1, 512], [8, 1024, 1, 64], [8, 1024, 1, 512]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Decoding two tokens

  - operator: MLA
    case_id: 7
    input_shape: [[4, 128, 4, 512], [4, 128, 4, 64], [4, 1, 512, 512], [4, 1, 512, 64], [4, 1, 512, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Four draft tokens, heads first

  - operator: MLA
    case_id: 8
    input_shape: [[1, 512, 64, 448], [1, 512, 64, 64], [1, 512, 1, 448], [1, 512, 1, 64], [1, 512, 1, 448]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Longest prefill

  - operator: MLA
    case_id: 9
    input_shape: [[1, 128, 128, 512], [1, 128, 128, 64], [1, 1, 128, 512], [1, 1, 128, 64], [1, 1, 128, 512]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Prefill, heads first

  - operator: MLA
    case_id: 10
    input_shape: [[1, 32, 128, 512], [1, 32, 128, 64], [1, 2048, 1, 512], [1, 2048, 1, 64], [1, 2048, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: A chunk against a long cache

  - operator: MLA
    case_id: 11
    input_shape: [[2, 64, 64, 448], [2, 64, 64, 64], [2, 1, 256, 448], [2, 1, 256, 64], [2, 1, 256, 448]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: As many queries as heads

  - operator: MLA
    case_id: 12
    input_shape: [[32, 1, 64, 448], [32, 1, 64, 64], [32, 256, 1, 448], [32, 256, 1, 64], [32, 256, 1, 448]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: A mask that hides nothing

  - operator: MLA
    case_id: 13
    input_shape: [[3, 64, 7, 512], [3, 64, 7, 64], [3, 1, 509, 512], [3, 1, 509, 64], [3, 1, 509, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Prime extents, heads first

  - operator: MLA
    case_id: 14
    input_shape: [[5, 3, 128, 448], [5, 3, 128, 64], [5, 1021, 1, 448], [5, 1021, 1, 64], [5, 1021, 1, 448]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Prime extents

  - operator: MLA
    case_id: 15
    input_shape: [[1, 131, 64, 448], [1, 131, 64, 64], [1, 129, 1, 448], [1, 129, 1, 64], [1, 129, 1, 448]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: More queries than keys

  - operator: MLA
    case_id: 16
    input_shape: [[7, 64, 1, 448], [7, 64, 1, 64], [7, 1, 1537, 448], [7, 1, 1537, 64], [7, 1, 1537, 448]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Odd cache

  - operator: MLA
    case_id: 17
    input_shape: [[2, 17, 64, 512], [2, 17, 64, 64], [2, 383, 1, 512], [2, 383, 1, 64], [2, 383, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[0, 1], [0, 1], [0, 1], [0, 1], [-1, 1]]
    note: Positive queries and keys

  - operator: MLA
    case_id: 18
    input_shape: [[4, 8, 64, 512], [4, 8, 64, 64], [4, 640, 1, 512], [4, 640, 1, 64], [4, 640, 1, 512]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1], [0, 1]]
    note: Positive values

  - operator: MLA
    case_id: 19
    input_shape: [[2, 128, 9, 512], [2, 128, 9, 64], [2, 1, 255, 512], [2, 1, 255, 64], [2, 1, 255, 512]]
    dtype: [float16, float16, float16, float16, float16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BNSD, is_causal: true}
    value_range: [[0, 0], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Only the rope parts score

  - operator: MLA
    case_id: 20
    input_shape: [[1, 64, 64, 512], [1, 64, 64, 64], [1, 128, 1, 512], [1, 128, 1, 64], [1, 128, 1, 512]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {numKVHeads: 1, scaleValue: -1.0, inputLayout: BSND, is_causal: true}
    value_range: [[0, 0], [0, 0], [-1, 1], [-1, 1], [-1, 1]]
    note: All-zero queries give running means
