cases:
  - operator: CrossEntropyLoss
    case_id: 1
    input_shape: [[1024, 1024], [1024]]
    dtype: [float32, int64]
    attrs: {reduction: mean, ignore_index: -100}
    value_range: [[-5, 5], [0, 1023]]
    note: Small and aligned

  - operator: CrossEntropyLoss
    case_id: 2
    input_shape: [[2048, 1000], [2048]]
    dtype: [float16, int64]
    attrs: {reduction: none, ignore_index: -100}
    value_range: [[-8, 8], [0, 999]]
    note: ImageNet logits

  - operator: CrossEntropyLoss
    case_id: 3
    input_shape: [[1024, 1000], [1024]]
    dtype: [float16, int64]
    attrs: {reduction: mean, ignore_index: -100}
    value_range: [[-4, 4], [0, 999]]
    note: ImageNet batch mean

  - operator: CrossEntropyLoss
    case_id: 4
    input_shape: [[2048, 16384], [2048]]
    dtype: [bfloat16, int64]
    attrs: {reduction: none, ignore_index: -100}
    value_range: [[-10, 10], [0, 16383]]
    note: Largest, language model head

  - operator: CrossEntropyLoss
    case_id: 5
    input_shape: [[512, 16384], [512]]
    dtype: [float32, int64]
    attrs: {reduction: sum, ignore_index: -100}
    value_range: [[-12, 12], [0, 16383]]
    note: Summed token losses

  - operator: CrossEntropyLoss
    case_id: 6
    input_shape: [[512, 8192], [512]]
    dtype: [bfloat16, int64]
    attrs: {reduction: mean, ignore_index: -100}
    value_range: [[-6, 6], [0, 8191]]
    note: Mean token loss

  - operator: CrossEntropyLoss
    case_id: 7
    input_shape: [[2, 21, 256, 256], [2, 256, 256]]
    dtype: [float32, int64]
    attrs: {reduction: mean, ignore_index: 255}
    value_range: [[-4, 4], [0, 20]]
    note: Pascal VOC segmentation with void pixels

  - operator: CrossEntropyLoss
    case_id: 8
    input_shape: [[2, 19, 256, 512], [2, 256, 512]]
    dtype: [float16, int64]
    attrs: {reduction: none, ignore_index: 255}
    value_range: [[-6, 6], [0, 18]]
    note: Cityscapes segmentation

  - operator: CrossEntropyLoss
    case_id: 9
    input_shape: [[8, 4096, 128], [8, 128]]
    dtype: [bfloat16, int64]
    attrs: {reduction: none, ignore_index: 0}
    value_range: [[-5, 5], [0, 4095]]
    note: Classes before the sequence

  - operator: CrossEntropyLoss
    case_id: 10
    input_shape: [[524309, 2], [524309]]
    dtype: [float32, int64]
    attrs: {reduction: none, ignore_index: -1}
    value_range: [[-2, 2], [0, 1]]
    note: Two classes

  - operator: CrossEntropyLoss
    case_id: 11
    input_shape: [[349529, 3], [349529]]
    dtype: [float32, int64]
    attrs: {reduction: mean, ignore_index: 1}
    value_range: [[-3, 3], [0, 2]]
    note: A third ignored as a real class

  - operator: CrossEntropyLoss
    case_id: 12
    input_shape: [[1021, 1031], [1021]]
    dtype: [bfloat16, int64]
    attrs: {reduction: sum, ignore_index: -1}
    value_range: [[-3, 3], [0, 1030]]
    note: Prime extents

  - operator: CrossEntropyLoss
    case_id: 13
    input_shape: [[2, 5, 31, 61, 67], [2, 31, 61, 67]]
    dtype: [float32, int64]
    attrs: {reduction: sum, ignore_index: 4}
    value_range: [[-5, 5], [0, 4]]
    note: Rank 5, last class ignored

  - operator: CrossEntropyLoss
    case_id: 14
    input_shape: [[127, 129, 67], [127, 67]]
    dtype: [bfloat16, int64]
    attrs: {reduction: none, ignore_index: 64}
    value_range: [[-4, 4], [0, 128]]
    note: Odd extents

  - operator: CrossEntropyLoss
    case_id: 15
    input_shape: [[257, 4099], [257]]
    dtype: [float16, int64]
    attrs: {reduction: sum, ignore_index: -100}
    value_range: [[-2, 2], [0, 4098]]
    note: Sum within float16

  - operator: CrossEntropyLoss
    case_id: 16
    input_shape: [[1025, 2049], [1025]]
    dtype: [float32, int64]
    attrs: {reduction: none, ignore_index: -100}
    value_range: [[-500, 500], [0, 2048]]
    note: Exponentials overflow unless shifted

  - operator: CrossEntropyLoss
    case_id: 17
    input_shape: [[2047, 513], [2047]]
    dtype: [float16, int64]
    attrs: {reduction: none, ignore_index: -100}
    value_range: [[-1010, -990], [0, 512]]
    note: Exponentials vanish unless shifted

  - operator: CrossEntropyLoss
    case_id: 18
    input_shape: [[1024, 1024], [1024]]
    dtype: [float32, int64]
    attrs: {reduction: none, ignore_index: -100}
    value_range: [[-.inf, .inf], [0, 1023]]
    note: Infinities

  - operator: CrossEntropyLoss
    case_id: 19
    input_shape: [[262147, 4], [262147]]
    dtype: [bfloat16, int64]
    attrs: {reduction: none, ignore_index: 0}
    value_range: [[.nan, .nan], [0, 3]]
    note: NaN, which an ignored position hides

  - operator: CrossEntropyLoss
    case_id: 20
    input_shape: [[1024, 1024], [1024]]
    dtype: [float16, int64]
    attrs: {reduction: none, ignore_index: -100}
    value_range: [[0, 0], [0, 1023]]
    note: All zero
