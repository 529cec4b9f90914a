# Work through an online course. Nothing is handed in until reviewers agree.
driver: cdp
plugins: [rules, gate, notebook]
prompt: course.md
