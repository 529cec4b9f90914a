# Any web task, through a few narrow tools. Irreversible acts need the user's leave.
driver: cdp
plugins: [rules, browse, notebook]
hide: ["eye_*", "hand_*", run_summary]
prompt: browse.md
rules: {goto: listed}
