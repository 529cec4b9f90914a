# The agent preset, short of its MCP row. The mode prompt comes from the server, so it never goes
# stale here. There is no shell or web tool, with which the agent could go round the guards.
name: 网课模式
plugins:
  - id: persona
    name: "@deepseek-ai/dsh-persona"
    config:
      # DSH tells the model that "this page" means its own window.
      prefix: >-
        You work in the user's own browser through the xuexi tools, by that server's instructions.
        Here "this page" always means the page that those tools see, never this app.
  - id: tool-ask-user
    name: "@deepseek-ai/dsh-tool-ask-user"
  - id: compaction
    name: cordis:group
    group: true
    isolate: {compaction: true}
    config:
      - {id: compaction-basic, name: "@deepseek-ai/dsh-compaction-basic"}
      - {id: command-compact, name: "@deepseek-ai/dsh-command-compact"}
