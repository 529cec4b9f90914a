# Learn from a course that the person must do themselves. No answer is entered or sent.
driver: cdp
plugins: [rules, study, notebook, tutor]
hide: [edu_search, edu_fetch, run_summary]
prompt: study.md
