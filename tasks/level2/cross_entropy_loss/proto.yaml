operator:
  name: CrossEntropyLoss
  category: NumericalStable
  difficulty: L2
  description: The cross entropy between the softmax of logits and a target
  schema: "cross_entropy_loss(Tensor input, Tensor target, str reduction=\"mean\", int ignore_index=-100) -> Tensor loss"
  inputs:
    - name: input
      description: Logits of shape [N, C, ...], with the classes on axis 1
      dtype: [float16, bfloat16, float32]
    - name: target
      description: Integer classes of shape [N, ...], or probabilities in the shape and dtype of input
      dtype: [int32, int64, float16, bfloat16, float32]
  attrs:
    - name: reduction
      description: One of "none", "sum" and "mean"
      type: str
      default: mean
    - name: ignore_index
      description: The integer target that marks a position to leave out
      type: int
      default: -100
  outputs:
    - name: loss
      description: Shape [N, ...] for "none" and rank 0 otherwise, in the dtype of input
      dtype: [float16, bfloat16, float32]
