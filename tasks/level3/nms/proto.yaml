operator:
  name: NMS
  category: SortSelect
  difficulty: L3
  description: Non-maximum suppression, which keeps the best-scoring boxes that do not overlap too much
  schema: "nms(Tensor boxes, Tensor scores, float iou_threshold) -> Tensor keep_indices"
  inputs:
    - name: boxes
      description: Shape [N, 4], as (x1, y1, x2, y2) with x1 <= x2 and y1 <= y2
      dtype: [float32]
    - name: scores
      description: Distinct values, shape [N]
      dtype: [float32]
  attrs:
    - name: iou_threshold
      description: The largest overlap that survives, between 0 and 1
      type: float
  outputs:
    - name: keep_indices
      description: The kept boxes by descending score; rank 1, of a length that depends on the data
      dtype: [int64]
