"""Scoring from phones, live scores, and the season as a static site."""
