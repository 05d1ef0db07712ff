version: "3.1"
nlu:
  - intent: ask
    examples: |
      - where were you born?
      - do you have any pets
      - what did your parents do?
      - how did you get started
      - tell me about your childhood
  - intent: greet
    examples: |
      - hello
      - hi there
      - good morning
rules:
  - rule: always answer
    steps:
      - or: [intent: ask, intent: greet, intent: nlu_fallback]
      - action: action_answer
stories:
  - story: a chat
    steps:
      - intent: greet
      - action: action_answer
      - intent: ask
      - action: action_answer
