operator:
  name: SwiGlu
  category: Elementwise
  difficulty: L1
  description: Splits an axis in two and gates the second half by the SiLU of the first
  schema: "swi_glu(Tensor input, int dim=-1) -> Tensor output"
  inputs:
    - name: input
      description: Any shape with an even extent on dim
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: dim
      description: The axis to split, counted from the end if negative
      type: int
      default: -1
  outputs:
    - name: output
      description: The shape of input with half the extent on dim, in its dtype
      dtype: [float16, bfloat16, float32]
