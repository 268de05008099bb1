# pass@k of a model on level 1 in Ascend C. The other targets are triton-ascend and tilelang.
tasks: {levels: [1]}
target: ascend-c
samples: 5
feedback_rounds: 3
parallel: 8
token_budget: 10_000_000

generator:
  endpoint: <URL>
  model: <MODEL>
  api_key_env: OPENAI_API_KEY
  stream: true

evaluation:
  device_id: [0]
  hidden: 10
