"""What the command line and the console share: reading typed words, printing, and wording remedies as commands."""
