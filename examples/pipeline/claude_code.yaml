# Claude Code writes the kernels. It gets the prompt on standard input.
tasks: {dir: examples/tasks}
target: cpu
feedback_rounds: 1

generator:
  model: sonnet
  command:
    - claude
    - --print
    - --bare
    - --model={{model}}
    - --output-format=stream-json
    - --verbose
    - --no-session-persistence
    - --add-dir={{task_dir}}
    # Nobody is there to approve a step, and the pipeline's sandbox confines them all.
    - --permission-mode=acceptEdits
    - --allowedTools=Bash
  api_key_env: ANTHROPIC_API_KEY
  pass_env: [ANTHROPIC_BASE_URL, HTTPS_PROXY, NO_PROXY]
  env:
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: 1
  timeout: 1800
  # readable: [~/.nvm]  # If it was installed with npm into your home.
