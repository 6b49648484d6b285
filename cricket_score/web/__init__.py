"""The server for phones, the scoreboard and the desk."""
