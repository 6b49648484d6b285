"""People's files: decoding text, and reading results, rosters and fixture lists."""
