# Rasa fills in its default pipeline and policies.
recipe: default.v1
assistant_id: stock
language: en
pipeline:
policies:
