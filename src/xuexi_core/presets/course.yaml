# Work through an online course. Nothing is handed in until reviewers agree.
driver: cdp
plugins: [rules, gate, notebook]
hide: [run_summary]  # the agent reads the journal through it
prompt: course.md
