"""A renderer for each format."""
