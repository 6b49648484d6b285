"""What a scorer or a secretary does, a transaction each."""
