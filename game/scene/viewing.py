"""How a player likes a fight to be shown."""

from typing import Literal

# "none": the card tells a blow in words. "card": a close-up runs in the card's place.
# "some": it also grows over the board for kills and spectacular events. "all": for every blow.
CloseUps = Literal["none", "card", "some", "all"]
