# A model behind an OpenAI-compatible endpoint writes CPU kernels for the two example tasks.
tasks: {dir: examples/tasks}
target: cpu
samples: 2
feedback_rounds: 2

generator:
  endpoint: <URL>  # Up to and including /v1.
  model: <MODEL>
  api_key_env: OPENAI_API_KEY  # Leave it out for a server that takes no key.
  parameters: {temperature: 0.7, max_tokens: 8192}

evaluation:
  hidden: 3
