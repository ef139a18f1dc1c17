"""The conversation: commands in, replies out, in Telegram or in a terminal."""
