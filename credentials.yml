# The webhook channels of `greenroom serve` and `rasa run`; see docs/channels.md.

rest:
socketio:

# telegram:
#   access_token: ${TELEGRAM_TOKEN}
#   verify: my_bot
#   webhook_url: https://example.org/webhooks/telegram/webhook?token=${GREENROOM_API_KEY}
