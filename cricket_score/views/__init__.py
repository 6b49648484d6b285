"""Reports filled from the club's file, for the commands, the server and the static site alike."""
