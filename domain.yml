version: "3.1"

intents:
  - ask
  - more
  - random_fact
  - who_are_you
  - repeat
  - source
  - list_personas
  - switch_persona
  - greet
  - how_are_you
  - goodbye
  - thanks
  - acknowledge
  - praise
  - insult
  - flirt
  - nonsense
  - remark
  - instruction
  - help
  - are_you_real
  - self_harm

# The fields of knowledge.memory.Memory.
slots:
  persona:
    type: any
    mappings:
      - type: custom
  told:
    type: any
    mappings:
      - type: custom
  latest:
    type: any
    mappings:
      - type: custom
  subject:
    type: any
    mappings:
      - type: custom
  last_reply:
    type: any
    mappings:
      - type: custom
  last_reply_facts:
    type: any
    mappings:
      - type: custom
  choosing:
    type: any
    mappings:
      - type: custom
  uses:
    type: any
    mappings:
      - type: custom

actions:
  - action_answer
  - action_tell_more
  - action_random_fact
  - action_introduce
  - action_repeat
  - action_cite
  - action_list_personas
  - action_switch_persona
  - action_small_talk

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
