"""The desk: the organiser's pages. `forms` says how a page or an action is written, and `routes` serves them."""
