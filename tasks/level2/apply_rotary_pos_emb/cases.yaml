cases:
  - operator: ApplyRotaryPosEmb
    case_id: 1
    input_shape: [[1, 512, 16, 128], [1, 512, 16, 128], [512, 64], [512, 64]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-2, 2], [-2, 2], [-1, 1], [-1, 1]]
    note: Small and aligned

  - operator: ApplyRotaryPosEmb
    case_id: 2
    input_shape: [[2, 16, 512, 64], [2, 16, 512, 64], [512, 32], [512, 32]]
    dtype: [float32, float32, float32, float32]
    attrs: {layout: 1, rotaryMode: half}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Heads first

  - operator: ApplyRotaryPosEmb
    case_id: 3
    input_shape: [[1, 4096, 28, 128], [1, 4096, 28, 128], [4096, 64], [4096, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-4, 4], [-4, 4], [-1, 1], [-1, 1]]
    note: Largest, Qwen2 7B prefill

  - operator: ApplyRotaryPosEmb
    case_id: 4
    input_shape: [[1, 16, 2048, 128], [1, 16, 2048, 128], [2048, 64], [2048, 64]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 1, rotaryMode: half}
    value_range: [[-3, 3], [-3, 3], [-1, 1], [-1, 1]]
    note: Qwen1.5 1.8B prefill

  - operator: ApplyRotaryPosEmb
    case_id: 5
    input_shape: [[1, 2048, 16, 64], [1, 2048, 16, 64], [2048, 32], [2048, 32]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 0, rotaryMode: interleaved}
    value_range: [[-3, 3], [-3, 3], [-1, 1], [-1, 1]]
    note: DeepSeek-V2-Lite rotary part

  - operator: ApplyRotaryPosEmb
    case_id: 6
    input_shape: [[2, 16, 1024, 64], [2, 16, 1024, 64], [1024, 32], [1024, 32]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 1, rotaryMode: interleaved}
    value_range: [[-5, 5], [-5, 5], [-1, 1], [-1, 1]]
    note: GPT-J rotary part

  - operator: ApplyRotaryPosEmb
    case_id: 7
    input_shape: [[32, 1, 28, 128], [32, 1, 28, 128], [1, 64], [1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-2, 2], [-2, 2], [-1, 1], [-1, 1]]
    note: Decode step

  - operator: ApplyRotaryPosEmb
    case_id: 8
    input_shape: [[1, 100003, 1, 64], [1, 100003, 1, 64], [100003, 32], [100003, 32]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Long prime sequence, one head

  - operator: ApplyRotaryPosEmb
    case_id: 9
    input_shape: [[3, 127, 31, 64], [3, 127, 31, 64], [127, 32], [127, 32]]
    dtype: [float32, float32, float32, float32]
    attrs: {layout: 0, rotaryMode: interleaved}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Prime extents

  - operator: ApplyRotaryPosEmb
    case_id: 10
    input_shape: [[3, 7, 509, 128], [3, 7, 509, 128], [509, 64], [509, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 1, rotaryMode: half}
    value_range: [[-8, 8], [-8, 8], [-1, 1], [-1, 1]]
    note: Prime extents, heads first

  - operator: ApplyRotaryPosEmb
    case_id: 11
    input_shape: [[5, 13, 257, 64], [5, 13, 257, 64], [257, 32], [257, 32]]
    dtype: [float32, float32, float32, float32]
    attrs: {layout: 1, rotaryMode: interleaved}
    value_range: [[-2, 2], [-2, 2], [-1, 1], [-1, 1]]
    note: Odd extents, interleaved

  - operator: ApplyRotaryPosEmb
    case_id: 12
    input_shape: [[1, 1025, 9, 128], [1, 1025, 9, 128], [1025, 64], [1025, 64]]
    dtype: [float32, float32, float32, float32]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-0.01, 0.01], [0, 2], [-1, 1], [-1, 1]]
    note: Small values, unlike in query and key

  - operator: ApplyRotaryPosEmb
    case_id: 13
    input_shape: [[7, 17, 17, 64], [7, 17, 17, 64], [17, 32], [17, 32]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 1, rotaryMode: half}
    value_range: [[-2, 2], [-2, 2], [-1, 1], [-1, 1]]
    note: As many heads as positions

  - operator: ApplyRotaryPosEmb
    case_id: 14
    input_shape: [[7, 17, 17, 64], [7, 17, 17, 64], [17, 32], [17, 32]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 0, rotaryMode: interleaved}
    value_range: [[-2, 2], [-2, 2], [-1, 1], [-1, 1]]
    note: As many positions as heads

  - operator: ApplyRotaryPosEmb
    case_id: 15
    input_shape: [[2, 333, 12, 128], [2, 333, 12, 128], [333, 64], [333, 64]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 0, rotaryMode: interleaved}
    value_range: [[-40000, 40000], [-40000, 40000], [-1, 1], [-1, 1]]
    note: Near the float16 limit

  - operator: ApplyRotaryPosEmb
    case_id: 16
    input_shape: [[2, 8, 511, 128], [2, 8, 511, 128], [511, 64], [511, 64]]
    dtype: [float32, float32, float32, float32]
    attrs: {layout: 1, rotaryMode: half}
    value_range: [[-2, 2], [-2, 2], [0.5, 0.5], [-2, -2]]
    note: Constant tables that are no rotation

  - operator: ApplyRotaryPosEmb
    case_id: 17
    input_shape: [[2, 255, 8, 128], [2, 255, 8, 128], [255, 64], [255, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-1, 1], [-1, 1], [.nan, .nan], [-1, 1]]
    note: NaN in a table

  - operator: ApplyRotaryPosEmb
    case_id: 18
    input_shape: [[2, 512, 8, 64], [2, 512, 8, 64], [512, 32], [512, 32]]
    dtype: [float32, float32, float32, float32]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[-.inf, .inf], [-.inf, .inf], [-1, 1], [-1, 1]]
    note: Infinities

  - operator: ApplyRotaryPosEmb
    case_id: 19
    input_shape: [[2, 11, 383, 64], [2, 11, 383, 64], [383, 32], [383, 32]]
    dtype: [float16, float16, float16, float16]
    attrs: {layout: 1, rotaryMode: interleaved}
    value_range: [[.nan, .nan], [.nan, .nan], [-1, 1], [-1, 1]]
    note: NaN

  - operator: ApplyRotaryPosEmb
    case_id: 20
    input_shape: [[1, 512, 8, 128], [1, 512, 8, 128], [512, 64], [512, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {layout: 0, rotaryMode: half}
    value_range: [[0, 0], [0, 0], [-1, 1], [-1, 1]]
    note: All zero
