version: "3.1"
intents: [ask, greet]
actions: [action_answer]
