cases:
  - operator: GQA
    case_id: 1
    input_shape: [[2, 128, 32, 128], [2, 128, 8, 128], [2, 128, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Small and aligned

  - operator: GQA
    case_id: 2
    input_shape: [[2, 1024, 32, 128], [2, 1024, 8, 128], [2, 1024, 8, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Llama 8B prefill

  - operator: GQA
    case_id: 3
    input_shape: [[2, 256, 64, 128], [2, 256, 8, 128], [2, 256, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Llama 70B prefill

  - operator: GQA
    case_id: 4
    input_shape: [[2, 128, 32, 128], [2, 2048, 8, 128], [2, 2048, 8, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.25, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: A chunk against a long cache

  - operator: GQA
    case_id: 5
    input_shape: [[8, 1, 32, 128], [8, 2048, 8, 128], [8, 2048, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Decoding, longest cache

  - operator: GQA
    case_id: 6
    input_shape: [[128, 1, 32, 128], [128, 128, 4, 128], [128, 128, 4, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Decoding, largest batch

  - operator: GQA
    case_id: 7
    input_shape: [[8, 2, 64, 128], [8, 1024, 8, 128], [8, 1024, 8, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.5, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Decoding two tokens

  - operator: GQA
    case_id: 8
    input_shape: [[4, 4, 128, 128], [4, 512, 8, 128], [4, 512, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Llama 405B, four draft tokens

  - operator: GQA
    case_id: 9
    input_shape: [[16, 1, 32, 128], [16, 1024, 1, 128], [16, 1024, 1, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 0.3, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: One key head, and a mask that hides nothing

  - operator: GQA
    case_id: 10
    input_shape: [[2, 256, 32, 256], [2, 512, 1, 256], [2, 512, 1, 256]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: One key head of size 256

  - operator: GQA
    case_id: 11
    input_shape: [[2, 64, 32, 128], [2, 256, 32, 128], [2, 256, 32, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: As many key heads as query heads

  - operator: GQA
    case_id: 12
    input_shape: [[2, 192, 32, 256], [2, 192, 16, 256], [2, 192, 16, 256]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.2, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Head size 256

  - operator: GQA
    case_id: 13
    input_shape: [[3, 127, 40, 128], [3, 509, 8, 128], [3, 509, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Prime lengths, groups of five

  - operator: GQA
    case_id: 14
    input_shape: [[5, 61, 48, 128], [5, 251, 8, 128], [5, 251, 8, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.125, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Prime lengths, groups of six

  - operator: GQA
    case_id: 15
    input_shape: [[7, 1, 56, 128], [7, 1021, 8, 128], [7, 1021, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Prime cache, groups of seven

  - operator: GQA
    case_id: 16
    input_shape: [[2, 257, 32, 128], [2, 129, 4, 128], [2, 129, 4, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: More queries than keys

  - operator: GQA
    case_id: 17
    input_shape: [[3, 33, 32, 256], [3, 385, 2, 256], [3, 385, 2, 256]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 0.02, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Odd lengths, small scale

  - operator: GQA
    case_id: 18
    input_shape: [[2, 64, 64, 128], [2, 512, 4, 128], [2, 512, 4, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [0, 1]]
    note: Peaked weights, positive values

  - operator: GQA
    case_id: 19
    input_shape: [[2, 32, 32, 128], [2, 256, 8, 128], [2, 256, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 3.0, is_causal: true}
    value_range: [[0, 1], [0, 1], [-1, 1]]
    note: Scores whose exponentials overflow float32

  - operator: GQA
    case_id: 20
    input_shape: [[2, 128, 32, 128], [2, 128, 8, 128], [2, 128, 8, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[0, 0], [-1, 1], [-1, 1]]
    note: All-zero queries give running means
