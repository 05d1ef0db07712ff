"""A stock Rasa bot with a separate action server, to measure against."""
