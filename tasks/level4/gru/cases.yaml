cases:
  - operator: GRU
    case_id: 1
    input_shape: [[16, 4, 32], [[96, 32]], [[96, 32]], [[96]], [[96]], null]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 32, hiddenSize: 32, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.5, 0.5]], [[-0.4, 0.4]], [[-0.5, 0.5]], [[-0.5, 0.5]], null]
    note: Small and aligned

  - operator: GRU
    case_id: 2
    input_shape: [[50, 16, 128], [[384, 128]], [[384, 128]], [[384]], [[384]], [1, 16, 128]]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 128, hiddenSize: 128, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.3, 0.3]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], [-1, 1]]
    note: Text classifier

  - operator: GRU
    case_id: 3
    input_shape: [[35, 20, 200], [[600, 200], [600, 200]], [[600, 200], [600, 200]], [[600], [600]], [[600], [600]], [2, 20, 200]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 200, hiddenSize: 200, numLayers: 2, bias: true, batchFirst: false, dropout: 0.5, bidirectional: false}
    value_range: [[-1, 1], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.1, 0.1], [-0.1, 0.1]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], [-1, 1]]
    note: Word language model, dropout without effect

  - operator: GRU
    case_id: 4
    input_shape: [[100, 8, 80], [[768, 80], [768, 256], [768, 256]], [[768, 256], [768, 256], [768, 256]], [[768], [768], [768]], [[768], [768], [768]], null]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 80, hiddenSize: 256, numLayers: 3, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.2, 0.2], [-0.2, 0.2]], [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], null]
    note: Speech encoder, three layers

  - operator: GRU
    case_id: 5
    input_shape: [[200, 32, 512], [[768, 512]], [[768, 256]], [[768]], [[768]], null]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 512, hiddenSize: 256, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.1, 0.1]], [[-0.1, 0.1]], [[-0.5, 0.5]], [[-0.5, 0.5]], null]
    note: Largest layer

  - operator: GRU
    case_id: 6
    input_shape: [[32, 64, 300], [[384, 300], [384, 300]], [[384, 128], [384, 128]], [[384], [384]], [[384], [384]], null]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 300, hiddenSize: 128, numLayers: 1, bias: true, batchFirst: true, dropout: 0.0, bidirectional: true}
    value_range: [[-1, 1], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null]
    note: Tagger, both directions

  - operator: GRU
    case_id: 7
    input_shape: [[40, 8, 256], [[384, 256], [384, 256], [384, 256], [384, 256]], [[384, 128], [384, 128], [384, 128], [384, 128]], [[384], [384], [384], [384]], [[384], [384], [384], [384]], [4, 8, 128]]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 256, hiddenSize: 128, numLayers: 2, bias: true, batchFirst: false, dropout: 0.0, bidirectional: true}
    value_range: [[-1, 1], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [-1, 1]]
    note: Two layers in both directions

  - operator: GRU
    case_id: 8
    input_shape: [[4, 20, 64], [[192, 64], [192, 64], [192, 128], [192, 128], [192, 128], [192, 128]], [[192, 64], [192, 64], [192, 64], [192, 64], [192, 64], [192, 64]], [[192], [192], [192], [192], [192], [192]], [[192], [192], [192], [192], [192], [192]], [6, 4, 64]]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 64, hiddenSize: 64, numLayers: 3, bias: true, batchFirst: true, dropout: 0.0, bidirectional: true}
    value_range: [[-1, 1], [[-0.4, 0.4], [-0.4, 0.4], [-0.3, 0.3], [-0.3, 0.3], [-0.3, 0.3], [-0.3, 0.3]], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]], [-1, 1]]
    note: Three layers in both directions

  - operator: GRU
    case_id: 9
    input_shape: [[32, 32, 64], [[288, 64]], [[288, 96]], [[288]], [[288]], null]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 64, hiddenSize: 96, numLayers: 1, bias: true, batchFirst: true, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.4, 0.4]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], null]
    note: Batch first, as many steps as sequences

  - operator: GRU
    case_id: 10
    input_shape: [[5, 2, 32], [[48, 32]], [[48, 16]], [[48]], [[48]], [1, 2, 16]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 32, hiddenSize: 16, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.5, 0.5]], [[-0.5, 0.5]], [[-0.5, 0.5]], [[-0.5, 0.5]], [-1, 1]]
    note: Smallest extents

  - operator: GRU
    case_id: 11
    input_shape: [[24, 16, 128], [[192, 128], [192, 64]], [[192, 64], [192, 64]], null, null, null]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 128, hiddenSize: 64, numLayers: 2, bias: false, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.4, 0.4]], [[-0.2, 0.2], [-0.2, 0.2]], null, null, null]
    note: No biases

  - operator: GRU
    case_id: 12
    input_shape: [[12, 6, 96], [[144, 96]], [[144, 48]], [[144]], [[144]], [1, 6, 48]]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 96, hiddenSize: 48, numLayers: 1, bias: false, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.3, 0.3]], [[-0.3, 0.3]], [[-0.5, 0.5]], [[-0.5, 0.5]], [-1, 1]]
    note: Biases given but switched off

  - operator: GRU
    case_id: 13
    input_shape: [[7, 37, 67], [[159, 67], [159, 53]], [[159, 53], [159, 53]], [[159], [159]], [[159], [159]], [2, 7, 53]]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 67, hiddenSize: 53, numLayers: 2, bias: true, batchFirst: true, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.4, 0.4], [-0.4, 0.4]], [[-0.3, 0.3], [-0.3, 0.3]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], [-1, 1]]
    note: Prime extents

  - operator: GRU
    case_id: 14
    input_shape: [[13, 3, 131], [[381, 131], [381, 131]], [[381, 127], [381, 127]], [[381], [381]], [[381], [381]], null]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 131, hiddenSize: 127, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: true}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.3, 0.3]], [[-0.2, 0.2], [-0.2, 0.2]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null]
    note: Prime extents, both directions

  - operator: GRU
    case_id: 15
    input_shape: [[5, 49, 33], [[195, 33], [195, 65], [195, 65]], [[195, 65], [195, 65], [195, 65]], null, null, [3, 5, 65]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 33, hiddenSize: 65, numLayers: 3, bias: false, batchFirst: true, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.5, 0.5], [-0.4, 0.4], [-0.4, 0.4]], [[-0.2, 0.2], [-0.2, 0.2], [-0.2, 0.2]], null, null, [-1, 1]]
    note: Odd extents, no biases

  - operator: GRU
    case_id: 16
    input_shape: [[199, 2, 40], [[72, 40]], [[72, 24]], [[72]], [[72]], [1, 2, 24]]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 40, hiddenSize: 24, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-1, 1], [[-0.5, 0.5]], [[-0.4, 0.4]], [[-0.5, 0.5]], [[-0.5, 0.5]], [-1, 1]]
    note: Long and narrow

  - operator: GRU
    case_id: 17
    input_shape: [[7, 31, 511], [[765, 511], [765, 511]], [[765, 255], [765, 255]], [[765], [765]], [[765], [765]], [2, 31, 255]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {inputSize: 511, hiddenSize: 255, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: true}
    value_range: [[-1, 1], [[-0.1, 0.1], [-0.1, 0.1]], [[-0.1, 0.1], [-0.1, 0.1]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], [-1, 1]]
    note: Short and wide, odd extents

  - operator: GRU
    case_id: 18
    input_shape: [[8, 10, 128], [[96, 128], [96, 32]], [[96, 32], [96, 32]], [[96], [96]], [[96], [96]], null]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 128, hiddenSize: 32, numLayers: 2, bias: true, batchFirst: true, dropout: 0.2, bidirectional: false}
    value_range: [[-1, 1], [[-0.3, 0.3], [-0.5, 0.5]], [[-0.4, 0.4], [-0.4, 0.4]], [[-0.5, 0.5], [-0.5, 0.5]], [[-0.5, 0.5], [-0.5, 0.5]], null]
    note: Dropout without effect

  - operator: GRU
    case_id: 19
    input_shape: [[16, 8, 256], [[192, 256]], [[192, 64]], [[192]], [[192]], null]
    dtype: [float32, float32, float32, float32, float32, float32]
    attrs: {inputSize: 256, hiddenSize: 64, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[-8, 8], [[-0.5, 0.5]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], null]
    note: Large inputs saturate the gates

  - operator: GRU
    case_id: 20
    input_shape: [[8, 4, 64], [[192, 64]], [[192, 64]], [[192]], [[192]], [1, 4, 64]]
    dtype: [float16, float16, float16, float16, float16, float16]
    attrs: {inputSize: 64, hiddenSize: 64, numLayers: 1, bias: true, batchFirst: false, dropout: 0.0, bidirectional: false}
    value_range: [[0, 0], [[-0.4, 0.4]], [[-0.2, 0.2]], [[-0.5, 0.5]], [[-0.5, 0.5]], [-1, 1]]
    note: All-zero inputs
