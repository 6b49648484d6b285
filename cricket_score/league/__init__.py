"""Tables, leaderboards, records and fixtures, as pure functions of match summaries."""
