cases:
  - operator: LSTM
    case_id: 1
    input_shape: [[16, 4, 32], [[128, 32]], [[128, 32]], [[128]], [[128]], null, null, null]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 32, hiddenSize: 32, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.5, 0.5]], [[-0.4, 0.4]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, null, null]
    note: Small and aligned

  - operator: LSTM
    case_id: 2
    input_shape: [[50, 16, 128], [[512, 128]], [[512, 128]], [[512]], [[512]], null, [1, 16, 128], [1, 16, 128]]
    dtype: [float16, float16, float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 128, hiddenSize: 128, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.3, 0.3]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Text classifier

  - operator: LSTM
    case_id: 3
    input_shape: [[35, 20, 200], [[800, 200], [800, 200]], [[800, 200], [800, 200]], [[800], [800]], [[800], [800]], null, [2, 20, 200], [2, 20, 200]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 200, hiddenSize: 200, numLayers: 2, bias: true, batchFirst: false, dropout: 0.5, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.1, 0.1], [-0.1, 0.1]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Word language model, dropout without effect

  - operator: LSTM
    case_id: 4
    input_shape: [[100, 8, 80], [[1024, 80], [1024, 256], [1024, 256]], [[1024, 256], [1024, 256], [1024, 256]], [[1024], [1024], [1024]], [[1024], [1024], [1024]], null, null, null]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 80, hiddenSize: 256, numLayers: 3, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.2, 0.2], [-0.2, 0.2]], [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], null, null, null]
    note: Speech encoder, three layers

  - operator: LSTM
    case_id: 5
    input_shape: [[200, 32, 512], [[1024, 512]], [[1024, 256]], [[1024]], [[1024]], null, null, null]
    dtype: [float16, float16, float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 512, hiddenSize: 256, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.1, 0.1]], [[-0.1, 0.1]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, null, null]
    note: Largest layer

  - operator: LSTM
    case_id: 6
    input_shape: [[32, 64, 300], [[512, 300], [512, 300]], [[512, 128], [512, 128]], [[512], [512]], [[512], [512]], null, null, null]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 300, hiddenSize: 128, numLayers: 1, bias: true, batchFirst: true, dropout: 0.0, bidirectional: true, projSize: 0}
    value_range: [[-1, 1], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null, null, null]
    note: Tagger, both directions

  - operator: LSTM
    case_id: 7
    input_shape: [[40, 8, 256], [[512, 256], [512, 256], [512, 256], [512, 256]], [[512, 128], [512, 128], [512, 128], [512, 128]], [[512], [512], [512], [512]], [[512], [512], [512], [512]], null, [4, 8, 128], [4, 8, 128]]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 256, hiddenSize: 128, numLayers: 2, bias: true, batchFirst: false, dropout: 0.0, bidirectional: true, projSize: 0}
    value_range: [[-1, 1], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Two layers in both directions

  - operator: LSTM
    case_id: 8
    input_shape: [[4, 20, 64], [[256, 64], [256, 64], [256, 128], [256, 128], [256, 128], [256, 128]], [[256, 64], [256, 64], [256, 64], [256, 64], [256, 64], [256, 64]], [[256], [256], [256], [256], [256], [256]], [[256], [256], [256], [256], [256], [256]], null, [6, 4, 64], [6, 4, 64]]
    dtype: [float16, float16, float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 64, hiddenSize: 64, numLayers: 3, bias: true, batchFirst: true, dropout: 0.0, bidirectional: true, projSize: 0}
    value_range: [[-1, 1], [[-0.4, 0.4], [-0.4, 0.4], [-0.3, 0.3], [-0.3, 0.3], [-0.3, 0.3], [-0.3, 0.3]], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Three layers in both directions

  - operator: LSTM
    case_id: 9
    input_shape: [[32, 32, 64], [[384, 64]], [[384, 96]], [[384]], [[384]], null, null, null]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 64, hiddenSize: 96, numLayers: 1, bias: true, batchFirst: true, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.4, 0.4]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, null, null]
    note: Batch first, as many steps as sequences

  - operator: LSTM
    case_id: 10
    input_shape: [[5, 2, 32], [[64, 32]], [[64, 16]], [[64]], [[64]], null, [1, 2, 16], [1, 2, 16]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 32, hiddenSize: 16, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.5, 0.5]], [[-0.5, 0.5]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Smallest extents

  - operator: LSTM
    case_id: 11
    input_shape: [[24, 16, 128], [[256, 128], [256, 64]], [[256, 64], [256, 64]], null, null, null, null, null]
    dtype: [float16, float16, float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 128, hiddenSize: 64, numLayers: 2, bias: false, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.4, 0.4]], [[-0.2, 0.2], [-0.2, 0.2]], null, null, null, null, null]
    note: No biases

  - operator: LSTM
    case_id: 12
    input_shape: [[12, 6, 96], [[192, 96]], [[192, 48]], [[192]], [[192]], null, [1, 6, 48], [1, 6, 48]]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 96, hiddenSize: 48, numLayers: 1, bias: false, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.3, 0.3]], [[-0.3, 0.3]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Biases given but switched off

  - operator: LSTM
    case_id: 13
    input_shape: [[7, 37, 67], [[212, 67], [212, 53]], [[212, 53], [212, 53]], [[212], [212]], [[212], [212]], null, [2, 7, 53], [2, 7, 53]]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 67, hiddenSize: 53, numLayers: 2, bias: true, batchFirst: true, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.4, 0.4], [-0.4, 0.4]], [[-0.3, 0.3], [-0.3, 0.3]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: Prime extents

  - operator: LSTM
    case_id: 14
    input_shape: [[13, 3, 131], [[508, 131], [508, 131]], [[508, 127], [508, 127]], [[508], [508]], [[508], [508]], null, null, null]
    dtype: [float16, float16, float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 131, hiddenSize: 127, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: true, projSize: 0}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.3, 0.3]], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null, null, null]
    note: Prime extents, both directions

  - operator: LSTM
    case_id: 15
    input_shape: [[5, 49, 33], [[260, 33], [260, 65], [260, 65]], [[260, 65], [260, 65], [260, 65]], null, null, null, [3, 5, 65], [3, 5, 65]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 33, hiddenSize: 65, numLayers: 3, bias: false, batchFirst: true, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.5, 0.5], [-0.4, 0.4], [-0.4, 0.4]], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], null, null, null, [-1, 1], [-1, 1]]
    note: Odd extents, no biases

  - operator: LSTM
    case_id: 16
    input_shape: [[30, 8, 64], [[256, 64]], [[256, 16]], [[256]], [[256]], [[16, 64]], null, null]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 64, hiddenSize: 64, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 16}
    value_range: [[-1, 1], [[-0.4, 0.4]], [[-0.5, 0.5]], [[-0.5, 0.5]], [[-0.5, 0.5]], [[-0.4, 0.4]], null, null]
    note: Projection

  - operator: LSTM
    case_id: 17
    input_shape: [[5, 19, 47], [[404, 47], [404, 16]], [[404, 16], [404, 16]], [[404], [404]], [[404], [404]], [[16, 101], [16, 101]], [2, 5, 16], [2, 5, 101]]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 47, hiddenSize: 101, numLayers: 2, bias: true, batchFirst: true, dropout: 0.0, bidirectional: false, projSize: 16}
    value_range: [[-1, 1], [[-0.4, 0.4], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.3, 0.3], [-0.3, 0.3]], [-1, 1], [-1, 1]]
    note: Projection in two layers, prime extents

  - operator: LSTM
    case_id: 18
    input_shape: [[10, 8, 128], [[128, 128]], [[128, 32]], [[128]], [[128]], null, null, [1, 8, 32]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 128, hiddenSize: 32, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-1, 1], [[-0.3, 0.3]], [[-0.4, 0.4]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, null, [-1, 1]]
    note: An initial cell without an initial state

  - operator: LSTM
    case_id: 19
    input_shape: [[16, 8, 256], [[256, 256]], [[256, 64]], [[256]], [[256]], null, null, null]
    dtype: [float32, float32, float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 256, hiddenSize: 64, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[-8, 8], [[-0.5, 0.5]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, null, null]
    note: Large inputs saturate the gates

  - operator: LSTM
    case_id: 20
    input_shape: [[8, 4, 64], [[256, 64]], [[256, 64]], [[256]], [[256]], null, [1, 4, 64], [1, 4, 64]]
    dtype: [float16, float16, float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 64, hiddenSize: 64, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false, projSize: 0}
    value_range: [[0, 0], [[-0.4, 0.4]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], null, [-1, 1], [-1, 1]]
    note: All-zero inputs
