"""The options that many commands share, and that the rules never see. Theirs are in `bot/rules/common/options.py`."""

from typing import Annotated

from bot.rules.common.declaring import Option

_SEVERAL = "Who: a name, several with commas, a squad or party; yours if left out"

Anyone = Annotated[str | None, Option("Which character; yours if left out", "anyone")]
Mine = Annotated[str | None, Option("Which character; yours if left out", "mine")]
SomeOfAnyone = Annotated[str | None, Option(_SEVERAL, "several of anyone")]
SomeOfMine = Annotated[str | None, Option(_SEVERAL, "several of mine")]
Scene = Annotated[str | None, Option("File an NPC under this scene, to bring on later with /stage", "scenes")]
