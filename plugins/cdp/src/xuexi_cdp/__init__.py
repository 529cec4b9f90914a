"""xuexi driver for Chrome, Edge and Chromium."""
