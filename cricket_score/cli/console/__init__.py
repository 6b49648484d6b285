"""The umpire's console: one interpreter, behind a full screen or a line at a time."""
