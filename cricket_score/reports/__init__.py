"""Each report, described once in blocks that every format can show."""
