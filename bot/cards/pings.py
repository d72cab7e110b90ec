"""The words that notify someone. They stand outside the card, since a mention in an embed never notifies."""

from bot.engine.reports import Ping

# These name no character, so they can give nothing away.
_REASONS = {
    "turn": "it is your turn.",
    "apply": "an attack is waiting for your **Apply**.",
    "react": "an attack is waiting for your reaction.",
    "reminder": "the fight is still waiting for you. `/encounter show` brings back its card.",
    "lapsed": "your order to go has lapsed, since you were hurt or your target is gone. The turn is yours to take.",
    "unattended": "orders have played all that they may with nobody at the table. **Play for me** or `/next` goes on.",
    "roll": "the GM is waiting for your **Roll**.",
}


def ping_text(ping: Ping) -> str:
    """Tell someone what the table is waiting for."""
    return ", ".join([*(f"<@{user}>" for user in ping.users), _REASONS[ping.reason]])
