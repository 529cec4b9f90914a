# Look at the screen, a window, a phone or a picture file. Nothing is clicked or typed.
driver: null
plugins: [vision, desktop, notebook]
hide: [hand_note, run_summary]
prompt: vision.md
