# Teach the person any topic. The browser is for research alone, and is not the person's own.
driver: cdp
plugins: [rules, notebook, tutor]
hide: ["eye_*", "hand_*", run_summary]
prompt: tutor.md
cdp: {throwaway: true, headless: true}
rules: {isolated_anywhere: true}
