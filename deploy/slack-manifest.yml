display_information:
  name: Greenroom
  description: An unofficial bot that plays a persona, and says only what it was told.
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Greenroom
oauth_config:
  scopes:
    bot: ["app_mentions:read", "chat:write", "im:history"]
settings:
  event_subscriptions:
    request_url: https://example.org/webhooks/slack/webhook
    bot_events: [app_mention, message.im]
  socket_mode_enabled: false
