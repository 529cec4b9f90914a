"""The Markdown files of a course, which the person edits too."""
