cases:
  - operator: NMS
    case_id: 1
    input_shape: [[1024, 4], [1024]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.5}
    value_range: [[0, 640], [0, 1]]
    note: Small and aligned

  - operator: NMS
    case_id: 2
    input_shape: [[2048, 4], [2048]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.45}
    value_range: [[0, 640], [0, 1]]
    note: YOLO's threshold

  - operator: NMS
    case_id: 3
    input_shape: [[4096, 4], [4096]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.7}
    value_range: [[0, 1333], [0, 1]]
    note: Largest, as for region proposals

  - operator: NMS
    case_id: 4
    input_shape: [[1000, 4], [1000]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.5}
    value_range: [[0, 800], [0, 1]]
    note: Detection head

  - operator: NMS
    case_id: 5
    input_shape: [[2000, 4], [2000]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.7}
    value_range: [[0, 1024], [0, 1]]
    note: Proposals in training

  - operator: NMS
    case_id: 6
    input_shape: [[512, 4], [512]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.3}
    value_range: [[0, 300], [0, 1]]
    note: Few boxes

  - operator: NMS
    case_id: 7
    input_shape: [[511, 4], [511]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.6}
    value_range: [[0, 512], [0, 1]]
    note: Smallest

  - operator: NMS
    case_id: 8
    input_shape: [[1021, 4], [1021]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.4}
    value_range: [[0, 1], [0, 1]]
    note: Prime count, in normalised coordinates

  - operator: NMS
    case_id: 9
    input_shape: [[2053, 4], [2053]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.05}
    value_range: [[0, 1000], [0, 1]]
    note: Lowest threshold

  - operator: NMS
    case_id: 10
    input_shape: [[3001, 4], [3001]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.9}
    value_range: [[0, 1000], [0, 1]]
    note: Highest threshold; few are suppressed

  - operator: NMS
    case_id: 11
    input_shape: [[4093, 4], [4093]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.1}
    value_range: [[0, 4096], [0, 1]]
    note: Many boxes, of which few are kept

  - operator: NMS
    case_id: 12
    input_shape: [[1025, 4], [1025]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.65}
    value_range: [[-500, 500], [0, 1]]
    note: Negative coordinates

  - operator: NMS
    case_id: 13
    input_shape: [[1537, 4], [1537]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.35}
    value_range: [[0, 224], [-10, 10]]
    note: Logits as scores

  - operator: NMS
    case_id: 14
    input_shape: [[769, 4], [769]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.55}
    value_range: [[0, 416], [-5, -1]]
    note: Negative scores

  - operator: NMS
    case_id: 15
    input_shape: [[1536, 4], [1536]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.25}
    value_range: [[10000, 10100], [0, 1]]
    note: Far from the origin

  - operator: NMS
    case_id: 16
    input_shape: [[1279, 4], [1279]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.8}
    value_range: [[0, 100000], [0, 1]]
    note: Huge boxes

  - operator: NMS
    case_id: 17
    input_shape: [[1024, 4], [1024]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.3}
    value_range: [[0, 0.005], [0, 1]]
    note: Areas near the 1e-6 of the divisor

  - operator: NMS
    case_id: 18
    input_shape: [[1031, 4], [1031]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.5}
    value_range: [[-.inf, .inf], [0, 1]]
    note: Infinite corners

  - operator: NMS
    case_id: 19
    input_shape: [[2048, 4], [2048]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.5}
    value_range: [[.nan, .nan], [0, 1]]
    note: A NaN overlap suppresses

  - operator: NMS
    case_id: 20
    input_shape: [[640, 4], [640]]
    dtype: [float32, float32]
    attrs: {iou_threshold: 0.5}
    value_range: [[0, 0], [0, 1]]
    note: Every box is empty, and all are kept
