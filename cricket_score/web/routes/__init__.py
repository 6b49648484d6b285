"""The server's routes: the public pages, the scoring page and the desk."""
