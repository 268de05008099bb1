cases:
  - operator: MHA
    case_id: 1
    input_shape: [[2, 128, 8, 64], [2, 128, 8, 64], [2, 128, 8, 64]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Small and aligned

  - operator: MHA
    case_id: 2
    input_shape: [[8, 512, 12, 64], [8, 512, 12, 64], [8, 512, 12, 64]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: BERT base

  - operator: MHA
    case_id: 3
    input_shape: [[2, 1024, 16, 64], [2, 1024, 16, 64], [2, 1024, 16, 64]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: GPT-2 medium

  - operator: MHA
    case_id: 4
    input_shape: [[1, 1024, 32, 128], [1, 1024, 32, 128], [1, 1024, 32, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Llama 7B prefill

  - operator: MHA
    case_id: 5
    input_shape: [[8, 197, 16, 64], [8, 197, 16, 64], [8, 197, 16, 64]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 0.25, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: ViT large

  - operator: MHA
    case_id: 6
    input_shape: [[2, 1, 32, 128], [2, 2048, 32, 128], [2, 2048, 32, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 0.25, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Decoding, longest cache

  - operator: MHA
    case_id: 7
    input_shape: [[128, 1, 8, 64], [128, 128, 8, 64], [128, 128, 8, 64]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.5, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Decoding, largest batch

  - operator: MHA
    case_id: 8
    input_shape: [[4, 4, 16, 128], [4, 1024, 16, 128], [4, 1024, 16, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.5, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Four draft tokens

  - operator: MHA
    case_id: 9
    input_shape: [[1, 256, 16, 128], [1, 2048, 16, 128], [1, 2048, 16, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: A chunk against a long cache

  - operator: MHA
    case_id: 10
    input_shape: [[1, 512, 16, 256], [1, 512, 16, 256], [1, 512, 16, 256]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Gemma, head size 256

  - operator: MHA
    case_id: 11
    input_shape: [[2, 1024, 10, 64], [2, 128, 10, 64], [2, 128, 10, 64]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 0.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Cross-attention, more queries than keys

  - operator: MHA
    case_id: 12
    input_shape: [[2, 448, 20, 64], [2, 1500, 20, 64], [2, 1500, 20, 64]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: -1.0, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Whisper cross-attention

  - operator: MHA
    case_id: 13
    input_shape: [[3, 127, 11, 128], [3, 509, 11, 128], [3, 509, 11, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Prime extents

  - operator: MHA
    case_id: 14
    input_shape: [[5, 251, 13, 64], [5, 131, 13, 64], [5, 131, 13, 64]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.3, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Prime extents, fewer keys

  - operator: MHA
    case_id: 15
    input_shape: [[3, 2, 8, 256], [3, 1021, 8, 256], [3, 1021, 8, 256]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 0.2, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Two tokens, prime cache

  - operator: MHA
    case_id: 16
    input_shape: [[1, 513, 9, 128], [1, 769, 9, 128], [1, 769, 9, 128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.02, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: Odd lengths, small scale

  - operator: MHA
    case_id: 17
    input_shape: [[7, 1, 24, 128], [7, 383, 24, 128], [7, 383, 24, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 1.0, is_causal: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1]]
    note: A mask that hides nothing

  - operator: MHA
    case_id: 18
    input_shape: [[2, 256, 8, 256], [2, 512, 8, 256], [2, 512, 8, 256]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scaleValue: 0.75, is_causal: false}
    value_range: [[-1, 1], [-1, 1], [0, 1]]
    note: Peaked weights, positive values

  - operator: MHA
    case_id: 19
    input_shape: [[2, 128, 8, 128], [2, 256, 8, 128], [2, 256, 8, 128]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: 3.0, is_causal: true}
    value_range: [[0, 1], [0, 1], [-1, 1]]
    note: Scores whose exponentials overflow float32

  - operator: MHA
    case_id: 20
    input_shape: [[2, 256, 8, 64], [2, 256, 8, 64], [2, 256, 8, 64]]
    dtype: [float16, float16, float16]
    attrs: {scaleValue: -1.0, is_causal: true}
    value_range: [[0, 0], [-1, 1], [-1, 1]]
    note: All-zero queries give running means
