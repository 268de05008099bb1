operator:
  name: ApplyAdamW
  category: FusedComposite
  difficulty: L2
  description: One AdamW step, which returns the new parameters only
  schema: "apply_adam_w(Tensor var, Tensor grad, Tensor m, Tensor v, float lr, float beta1, float beta2, float weight_decay, float epsilon=1e-8, int step=1, bool maximize=false) -> Tensor y"
  inputs:
    - name: var
      description: The parameters, of any shape
      dtype: [float16, bfloat16, float32]
    - name: grad
      description: The gradient, in the shape and dtype of var
      dtype: [float16, bfloat16, float32]
    - name: m
      description: The first moment, likewise
      dtype: [float16, bfloat16, float32]
    - name: v
      description: The second moment, likewise, and not negative
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: lr
      description: The learning rate
      type: float
    - name: beta1
      description: The decay of m, in [0, 1)
      type: float
    - name: beta2
      description: The decay of v, in [0, 1)
      type: float
    - name: weight_decay
      description: The share of var that joins the update
      type: float
    - name: epsilon
      description: Added to the denominator, outside the root
      type: float
      default: 1.0e-08
    - name: step
      description: The number of this step, from 1
      type: int
      default: 1
    - name: maximize
      description: Whether to add the update instead of subtracting it
      type: bool
      default: false
  outputs:
    - name: y
      description: The shape and dtype of var
      dtype: [float16, bfloat16, float32]
  precision_thresholds:
    float32: 0.005
    float16: 0.01
    bfloat16: 0.01
