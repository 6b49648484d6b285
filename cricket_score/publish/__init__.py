"""The season as a static web site, with children's names shortened."""
